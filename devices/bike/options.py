"""What a rider can set about a real bike and its sensors."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from devices.bike.control import ControlMode
from devices.bike.virtual_power import DEFAULT_WHEEL_MM, PowerCurve

Tap = Callable[[float, str, str, bytes], None]


@dataclass(frozen=True, slots=True)
class Remembered:
    address: str  # Bluetooth, or tcp://HOST:PORT
    name: str
    power_scale: float = 1.0


@dataclass(frozen=True, slots=True, kw_only=True)
class BikeOptions:
    control: ControlMode = ControlMode.AUTO
    remembered_bike: Remembered | None = None
    remembered_sensors: tuple[Remembered, ...] = ()  # Used as well as the sensors that are named.
    # Given (address, name) once, when a bike first connects and none is remembered. Must not wait or raise.
    remember: Callable[[str, str], None] | None = None
    power_scales: Mapping[str, float] = field(default_factory=dict)  # By name or address. Beats a remembered.
    wheel_mm: float = DEFAULT_WHEEL_MM  # Circumference
    curve: PowerCurve | None = None  # With None, speed gives no power.
    tap: Tap | None = None  # Given (monotonic time, device name, characteristic, bytes) of each measurement.
