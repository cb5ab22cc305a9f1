"""A bike and its sensors, over any transports, as one reading and one status."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import replace

from devices.bike import clock
from devices.bike.control import MAY_BE_HEAVY, Controller
from devices.bike.discovered import DiscoveredDevice
from devices.bike.interface import BikeReading, Load
from devices.bike.meter import combined_reading, needs_curve
from devices.bike.options import BikeOptions
from devices.bike.search import Transports
from devices.bike.source import Source
from devices.status import DeviceState, DeviceStatus

NO_CURVE = ("Speed is measured, but not power", "Give your trainer's curve with --power-curve")


class LinkedBike:
    """Each device is a known one, a name or an address. A bike of None is the only one that is near."""

    def __init__(
        self,
        transports: Transports,
        bike: DiscoveredDevice | str | None,
        sensors: Sequence[DiscoveredDevice | str],
        options: BikeOptions,
        *,
        is_confirmed: bool,
    ) -> None:
        self.radio, self.paired_remotes = transports.bluetooth, options.remotes
        self._controller = Controller(options.control, options.note_load)
        if options.left_heavy:
            self._controller.assume_heavy()
        self._bike = Source(bike, transports, options, self._controller, is_confirmed=is_confirmed)
        self._sensors = [Source(sensor, transports, options) for sensor in sensors]
        # A rider who adds a strap or a power meter trusts it over the trainer.
        self._sources = [*self._sensors, self._bike]

    @property
    def status(self) -> DeviceStatus:
        status = self._health()
        if (device := self.unconfirmed) is None:
            return status
        problem, fix = self._bike.ownership.doubt(device)
        if status.problem:
            problem, fix = f"{problem}. {status.problem}", f"{fix}. {status.fix}"
        return replace(status, problem=problem, fix=fix)

    @property
    def unconfirmed(self) -> DiscoveredDevice | None:
        """The bike that is connected, while it is only read for want of a person's word."""
        return None if self._bike.ownership.confirmed.is_set() else self._bike.controllable

    def confirm(self, device: DiscoveredDevice) -> None:
        """A person has paired this device. If it is the bike in use, control begins on the link it has."""
        if self._bike.search.names(device):
            self._bike.ownership.confirmed.set()

    def reading(self, now_s: float) -> BikeReading:
        return combined_reading([source.meter for source in self._sources], now_s)

    def ask(self, load: Load | None, now_s: float) -> None:
        self._controller.on_reading(self.reading(now_s), now_s)
        self._controller.ask(load, now_s)

    async def run(self, on_reading: Callable[[], None]) -> None:
        async with asyncio.TaskGroup() as tasks:
            for index, sensor in enumerate(self._sensors):
                tasks.create_task(sensor.run(on_reading, [self._bike, *self._sensors[:index]]))
            tasks.create_task(self._bike.run(on_reading, self._sensors))

    def _health(self) -> DeviceStatus:
        """The bike's state, with the first of its own, its control's and its sensors' problems."""
        status = self._bike.status
        if status.state is not DeviceState.CONNECTED and status.problem and self._controller.may_be_heavy:
            return replace(status, problem=status.problem + MAY_BE_HEAVY)
        if status.problem and (control := self._controller.problem):
            return replace(status, problem=f"{status.problem}. {control.problem}")  # It may be heavy still.
        if status.state is not DeviceState.CONNECTED or status.problem:
            return status
        problems = [
            self._controller.problem,
            *((s.status.problem, s.status.fix) for s in self._sensors if s.status.problem),
            NO_CURVE if needs_curve([source.meter for source in self._sources], clock.monotonic()) else None,
        ]
        first = next(filter(None, problems), None)
        return replace(status, problem=first[0], fix=first[1]) if first else status
