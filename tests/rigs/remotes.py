"""A simulated handlebar remote, on loopback or in range, and a station's link to it."""

import asyncio
from contextlib import asynccontextmanager

from zeroconf import IPVersion
from zeroconf.asyncio import AsyncServiceInfo, AsyncZeroconf

from devices.bike.bluetooth.connection import BluetoothTransport
from devices.bike.discovered import DiscoveredDevice
from devices.bike.simulated.backend import in_process_backend
from devices.remote.remotes import Remotes
from tests.rigs.direct_connect import LOOPBACK
from tests.rigs.waiting import until

SERVICE_TYPE = "_openbikecontrol._tcp.local."


@asynccontextmanager
async def on_loopback(remote):
    """Gives its port."""
    server = await asyncio.start_server(remote.serve, LOOPBACK, 0)
    try:
        yield server.sockets[0].getsockname()[1]
    finally:
        server.close()
        remote.disconnect()


@asynccontextmanager
async def announced_remote(name, port, remote_id):
    """Answers mDNS queries for it, on loopback only."""
    info = AsyncServiceInfo(
        *(SERVICE_TYPE, f"{name}.{SERVICE_TYPE}", port),
        parsed_addresses=[LOOPBACK],
        server=f"remote-{port}.local.",
        properties={"version": "1", "id": remote_id},
    )
    async with AsyncZeroconf([LOOPBACK], ip_version=IPVersion.V4Only) as mdns:
        await (await mdns.async_register_service(info, cooperating_responders=True))
        yield


@asynccontextmanager
async def linked(remote, paired=None):
    """Gives the station's remotes, once this one is connected. Without `paired`, over Bluetooth."""
    remotes, radio = Remotes(), BluetoothTransport(in_process_backend(remote))
    running = asyncio.create_task(
        remotes.run(radio, [paired or DiscoveredDevice(remote.name, remote.address)])
    )
    try:
        await until(lambda: remote.written, "the station's details", 20)
        yield remotes
    finally:
        running.cancel()
        await asyncio.wait([running])
