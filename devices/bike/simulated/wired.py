"""The code that reads a real bike, joined to one simulated machine."""

from devices.bike.bluetooth.connection import BluetoothTransport
from devices.bike.linked import LinkedBike
from devices.bike.options import BikeOptions
from devices.bike.search import Transports
from devices.bike.sighting import Nearby
from devices.bike.simulated.backend import in_process_backend
from devices.bike.simulated.machine import Machine


class WiredBike(LinkedBike):
    def __init__(self, machine: Machine, options: BikeOptions) -> None:
        transports = Transports(BluetoothTransport(in_process_backend(machine)))
        super().__init__(transports, Nearby(machine.name, machine.address), (), options)
