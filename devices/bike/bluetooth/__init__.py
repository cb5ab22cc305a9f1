"""A bike over Bluetooth Low Energy, through bleak."""

from devices.bike.bluetooth.connection import BluetoothTransport
from devices.bike.bluetooth.search import Backend
from devices.bike.linked import LinkedBike


class BluetoothBike(LinkedBike):
    """`wanted` is the bike's name or address. With None, the nearest bike is taken and then kept."""

    def __init__(self, wanted: str | None = None) -> None:
        super().__init__(BluetoothTransport(wanted, Backend()))
