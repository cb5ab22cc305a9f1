"""A remote over Bluetooth, where each notification is one message."""

import logging
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from devices.bike.codecs.packet import PacketError
from devices.bike.discovered import DiscoveredDevice
from devices.bike.search import Search, Transports
from devices.bike.transport import LinkError, Transport
from devices.remote.link import RemoteLink
from devices.remote.messages import BUTTONS_UUID, Message, parse

log = logging.getLogger(__name__)


@asynccontextmanager
async def connect(
    bluetooth: Transport, paired: DiscoveredDevice, on_message: Callable[[Message], None]
) -> AsyncIterator[RemoteLink]:
    def on_packet(data: bytes) -> None:
        try:
            on_message(parse(data))
        except PacketError as error:
            log.debug("Ignored a packet of %s: %s", paired.name, error)

    async def write(uuid: str, data: bytes) -> None:
        if uuid in link.characteristics:
            await link.write(uuid, data)

    device = await Search(paired, Transports(bluetooth), "remote").find(is_taken=lambda _: False)
    async with bluetooth.connect(device) as link:
        if BUTTONS_UUID not in link.characteristics:
            raise LinkError(f"{link.name} offers no buttons", "Forget it, and pair your remote again")
        await link.subscribe(BUTTONS_UUID, on_packet)
        yield RemoteLink(write, link.dropped)
