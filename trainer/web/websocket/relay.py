"""Carries one station's topics between the bus and browsers, each message as `{"topic", "payload"}`."""

import asyncio
import contextlib
import time
from collections.abc import AsyncIterator, Iterator
from dataclasses import asdict
from functools import partial
from typing import Any

from aiohttp import web
from pydantic import BaseModel, JsonValue, ValidationError

from devices.status import DeviceState
from trainer.bus.client import Bus
from trainer.bus.inbound_filter import InboundFilter
from trainer.bus.messages import (
    Command,
    ControlsMessage,
    Device,
    Message,
    Ratings,
    Reply,
    Report,
    SessionMessage,
)
from trainer.bus.messages.records import SignedIn
from trainer.bus.outbox import Outbox
from trainer.bus.personal import PERSONAL
from trainer.bus.topics import INPUT, RATINGS, REPLY, REPORT, SEAT, SESSION, TOPICS, Topic
from trainer.errors import UserError
from trainer.web.auth.tokens import AuthenticatedRequest
from trainer.web.link.links import BrokenRuleError, Rules
from trainer.web.metrics import StationMetrics
from trainer.web.token_rotation import TokenRotation
from trainer.web.websocket.input_owner import AT_REST, InputOwner
from trainer.web.websocket.page_client import COMMANDS_PER_S, PageClient

MAX_VIEWERS = 200
VIEWERS_AT_A_TIME = 2  # then the loop gets a turn, so that a tick never waits behind a crowd
BROKER_CHECK_S = 1.0
RULES = Rules(
    messages_per_s=100,
    messages_at_once=200,
    token_ended="The station has passed to the next rider. Scan the new code.",
)
NO_BROKER = "This bike has lost its link to the server, so it did not hear that. It reconnects by itself."

_BROKER = Topic("broker", Message, "Why the gateway cannot reach its station.", qos=0)
_BLANKS: tuple[tuple[Topic[Any], Message], ...] = (
    (REPORT, Report(session="")),
    (RATINGS, Ratings(session="", final=False, look_source="head", habits=[])),
    (SESSION, SessionMessage(id=None, phase="idle", mode=None)),
)
_WRITABLE = {topic.name: topic for topic in TOPICS if topic.to_station and topic.for_browsers}
_USAGE = f'Send {{"topic": NAME, "payload": {{...}}}}, where NAME is one of {", ".join(_WRITABLE)}.'


class _FromViewer(BaseModel):
    topic: str
    payload: dict[str, JsonValue]


