"""Every station's topics, for the kiosk."""

from collections.abc import Callable, Iterable
from typing import Any

from trainer.bus.address import BrokerAddress
from trainer.bus.connection import Connection
from trainer.bus.inbound_filter import InboundFilter
from trainer.bus.topics import FRAME, KIOSK, STATUS, M, Topic, check_station_name, is_station_name

EVERY_STATION = "+"

Handler = Callable[[str, bytes, bool], None]  # the station, the payload, and whether it was a retained one


class FleetBus(Connection):
    """Subscribe, then `async with fleet:`. It keeps the kiosk's `status`."""

    def __init__(self, address: BrokerAddress) -> None:
        super().__init__(address, present_as=KIOSK)
        self._handlers: dict[str, tuple[Topic[Any], Handler]] = {}
        self._filter = InboundFilter()
        self._watched: set[str] = set()

    def subscribe(self, topic: Topic[Any], handler: Handler) -> None:
        """`handler` gets each payload unparsed, on the loop. Frames come only after `watch_frames`."""
        self._handlers[topic.name] = (topic, handler)
        if topic is STATUS:  # it includes the kiosk's own, which a broker may then send twice
            self._want([STATUS.route(EVERY_STATION)], instead_of=[STATUS.route(KIOSK)])
        elif topic is not FRAME:
            self._want([topic.route(EVERY_STATION)])

    def watch_frames(self, stations: Iterable[str]) -> None:
        """From now on the broker sends these stations' frames, and no others."""
        watched = set(map(check_station_name, stations))
        if watched != self._watched:
            self._want(map(FRAME.route, watched), instead_of=map(FRAME.route, self._watched))
            self._watched = watched

    def publish(self, station: str, topic: Topic[M], message: M) -> None:
        """Never waits. A command or an answer is dropped if the broker is away."""
        self._post(topic.route(check_station_name(station)), message.model_dump_json())

    def clear(self, station: str, topic: Topic[Any]) -> None:
        """Empties a retained topic. It is dropped if the broker is away."""
        self._post(topic.route(check_station_name(station)), "")

    def _on_message(self, path: str, payload: bytes, retained: bool) -> None:
        _, station, name = path.split("/", 2)
        if name not in self._handlers or not is_station_name(station):
            return
        topic, handler = self._handlers[name]
        if topic is FRAME and station not in self._watched:
            return
        if self._filter.admits(topic, payload, retained):
            handler(station, payload, retained)
