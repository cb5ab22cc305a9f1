"""A bike, with its remotes, that can let go of the radio or become another while the station runs."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from devices.bike.discovered import DiscoveredDevice
from devices.bike.interface import BikeReading, Load
from devices.bike.linked import LinkedBike
from devices.remote.remotes import Remotes
from devices.status import DeviceState, DeviceStatus

NO_BIKE = DeviceStatus(DeviceState.SEARCHING, problem="No bike is paired", fix="Pair one from the page")


class SwappableBike:
    def __init__(self, bike: LinkedBike) -> None:
        self.bike: LinkedBike | None = bike  # Change it only while `released`.
        self.remotes = Remotes()
        self._running: asyncio.Task[None] | None = None
        self._may_run = asyncio.Event()
        self._may_run.set()
        self._releases = 0

    @property
    def unconfirmed(self) -> DiscoveredDevice | None:
        return self.bike.unconfirmed if self.bike else None

    @property
    def status(self) -> DeviceStatus:
        if self.bike is None:
            return NO_BIKE
        return self.bike.status if self._may_run.is_set() else DeviceStatus(DeviceState.SEARCHING)

    def reading(self, now_s: float) -> BikeReading:
        return self.bike.reading(now_s) if self.bike else BikeReading()

    def ask(self, load: Load | None, now_s: float) -> None:
        if self.bike:
            self.bike.ask(load if self._may_run.is_set() else None, now_s)

    async def run(self, on_reading: Callable[[], None]) -> None:
        try:
            while True:
                await self._may_run.wait()
                if self.bike and self._may_run.is_set():
                    running = self._running = asyncio.create_task(self._run_once(self.bike, on_reading))
                    await asyncio.wait([running])
                    if not running.cancelled():
                        return running.result()
        finally:
            await self._let_go()

    @asynccontextmanager
    async def released(self) -> AsyncIterator[None]:
        """Inside, the bike has gone light and been disconnected."""
        self._may_run.clear()
        self._releases += 1
        try:
            await self._let_go()
            yield
        finally:
            self._releases -= 1
            if self.bike and not self._releases:
                self._may_run.set()

    async def _run_once(self, bike: LinkedBike, on_reading: Callable[[], None]) -> None:
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self.remotes.run(bike.radio, bike.paired_remotes))
            await bike.run(on_reading)

    async def _let_go(self) -> None:
        if self._running:
            if not self._running.cancelling():  # a second time would stop it going light
                self._running.cancel()
            await asyncio.wait([self._running])
