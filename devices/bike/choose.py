"""The one way to a real bike."""

from collections.abc import Sequence

from devices.bike.bluetooth.backend import Backend
from devices.bike.bluetooth.connection import BluetoothTransport
from devices.bike.direct_connect.connection import DirectConnectTransport
from devices.bike.interface import Bike
from devices.bike.linked import LinkedBike
from devices.bike.options import BikeOptions, Remembered
from devices.bike.search import Transports
from devices.bike.sighting import Nearby, folded

AUTO = "auto"


def open_bike(
    bike: str, sensors: Sequence[str], options: BikeOptions, backend: Backend | None = None
) -> Bike:
    """`bike` is `auto` or, as each sensor is, a name, a Bluetooth address or tcp://HOST:PORT."""
    remembered = [device for device in (options.remembered_bike, *options.remembered_sensors) if device]
    if bike != AUTO:
        chosen: Nearby | str | None = _recognised(bike, remembered)
    else:
        chosen = options.remembered_bike.device if options.remembered_bike else None
    extras = [
        *(_recognised(sensor, remembered) for sensor in sensors),
        *(sensor.device for sensor in options.remembered_sensors),
    ]
    transports = Transports(BluetoothTransport(backend or Backend()), DirectConnectTransport())
    return LinkedBike(transports, chosen, [s for s in dict.fromkeys(extras) if s != chosen], options)


def _recognised(wanted: str, remembered: list[Remembered]) -> Nearby | str:
    """A remembered device's name means that device, though a neighbour's be called the same."""
    return next((known.device for known in remembered if folded(known.name) == folded(wanted)), wanted)
