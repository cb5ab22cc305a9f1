"""Which real devices the settings and the pairings ask for, for commands that do not open a bike."""

from devices.bike.sighting import Nearby, shown_name
from profiles.settings import DeviceChoice, Settings
from trainer.bike_settings import replay_file
from trainer.pairing import PairedDevice, Pairing

Wanted = Nearby | str  # A paired device, or a name or an address


def has_real_bike(settings: Settings) -> bool:
    return settings.bike not in (DeviceChoice.SIM, DeviceChoice.NONE) and not replay_file(settings.bike)


def wanted_devices(settings: Settings, paired: Pairing) -> tuple[Wanted | None, list[Wanted]]:
    """The bike, where None is the only one that is near, and the sensors."""
    known = [as_nearby(device) for device in paired.devices]

    def recognised(wanted: str) -> Wanted:
        return next((device for device in known if device.answers_to(wanted)), wanted)

    paired_bike = as_nearby(paired.bike) if paired.bike else None
    bike = paired_bike if settings.bike == DeviceChoice.AUTO else recognised(settings.bike)
    sensors = [*map(recognised, settings.sensor), *map(as_nearby, paired.sensors)]
    return bike, [sensor for sensor in dict.fromkeys(sensors) if sensor != bike]


def as_nearby(device: PairedDevice) -> Nearby:
    return Nearby(shown_name(device.name, device.address), device.address)
