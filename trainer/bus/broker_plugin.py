"""An amqtt plugin that chooses who gets each message of the embedded broker.

Left alone, amqtt sends a copy for each matching filter at the subscriber's QoS, drops what a client sent just
before it left, and gives each new client the retained messages of everyone else's subscriptions.
"""

import asyncio
import contextlib
import functools
import secrets
from collections.abc import Iterator
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from amqtt.broker import Broker
from amqtt.contexts import Action, BaseContext
from amqtt.mqtt.disconnect import DisconnectPacket
from amqtt.mqtt.publish import PublishPacket
from amqtt.plugins.base import BaseAuthPlugin, BaseTopicPlugin
from amqtt.session import Session
from paho.mqtt.client import topic_matches_sub

_matches = functools.lru_cache(2048)(topic_matches_sub)


class _Message(NamedTuple):
    topic: str
    data: bytes
    qos: int
    retain: bool


@dataclass(eq=False)
class _Client:
    broker: Broker
    transport: asyncio.WriteTransport
    id: str = field(default_factory=lambda: secrets.token_hex(8))
    session: Session | None = None
    will: _Message | None = None


# amqtt calls each hook from a task of the connection that it concerns.
_caller = ContextVar[_Client]("caller")


class DeliveryPlugin(BaseAuthPlugin, BaseTopicPlugin):
    def __init__(self, context: BaseContext) -> None:
        super().__init__(context)
        self._clients: dict[str | None, _Client] = {}
        self._retained: dict[str, _Message] = {}
        self._deliveries: set[asyncio.Task[Any]] = set()

    @contextlib.contextmanager
    def connection(self, broker: Broker, transport: asyncio.WriteTransport) -> Iterator[None]:
        """Surrounds amqtt's handling of a client. Its own event does not come for every ending."""
        _caller.set(client := _Client(broker, transport))
        try:
            yield
        finally:
            self._clients.pop(client.id, None)
            if client.session and client.session.transitions.is_connected():
                client.session.transitions.disconnect()
            if client.will:
                self._publish(client.will)

    async def authenticate(self, *, session: Session) -> bool:
        client = _caller.get()
        client.session, self._clients[client.id] = session, client
        # When two clients share an id, amqtt leaves the first connected but deaf, or hangs up on both.
        session.client_id = client.id
        session.is_anonymous = True  # so that it is forgotten when it ends
        session.keep_alive = 0  # amqtt enforces none, but would set timers for every packet
        if session.will_flag and session.will_topic:
            data = bytes(session.will_message or b"")
            client.will = _Message(session.will_topic, data, session.will_qos or 0, bool(session.will_retain))
        session.will_flag = False
        return True

    async def topic_filtering(
        self, *, session: Session | None = None, topic: str | None = None, action: Action | None = None
    ) -> bool:
        return action is Action.SUBSCRIBE  # a message has been passed on by the time that amqtt asks

    async def on_mqtt_packet_received(self, *, packet: object, session: Session | None = None) -> None:
        if isinstance(packet, DisconnectPacket):
            _caller.get().will = None
        elif isinstance(packet, PublishPacket) and session and packet.topic_name:
            session.clear_queues()  # or a flood piles up there, only to be refused
            data = bytes(packet.data or b"")
            self._publish(_Message(packet.topic_name, data, packet.qos or 0, packet.retain_flag))

    async def on_broker_client_subscribed(self, *, client_id: str, topic: str, qos: int) -> None:
        for message in self._retained.values():
            if _matches(topic, message.topic):
                self._deliver(_caller.get(), message, qos, retain=True)

    def _publish(self, message: _Message) -> None:
        wanted_qos: dict[_Client, int] = {}
        for topic_filter, subscribers in _caller.get().broker.subscriptions.items():
            if _matches(topic_filter, message.topic):
                for session, qos in subscribers:
                    if client := self._clients.get(session.client_id):
                        wanted_qos[client] = max(qos, wanted_qos.get(client, 0))
        for client, qos in wanted_qos.items():
            self._deliver(client, message, qos, retain=False)
        if message.retain and message.data:
            self._retained[message.topic] = message
        elif message.retain:
            self._retained.pop(message.topic, None)

    def _deliver(self, client: _Client, message: _Message, wanted_qos: int, *, retain: bool) -> None:
        topic, data, qos = message.topic, message.data, min(message.qos, wanted_qos)
        if client.transport.is_closing():
            return
        if qos == 0 and not self._deliveries and not client.transport.get_write_buffer_size():
            # There is nothing to wait for or overtake.
            client.transport.write(PublishPacket.build(topic, data, None, False, qos, retain).to_bytes())
        else:
            _, handler = client.broker.sessions[client.id]
            delivery = asyncio.create_task(handler.mqtt_publish(topic, data, qos, retain))
            self._deliveries.add(delivery)
            delivery.add_done_callback(self._deliveries.discard)
