"""The embedded broker's process: amqtt on an inherited socket, until standard input closes."""

import asyncio
import logging
import os
import secrets
import socket
import sys
from collections.abc import Callable
from typing import Any, cast

from amqtt.adapters import StreamReaderAdapter, StreamWriterAdapter
from amqtt.broker import Broker, RetainedApplicationMessage
from amqtt.mqtt.protocol.broker_handler import BrokerProtocolHandler
from amqtt.mqtt.publish import PublishPacket
from amqtt.session import ApplicationMessage, Session

MAX_PACKET_BYTES = 1 << 20
STALL_LIMIT_S = 5.0
LAST_DELIVERIES_S = 0.15

_CONFIG = {
    "listeners": {"default": {"type": "external"}},
    "plugins": {"amqtt.plugins.authentication.AnonymousAuthPlugin": {"allow_anonymous": True}},
}


class _Chute(asyncio.Queue[ApplicationMessage]):
    """Holds nothing: amqtt throws away what is still in a client's queue when that client leaves."""

    def __init__(self, pass_on: Callable[[ApplicationMessage], None]) -> None:
        super().__init__()
        self._pass_on = pass_on

    def put_nowait(self, item: ApplicationMessage) -> None:
        self._pass_on(item)


class _Broker(Broker):
    def __init__(self) -> None:
        super().__init__(_CONFIG)
        self._deliveries: set[asyncio.Task[Any]] = set()

    async def _initialize_client_session(
        self, reader: Any, writer: Any, remote_address: str, remote_port: int
    ) -> tuple[BrokerProtocolHandler, Session]:
        handler, session = await BrokerProtocolHandler.init_from_connect(reader, writer, self.plugins_manager)
        # When two clients share an id, amqtt leaves the first connected but deaf, or hangs up on both.
        session.client_id = secrets.token_hex(8)
        session.keep_alive = 0  # amqtt enforces none, but would set timers for every packet
        session.delivered_message_queue = _Chute(self._pass_on)
        return handler, session

    async def _broadcast_message(
        self, session: Session | None, topic: str | None, data: Any, force_qos: int | None = None
    ) -> None:
        if topic:  # a will
            self._fan_out(topic, data, force_qos or 0)

    def _pass_on(self, message: ApplicationMessage) -> None:
        topic, data, qos = message.topic, message.data, message.qos or 0
        self._fan_out(topic, data, qos)
        if message.retain and data:
            self._retained_messages[topic] = RetainedApplicationMessage(None, topic, data, qos)
        elif message.retain:
            self._retained_messages.pop(topic, None)

    def _fan_out(self, topic: str, data: bytes | bytearray, sent_qos: int) -> None:
        """Once to each subscriber, at the lower of the two QoS. amqtt would use the subscriber's."""
        wanted_qos: dict[BrokerProtocolHandler, int] = {}
        for topic_filter, subscribers in self._subscriptions.items():
            if self._matches(topic, topic_filter):
                for subscriber, qos in subscribers:
                    if subscriber.transitions.is_connected() and (handler := self._get_handler(subscriber)):
                        wanted_qos[handler] = max(qos, wanted_qos.get(handler, 0))
        for handler, qos in wanted_qos.items():
            self._deliver(handler, topic, data, min(qos, sent_qos))

    def _deliver(self, handler: BrokerProtocolHandler, topic: str, data: bytes | bytearray, qos: int) -> None:
        writer = cast(_ImpatientWriter, handler.writer)
        if qos == 0 and not self._deliveries and writer.is_keeping_up:  # nothing to wait for or overtake
            writer.write(PublishPacket.build(topic, bytes(data), None, False, qos, False).to_bytes())
        else:
            delivery = asyncio.create_task(handler.mqtt_publish(topic, data, qos, retain=False))
            self._deliveries.add(delivery)
            delivery.add_done_callback(self._deliveries.discard)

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
        try:
            return await super().read(n)
        except (EOFError, ConnectionError):
            await asyncio.sleep(0)  # amqtt is about to cancel the handling of the packets that it has read
            raise


class _ImpatientWriter(StreamWriterAdapter):
    """Hangs up on a subscriber that has stopped reading, for which amqtt would queue without end."""

    @property
    def is_keeping_up(self) -> bool:
        return not self._writer.transport.get_write_buffer_size()

    async def drain(self) -> None:
        try:
            async with asyncio.timeout(STALL_LIMIT_S):
                await super().drain()
        except TimeoutError:
            self._writer.transport.abort()


async def _beat(every_s: float) -> None:
    """Shows the daemon that this loop still turns."""
    while True:
        os.write(sys.stdout.fileno(), b".")
        await asyncio.sleep(every_s)


async def _serve(listener: socket.socket, beat_s: float) -> None:
    broker = _Broker()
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
    beating = asyncio.create_task(_beat(beat_s))
    await asyncio.to_thread(sys.stdin.buffer.read)
    beating.cancel()
    await asyncio.sleep(LAST_DELIVERIES_S)
    os._exit(0)  # there is nothing to save, and amqtt's own shutdown waits on its clients


if __name__ == "__main__":
    logging.disable()  # amqtt logs a traceback for each client that leaves rudely
    asyncio.run(_serve(socket.socket(fileno=int(sys.argv[1])), float(sys.argv[2])))
