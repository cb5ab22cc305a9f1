"""The connection to the broker, kept up for as long as the bus is open."""

import asyncio
import contextlib
import logging
import secrets
import socket
import ssl
import time
from collections.abc import Callable
from typing import Any, Self

import aiomqtt

from devices.status import DeviceState, DeviceStatus
from trainer.bus.address import BrokerAddress
from trainer.bus.backoff import Backoff
from trainer.bus.command_id import command_id_in
from trainer.bus.messages import Reply, Status
from trainer.bus.outbox import Outbox
from trainer.bus.topics import COMMAND, REPLY, STATUS, TOPICS, M, Topic, check_station_name

KEEPALIVE_S = 5
ANSWER_LIMIT_S = KEEPALIVE_S + 2  # by then paho has closed a socket whose CONNECT went unanswered
FLUSH_LIMIT_S = 2.0
MAX_INCOMING = 256

_OFFLINE = Status(state="offline")
_LOST = Status(state="lost")
_LOGIN_REFUSED = (134, 135)  # bad user name or password; not authorised

log = logging.getLogger(__name__)
# paho reports every failed attempt; `Bus.status` says it once, with the fix.
_paho_log = log.getChild("paho")
_paho_log.disabled = True


class Bus:
    """One station's topics. Subscribe, then `async with bus:`; entering does not wait for the broker.

    The station's own bus (`is_station`) leaves `lost` as its will and says `offline` on the way out.
    """

    def __init__(self, address: BrokerAddress, station: str, *, is_station: bool) -> None:
        self._address = address
        self._station = check_station_name(station)
        self._is_station = is_station
        self._client_id = f"trainer{secrets.token_hex(8)}"
        self._status = DeviceStatus(DeviceState.SEARCHING, name=str(address))
        self._connected = asyncio.Event()
        self._closing = False
        self._handlers: dict[str, tuple[Topic[Any], Callable[[bytes], None]]] = {}
        self._retained: dict[Topic[Any], str] = {}
        self._warned_oversized: set[str] = set()
        # Two lanes, so that a frame never waits for an event's acknowledgement.
        self._streams = Outbox()
        self._acknowledged = Outbox()
        if is_station:
            self.publish(STATUS, Status(state="online"))

    @property
    def status(self) -> DeviceStatus:
        return self._status

    async def wait_connected(self) -> None:
        """Wait until the bus is connected and subscribed."""
        await self._connected.wait()

    def subscribe(self, topic: Topic[Any], handler: Callable[[bytes], None]) -> None:
        """`handler` gets each payload unparsed, on the loop. Call this before opening the bus."""
        self._handlers[topic.path(self._station)] = (topic, handler)

    def publish(self, topic: Topic[M], message: M) -> None:
        """Never waits. While the broker is away, state and the newest events are kept for its return."""
        payload = message.model_dump_json()
        if topic.retain:
            self._retained[topic] = payload
        (self._streams if topic.is_stream else self._acknowledged).put(topic, payload)

    async def __aenter__(self) -> Self:
        self._task = asyncio.create_task(self._stay_connected())
        return self

    async def __aexit__(self, *_: object) -> None:
        if self._is_station:
            self.publish(STATUS, _OFFLINE)
        try:
            if self._status.state is not DeviceState.DOWN:
                with contextlib.suppress(TimeoutError):
                    await asyncio.wait_for(self._acknowledged.flushed(), FLUSH_LIMIT_S)
        finally:
            self._closing = True
            await _cancel(self._task)

    async def _stay_connected(self) -> None:
        backoff = Backoff()
        while not self._closing:
            connected_at_s = None
            try:
                async with self._new_client() as client:
                    connected_at_s = time.monotonic()
                    await self._converse(client)
            except aiomqtt.MqttError as error:
                self._status = self._trouble(error, was_connected=connected_at_s is not None)
            self._connected.clear()
            connected_for_s = 0 if connected_at_s is None else time.monotonic() - connected_at_s
            await asyncio.sleep(backoff.next_delay_s(connected_for_s))

    def _new_client(self) -> aiomqtt.Client:
        will = aiomqtt.Will(STATUS.path(self._station), _LOST.model_dump_json(), STATUS.qos, STATUS.retain)
        return aiomqtt.Client(
            self._address.host,
            self._address.port,
            username=self._address.user,
            password=self._address.password,
            tls_context=ssl.create_default_context() if self._address.tls else None,
            identifier=self._client_id,
            will=will if self._is_station else None,
            keepalive=KEEPALIVE_S,
            timeout=ANSWER_LIMIT_S,
            max_queued_incoming_messages=MAX_INCOMING,
            socket_options=[(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)],
            logger=_paho_log,
        )

    async def _converse(self, client: aiomqtt.Client) -> None:
        """Send and receive until the connection fails."""
        wanted = [(path, topic.qos) for path, (topic, _) in self._handlers.items()]
        if self._is_station:
            wanted.append((STATUS.path(self._station), STATUS.qos))
        if wanted:
            await client.subscribe(wanted)
        self._refresh_outboxes()
        self._status = DeviceStatus(DeviceState.CONNECTED, name=str(self._address))
        self._connected.set()
        tasks = [
            asyncio.create_task(self._receive(client)),
            asyncio.create_task(self._send(client, self._streams)),
            asyncio.create_task(self._send(client, self._acknowledged)),
        ]
        try:
            await asyncio.gather(*tasks)
        finally:
            await _cancel(*tasks)

    def _refresh_outboxes(self) -> None:
        """Drop what went stale while away, and restate what a restarted broker has forgotten."""
        for topic in TOPICS:
            self._streams.discard(topic)
            if topic.to_station or topic.retain:
                self._acknowledged.discard(topic)
        # Status goes last: whoever sees it change can count on the state before it.
        for topic, payload in sorted(self._retained.items(), key=lambda kept: kept[0] is STATUS):
            self._acknowledged.put(topic, payload)

    async def _send(self, client: aiomqtt.Client, outbox: Outbox) -> None:
        while True:
            topic, payload = letter = await outbox.take()
            try:
                await client.publish(topic.path(self._station), payload, topic.qos, topic.retain)
            except BaseException:
                outbox.put_back(letter)
                raise

    async def _receive(self, client: aiomqtt.Client) -> None:
        async for message in client.messages:
            path = message.topic.value
            if self._is_station and path == STATUS.path(self._station) and not message.retain:
                self._deny_false_obituary(message.payload)
            if path in self._handlers:
                self._deliver(*self._handlers[path], message)

    def _deny_false_obituary(self, payload: bytes) -> None:
        """After a power cut, the will of the last run can fire when this one is already online."""
        if payload == _LOST.model_dump_json().encode():
            self._acknowledged.put(STATUS, self._retained[STATUS])

    def _deliver(self, topic: Topic[Any], handler: Callable[[bytes], None], message: aiomqtt.Message) -> None:
        if message.retain and not topic.retain:
            return  # a command left retained would run again on every connect
        if len(message.payload) > topic.max_bytes:
            self._refuse_oversized(topic, message.payload)
            return
        try:
            handler(message.payload)
        except Exception:
            log.exception("Failed to handle a `%s` message.", topic.name)

    def _refuse_oversized(self, topic: Topic[Any], payload: bytes) -> None:
        if topic is COMMAND:
            error = f"The command has {len(payload)} bytes. Send at most {topic.max_bytes}."
            self.publish(REPLY, Reply(id=command_id_in(payload), ok=False, error=error))
        elif topic.name not in self._warned_oversized:
            self._warned_oversized.add(topic.name)
            log.warning("Ignoring `%s` messages of more than %d bytes.", topic.name, topic.max_bytes)

    def _trouble(self, error: aiomqtt.MqttError, *, was_connected: bool) -> DeviceStatus:
        cause = error.__context__  # aiomqtt keeps only the text of a socket error
        if was_connected:
            problem = "The connection to the MQTT broker was lost."
            fix = "Check that the broker is running and the network is up."
        elif isinstance(error, aiomqtt.MqttCodeError) and error.rc in _LOGIN_REFUSED:
            problem = "The MQTT broker refused the login."
            fix = "Check the user and password in --broker."
        elif isinstance(cause, ssl.SSLCertVerificationError):
            problem = f"The MQTT broker's certificate is not trusted ({cause.verify_message})."
            fix = "Use the host name on the certificate, and name its authority's file in SSL_CERT_FILE."
        elif isinstance(cause, socket.gaierror):
            problem = f"The MQTT broker's host {self._address.host} was not found."
            fix = "Check the name in --broker, and the network."
        else:
            problem = f"No MQTT broker answers at {self._address}."
            fix = "Start the broker, or check the host, the port and mqtt:// or mqtts:// in --broker."
        return DeviceStatus(DeviceState.DOWN, name=str(self._address), problem=problem, fix=fix)


async def _cancel(*tasks: asyncio.Task[None]) -> None:
    """Cancel until it takes: aiomqtt's `wait_for` can swallow a cancellation on Python 3.11."""
    while running := [task for task in tasks if not task.done()]:
        for task in running:
            task.cancel()
        await asyncio.wait(running, timeout=0.2)
