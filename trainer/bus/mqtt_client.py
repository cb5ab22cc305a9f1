"""One connection to the broker, from its opening to its loss: aiomqtt, made to notice every loss at once."""

import asyncio
import contextlib
import logging
import math
import socket
import ssl
from collections.abc import Callable
from typing import Any, Self

import aiomqtt

from trainer.bus.address import BrokerAddress
from trainer.bus.outbox import SendQueue
from trainer.bus.topics import Route

KEEPALIVE_S = 5
ANSWER_LIMIT_S = KEEPALIVE_S + 2  # by then paho has closed a socket whose CONNECT went unanswered
MAX_INCOMING = 2048
MAX_IN_FLIGHT = 32

_HUNG_UP = "The broker hung up."

# paho reports every failed attempt; `status` says it once, with the fix.
_paho_log = logging.getLogger(f"{__name__}.paho")
_paho_log.disabled = True


class MqttClient(aiomqtt.Client):
    """Use each one once. Every way in which it fails is an `aiomqtt.MqttError`."""

    def __init__(
        self, address: BrokerAddress, tls: ssl.SSLContext | None, client_id: str, will: aiomqtt.Will | None
    ) -> None:
        super().__init__(
            address.host,
            address.port,
            username=address.user,
            password=address.password,
            tls_context=tls,
            identifier=client_id,
            will=will,
            keepalive=KEEPALIVE_S,
            timeout=ANSWER_LIMIT_S,
            max_queued_incoming_messages=MAX_INCOMING,
            max_inflight_messages=MAX_IN_FLIGHT,
            socket_options=[(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)],
            logger=_paho_log,
        )
        self._take: Callable[[aiomqtt.Message], None] | None = None

    async def __aenter__(self) -> Self:
        await super().__aenter__()
        if self._client.socket() is None:  # aiomqtt forgets a loss that comes straight after the CONNACK
            raise aiomqtt.MqttError(_HUNG_UP)
        return self

    async def __aexit__(self, *failure: Any) -> None:
        with contextlib.suppress(aiomqtt.MqttError):  # the goodbye ends in a disconnection too
            await super().__aexit__(*failure)

    async def receive(self, take: Callable[[aiomqtt.Message], None]) -> None:
        """Each message is taken as it is read: aiomqtt's iterator would make a task for every one."""
        self._take = take
        try:
            self._upload()
            await asyncio.wait([self._disconnected])
        finally:
            self._take = None
        raise aiomqtt.MqttError(_HUNG_UP) from self._disconnected.exception()

    async def send_streams(self, lane: SendQueue[Route]) -> None:
        while True:
            async with lane.sending() as (route, payload):
                if self._client.want_write():
                    await self.publish(route.path, payload, route.qos, route.retain)
                else:
                    self._write_at_once(route, payload)

    async def send_acknowledged(self, lane: SendQueue[Route]) -> None:
        """In order, without waiting for each acknowledgement: there is a task for each one in flight."""
        room = asyncio.Semaphore(MAX_IN_FLIGHT)

        async def send_next() -> None:
            async with room, lane.sending() as (route, payload), asyncio.timeout(ANSWER_LIMIT_S):
                senders.create_task(send_next())  # it starts only once this message is in paho's queue
                await self.publish(route.path, payload, route.qos, route.retain, timeout=math.inf)

        try:
            async with asyncio.TaskGroup() as senders:
                senders.create_task(send_next())
        except* (aiomqtt.MqttError, TimeoutError) as failures:
            raise aiomqtt.MqttError("A message was not acknowledged.") from failures

    def _write_at_once(self, route: Route, payload: str) -> None:
        """aiomqtt spends five turns of the loop on a message. With no loop to ask, paho just writes it."""
        paho = self._client
        paho.on_socket_register_write = paho.on_publish = None
        try:
            paho.publish(route.path, payload, route.qos, route.retain)
        finally:
            paho.on_socket_register_write, paho.on_publish = self._on_socket_register_write, self._on_publish
        if paho.want_write() and (full := paho.socket()):
            self._on_socket_register_write(paho, None, full)

    def _on_message(self, *arguments: Any) -> None:
        super()._on_message(*arguments)
        self._upload()

    def _upload(self) -> None:
        while self._take and not self._queue.empty():
            self._take(self._queue.get_nowait())

    def _on_disconnect(self, *_: Any, **__: Any) -> None:
        """aiomqtt would go on waiting for the CONNACK or a SUBACK until its timeout."""
        subacks = self._pending_subscribes.values()
        outstanding: list[asyncio.Future[Any]] = [self._connected, *subacks, self._disconnected]
        for awaited in outstanding:
            if not awaited.done():
                awaited.set_exception(aiomqtt.MqttError(_HUNG_UP))
                awaited.exception()  # or asyncio prints it, if nobody is left to wait for it
