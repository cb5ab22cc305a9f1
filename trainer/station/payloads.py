"""A session in the words of the MQTT contract."""

from sim import view
from trainer.body.frames import TEAMS, score
from trainer.bus import messages
from trainer.station import ride_payloads
from trainer.station.session import Session

IDLE = messages.Session(id=None, phase="idle", mode=None)


def progress(session: Session) -> messages.Session:
    return messages.Session(
        id=session.id,
        phase=session.phase,
        mode=session.settings.mode,
        clock_s=round(session.snapshot.clock_s, 2),
        score=score(session.snapshot),
        settings=messages.SessionChoices(**session.settings.model_dump()),
        pause_reason=session.pause_reason,
        pedals_are_legs=session.pedals_are_legs,
        recorded=session.plan.rider is not None,
        new_rider=session.plan.is_new_rider,
        workout=ride_payloads.workout(session.ride),
        ride=ride_payloads.figures(session.ride),
        ramp_test=ride_payloads.ramp_test(session.ride),
    )


def ratings(session: Session) -> messages.Ratings:
    return messages.Ratings(
        session=session.id,
        final=session.phase == "finished",
        look_source="head" if session.looked_by_head else "glance_buttons",
        habits=session.coach.habits(),
    )


def event(session: Session, happened: view.Event) -> messages.Event:
    return messages.Event(
        kind=happened.kind.name.lower(),
        session=session.id,
        tick=happened.tick,
        clock_s=round(session.snapshot.clock_s, 2),
        team=None if happened.team is None else TEAMS[happened.team],
        player=happened.player,
        other=happened.other,
        x_m=round(happened.x, 2),
        y_m=round(happened.y, 2),
    )


def check(session: Session, side: messages.Side) -> messages.Event:
    return messages.Event(
        kind="check",
        session=session.id,
        tick=session.snapshot.tick,
        clock_s=round(session.snapshot.clock_s, 2),
        team=session.settings.team,
        player=session.snapshot.human,
        side=side,
    )
