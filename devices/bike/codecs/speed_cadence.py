"""Cycling Speed and Cadence Measurement, 0x2A5B."""

from dataclasses import dataclass
from typing import Self

from devices.bike.codecs.packet import Packet, Revolutions, Sample
from devices.bike.codecs.wire import Field, announced, read_fields, split_flags, write_fields

WHEEL_COUNT_WRAPS_AT = 2**32
CRANK_COUNT_WRAPS_AT = 2**16
EVENT_WRAPS_AT_S = 64

# The wheel's clock runs at half the rate that it has in Cycling Power.
LAYOUT = (
    Field(0, "wheel_revs", 4),
    Field(0, "wheel_event_s", 2, steps_per_unit=1024),
    Field(1, "crank_revs", 2),
    Field(1, "crank_event_s", 2, steps_per_unit=1024),
)


@dataclass(frozen=True, kw_only=True)
class SpeedCadence(Packet):
    TITLE = "Speed and Cadence Measurement"

    wheel_revs: int | None = None
    wheel_event_s: float | None = None
    crank_revs: int | None = None
    crank_event_s: float | None = None

    @classmethod
    def parse(cls, data: bytes) -> Self:
        flags, body = split_flags(data, flags_bytes=1)
        return cls(**read_fields(announced(LAYOUT, flags), body))

    def encode(self) -> bytes:
        return write_fields(LAYOUT, self.carried(), flags_bytes=1)

    def sample(self) -> Sample:
        return Sample(
            crank=_turns(self.crank_revs, self.crank_event_s, CRANK_COUNT_WRAPS_AT),
            wheel=_turns(self.wheel_revs, self.wheel_event_s, WHEEL_COUNT_WRAPS_AT),
        )


def _turns(count: int | None, event_s: float | None, count_wraps_at: int) -> Revolutions | None:
    if count is None or event_s is None:
        return None
    return Revolutions(count, event_s, count_wraps_at, EVENT_WRAPS_AT_S)
