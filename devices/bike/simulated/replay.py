"""A packet log played back at its own pace, as real bytes through the code that reads a real bike."""

import asyncio
import time
from collections.abc import Callable
from pathlib import Path

from devices.bike.control import ControlMode
from devices.bike.options import BikeOptions
from devices.bike.packet_log import Notify, read_log
from devices.bike.simulated.machine import Machine
from devices.bike.simulated.wired import WiredBike


class ReplayedBike(WiredBike):
    """Raises packet_log.LogError, with the cause and the fix, if the log cannot be read."""

    def __init__(self, path: Path) -> None:
        self._packets = [(e.at_s, e.event) for e in read_log(path) if isinstance(e.event, Notify)]
        self._machine = Machine(name="Replay")
        super().__init__(self._machine, BikeOptions(control=ControlMode.OFF))

    async def run(self, on_reading: Callable[[], None]) -> None:
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self._play())
            await super().run(on_reading)

    async def _play(self) -> None:
        start_s = time.monotonic()
        for at_s, packet in self._packets:
            await asyncio.sleep(start_s + at_s - time.monotonic())
            if send := self._machine.subscribers.get(packet.characteristic):
                send(packet.data)
