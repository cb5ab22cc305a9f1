"""A bike with no radio: the Bluetooth code runs unchanged against a model of a smart trainer."""

import asyncio
from collections.abc import Callable

from devices.bike.bluetooth.connection import BluetoothTransport
from devices.bike.control import ControlMode
from devices.bike.linked import LinkedBike
from devices.bike.options import BikeOptions
from devices.bike.search import Transports
from devices.bike.simulated.backend import in_process_backend
from devices.bike.simulated.machine import Machine


class SimulatedBike(LinkedBike):
    def __init__(self, control: ControlMode = ControlMode.AUTO) -> None:
        self._machine = Machine()
        transports = Transports(BluetoothTransport(in_process_backend(self._machine)))
        super().__init__(
            transports, self._machine.address, (), BikeOptions(control=control), is_confirmed=True
        )

    def pedal(self, power_w: int, cadence_rpm: float, heart_rate_bpm: int | None = None) -> None:
        """Set what the packets say from the next one on."""
        self._machine.pedal(power_w, cadence_rpm, heart_rate_bpm)

    async def run(self, on_reading: Callable[[], None]) -> None:
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self._machine.run())
            await super().run(on_reading)
