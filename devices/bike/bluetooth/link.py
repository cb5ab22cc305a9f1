"""Reads, writes and subscriptions on a connected bleak client."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from bleak import BleakClient

from devices.bike.bluetooth.backend import release
from devices.bike.bluetooth.faults import explained
from devices.bike.transport import REFUSED_FIX, Subscribers

CALL_TIMEOUT_S = 5.0  # bleak itself retries InProgress for ever.


class BluetoothLink:
    def __init__(self, name: str, client: BleakClient, dropped: asyncio.Event) -> None:
        self.name, self.dropped = name, dropped
        self._client = client
        # The first of each: bleak refuses to look up a UUID that a device has twice.
        self._by_uuid = {c.uuid: c for c in reversed(client.services.characteristics.values())}
        self.characteristics = frozenset(self._by_uuid)
        self._subscribers = Subscribers(self._start_notify)
        self._asked_for: set[str] = set()

    async def read(self, uuid: str) -> bytes:
        async with self._calling("refused a read"):
            return bytes(await self._client.read_gatt_char(self._by_uuid[uuid]))

    async def write(self, uuid: str, data: bytes) -> None:
        async with self._calling("refused a command"):
            characteristic = self._by_uuid[uuid]
            await self._client.write_gatt_char(characteristic, data, "write" in characteristic.properties)

    async def subscribe(self, uuid: str, on_packet: Callable[[bytes], None]) -> None:
        await self._subscribers.add(uuid, on_packet)

    async def _start_notify(self, uuid: str) -> None:
        if uuid in self._asked_for:  # On macOS a start that failed blocks every other until it is stopped.
            await release(lambda: self._client.stop_notify(self._by_uuid[uuid]))
        self._asked_for.add(uuid)
        async with self._calling("refused to send its data"):
            await self._client.start_notify(
                self._by_uuid[uuid], lambda _, data: self._subscribers.deliver(uuid, bytes(data))
            )

    @asynccontextmanager
    async def _calling(self, failure: str) -> AsyncIterator[None]:
        with explained(f"{self.name} {failure}", REFUSED_FIX):
            async with asyncio.timeout(CALL_TIMEOUT_S):
                yield
