"""Past sessions, as the coach is told of them."""

from tests.rigs.history import MORNING
from trainer.bus.messages import PastHabit, PastSession, Pitch

PITCH = Pitch(length_m=70, width_m=50)


def past_session(look_source="head", samples=20, **values):
    habits = {habit: PastHabit(value=value, samples=samples) for habit, value in values.items()}
    return PastSession(started_at=MORNING, look_source=look_source, habits=habits)
