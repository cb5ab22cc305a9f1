"""A packet log played back at its own pace, as real bytes through the code that reads a real bike."""

import asyncio
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from devices.bike import clock
from devices.bike.bluetooth.connection import BluetoothTransport
from devices.bike.codecs import CODECS
from devices.bike.control import ControlMode
from devices.bike.discovered import DiscoveredDevice, shown_name
from devices.bike.linked import LinkedBike
from devices.bike.options import BikeOptions
from devices.bike.packet_log import Connect, Drop, Event, Notify
from devices.bike.packet_log_reader import read_log
from devices.bike.search import Transports
from devices.bike.simulated.backend import in_process_backend
from devices.bike.simulated.machine import Machine
from devices.status import DeviceState, DeviceStatus

LOOK_EVERY_S = 0.01
LAST_PACKET_STANDS_S = 1.0
ENDED = DeviceStatus(
    DeviceState.DOWN, problem="The replay has ended", fix="Run the command again to play it once more"
)


class ReplayedBike(LinkedBike):
    """Raises LogError, with the cause and the fix, if the log cannot be read.

    Its first device is the bike and the others are sensors. A log cannot answer, so none is controlled.
    """

    def __init__(self, path: Path, options: BikeOptions | None = None) -> None:
        self._entries = read_log(path)
        self._machines = {
            number: _machine(number, [entry.event for entry in self._entries if entry.device == number])
            for number in sorted({entry.device for entry in self._entries})
        }
        self._has_ended = False
        bike, *sensors = (
            DiscoveredDevice(machine.name, machine.address) for machine in self._machines.values()
        )
        transports = Transports(BluetoothTransport(in_process_backend(*self._machines.values())))
        options = replace(options or BikeOptions(), control=ControlMode.OFF, remember=None)
        super().__init__(transports, bike, sensors, options, is_confirmed=True)

    @property
    def status(self) -> DeviceStatus:
        return ENDED if self._has_ended else super().status

    async def run(self, on_reading: Callable[[], None]) -> None:
        async with asyncio.TaskGroup() as tasks:
            reading = tasks.create_task(super().run(on_reading))
            await self._play()
            await asyncio.sleep(LAST_PACKET_STANDS_S)
            self._has_ended = True
            reading.cancel()
        await asyncio.Event().wait()

    async def _play(self) -> None:
        zero_s = clock.monotonic() - self._entries[0].at_s
        for entry in self._entries:
            await asyncio.sleep(zero_s + entry.at_s - clock.monotonic())
            machine, event = self._machines[entry.device], entry.event
            machine.switched_on = not isinstance(event, Drop)
            if isinstance(event, Drop):
                machine.disconnect()
            elif isinstance(event, Notify) and event.characteristic in CODECS:
                # The log's clock stops while the link is being made, so that no packet is missed.
                while event.characteristic not in machine.subscribers:
                    await asyncio.sleep(LOOK_EVERY_S)
                    zero_s = clock.monotonic() - entry.at_s
                machine.subscribers[event.characteristic](event.data)


def _machine(number: int, events: list[Event]) -> Machine:
    name = next((event.name for event in events if isinstance(event, Connect)), None)
    sent = {event.characteristic for event in events if isinstance(event, Notify)}
    machine = Machine(
        name=f"{shown_name(name, f'Device {number}')} (replay)",
        address=f"F2:00:00:00:10:{number:02X}",
        # A log names no services, and nothing that reads a chosen device looks at them.
        characteristic_by_service={uuid: uuid for uuid in CODECS if uuid in sent},
    )
    machine.switched_on = False
    return machine
