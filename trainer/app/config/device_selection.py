"""Which real devices the settings and the pairings ask for, for commands that do not open a bike."""

from devices.bike.discovered import Ability, DiscoveredDevice, shown_name
from devices.bike.factory import choose_devices
from profiles.settings import DeviceChoice, Settings
from trainer.app.config.bike_settings import replay_file
from trainer.app.config.pairing import PairedDevice, PairedRemote, Pairing

SelectedDevices = DiscoveredDevice | str  # A paired device, or a name or an address


def has_real_bike(settings: Settings) -> bool:
    return settings.bike not in (DeviceChoice.SIM, DeviceChoice.NONE) and not replay_file(settings.bike)


def wanted_devices(
    settings: Settings, paired: Pairing
) -> tuple[SelectedDevices | None, list[SelectedDevices]]:
    paired_bike = as_nearby(paired.bike) if paired.bike else None
    return choose_devices(settings.bike, settings.sensor, paired_bike, [*map(as_nearby, paired.sensors)])


def as_nearby(device: PairedDevice) -> DiscoveredDevice:
    name = shown_name(device.name, device.address)
    if isinstance(device, PairedRemote):
        return DiscoveredDevice(name, device.address, None, frozenset({Ability.REMOTE}), device.id)
    return DiscoveredDevice(name, device.address)
