"""One connection to the broker, from its opening to its loss: paho, driven by the event loop."""

import asyncio
import contextlib
import socket
import ssl
from collections import deque
from collections.abc import Callable
from typing import Any, Self

from paho.mqtt.client import Client, MQTTMessage
from paho.mqtt.enums import CallbackAPIVersion
from paho.mqtt.reasoncodes import ReasonCode

from trainer.bus.address import BrokerAddress
from trainer.bus.outbox import SendQueue
from trainer.bus.topics import Route

KEEPALIVE_S = 5
ANSWER_LIMIT_S = KEEPALIVE_S + 2  # by then paho has closed a socket whose CONNECT went unanswered
MAX_INCOMING = 2048
MAX_IN_FLIGHT = 32

_CONNACK, _WRITTEN = -1, -2  # awaited like packet ids, which are positive


class MqttError(Exception):
    """The connection could not be made, or has failed. A socket's error is its `__cause__`."""


class RefusedError(MqttError):
    def __init__(self, reason: ReasonCode) -> None:
        self.reason = reason


class MqttClient:
    """Use each one once. Every way in which it fails is an `MqttError`."""

    def __init__(
        self,
        address: BrokerAddress,
        tls: ssl.SSLContext | None,
        client_id: str,
        will: tuple[Route, str] | None,
    ) -> None:
        self._address = address
        self._loop = asyncio.get_running_loop()
        self._awaited: dict[int | None, asyncio.Future[bool]] = {}
        self._closed = asyncio.Event()
        self._refusal: ReasonCode | None = None
        self._early: deque[MQTTMessage] = deque(maxlen=MAX_INCOMING)
        self._on_message: Callable[[MQTTMessage], None] = self._early.append
        self._paho = Client(CallbackAPIVersion.VERSION2, client_id, reconnect_on_failure=False)
        self._paho.max_inflight_messages = MAX_IN_FLIGHT
        self._paho.username_pw_set(address.user, address.password)
        if tls:
            self._paho.tls_set_context(tls)
        if will:
            route, payload = will
            self._paho.will_set(route.path, payload, route.qos, route.retain)

    async def __aenter__(self) -> Self:
        paho = self._paho
        try:
            await asyncio.to_thread(paho.connect, self._address.host, self._address.port, KEEPALIVE_S)
        except OSError as error:
            raise MqttError from error
        if not isinstance(opened := paho.socket(), socket.socket):
            raise MqttError
        self._socket = opened
        opened.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        paho.on_connect = self._on_connack
        paho.on_publish = paho.on_subscribe = paho.on_unsubscribe = self._on_acknowledgement
        paho.on_message = lambda _client, _data, message: self._on_message(message)
        paho.on_socket_close = lambda *_: self._close()
        self._loop.add_reader(opened, self._read)
        self._keep_alive()
        try:
            await self._answer(_CONNACK)
        except BaseException:
            await self.__aexit__()
            raise
        return self

    async def __aexit__(self, *_: object) -> None:
        self._paho.disconnect()
        self._close()

    async def subscribe(self, filters: list[tuple[str, int]]) -> None:
        await self._answer(self._paho.subscribe(filters)[1])

    async def unsubscribe(self, filters: list[str]) -> None:
        await self._answer(self._paho.unsubscribe(filters)[1])

    async def receive(self, on_message: Callable[[MQTTMessage], None]) -> None:
        """Hands on each message as it is read, after those that came before this call."""
        self._on_message = on_message
        while self._early:
            on_message(self._early.popleft())
        await self._closed.wait()
        raise MqttError

    async def send_streams(self, queue: SendQueue[Route]) -> None:
        while True:
            async with queue.sending() as (route, payload):
                self._paho.on_publish = None  # building its arguments costs more than sending a frame
                self._paho.publish(route.path, payload, route.qos, route.retain)
                self._paho.on_publish = self._on_acknowledgement
                if self._paho.want_write():
                    await self._answer(_WRITTEN)

    async def send_acknowledged(self, queue: SendQueue[Route]) -> None:
        """In order, without waiting for each acknowledgement: there is a task for each one in flight."""
        room = asyncio.Semaphore(MAX_IN_FLIGHT)

        async def send_next() -> None:
            async with room, queue.sending() as (route, payload):
                senders.create_task(send_next())  # it starts only once this message is in paho's queue
                sent = self._paho.publish(route.path, payload, route.qos, route.retain)
                if route.qos:
                    await self._answer(sent.mid)
                else:
                    self._watch_writes()

        try:
            async with asyncio.TaskGroup() as senders:
                senders.create_task(send_next())
        except* MqttError as failures:
            raise MqttError from failures

    async def _answer(self, packet_id: int | None) -> None:
        if not self._closed.is_set():
            self._watch_writes()
            answer = self._awaited[packet_id] = self._loop.create_future()
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(ANSWER_LIMIT_S):
                    if await answer:
                        return
        raise MqttError if self._refusal is None else RefusedError(self._refusal)

    def _on_connack(self, _client: Client, _data: Any, _flags: Any, reason: ReasonCode, *_: Any) -> None:
        if reason.is_failure:
            self._refusal = reason  # paho closes the socket next
        else:
            self._resolve(_CONNACK)

    def _on_acknowledgement(self, _client: Client, _data: Any, packet_id: int, *_: Any) -> None:
        self._resolve(packet_id)

    def _resolve(self, packet_id: int | None, *, is_answered: bool = True) -> None:
        if (answer := self._awaited.pop(packet_id, None)) and not answer.done():
            answer.set_result(is_answered)

    def _read(self) -> None:
        try:
            self._paho.loop_read()
            # What TLS has already decrypted does not wake the loop.
            while isinstance(tls := self._paho.socket(), ssl.SSLSocket) and tls.pending():
                self._paho.loop_read()
        except Exception:  # paho raises all sorts on bytes that are not MQTT
            self._close()
        self._watch_writes()

    def _watch_writes(self) -> None:
        """paho writes at once, and keeps only what the socket had no room for."""
        if self._paho.want_write() and not self._closed.is_set():
            self._loop.add_writer(self._socket, self._write)

    def _write(self) -> None:
        self._loop.remove_writer(self._socket)
        self._paho.loop_write()
        self._watch_writes()
        if not self._paho.want_write():
            self._resolve(_WRITTEN)

    def _keep_alive(self) -> None:
        self._timer = self._loop.call_later(1, self._keep_alive)
        self._paho.loop_misc()
        self._watch_writes()

    def _close(self) -> None:
        if self._closed.is_set():
            return
        self._closed.set()
        self._timer.cancel()
        self._loop.remove_reader(self._socket)
        self._loop.remove_writer(self._socket)
        self._socket.close()
        for packet_id in list(self._awaited):
            self._resolve(packet_id, is_answered=False)
