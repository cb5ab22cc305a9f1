"""How packets reach us. A transport moves bytes by characteristic and knows nothing of what they mean."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import AbstractAsyncContextManager
from typing import Protocol

from devices.bike.discovered import DiscoveredDevice
from devices.status import DeviceState

REFUSED_FIX = "Close any other app that is connected to it, or switch it off and on"


class LinkError(Exception):
    """Why there is no link, or why a call on it failed.

    SEARCHING means that our side works and only the device is missing. `att_code` is the device's own
    reason for refusing a call, if it gave one.
    """

    def __init__(
        self, problem: str, fix: str, state: DeviceState = DeviceState.DOWN, *, att_code: int | None = None
    ) -> None:
        super().__init__(problem)
        self.problem, self.fix, self.state, self.att_code = problem, fix, state, att_code


class Link(Protocol):
    """One connection. Each call ends within a time limit, and raises LinkError and nothing else."""

    name: str
    dropped: asyncio.Event
    characteristics: frozenset[str]

    async def read(self, uuid: str) -> bytes: ...

    async def write(self, uuid: str, data: bytes) -> None:
        """With a response, if the characteristic gives one. An indication may come before this returns."""

    async def subscribe(self, uuid: str, on_packet: Callable[[bytes], None]) -> None:
        """To notifications or indications. A characteristic may have several subscribers."""


class Subscribers:
    """Who listens to each characteristic of a link. `start` asks the device, once, to send it."""

    def __init__(self, start: Callable[[str], Awaitable[None]]) -> None:
        self._start = start
        self._started: set[str] = set()
        self._listeners: dict[str, list[Callable[[bytes], None]]] = {}

    async def add(self, uuid: str, on_packet: Callable[[bytes], None]) -> None:
        listeners = self._listeners.setdefault(uuid, [])
        listeners.append(on_packet)  # First, since a packet can overtake the device's answer.
        try:
            if uuid not in self._started:
                await self._start(uuid)
                self._started.add(uuid)
        except BaseException:
            listeners.remove(on_packet)
            raise

    def deliver(self, uuid: str, data: bytes) -> None:
        for on_packet in self._listeners.get(uuid, ()):
            on_packet(data)


Look = Callable[[], Awaitable[list[DiscoveredDevice]]]


class Transport(Protocol):
    def looking(self) -> AbstractAsyncContextManager[Look]:
        """Listen. Each look gives every device heard since entering. Either may raise LinkError."""

    def connect(self, device: DiscoveredDevice) -> AbstractAsyncContextManager[Link]:
        """Entering raises LinkError and nothing else. Leaving releases the device, dropped or not."""
