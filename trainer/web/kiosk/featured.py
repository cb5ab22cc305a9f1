"""Which match the wall shows large. Each has its turn, and none is cut away from in a hurry."""

import math
from collections.abc import Collection

TURN_S = 60.0
LINGER_S = 8.0  # on a pause, or on the final score


class Featured:
    def __init__(self) -> None:
        self._station: str | None = None
        self._playing_at_s = -math.inf
        self._shown_at_s: dict[str, float] = {}

    def choose(self, playing: Collection[str], showable: Collection[str], now_s: float) -> str | None:
        """`showable` has those that are paused or finished too."""
        self._shown_at_s = {name: at_s for name, at_s in self._shown_at_s.items() if name in showable}
        if self._station not in showable:
            self._station = None
        elif self._station in playing:
            self._playing_at_s = now_s
        waiting = [name for name in playing if name != self._station]
        if waiting and self._has_had_its_turn(now_s):
            self._station = min(waiting, key=lambda name: (self._shown_at_s.get(name, -math.inf), name))
            self._shown_at_s[self._station] = self._playing_at_s = now_s
        return self._station

    def _has_had_its_turn(self, now_s: float) -> bool:
        if self._station is None:
            return True
        return now_s - self._shown_at_s[self._station] >= TURN_S or now_s - self._playing_at_s >= LINGER_S
