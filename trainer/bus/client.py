"""One station's topics, for the station itself or for whoever follows it."""

from collections.abc import Callable
from datetime import UTC, datetime
from typing import Any

from pydantic import ValidationError

from trainer.bus.address import BrokerAddress
from trainer.bus.connection import Connection
from trainer.bus.inbound_filter import InboundFilter, refusal_of_command
from trainer.bus.messages import Reply, Status
from trainer.bus.messages.records import SignedIn
from trainer.bus.topics import (
    COMMAND,
    EVENT,
    KIOSK,
    QUESTION,
    REPLY,
    SITUATION,
    STATUS,
    TOPICS,
    M,
    Route,
    Topic,
    check_station_name,
)


class Bus(Connection):
    """Subscribe, then `async with bus:`. Only the station's own bus (`is_station`) keeps its `status`."""

    def __init__(self, address: BrokerAddress, station: str, *, is_station: bool) -> None:
        self.station = check_station_name(station)
        super().__init__(address, present_as=station if is_station else None)
        self._handlers: dict[str, Callable[[bytes, bool], None]] = {}
        self._filter = InboundFilter()
        self._kiosk_handlers: list[Callable[[bool], None]] = []
        self._loss_handlers: list[Callable[[], None]] = []
        self._is_kiosk_online = False
        self._turn: str | None = None
        if is_station:  # to notice when one is cleared
            self._want(topic.route(station) for topic in TOPICS if topic.retain)

    def subscribe(self, topic: Topic[Any], handler: Callable[[bytes], None]) -> None:
        """`handler` gets each payload unparsed, on the loop. It replaces any earlier one for the topic."""

        def deliver(payload: bytes, retained: bool) -> None:
            is_command = topic is COMMAND and not retained
            if is_command and (refusal := refusal_of_command(payload, datetime.now(UTC))):
                self.publish(REPLY, refusal)
            elif self._filter.admits(topic, payload, retained):
                handler(payload)

        self.subscribe_route(topic.route(self.station), deliver)

    def subscribe_kiosk(self, handler: Callable[[bool], None]) -> None:
        """`handler` is told whether the gym's kiosk is within reach, and nothing where there is none."""
        self._kiosk_handlers.append(handler)
        self.subscribe_route(STATUS.route(KIOSK), self._on_kiosk)

    def subscribe_loss(self, handler: Callable[[], None]) -> None:
        """`handler` is called whenever a working connection to the broker fails."""
        self._loss_handlers.append(handler)

    def subscribe_route(self, route: Route, handler: Callable[[bytes, bool], None]) -> None:
        """For topics outside the table. `handler` is also told whether the payload was a retained one."""
        self._handlers[route.path] = handler
        self._want([route])

    def publish(self, topic: Topic[M], message: M) -> None:
        """Never waits. While the broker is away, state and the newest events are kept for its return."""
        if isinstance(message, SignedIn):
            self._on_turn(message.turn)
        if isinstance(message, Reply):
            self._post_reply(topic.route(self.station), message)
        else:
            self._post(topic.route(self.station), message.model_dump_json())

    def publish_route(self, route: Route, payload: str) -> None:
        """For topics outside the table."""
        self._post(route, payload)

    def _on_turn(self, turn: str) -> None:
        """What is held of one rider's play must not reach the next one when the broker is back."""
        if turn != self._turn and not self._connected.is_set():
            play = {topic.route(self.station) for topic in (EVENT, SITUATION, QUESTION)}
            self._acknowledged.discard(lambda route: route in play)
        self._turn = turn

    def _on_message(self, path: str, payload: bytes, retained: bool) -> None:
        if handler := self._handlers.get(path):
            handler(payload, retained)

    def _on_kiosk(self, payload: bytes, retained: bool) -> None:
        try:
            state = Status.model_validate_json(payload).state
        except ValidationError:
            self._forget_the_kiosk()  # an empty payload clears the topic
        else:
            self._tell_of_kiosk(state == "online")

    def _on_loss(self) -> None:
        for handler in self._loss_handlers:
            handler()
        # A broker that restarts has forgotten the kiosk's will, so nobody else would say this.
        self._forget_the_kiosk()

    def _forget_the_kiosk(self) -> None:
        if self._is_kiosk_online:
            self._tell_of_kiosk(False)

    def _tell_of_kiosk(self, is_online: bool) -> None:
        self._is_kiosk_online = is_online
        for handler in self._kiosk_handlers:
            handler(is_online)
