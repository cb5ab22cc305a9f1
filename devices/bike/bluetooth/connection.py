"""One Bluetooth link, from connecting to release."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, AsyncExitStack, asynccontextmanager

from bleak import BleakClient

from devices.bike.bluetooth.backend import Backend, release
from devices.bike.bluetooth.faults import explained
from devices.bike.bluetooth.link import BluetoothLink
from devices.bike.bluetooth.scanner import Scanner
from devices.bike.discovered import DiscoveredDevice
from devices.bike.transport import REFUSED_FIX, Link, LinkError, Look

CONNECT_TIMEOUT_S = 15.0
# bleak's limit must come first, since on macOS nothing else withdraws the request. Ours covers the rest.
BLEAKS_SHARE = 0.9


class BluetoothTransport:
    """One for all of a station's devices, which take turns with the adapter."""

    def __init__(self, backend: Backend) -> None:
        self._backend = backend
        self._scanner = Scanner(backend)

    def looking(self) -> AbstractAsyncContextManager[Look]:
        return self._scanner.looking()

    @asynccontextmanager
    async def connect(self, device: DiscoveredDevice) -> AsyncIterator[Link]:
        dropped = asyncio.Event()
        try:
            async with AsyncExitStack() as undo:
                async with self._scanner.paused():
                    with explained(f"Could not connect to {device.name}", REFUSED_FIX):
                        client = BleakClient(
                            self._scanner.handle(device.address),
                            lambda _: dropped.set(),
                            timeout=BLEAKS_SHARE * CONNECT_TIMEOUT_S,
                            backend=self._backend.client,
                        )
                        # Also after a drop, or bleak leaks the link's D-Bus socket.
                        undo.push_async_callback(release, client.disconnect)
                        async with asyncio.timeout(CONNECT_TIMEOUT_S):
                            await client.connect()
                        if client.is_connected:
                            dropped.clear()  # bleak also reports each try that BlueZ aborted on the way.
                        link = BluetoothLink(device.name, client, dropped)
                yield link
        except LinkError:
            self._scanner.doubt(device.address)
            raise
