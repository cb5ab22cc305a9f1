"""The one way to a real bike."""

from collections.abc import Sequence

from devices.bike.bluetooth.backend import Backend
from devices.bike.bluetooth.connection import BluetoothTransport
from devices.bike.direct_connect.connection import DirectConnectTransport
from devices.bike.discovered import DiscoveredDevice
from devices.bike.linked import LinkedBike
from devices.bike.options import BikeOptions
from devices.bike.search import Transports

AUTO = "auto"


def open_bike(
    bike: str, sensors: Sequence[str], options: BikeOptions, backend: Backend | None = None
) -> LinkedBike:
    remembered = options.remembered_bike
    is_paired = remembered is not None and remembered.confirmed
    # A name must not stand for a remembered bike that nobody confirmed: that may be a neighbour's namesake.
    known_bike = remembered.device if remembered and (is_paired or bike == AUTO) else None
    chosen, extras = choose_devices(
        bike, sensors, known_bike, [known.device for known in options.remembered_sensors]
    )
    transports = Transports(BluetoothTransport(backend or Backend()), DirectConnectTransport())
    return LinkedBike(transports, chosen, extras, options, is_confirmed=is_paired or bike != AUTO)


def choose_devices(
    bike: str,
    sensors: Sequence[str],
    known_bike: DiscoveredDevice | None,
    known_sensors: Sequence[DiscoveredDevice],
) -> tuple[DiscoveredDevice | str | None, list[DiscoveredDevice | str]]:
    """The bike, where None is the only one that is near, and the sensors.

    `bike` is `auto` or, as each sensor is, a name, a Bluetooth address or tcp://HOST:PORT.
    """
    known = [device for device in (known_bike, *known_sensors) if device]

    def recognised(wanted: str) -> DiscoveredDevice | str:
        """A remembered device's name means that device, though a neighbour's be called the same."""
        return next((device for device in known if device.answers_to(wanted)), wanted)

    chosen = known_bike if bike == AUTO else recognised(bike)
    extras = dict.fromkeys([*map(recognised, sensors), *known_sensors])
    return chosen, [sensor for sensor in extras if sensor != chosen]
