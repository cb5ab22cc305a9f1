"""The newest message of each retained topic, for a page that connects later."""

from typing import Any

from trainer.bus.personal import PERSONAL
from trainer.bus.topics import Topic


class Retained:
    def __init__(self) -> None:
        self._kept: dict[Topic[Any], tuple[str, str | None]] = {}

    def messages(self) -> list[tuple[Topic[Any], str]]:
        return [(topic, text) for topic, (text, _) in self._kept.items()]

    def keep(self, topic: Topic[Any], text: str, turn: str | None) -> None:
        """`turn` is the one in which it was heard, or None where that says nothing of whose it is."""
        self._kept[topic] = text, turn

    def forget(self, topic: Topic[Any]) -> None:
        self._kept.pop(topic, None)

    def clear(self) -> None:
        self._kept.clear()

    def begin_turn(self, turn: str, *, has_rider_left: bool) -> None:
        """Someone who signs in after riding keeps that ride's report."""
        for topic, (_, heard_in) in list(self._kept.items()):
            if topic in PERSONAL and heard_in != turn and (has_rider_left or heard_in is None):
                del self._kept[topic]
