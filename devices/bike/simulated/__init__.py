"""A bike with no radio: the Bluetooth code runs unchanged against a model of a smart trainer."""

import asyncio
from collections.abc import Callable

from devices.bike.bluetooth.connection import BluetoothTransport
from devices.bike.linked import LinkedBike
from devices.bike.simulated.backend import in_process_backend
from devices.bike.simulated.machine import Machine


class SimulatedBike(LinkedBike):
    def __init__(self) -> None:
        self._machine = Machine()
        super().__init__(BluetoothTransport(self._machine.address, in_process_backend(self._machine)))

    def pedal(self, power_w: int, cadence_rpm: float, heart_rate_bpm: int | None = None) -> None:
        """Set what the packets say from the next one on."""
        self._machine.pedal(power_w, cadence_rpm, heart_rate_bpm)

    async def run(self, on_reading: Callable[[], None]) -> None:
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self._machine.run())
            await super().run(on_reading)
