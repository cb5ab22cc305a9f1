"""A station's paired remotes, as one set of buttons. No other remote is ever connected to."""

import asyncio
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from importlib import metadata
from typing import NamedTuple

from devices.bike.discovered import DiscoveredDevice
from devices.bike.source import FIRST_RETRY_S, LONGEST_RETRY_S
from devices.bike.transport import LinkError, Transport
from devices.remote import bluetooth, network
from devices.remote.link import RemoteLink
from devices.remote.messages import APP_UUID, BUZZ_UUID, Buzz, Message, Status, app_details
from devices.status import DeviceState, DeviceStatus

APP_NAME = "football-trainer"
MAX_WAITING_PRESSES = 16
NETWORK_RETRY_S = 1.0
LOW_BATTERY_PCT = 10
WAKE_FIX = "Press a button to wake it, and close any other app that is connected to it"


class Press(NamedTuple):
    """The buttons that went down together. A remote may give one physical button several meanings."""

    buttons: tuple[str, ...]


class Remotes:
    def __init__(self) -> None:
        self._remotes: list[_Remote] = []
        self._presses: deque[Press] = deque(maxlen=MAX_WAITING_PRESSES)

    @property
    def status(self) -> DeviceStatus | None:
        """Of the first with a problem. None while no remote is paired."""
        statuses = [remote.status for remote in self._remotes]
        return min(statuses, key=lambda status: not status.problem, default=None)

    @property
    def held(self) -> set[str]:
        return {button for remote in self._remotes for button in remote.held}

    def take_presses(self) -> list[Press]:
        """Since the last call, be they over or not."""
        return [self._presses.popleft() for _ in range(len(self._presses))]

    def buzz(self, buzz: Buzz) -> None:
        """Never waits."""
        for remote in self._remotes:
            remote.buzz(buzz)

    async def run(self, radio: Transport, paired: Sequence[DiscoveredDevice]) -> None:
        """Until cancelled. `radio` must be the bike's, since devices take turns with the adapter."""
        self._remotes = [_Remote(device, radio, self._presses.append) for device in paired]
        try:
            async with asyncio.TaskGroup() as tasks:
                for remote in self._remotes:
                    tasks.create_task(remote.run())
        finally:
            self._remotes = []


class _Remote:
    def __init__(self, device: DiscoveredDevice, radio: Transport, on_press: Callable[[Press], None]) -> None:
        self.status = DeviceStatus(DeviceState.SEARCHING, device.name)
        self.held: set[str] = set()
        self._device, self._radio, self._on_press = device, radio, on_press
        self._buzzes: asyncio.Queue[Buzz] = asyncio.Queue(maxsize=1)
        self._details = app_details(APP_NAME, metadata.version(APP_NAME))

    def buzz(self, buzz: Buzz) -> None:
        if self.status.state is DeviceState.CONNECTED and not self._buzzes.full():
            self._buzzes.put_nowait(buzz)

    async def run(self) -> None:
        device = self._device
        while True:
            try:
                async with (
                    network.connect(device, self._on_message)
                    if device.on_network
                    else bluetooth.connect(self._radio, device, self._on_message)
                ) as link:
                    await self._use(link)
            except LinkError as error:
                fix = (
                    WAKE_FIX if error.state is DeviceState.SEARCHING and not device.on_network else error.fix
                )
                self.status = DeviceStatus(error.state, device.name, error.problem, fix)
            self.held.clear()
            usual_s = NETWORK_RETRY_S if device.on_network else FIRST_RETRY_S
            await asyncio.sleep(LONGEST_RETRY_S if self.status.state is DeviceState.DOWN else usual_s)

    async def _use(self, link: RemoteLink) -> None:
        name = self._device.name
        self.status, self._buzzes = DeviceStatus(DeviceState.CONNECTED, name), asyncio.Queue(maxsize=1)
        writing = asyncio.create_task(self._write(link))
        try:
            await link.dropped.wait()
        finally:
            self.held.clear()  # Only changes are sent, so no release would ever come.
            self.status = DeviceStatus(DeviceState.SEARCHING, name, f"The link to {name} dropped", WAKE_FIX)
            writing.cancel()
            await asyncio.wait([writing])

    async def _write(self, link: RemoteLink) -> None:
        """A remote that refuses either still has its buttons."""
        with suppress(LinkError):
            await link.write(APP_UUID, self._details)
        while True:
            buzz = await self._buzzes.get()
            with suppress(LinkError):
                await link.write(BUZZ_UUID, buzz.encode())

    def _on_message(self, message: Message) -> None:
        if isinstance(message, Status):
            self._on_status(message)
            return
        pressed = []
        for button, is_down in message.changes:
            if not is_down:
                self.held.discard(button)
            elif button not in self.held:
                self.held.add(button)
                pressed.append(button)
        if pressed:
            self._on_press(Press(tuple(pressed)))

    def _on_status(self, status: Status) -> None:
        name, problem, fix = self._device.name, None, None
        if not status.is_ready:
            self.held.clear()
            problem, fix = f"{name} is not ready", "Connect your buttons in its app"
        elif status.battery_pct is not None and status.battery_pct <= LOW_BATTERY_PCT:
            problem, fix = f"The battery of {name} is low", "Charge or change it"
        self.status = replace(self.status, problem=problem, fix=fix)
