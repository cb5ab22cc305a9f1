"""What the station sees of a bike, real or simulated."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Protocol

from devices.status import DeviceStatus


@dataclass(frozen=True, slots=True)
class BikeReading:
    """The cleaned, current values. None means unknown: a silent bike is not a bike at zero watts."""

    power_w: int | None = None
    cadence_rpm: float | None = None
    heart_rate_bpm: int | None = None


@dataclass(frozen=True, slots=True)
class Load:
    """How hard the bike should push back. Each trainer's own slope or level is worked out from this."""

    watts: float  # what it should take to pedal at an ordinary cadence
    hold: bool = False  # take exactly that whatever the cadence (ERG)
    cap_w: float | None = None  # the rider's own limit, which is never exceeded, not even on the way down
    # When the rider last started or resumed by their own act. That restarts a bike which stopped before it.
    resumed_at_s: float = field(default=-math.inf, compare=False)


class Bike(Protocol):
    @property
    def status(self) -> DeviceStatus: ...

    def reading(self, now_s: float) -> BikeReading:
        """The values still fresh at `now_s` on the monotonic clock."""

    def ask(self, load: Load | None, now_s: float) -> None:
        """Set the load, or None for light. Never waits. A load that is not asked for again soon lapses."""

    async def run(self, on_reading: Callable[[], None]) -> None:
        """Find, connect and reconnect until cancelled; call `on_reading` after each packet and drop."""