class Relay:
    def __init__(self, bus: Bus, rotation: TokenRotation, metrics: StationMetrics) -> None:
        self._bus = bus
        self._rotation = rotation
        self._metrics = metrics
        self._outbox = Outbox()
        self._filter = InboundFilter()
        # Each with the turn in which it came, or None where that says nothing of whose it is.
        self._retained: dict[Topic[Any], tuple[str, str | None]] = {}
        self._viewers: set[PageClient] = set()
        self._input_owner = InputOwner()
        metrics.viewers.set_function(lambda: len(self._viewers))
        for topic in TOPICS:
            if topic.for_browsers and not topic.to_station:
                bus.subscribe_route(topic.route(bus.station), partial(self._on_bus_message, topic))

    async def running(self, _: web.Application) -> AsyncIterator[None]:
        tasks = [asyncio.create_task(each) for each in (self._fan_out(), self._tell_of_outages())]
        yield
        for task in tasks:
            task.cancel()

    @contextlib.contextmanager
    def viewing(self, caller: AuthenticatedRequest) -> Iterator[PageClient]:
        if len(self._viewers) >= MAX_VIEWERS:
            raise web.HTTPServiceUnavailable(text=f"This station already has {MAX_VIEWERS} viewers.")
        viewer = PageClient(caller, self._on_page_message, self._metrics.dropped_frames.inc)
        self._viewers.add(viewer)
        for topic, (text, _) in self._retained.items():
            if not self._is_held_back(topic):
                viewer.put(topic, text)
        try:
            yield viewer
        finally:
            self._viewers.remove(viewer)
            if self._input_owner.leave(viewer):
                self._bus.publish(INPUT, AT_REST)

    def _on_bus_message(self, topic: Topic[Any], raw: bytes, is_stored: bool) -> None:
        if not raw:  # how MQTT clears a retained message
            self._retained.pop(topic, None)
            return
        if (topic.is_stream and not self._viewers) or not self._filter.admits(topic, raw, is_stored):
            return
        try:
            message = topic.model.model_validate_json(raw)
        except ValidationError:
            return  # anyone on the broker can publish here, and the page trusts its types
        is_new_turn = isinstance(message, SignedIn) and self._on_sign_in(message, is_stored)
        self._metrics.on_message(message)
        text = _envelope(topic, message)
        if topic.retain:
            self._retained[topic] = text, None if is_stored else self._rotation.turn
        self._send(topic, text)
        if is_new_turn:  # what was held back follows the sign-in
            for held, (held_text, _) in self._retained.items():
                if held in PERSONAL and held is not topic:
                    self._send(held, held_text)

    def _on_sign_in(self, signed_in: SignedIn, is_stored: bool) -> bool:
        """Whether the gateway has just caught up with the station."""
        was_behind, before = self._rotation.is_behind, self._rotation.signed_in
        has_left = self._rotation.on_sign_in(signed_in)
        # What the broker had stored goes with the sign-in that it had stored.
        if before and before.turn != signed_in.turn and not is_stored:
            for topic, (_, came_in) in list(self._retained.items()):
                if topic in PERSONAL and came_in != signed_in.turn and (has_left or came_in is None):
                    del self._retained[topic]
        return was_behind and not self._rotation.is_behind

    def _is_held_back(self, topic: Topic[Any]) -> bool:
        """Between two turns it may be the last rider's, or reach the last rider's phone."""
        return self._rotation.is_behind and topic in PERSONAL

    def _send(self, topic: Topic[Any], text: str) -> None:
        if not self._is_held_back(topic):
            self._outbox.put(topic, text)

    async def _fan_out(self) -> None:
        while True:
            topic, text = await self._outbox.take()
            for count, viewer in enumerate(list(self._viewers), 1):
                viewer.put(topic, text)
                if count % VIEWERS_AT_A_TIME == 0:
                    await asyncio.sleep(0)

    async def _tell_of_outages(self) -> None:
        """Otherwise a page could not tell a missing broker from a dead station."""
        while True:
            await asyncio.sleep(BROKER_CHECK_S)
            if self._bus.status.state is DeviceState.DOWN:
                self._retained.clear()  # the broker or the station says it all again
                if self._rotation.is_behind and (turn := self._rotation.turn):
                    # The station has passed on meanwhile, and cannot tell its pages to forget the last rider.
                    for topic, blank in (*_BLANKS, (SEAT, SignedIn(turn=turn))):
                        self._outbox.put(topic, _envelope(topic, blank))
                self._outbox.put(_BROKER, _envelope(_BROKER, Device(**asdict(self._bus.status))))

    def _on_page_message(self, viewer: PageClient, raw: bytes) -> None:
        try:
            message = _FromViewer.model_validate_json(raw)
        except ValidationError:
            raise BrokenRuleError(_USAGE) from None
        if message.topic not in _WRITABLE:
            raise BrokenRuleError(_USAGE)
        if message.topic == INPUT.name:
            try:
                controls = ControlsMessage.model_validate(message.payload)
            except ValidationError as error:
                fault = f"Bad input: {_first_fault(error)}"
                raise BrokenRuleError(fault.encode()[:120].decode(errors="ignore")) from None
            if self._input_owner.accepts(viewer, controls, time.monotonic()):
                self._bus.publish(INPUT, controls)
            return
        try:
            self._pass_on_command(message, viewer)
        except UserError as error:
            given = message.payload.get("id")
            command_id = given if isinstance(given, str | int) else None
            reply = Reply(id=command_id, ok=False, error=str(error), code=error.code)
            viewer.put(REPLY, _envelope(REPLY, reply))

    def _pass_on_command(self, message: _FromViewer, viewer: PageClient) -> None:
        if not viewer.commands.allows(time.monotonic()):
            raise UserError(f"Too many commands: send at most {COMMANDS_PER_S} a second.", code="busy")
        broker = self._bus.status
        if not self._bus.is_connected:
            if not broker.problem:
                raise UserError("Still connecting: try again.")
            raise UserError(NO_BROKER if viewer.caller.credential else f"{broker.problem} {broker.fix}")
        topic = _WRITABLE[message.topic]
        try:
            command = topic.model.model_validate(message.payload)
        except ValidationError as error:
            raise UserError(_first_fault(error), code="invalid") from None
        if isinstance(command, Command):
            self._rotation.note(command, viewer.caller)
        self._bus.publish(topic, command)


def _envelope(topic: Topic[Any], message: BaseModel) -> str:
    return f'{{"topic":"{topic.name}","payload":{message.model_dump_json()}}}'


def _first_fault(error: ValidationError) -> str:
    fault = error.errors()[0]
    return f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}"
