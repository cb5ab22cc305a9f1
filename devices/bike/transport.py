"""How packets reach us. A transport moves bytes by characteristic and knows nothing of what they mean."""

import asyncio
from collections.abc import Callable, Collection
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass
from typing import Protocol

from devices.status import DeviceState


class LinkError(Exception):
    """Why there is no link. SEARCHING means that our side works and only the bike is missing."""

    def __init__(self, problem: str, fix: str, state: DeviceState = DeviceState.DOWN) -> None:
        super().__init__(problem)
        self.problem, self.fix, self.state = problem, fix, state


@dataclass(frozen=True, slots=True)
class Link:
    name: str
    dropped: asyncio.Event


OnPacket = Callable[[str, bytes], None]


class Transport(Protocol):
    def connect(
        self, characteristics: Collection[str], on_packet: OnPacket
    ) -> AbstractAsyncContextManager[Link]:
        """Find the device and subscribe to those of `characteristics` that it has: at least one.

        Entering raises LinkError and nothing else. Leaving releases the device, dropped or not.
        """
