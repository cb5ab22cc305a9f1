"""The embedded broker's process: amqtt on the daemon's socket, until standard input closes."""

import asyncio
import contextlib
import logging
import os
import socket
import sys
from typing import IO

from amqtt.adapters import StreamReaderAdapter, StreamWriterAdapter
from amqtt.broker import Broker

from devices.child_process import take_socket, take_stdin
from trainer.bus.broker_plugin import DeliveryPlugin
from trainer.bus.loop import MAX_CONNECTIONS, run_with_mqtt

MAX_PACKET_BYTES = 1 << 20
STALL_LIMIT_S = 5.0
LAST_DELIVERIES_S = 0.15

_CONFIG = {
    "listeners": {"default": {"type": "external"}},
    "plugins": {f"{DeliveryPlugin.__module__}.{DeliveryPlugin.__name__}": {}},
}


class _BoundedReader(StreamReaderAdapter):
    """Hangs up on an oversized packet, which amqtt would read whole."""

    def __init__(self, reader: asyncio.StreamReader, transport: asyncio.WriteTransport) -> None:
        super().__init__(reader)
        self._transport = transport

    async def read(self, n: int = -1) -> bytes:
        if n > MAX_PACKET_BYTES:
            self._transport.abort()
        try:
            return await super().read(n)
        except (EOFError, ConnectionError):
            await asyncio.sleep(0)  # amqtt is about to cancel the handling of the packets that it has read
            raise


class _ImpatientWriter(StreamWriterAdapter):
    """Hangs up on a subscriber that has stopped reading, for which amqtt would queue without end."""

    def __init__(self, writer: asyncio.StreamWriter) -> None:
        super().__init__(writer)
        self._transport = writer.transport

    async def drain(self) -> None:
        try:
            async with asyncio.timeout(STALL_LIMIT_S):
                await super().drain()
        except TimeoutError:
            self._transport.abort()


async def _beat(every_s: float) -> None:
    """Shows the daemon that this loop still turns."""
    while True:
        os.write(sys.stdout.fileno(), b".")
        await asyncio.sleep(every_s)


async def _serve(listener: socket.socket, from_daemon: IO[bytes], beat_s: float) -> None:
    broker = Broker(_CONFIG)
    [plugin] = broker.plugins_manager.plugins
    assert isinstance(plugin, DeliveryPlugin)
    await broker.start()
    room = asyncio.Semaphore(MAX_CONNECTIONS)

    async def serve_client(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        if room.locked():
            writer.transport.abort()
            return
        writer.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        async with room:
            with contextlib.closing(writer), plugin.connection(broker, writer.transport):
                await broker.external_connected(
                    _BoundedReader(reader, writer.transport), _ImpatientWriter(writer), "default"
                )

    await asyncio.start_server(serve_client, sock=listener)
    beating = asyncio.create_task(_beat(beat_s))
    await asyncio.to_thread(from_daemon.read)
    beating.cancel()
    await asyncio.sleep(LAST_DELIVERIES_S)
    os._exit(0)  # there is nothing to save, and amqtt's own shutdown waits on its clients


if __name__ == "__main__":
    logging.disable()  # amqtt logs a traceback for each client that leaves rudely
    pipe = take_stdin()
    # The default loop on Windows would tie the listener to this process, and leave none for its successor.
    run_with_mqtt(_serve(take_socket(pipe), pipe, float(sys.argv[1])))
