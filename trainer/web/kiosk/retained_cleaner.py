"""Clears what a station that has gone left on the broker: it can no longer withdraw it for its rider."""

import logging
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from trainer.bus.topics import Topic
from trainer.web.kiosk.messages import WallStation
from trainer.web.kiosk.station_state import SILENT_AFTER_S

GONE_AFTER_S = 0.5  # of one that is lost or shut down: coming back, it says its status last
AGAIN_AFTER_S = 10.0
STATIONS_AT_A_TIME = 2  # so that a power cut does not crowd the staff's commands out
MAX_STATIONS = 4096
REFUSED = (
    "The broker does not let the kiosk clear the last rider of %s, which has gone. "
    "Install this release's systemd/mosquitto.acl."
)

log = logging.getLogger(__name__)


@dataclass
class _Kept:
    topics: set[Topic[Any]] = field(default_factory=set)
    seen_at_s: float = 0.0
    cleared_at_s: float | None = None


class RetainedCleaner:
    """A station that is there after all says again whatever was cleared."""

    def __init__(self, clear: Callable[[str, Topic[Any]], None]) -> None:
        self._clear = clear
        self._kept: dict[str, _Kept] = {}
        self._has_warned = False

    def on_retained(self, topic: Topic[Any], station: str, payload: bytes, now_s: float) -> None:
        if payload and (station in self._kept or len(self._kept) < MAX_STATIONS):
            kept = self._kept.setdefault(station, _Kept())
            kept.topics.add(topic)
            kept.seen_at_s, kept.cleared_at_s = now_s, None
        elif station in self._kept:
            self._kept[station].topics.discard(topic)
            if not self._kept[station].topics:
                del self._kept[station]

    def forget(self) -> None:
        """While the broker is away. On its return it tells of all that it still holds."""
        self._kept.clear()

    def sweep(self, stations: Mapping[str, WallStation], now_s: float) -> None:
        due = [name for name, kept in self._kept.items() if _is_due(kept, stations.get(name), now_s)]
        for name in due[:STATIONS_AT_A_TIME]:
            kept = self._kept[name]
            if kept.cleared_at_s is not None and not self._has_warned:
                self._has_warned = True
                log.warning(REFUSED, name)
            kept.cleared_at_s = now_s
            for topic in list(kept.topics):
                self._clear(name, topic)


def _is_due(kept: _Kept, card: WallStation | None, now_s: float) -> bool:
    presence = card.presence if card else "silent"
    if presence == "live":
        return False
    if kept.cleared_at_s is not None:
        return now_s - kept.cleared_at_s >= AGAIN_AFTER_S
    return now_s - kept.seen_at_s >= (SILENT_AFTER_S if presence == "silent" else GONE_AFTER_S)
