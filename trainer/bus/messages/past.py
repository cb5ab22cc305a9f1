"""A rider's earlier sessions, as the coach and the trends read them."""

from datetime import datetime

from pydantic import Field

from trainer.bus.messages.base import HabitId, LookSource, Payload
from trainer.bus.messages.reading import Reading


class PastHabit(Payload):
    value: float
    samples: int
    formula: int = 1


class PastSession(Payload):
    started_at: datetime
    look_source: LookSource
    habits: dict[HabitId, PastHabit] = Field(description="Those that were measured.")
    mode: str | None = None
    level: str | None = Field(default=None, description="`adapting` in a drill that did; null in the test.")
    reading: Reading = Reading()
    comparable: bool = Field(
        default=False,
        description="It had this session's level and mode, with `match` and `outrider` as one. "
        "A trend also needs the same `look_source`, and the same `formula`.",
    )
