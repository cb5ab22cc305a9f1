"""What every codec gives: a packet of its own fields, and a sample in terms common to all sensors."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, fields
from typing import ClassVar, Self


class PacketError(ValueError):
    """These bytes are no such packet, or this packet does not fit the wire."""


@dataclass(frozen=True, slots=True)
class Revolutions:
    """A count of turns and the sensor's own time of the last one. Both roll over."""

    count: int
    event_s: float
    count_wraps_at: int
    event_wraps_at_s: float


@dataclass(frozen=True, slots=True)
class Sample:
    """What one packet says about the ride, unjudged. None means that it says nothing."""

    power_w: int | None = None
    cadence_rpm: float | None = None
    heart_rate_bpm: int | None = None
    crank: Revolutions | None = None
    wheel: Revolutions | None = None
    speed_mps: float | None = None


@dataclass(frozen=True, kw_only=True)
class Packet(ABC):
    """One notification. A field is None if it is left out, cut off or marked "not available"."""

    TITLE: ClassVar[str]

    truncated: bool = False
    unavailable: frozenset[str] = frozenset()

    @classmethod
    @abstractmethod
    def parse(cls, data: bytes) -> Self:
        """Raises PacketError and nothing else."""

    @abstractmethod
    def encode(self) -> bytes:
        """The packet in its standard form. Raises PacketError and nothing else."""

    @abstractmethod
    def sample(self) -> Sample: ...

    def carried(self) -> dict[str, float | None]:
        """The fields that are on the wire; those marked "not available" are None."""
        return {
            name: value
            for name, value in ((field.name, getattr(self, field.name)) for field in fields(self))
            if name not in ("truncated", "unavailable") and (value is not None or name in self.unavailable)
        }
