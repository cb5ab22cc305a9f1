"""The embedded broker's process: amqtt on an inherited socket, until standard input closes."""

import asyncio
import logging
import os
import socket
import sys

from amqtt.adapters import StreamReaderAdapter, StreamWriterAdapter
from amqtt.broker import Broker
from amqtt.session import Session

MAX_PACKET_BYTES = 1 << 20
STALL_LIMIT_S = 5.0
LAST_DELIVERIES_S = 0.15

_CONFIG = {
    "listeners": {"default": {"type": "external"}},
    "plugins": {"amqtt.plugins.authentication.AnonymousAuthPlugin": {"allow_anonymous": True}},
}


class _Broker(Broker):
    async def _publish_retained_messages_for_subscription(
        self, subscription: tuple[str, int], session: Session
    ) -> None:
        # amqtt would hand each new client the retained messages of everyone else's subscriptions.
        if any(subscriber is session for subscriber, _ in self._subscriptions.get(subscription[0], ())):
            await super()._publish_retained_messages_for_subscription(subscription, session)


class _BoundedReader(StreamReaderAdapter):
    """Hangs up on an oversized packet, which amqtt would read whole."""

    def __init__(self, reader: asyncio.StreamReader, transport: asyncio.WriteTransport) -> None:
        super().__init__(reader)
        self._transport = transport

    async def read(self, n: int = -1) -> bytes:
        if n > MAX_PACKET_BYTES:
            self._transport.abort()
        return await super().read(n)


class _ImpatientWriter(StreamWriterAdapter):
    """Hangs up on a subscriber that has stopped reading, for which amqtt would queue without end."""

    async def drain(self) -> None:
        try:
            async with asyncio.timeout(STALL_LIMIT_S):
                await super().drain()
        except TimeoutError:
            self._writer.transport.abort()


async def _serve(listener: socket.socket) -> None:
    broker = _Broker(_CONFIG)
    await broker.start()

    async def converse(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        writer.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        try:
            await broker.external_connected(
                _BoundedReader(reader, writer.transport), _ImpatientWriter(writer), "default"
            )
        finally:
            writer.close()

    await asyncio.start_server(converse, sock=listener)
    await asyncio.to_thread(sys.stdin.buffer.read)
    await asyncio.sleep(LAST_DELIVERIES_S)
    os._exit(0)  # there is nothing to save, and amqtt's own shutdown waits on its clients


if __name__ == "__main__":
    logging.disable()  # amqtt logs a traceback for each client that leaves rudely
    asyncio.run(_serve(socket.socket(fileno=int(sys.argv[1]))))
