"""What the station sees of a bike, real or simulated."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

from devices.status import DeviceStatus


@dataclass(frozen=True, slots=True)
class BikeReading:
    """The cleaned, current values. None means unknown: a silent bike is not a bike at zero watts."""

    power_w: int | None = None
    cadence_rpm: float | None = None
    heart_rate_bpm: int | None = None


class Bike(Protocol):
    @property
    def status(self) -> DeviceStatus: ...

    def reading(self, now_s: float) -> BikeReading:
        """The values still fresh at `now_s` on the monotonic clock."""

    async def run(self, on_reading: Callable[[], None]) -> None:
        """Find, connect and reconnect until cancelled; call `on_reading` after each packet and drop."""
