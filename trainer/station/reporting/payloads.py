"""A session in the words of the MQTT contract."""

from trainer.bus import messages
from trainer.station.reporting import ride_payloads
from trainer.station.session.session import Session

IDLE = messages.SessionMessage(id=None, phase="idle", mode=None)


def progress(session: Session) -> messages.SessionMessage:
    return messages.SessionMessage(
        id=session.id,
        phase=session.phase,
        mode=session.settings.mode,
        clock_s=round(session.activity.clock_s, 2),
        score=session.activity.score,
        settings=messages.SessionChoices(**session.settings.model_dump()),
        pause_reason=session.pause_reason,
        pedals_are_legs=session.pedals_are_legs,
        recorded=session.is_recorded,
        gentle=session.plan.is_gentle,
        new_rider=session.plan.is_new_rider,
        did_you_mean=session.plan.did_you_mean,
        workout=ride_payloads.workout(session.ride),
        ride=ride_payloads.figures(session.ride),
        ramp_test=ride_payloads.ramp_test(session.ride),
        coached=session.mode.is_coached,
        saved_as=session.saved_as,
        **dict(session.activity.results()),
    )
