"""What a rider can set about a real bike and its sensors."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from devices.bike.control import ControlMode
from devices.bike.discovered import DiscoveredDevice, shown_name
from devices.bike.meter import Calibration
from devices.bike.virtual_power import DEFAULT_WHEEL_MM, PowerCurve


@dataclass(frozen=True, slots=True)
class Remembered:
    address: str  # Bluetooth, or tcp://HOST:PORT
    name: str
    power_scale: float = 1.0
    confirmed: bool = True

    @property
    def device(self) -> DiscoveredDevice:
        return DiscoveredDevice(shown_name(self.name, self.address), self.address)


@dataclass(frozen=True, slots=True, kw_only=True)
class BikeOptions:
    control: ControlMode = ControlMode.AUTO
    remembered_bike: Remembered | None = None
    remembered_sensors: tuple[Remembered, ...] = ()  # Used as well as the sensors that are named.
    remotes: tuple[DiscoveredDevice, ...] = ()  # For whoever runs the bike to run beside it.
    # Given (address, name) once, when a bike that was named connects. Must not wait or raise.
    remember: Callable[[str, str], None] | None = None
    pair_command: str = "trainer bike pair"  # With the options that make it reach this station.
    left_heavy: bool = False  # An earlier run may have left a load on.
    # Given True before a trainer can be loaded, and False once it has been left light. Must not raise.
    note_load: Callable[[bool], None] = lambda may_be_heavy: None
    power_scales: Mapping[str, float] = field(default_factory=dict)  # By name or address. Beats a remembered.
    wheel_mm: float = DEFAULT_WHEEL_MM  # Circumference
    curve: PowerCurve | None = None  # With None, speed gives no power.

    def calibration(self, device: DiscoveredDevice) -> Calibration:
        scales = [scale for wanted, scale in self.power_scales.items() if device.answers_to(wanted)]
        for known in filter(None, (self.remembered_bike, *self.remembered_sensors)):
            has_moved = device.on_network and known.device.on_network and device.name == known.name
            if device.is_at(known.address) or has_moved:
                scales.append(known.power_scale)
        return Calibration(scales[0] if scales else 1.0, self.wheel_mm, self.curve)
