"""How a device is doing, in words a rider can act on."""

from dataclasses import dataclass
from enum import StrEnum


class DeviceState(StrEnum):
    OFF = "off"
    SEARCHING = "searching"
    CONNECTED = "connected"
    DOWN = "down"


@dataclass(frozen=True, slots=True)
class DeviceStatus:
    state: DeviceState
    name: str | None = None
    problem: str | None = None
    fix: str | None = None
