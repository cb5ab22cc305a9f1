"""One Direct Connect link, from opening the socket to closing it."""

import asyncio
import socket
from collections.abc import AsyncIterator, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager

from devices.bike.direct_connect.address import host_and_port
from devices.bike.direct_connect.discovery import TRAINERS, Service, browsing
from devices.bike.direct_connect.link import LOST_FIX, DirectConnectLink
from devices.bike.discovered import DiscoveredDevice
from devices.bike.transport import Link, LinkError, Look
from devices.status import DeviceState

CONNECT_TIMEOUT_S = 2.5  # Starting anew beats waiting out TCP's ever longer retries.


class DirectConnectTransport:
    def __init__(self, services: Sequence[Service] = (TRAINERS,)) -> None:
        self._services = services

    def looking(self) -> AbstractAsyncContextManager[Look]:
        return browsing(self._services)

    @asynccontextmanager
    async def connect(self, device: DiscoveredDevice) -> AsyncIterator[Link]:
        reader, writer = await open_socket(device)
        link = DirectConnectLink(device.name, reader, writer)
        tasks = [asyncio.create_task(link.receive()), asyncio.create_task(link.probe())]
        try:
            await link.discover()
            yield link
        finally:
            for task in tasks:
                task.cancel()
            writer.transport.abort()  # close() would wait for a peer that may be gone.
            await asyncio.wait(tasks)
            for task in tasks:
                if not task.cancelled():
                    task.result()  # A fault of ours must not pass for a dropped link.


async def open_socket(device: DiscoveredDevice) -> tuple[asyncio.StreamReader, asyncio.StreamWriter]:
    try:
        host, port = host_and_port(device.address)
        async with asyncio.timeout(CONNECT_TIMEOUT_S):
            return await asyncio.open_connection(host, port)
    except ValueError as error:
        raise LinkError(f"{device.name} is no network address", str(error).rstrip(".")) from None
    except socket.gaierror:
        raise LinkError(
            f"The host of {device.name} is unknown", "Check its spelling, or run `trainer bike scan`"
        ) from None
    except OSError as error:
        cause = "refused the connection" if isinstance(error, ConnectionRefusedError) else "cannot be reached"
        raise LinkError(f"{device.name} {cause}", LOST_FIX, DeviceState.SEARCHING) from None
