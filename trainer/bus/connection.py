"""The connection to the broker, kept up for as long as it is open."""

import asyncio
import contextlib
import logging
import secrets
import ssl
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from typing import Self

from paho.mqtt.client import MQTTMessage

from devices.status import DeviceState, DeviceStatus
from trainer.bus import errors
from trainer.bus.address import BrokerAddress
from trainer.bus.backoff import Backoff
from trainer.bus.messages import Reply, Status
from trainer.bus.mqtt_client import MqttClient, MqttError
from trainer.bus.outbox import SendQueue
from trainer.bus.topics import SEAT, SESSION, STATUS, Route

ECHO_LIMIT_S = 5.0
FLUSH_LIMIT_S = 2.0

_ONLINE, _OFFLINE, _LOST = (
    status.model_dump_json()
    for status in (Status(state="online"), Status(state="offline"), Status(state="lost"))
)

# Whoever sees one of these can count on the state before it. The rest come second.
_RESTATED_ORDER = {SEAT.name: 0, SESSION.name: 2, STATUS.name: 3}

log = logging.getLogger(__name__)


class Connection(ABC):
    """Opening it does not wait for the broker.

    One that is `present_as` a name keeps that name's status: `lost` is its will, and `offline` its last word.
    """

    def __init__(self, address: BrokerAddress, present_as: str | None) -> None:
        self._address = address
        self._name = present_as
        self._presence = STATUS.route(present_as) if present_as else None
        self._tls = ssl.create_default_context(cafile=address.authority) if address.tls else None
        self._client_id = f"trainer{secrets.token_hex(8)}"
        self._status = DeviceStatus(DeviceState.SEARCHING, name=str(address))
        self._connected = asyncio.Event()
        self._tried = asyncio.Event()
        self._echoed = asyncio.Event()
        self._closing = False
        self._wanted: dict[str, int] = {}
        self._wants_changed = asyncio.Event()
        self._retained: dict[Route, str] = {}
        # Two queues, so that a frame never waits for an event's acknowledgement.
        self._streams = SendQueue[Route]()
        self._acknowledged = SendQueue[Route]()
        if self._presence:
            self._want([self._presence])
            self._post(self._presence, _ONLINE)

    @property
    def status(self) -> DeviceStatus:
        return self._status

    @property
    def is_connected(self) -> bool:
        return self._status.state is DeviceState.CONNECTED

    async def wait_connected(self) -> None:
        """Wait until the bus is connected and subscribed."""
        await self._connected.wait()

    async def __aenter__(self) -> Self:
        self._task = asyncio.create_task(self._stay_connected())
        return self

    async def __aexit__(self, *_: object) -> None:
        began_s = time.monotonic()
        try:
            if self._presence:
                # `offline` is the last word, but is not lost behind a backlog: a clean exit sends no will.
                await self._flush(FLUSH_LIMIT_S / 2)
                self._post(self._presence, _OFFLINE)
            await self._flush(began_s + FLUSH_LIMIT_S - time.monotonic())
        finally:
            self._closing = True
            await _cancel(self._task)

    async def _flush(self, limit_s: float) -> None:
        if self._status.state is not DeviceState.DOWN:
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(limit_s):
                    await self._tried.wait()
                    await self._acknowledged.flushed()

    @abstractmethod
    def _on_message(self, path: str, payload: bytes, retained: bool) -> None: ...

    def _on_loss(self) -> None:  # noqa: B027 - optional
        """Called when a working connection has failed."""

    def _want(self, routes: Iterable[Route], instead_of: Iterable[Route] = ()) -> None:
        for route in instead_of:
            self._wanted.pop(route.path, None)
        self._wanted |= {route.path: route.qos for route in routes}
        self._wants_changed.set()

    def _post(self, route: Route, payload: str) -> None:
        if route.retain and payload:  # an empty one clears the topic, once
            self._retained[route] = payload
        (self._streams if route.is_stream else self._acknowledged).put(route, payload)

    def _post_reply(self, route: Route, reply: Reply) -> None:
        self._acknowledged.put_reply(route, reply.model_dump_json(), is_refusal=not reply.ok)

    async def _stay_connected(self) -> None:
        will = (self._presence, _LOST) if self._presence else None
        backoff = Backoff()
        while not self._closing:
            connected_at_s = None
            try:
                async with MqttClient(self._address, self._tls, self._client_id, will) as client:
                    connected_at_s = time.monotonic()
                    await self._exchange(client)
            except MqttError as error:
                self._status = errors.failure(self._address, error, was_connected=connected_at_s is not None)
            if self._connected.is_set():
                self._connected.clear()
                _guarded(self._on_loss, "the loss of the broker")
            self._tried.set()
            connected_for_s = 0 if connected_at_s is None else time.monotonic() - connected_at_s
            await asyncio.sleep(backoff.next_delay_s(connected_for_s))

    async def _exchange(self, client: MqttClient) -> None:
        """Send and receive until the connection fails."""
        subscribed = await self._resubscribe(client, set())
        self._refresh_queues()
        self._echoed.clear()
        self._status = DeviceStatus(DeviceState.CONNECTED, name=str(self._address))
        self._connected.set()
        self._tried.set()
        tasks = [
            asyncio.create_task(client.receive(self._receive)),
            asyncio.create_task(client.send_streams(self._streams)),
            asyncio.create_task(client.send_acknowledged(self._acknowledged)),
            asyncio.create_task(self._keep_subscribed(client, subscribed)),
            asyncio.create_task(self._expect_echo()),
        ]
        try:
            await asyncio.gather(*tasks)
        finally:
            await _cancel(*tasks)

    async def _resubscribe(self, client: MqttClient, subscribed: set[str]) -> set[str]:
        self._wants_changed.clear()
        wanted = dict(self._wanted)
        if unwanted := subscribed - wanted.keys():
            await client.unsubscribe(list(unwanted))
        if new := [(path, qos) for path, qos in wanted.items() if path not in subscribed]:
            await client.subscribe(new)
        return set(wanted)

    async def _keep_subscribed(self, client: MqttClient, subscribed: set[str]) -> None:
        while await self._wants_changed.wait():
            subscribed = await self._resubscribe(client, subscribed)

    async def _expect_echo(self) -> None:
        """MQTT 3.1.1 acknowledges a message that the ACL drops, so only its return shows that it passed."""
        if self._name is None:
            return
        try:
            await asyncio.wait_for(self._echoed.wait(), ECHO_LIMIT_S)
        except TimeoutError:
            working, self._status = self._status, errors.dropped_by_acl(self._address, self._name)
            await self._echoed.wait()
            self._status = working

    def _refresh_queues(self) -> None:
        """Drop what went stale while away, and restate what a restarted broker has forgotten."""
        for queue in (self._streams, self._acknowledged):
            queue.discard(lambda route: route.perishable or route.retain)
        for route in sorted(
            self._retained, key=lambda each: _RESTATED_ORDER.get(each.path.split("/")[-1], 1)
        ):
            self._acknowledged.put(route, self._retained[route])

    def _receive(self, message: MQTTMessage) -> None:
        path = message.topic
        if self._presence and path == self._presence.path and not message.retain:
            self._echoed.set()
            # After a power cut, the will of the last run can fire when this one is already online.
            if message.payload == _LOST.encode():
                self._acknowledged.put(self._presence, self._retained[self._presence])
        if not message.payload:  # the kiosk may clear a lost station's topics just as it comes back
            for route, payload in self._retained.items():
                if route.path == path and route != self._presence:
                    self._acknowledged.put(route, payload)
        _guarded(lambda: self._on_message(path, bytes(message.payload), message.retain), "an MQTT message")


def _guarded(handle: Callable[[], None], what: str) -> None:
    try:
        handle()
    except Exception:
        log.exception("Failed to handle %s.", what)


async def _cancel(*tasks: asyncio.Task[None]) -> None:
    """Cancel until it takes: a failure at the same moment can swallow a cancellation."""
    while running := [task for task in tasks if not task.done()]:
        for task in running:
            task.cancel()
        await asyncio.wait(running, timeout=0.2)
