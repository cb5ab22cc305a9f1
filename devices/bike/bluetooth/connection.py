"""One Bluetooth link, from scan to release."""

import asyncio
from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager

from bleak import BleakClient
from bleak.backends.characteristic import BleakGATTCharacteristic

from devices.bike.bluetooth.faults import explained
from devices.bike.bluetooth.link import BluetoothLink
from devices.bike.bluetooth.search import CALL_TIMEOUT_S, Backend, Search, label, release
from devices.bike.transport import Link, LinkError, OnPacket

CONNECT_TIMEOUT_S = 15.0
REFUSED_FIX = "Close any other app that is connected to it, or switch the bike off and on"


class BluetoothTransport:
    def __init__(self, wanted: str | None, backend: Backend) -> None:
        self._search = Search(wanted, backend)
        self._backend = backend

    @asynccontextmanager
    async def connect(self, characteristics: Collection[str], on_packet: OnPacket) -> AsyncIterator[Link]:
        # The scan is over before connecting starts: BlueZ answers InProgress if the two overlap.
        device = await self._search.find()
        dropped = asyncio.Event()
        client = BleakClient(device, lambda _: dropped.set(), backend=self._backend.client)
        try:
            with explained(f"Could not connect to {label(device)}", REFUSED_FIX):
                async with asyncio.timeout(CONNECT_TIMEOUT_S):
                    await client.connect()
                link = BluetoothLink(label(device), client, dropped)
                offered = [c for c in client.services.characteristics.values() if c.uuid in characteristics]
            if not offered:
                self._search.pass_over(device)
                raise LinkError(
                    f"{link.name} offers neither FTMS bike data nor Cycling Power",
                    "Choose a smart bike, trainer or power meter with --bike NAME",
                )
            await _subscribe(client, link.name, offered, on_packet)
            self._search.keep(device)
            yield link
        finally:
            # Also after a drop, or bleak leaks the link's D-Bus socket.
            await release(client.disconnect)


async def _subscribe(
    client: BleakClient, name: str, offered: list[BleakGATTCharacteristic], on_packet: OnPacket
) -> None:
    """One characteristic is enough to ride, so only a refusal of them all is an error."""
    refusals = []
    for characteristic in offered:
        try:
            with explained(f"{name} refused to send its data", REFUSED_FIX):
                async with asyncio.timeout(CALL_TIMEOUT_S):
                    await client.start_notify(characteristic, lambda c, data: on_packet(c.uuid, bytes(data)))
        except LinkError as refusal:
            refusals.append(refusal)
    if len(refusals) == len(offered):
        raise refusals[0]
