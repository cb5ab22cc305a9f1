"""Carries one station's topics between the bus and browsers, each message as `{"topic", "payload"}`."""

import asyncio
import contextlib
import time
from functools import partial
from typing import Any, Literal

from aiohttp import WSCloseCode, WSMsgType, web
from pydantic import BaseModel, JsonValue, ValidationError

from devices.status import DeviceState
from trainer.bus.client import Bus
from trainer.bus.messages import Command, Input, Reply
from trainer.bus.outbox import Outbox
from trainer.bus.topics import COMMAND, INPUT, REPLY, TOPICS, Topic
from trainer.web.rate_limit import RateLimit
from trainer.web.turns import AT_REST, Turns

MESSAGES_PER_S = 100
COMMANDS_PER_S = 5


class _FromViewer(BaseModel):
    topic: Literal["input", "command"]
    payload: dict[str, JsonValue]


class Relay:
    def __init__(self, bus: Bus) -> None:
        self._bus = bus
        self._retained: dict[Topic[Any], str] = {}
        self._viewers: dict[web.WebSocketResponse, Outbox] = {}
        self._turns = Turns()
        for topic in TOPICS:
            if not topic.to_station:
                bus.subscribe(topic, partial(self._fan_out, topic))

    @property
    def viewers(self) -> list[web.WebSocketResponse]:
        return list(self._viewers)

    async def serve(self, viewer: web.WebSocketResponse) -> None:
        """Relay in both directions until the viewer leaves or breaks a rule."""
        outbox = self._viewers[viewer] = Outbox()
        for topic, payload in self._retained.items():
            outbox.put(topic, payload)
        sender = asyncio.create_task(_send(viewer, outbox))
        try:
            if broken_rule := await self._listen(viewer, outbox):
                await viewer.close(code=WSCloseCode.POLICY_VIOLATION, message=broken_rule.encode())
        finally:
            del self._viewers[viewer]
            sender.cancel()
            if self._turns.leave(viewer):
                self._bus.publish(INPUT, AT_REST)

    def _fan_out(self, topic: Topic[Any], raw: bytes) -> None:
        if not raw:  # how MQTT clears a retained message
            self._retained.pop(topic, None)
            return
        if not (self._viewers or topic.retain):
            return
        try:
            payload = topic.model.model_validate_json(raw).model_dump_json()
        except ValidationError:
            return  # anyone on the broker can publish here, and the page trusts its types
        if topic.retain:
            self._retained[topic] = payload
        for outbox in self._viewers.values():
            outbox.put(topic, payload)

    async def _listen(self, viewer: web.WebSocketResponse, outbox: Outbox) -> str | None:
        """The rule that the viewer broke, or None when it left."""
        messages = RateLimit(MESSAGES_PER_S, burst=2 * MESSAGES_PER_S)
        commands = RateLimit(COMMANDS_PER_S, burst=2 * COMMANDS_PER_S)
        async for received in viewer:
            if received.type is WSMsgType.ERROR:
                break
            if not messages.allows(time.monotonic()):
                return f"Send at most {MESSAGES_PER_S} messages a second."
            try:
                message = _FromViewer.model_validate_json(received.data)
            except ValidationError:
                return 'Send {"topic": "input" or "command", "payload": {...}}.'
            if message.topic == INPUT.name:
                try:
                    controls = Input.model_validate(message.payload)
                except ValidationError as error:
                    return f"Bad input: {_first_fault(error)}".encode()[:120].decode(errors="ignore")
                if self._turns.hears(viewer, controls, time.monotonic()):
                    self._bus.publish(INPUT, controls)
            elif refusal := self._pass_on_command(message.payload, commands):
                given_id = message.payload.get("id")
                reply = Reply(
                    id=given_id if isinstance(given_id, str | int) else None, ok=False, error=refusal
                )
                outbox.put(REPLY, reply.model_dump_json())
        return None

    def _pass_on_command(self, payload: dict[str, JsonValue], limit: RateLimit) -> str | None:
        """Why the command was not passed on, or None when it was."""
        if not limit.allows(time.monotonic()):
            return f"Too many commands: send at most {COMMANDS_PER_S} a second."
        broker = self._bus.status
        if broker.state is not DeviceState.CONNECTED:
            return f"{broker.problem} {broker.fix}" if broker.problem else "Still connecting: try again."
        try:
            self._bus.publish(COMMAND, Command.model_validate(payload))
        except ValidationError as error:
            return _first_fault(error)
        return None


async def _send(viewer: web.WebSocketResponse, outbox: Outbox) -> None:
    with contextlib.suppress(ConnectionError):
        while True:
            topic, payload = await outbox.take()
            await viewer.send_str(f'{{"topic":"{topic.name}","payload":{payload}}}')


def _first_fault(error: ValidationError) -> str:
    fault = error.errors()[0]
    return f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}"
