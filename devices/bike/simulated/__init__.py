"""A bike with no radio: the Bluetooth code runs unchanged against a model of a smart trainer."""

import asyncio
from collections.abc import Callable
from typing import NamedTuple

from devices.bike import clock
from devices.bike.bluetooth.connection import BluetoothTransport
from devices.bike.control import ControlMode
from devices.bike.linked import LinkedBike
from devices.bike.options import BikeOptions
from devices.bike.search import Transports
from devices.bike.simulated.backend import in_process_backend
from devices.bike.simulated.machine import Machine

USUAL_CADENCE_RPM = 85.0


class Overrides(NamedTuple):
    """What beats `pedal`. None leaves that figure to it."""

    power_w: float | None = None
    cadence_rpm: float | None = None
    heart_rate_bpm: float | None = None
    bike_connected: bool | None = None


class SimulatedBike(LinkedBike):
    def __init__(self, control: ControlMode = ControlMode.AUTO) -> None:
        self.overrides = Overrides()
        self._pedalled: tuple[int, float, int | None] = (0, 0.0, None)
        self._machine = Machine()
        transports = Transports(BluetoothTransport(in_process_backend(self._machine)))
        super().__init__(
            transports, self._machine.address, (), BikeOptions(control=control), is_confirmed=True
        )

    def pedal(self, power_w: int, cadence_rpm: float, heart_rate_bpm: int | None = None) -> None:
        """Set what the packets say from the next one on."""
        self._pedalled, given = (power_w, cadence_rpm, heart_rate_bpm), self.overrides
        if given.power_w is not None:  # With no cadence, watts would be taken for a stuck console's.
            power_w = round(given.power_w)
            cadence_rpm = (cadence_rpm or USUAL_CADENCE_RPM) if power_w else 0.0
        self._machine.pedal(
            power_w,
            cadence_rpm if given.cadence_rpm is None else given.cadence_rpm,
            heart_rate_bpm if given.heart_rate_bpm is None else round(given.heart_rate_bpm),
        )

    def override(self, overrides: Overrides) -> None:
        """A change is reported at once. A bike that is switched on again has first to be found."""
        if overrides == self.overrides:
            return
        self.overrides, machine = overrides, self._machine
        machine.rider_follows_erg = overrides.power_w is None
        machine.switched_on = overrides.bike_connected is not False
        if not machine.switched_on:
            machine.disconnect()
        self.pedal(*self._pedalled)
        machine.report(clock.monotonic())

    async def run(self, on_reading: Callable[[], None]) -> None:
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self._machine.run())
            await super().run(on_reading)
