"""A session in the words of the MQTT contract."""

import math

from profiles.names import TeamName
from sim import view
from sim.codes import AWAY, HOME, Role
from trainer.bus import messages
from trainer.controls import view_rad
from trainer.station import ride_payloads
from trainer.station.session import Session

IDLE = messages.Session(id=None, phase="idle", mode=None)

_TEAMS = {HOME: TeamName.HOME, AWAY: TeamName.AWAY}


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


def frame(session: Session) -> messages.Frame:
    snapshot, ball = session.snapshot, session.snapshot.ball
    return messages.Frame(
        tick=snapshot.tick,
        clock_s=round(snapshot.clock_s, 2),
        play=snapshot.phase.name.lower(),
        score=score(snapshot),
        pitch=messages.Pitch(length_m=snapshot.length_m, width_m=snapshot.width_m),
        ball=messages.FrameBall(
            x_m=round(ball.x, 2), y_m=round(ball.y, 2), z_m=round(ball.z, 2), owner=ball.owner
        ),
        players=[_player(player) for player in snapshot.players],
        you=snapshot.human,
        view_deg=_degrees(view_rad(snapshot)),
        cues=messages.Cues(arrow=session.cues.arrow, check=session.cues.check, effort=session.ride.cue),
    )


def event(session: Session, happened: view.Event) -> messages.Event:
    return messages.Event(
        kind=happened.kind.name.lower(),
        session=session.id,
        tick=happened.tick,
        clock_s=round(session.snapshot.clock_s, 2),
        team=None if happened.team is None else _TEAMS[happened.team],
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


def _player(player: view.PlayerView) -> messages.FramePlayer:
    return messages.FramePlayer(
        id=player.id,
        team=_TEAMS[player.team],
        number=player.number,
        keeper=player.role == Role.KEEPER,
        x_m=round(player.x, 2),
        y_m=round(player.y, 2),
        facing_deg=_degrees(player.facing_rad),
        gaze_deg=_degrees(player.gaze_rad),
        burst=round(player.burst),
        energy=round(player.energy),
    )


def score(snapshot: view.Snapshot) -> messages.Score:
    return messages.Score(home=snapshot.score[HOME], away=snapshot.score[AWAY])


def _degrees(radians: float) -> float:
    return round(math.remainder(math.degrees(radians), 360), 1)
