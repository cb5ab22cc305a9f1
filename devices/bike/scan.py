"""What is in range, over Bluetooth and on the network."""

import asyncio
import math
from collections.abc import AsyncGenerator, Sequence
from contextlib import AsyncExitStack, aclosing, suppress

from devices.bike.bluetooth.backend import Backend
from devices.bike.bluetooth.connection import BluetoothTransport
from devices.bike.direct_connect.connection import DirectConnectTransport
from devices.bike.discovered import DiscoveredDevice, each_once
from devices.bike.transport import LinkError, Look, Transport

__all__ = ["DiscoveredDevice", "Scan", "scan"]

LOOK_EVERY_S = 0.05


class Scan:
    """One spell of listening. A transport that fails is left out; `fault` is the first one's reason."""

    def __init__(self, transports: Sequence[Transport]) -> None:
        self._transports = transports
        self._faults: dict[int, LinkError] = {}

    @property
    def fault(self) -> LinkError | None:
        return self._faults.get(0)

    async def looks(self) -> AsyncGenerator[list[DiscoveredDevice]]:
        """All that has been heard so far, again and again, while any transport works."""
        async with AsyncExitStack() as stack:
            looks: dict[int, Look] = {}
            while True:
                heard = []
                for index, transport in enumerate(self._transports):
                    if index in self._faults:
                        continue
                    try:
                        if index not in looks:
                            looks[index] = await stack.enter_async_context(transport.looking())
                        heard += await looks[index]()
                    except LinkError as fault:
                        self._faults[index] = fault
                if len(self._faults) == len(self._transports):
                    return
                yield each_once(heard)
                await asyncio.sleep(LOOK_EVERY_S)


def looks_in(seconds: float) -> int:
    """Listening is counted in looks, so that time for which the scan was paused does not count."""
    return math.ceil(seconds / LOOK_EVERY_S)


async def scan(seconds: float, network: Transport | None = None) -> list[DiscoveredDevice]:
    """Every device heard, nearest first. Raises LinkError if there is none and Bluetooth does not work."""
    survey = Scan([BluetoothTransport(Backend()), network or DirectConnectTransport()])
    heard: list[DiscoveredDevice] = []
    async with aclosing(survey.looks()) as looks:
        with suppress(StopAsyncIteration):
            for _ in range(looks_in(seconds) + 1):
                heard = await anext(looks)
    if survey.fault and not heard:
        raise survey.fault
    return heard
