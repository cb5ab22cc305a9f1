"""A remote on the network: found by mDNS, and read over TCP."""

import asyncio
import socket
import sys
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress

from zeroconf.asyncio import AsyncServiceInfo

from devices.bike.codecs.packet import PacketError
from devices.bike.direct_connect.connection import DirectConnectTransport, open_socket
from devices.bike.direct_connect.discovery import Service, announced_device
from devices.bike.discovered import Ability, DiscoveredDevice
from devices.bike.scan import Scan
from devices.bike.search import COMPARE_S, listen
from devices.bike.transport import LinkError
from devices.remote.link import RemoteLink
from devices.remote.messages import Message
from devices.remote.stream import Deframer
from devices.status import DeviceState

READ_BYTES = 256
SETTLE_S = 0.03
MAX_UNSENT_BYTES = 1024
MAX_ID_LETTERS = 300
if sys.platform == "darwin":
    _IDLE = socket.TCP_KEEPALIVE
else:
    _IDLE = socket.TCP_KEEPIDLE
# A phone that leaves the Wi-Fi closes no socket, and whatever it held would stay down.
_KEEP_ALIVE = {_IDLE: 2, socket.TCP_KEEPINTVL: 1, socket.TCP_KEEPCNT: 3}


def _announced_remote(info: AsyncServiceInfo) -> DiscoveredDevice | None:
    return announced_device(
        info, frozenset({Ability.REMOTE}), (info.decoded_properties.get("id") or "")[:MAX_ID_LETTERS]
    )


REMOTES = Service("_openbikecontrol._tcp.local.", _announced_remote)


@asynccontextmanager
async def connect(
    paired: DiscoveredDevice, on_message: Callable[[Message], None]
) -> AsyncIterator[RemoteLink]:
    async def write(_: str, data: bytes) -> None:
        if not dropped.is_set() and writer.transport.get_write_buffer_size() < MAX_UNSENT_BYTES:
            writer.write(data)

    reader, writer = await open_socket(await _locate(paired))
    dropped = asyncio.Event()
    receiving = asyncio.create_task(_receive(reader, on_message))
    receiving.add_done_callback(lambda _: dropped.set())
    try:
        with suppress(OSError):  # It has hung up already.
            _keep_alive(writer)
        yield RemoteLink(write, dropped)
    finally:
        receiving.cancel()
        writer.transport.abort()
        await asyncio.wait([receiving])
    if not receiving.cancelled():
        try:
            receiving.result()
        except PacketError as error:
            problem = f"{paired.name} does not speak OpenBikeControl 1 ({error})"
            raise LinkError(problem, "Check its address, or pair it over Bluetooth") from None


def _keep_alive(writer: asyncio.StreamWriter) -> None:
    connection = writer.get_extra_info("socket")
    connection.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
    for option, value in _KEEP_ALIVE.items():
        connection.setsockopt(socket.IPPROTO_TCP, option, value)


async def _locate(paired: DiscoveredDevice) -> DiscoveredDevice:
    """By the id that it announces, since every phone with the same app has the same name."""
    if paired.other_address is None:
        return paired

    def is_it(device: DiscoveredDevice) -> bool:
        return device.other_address == paired.other_address

    heard = await listen(Scan([DirectConnectTransport([REMOTES])]), is_it, COMPARE_S, 0)
    if device := next(filter(is_it, heard), None):
        return device
    if any(other.is_at(paired.address) for other in heard):
        raise LinkError(
            f"Another remote has the address of {paired.name}", "Pair yours again", DeviceState.DOWN
        )
    return paired


async def _receive(reader: asyncio.StreamReader, on_message: Callable[[Message], None]) -> None:
    """Doubtful bytes wait `SETTLE_S` from the first of them, since an analogue control may never pause."""
    loop, deframer = asyncio.get_running_loop(), Deframer()
    settle_at_s: float | None = None
    while True:
        messages: list[Message] = []
        try:
            async with asyncio.timeout_at(settle_at_s) as pause:
                if not (data := await reader.read(READ_BYTES)):
                    return
            messages = deframer.feed(data)
        except OSError:
            if not pause.expired():
                return
        if pause.expired() or (settle_at_s is not None and loop.time() >= settle_at_s):
            messages, settle_at_s = messages + deframer.settle(), None
        elif not deframer.is_waiting:
            settle_at_s = None
        elif settle_at_s is None:
            settle_at_s = loop.time() + SETTLE_S
        for message in messages:
            on_message(message)
        await asyncio.sleep(0)  # A read that is already buffered does not let the tick run.
