"""Carries one station's topics between the bus and browsers, each message as `{"topic", "payload"}`."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable
from functools import partial
from typing import Any

from aiohttp import WSCloseCode, WSMsgType, web
from pydantic import BaseModel, JsonValue, ValidationError

from devices.status import DeviceState
from trainer.bus.client import Bus
from trainer.bus.messages import Command, Input, Message, Reply
from trainer.bus.outbox import Outbox
from trainer.bus.records import Seat
from trainer.bus.topics import INPUT, REPLY, REPORT, TOPICS, Topic
from trainer.web.guard.keys import Visit
from trainer.web.guard.rate_limit import RateLimit
from trainer.web.live.turns import AT_REST, Turns
from trainer.web.live.viewer import Viewer
from trainer.web.seating import Seating
from trainer.web.server import dismiss
from trainer.web.vitals import Vitals

MESSAGES_PER_S = 100
COMMANDS_PER_S = 5
VIEWERS_AT_A_TIME = 2  # then the loop gets a turn, so that a tick never waits behind a crowd
NEXT_RIDER = "The station has passed to the next rider. Scan the new code."

_WRITABLE = {topic.name: topic for topic in TOPICS if topic.to_station and topic.for_browsers}
_USAGE = f'Send {{"topic": NAME, "payload": {{...}}}}, where NAME is one of {", ".join(_WRITABLE)}.'


class _FromViewer(BaseModel):
    topic: str
    payload: dict[str, JsonValue]


class Relay:
    def __init__(self, bus: Bus, seating: Seating, vitals: Vitals) -> None:
        self._bus = bus
        self._seating = seating
        self._vitals = vitals
        self._heard = Outbox()
        self._retained: dict[Topic[Any], str] = {}
        self._viewers: set[Viewer] = set()
        self._turns = Turns()
        self.listeners: list[Callable[[Message], None]] = [vitals.hear]
        vitals.viewers.set_function(lambda: len(self._viewers))
        for topic in TOPICS:
            if topic.for_browsers and not topic.to_station:
                bus.subscribe(topic, partial(self._hear, topic))

    @property
    def sockets(self) -> list[web.WebSocketResponse]:
        return [viewer.socket for viewer in self._viewers]

    async def running(self, _: web.Application) -> AsyncIterator[None]:
        fanning_out = asyncio.create_task(self._fan_out())
        yield
        fanning_out.cancel()

    async def serve(self, socket: web.WebSocketResponse, visit: Visit) -> None:
        """Relay in both directions until the viewer leaves, breaks a rule or loses its token."""
        viewer = Viewer(socket, visit, self._vitals.dropped_frames.inc)
        self._viewers.add(viewer)
        for topic, text in self._retained.items():
            viewer.put(topic, text)
        sender = asyncio.create_task(viewer.send())
        try:
            async with asyncio.timeout(None) as life:
                visit.on_end = lambda: life.reschedule(0)
                reason = await self._listen(viewer)
        except TimeoutError:
            reason = NEXT_RIDER
        finally:
            visit.on_end = lambda: None
            self._viewers.remove(viewer)
            sender.cancel()
            if self._turns.leave(viewer):
                self._bus.publish(INPUT, AT_REST)
        if reason:
            await dismiss(socket, WSCloseCode.POLICY_VIOLATION, reason)

    def _hear(self, topic: Topic[Any], raw: bytes) -> None:
        if not raw:  # how MQTT clears a retained message
            self._forget(topic)
            return
        if topic.is_stream and not self._viewers:
            return
        try:
            message = topic.model.model_validate_json(raw)
        except ValidationError:
            return  # anyone on the broker can publish here, and the page trusts its types
        if isinstance(message, Seat) and self._seating.hear(message):
            self._forget(REPORT)
        for listener in self.listeners:
            listener(message)
        self._heard.put(topic, _envelope(topic, message))

    def _forget(self, topic: Topic[Any]) -> None:
        self._retained.pop(topic, None)
        self._heard.discard(lambda waiting: waiting is topic)

    async def _fan_out(self) -> None:
        while True:
            topic, text = await self._heard.take()
            if topic.retain:
                self._retained[topic] = text
            for count, viewer in enumerate(list(self._viewers), 1):
                viewer.put(topic, text)
                if count % VIEWERS_AT_A_TIME == 0:
                    await asyncio.sleep(0)

    async def _listen(self, viewer: Viewer) -> str | None:
        """The rule that the viewer broke, or None when it left."""
        messages = RateLimit(MESSAGES_PER_S, burst=2 * MESSAGES_PER_S)
        commands = RateLimit(COMMANDS_PER_S, burst=2 * COMMANDS_PER_S)
        async for received in viewer.socket:
            if viewer.visit.is_over:
                return NEXT_RIDER
            if received.type is WSMsgType.ERROR:
                break
            if not messages.allows(time.monotonic()):
                return f"Send at most {MESSAGES_PER_S} messages a second."
            try:
                message = _FromViewer.model_validate_json(received.data)
            except ValidationError:
                return _USAGE
            if message.topic not in _WRITABLE:
                return _USAGE
            if message.topic == INPUT.name:
                try:
                    controls = Input.model_validate(message.payload)
                except ValidationError as error:
                    return f"Bad input: {_first_fault(error)}".encode()[:120].decode(errors="ignore")
                if self._turns.hears(viewer, controls, time.monotonic()):
                    self._bus.publish(INPUT, controls)
            elif refusal := self._pass_on_command(message, commands, viewer.visit):
                given_id = message.payload.get("id")
                reply = Reply(
                    id=given_id if isinstance(given_id, str | int) else None, ok=False, error=refusal
                )
                viewer.put(REPLY, _envelope(REPLY, reply))
        return None

    def _pass_on_command(self, message: _FromViewer, limit: RateLimit, visit: Visit) -> str | None:
        """Why the command was not passed on, or None when it was."""
        if not limit.allows(time.monotonic()):
            return f"Too many commands: send at most {COMMANDS_PER_S} a second."
        broker = self._bus.status
        if broker.state is not DeviceState.CONNECTED:
            return f"{broker.problem} {broker.fix}" if broker.problem else "Still connecting: try again."
        topic = _WRITABLE[message.topic]
        try:
            command = topic.model.model_validate(message.payload)
        except ValidationError as error:
            return _first_fault(error)
        if isinstance(command, Command):
            self._seating.note(command, visit)
        self._bus.publish(topic, command)
        return None


def _envelope(topic: Topic[Any], message: Message) -> str:
    return f'{{"topic":"{topic.name}","payload":{message.model_dump_json()}}}'


def _first_fault(error: ValidationError) -> str:
    fault = error.errors()[0]
    return f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}"
