"""The 60 Hz beat."""

import math

from sim.codes import DT

MAX_CATCH_UP_TICKS = 15


class TickClock:
    """Deadlines advance by a fixed step, never from "now", so that lateness does not add up."""

    def __init__(self, now_s: float) -> None:
        self._origin_s = now_s
        self._beats = 0

    @property
    def deadline_s(self) -> float:
        return self._origin_s + self._beats * DT

    def take_due(self, now_s: float) -> int:
        """The ticks to play now. A long stall is lost time: nobody could play through a fast-forward."""
        due = max(0, math.floor((now_s - self.deadline_s) / DT) + 1)
        self._beats += due
        return min(due, MAX_CATCH_UP_TICKS)
