"""As the ball goes to the striker he takes his marker one way, and goes the other once he is running."""

import math
from collections.abc import Mapping

from sim.codes import Action
from trainer.bot.pupils.pupil import Intent, Pupil

SOLD_MPS = 3.3
CHECK_BACK, COME_SHORT = -0.3, 0.3  # metres towards the ball for each one across


class ChecksAway(Pupil):
    def __init__(self, ids: Mapping[str, int]) -> None:
        super().__init__(ids)
        self._across = 0
        self._has_turned = False

    def decide(self) -> Intent:
        if not self.is_time_to_go():
            return Intent()
        passer, you, marker = self.player("passer"), self.you, self.player("marker")
        away_m = max(math.hypot(passer.x - you.x, passer.y - you.y), 0.1)
        to_x, to_y = (passer.x - you.x) / away_m, (passer.y - you.y) / away_m
        self._across = self._across or self.first_run(to_x, to_y)
        follows_mps = (marker.vy * to_x - marker.vx * to_y) * self._across
        if follows_mps > SOLD_MPS and not self._has_turned:
            self._across, self._has_turned = -self._across, True
        nearer = COME_SHORT if self._has_turned else CHECK_BACK
        x, y = to_x * nearer - to_y * self._across, to_y * nearer + to_x * self._across
        return self.go_to(
            you.x + 4.0 * x, you.y + 4.0 * y, sprint=self._has_turned and self.has_ball("passer")
        )

    def is_time_to_go(self) -> bool:
        return not self.has_ball("feeder") or self.player("feeder").action == Action.PASS

    def first_run(self, to_x: float, to_y: float) -> int:
        """Towards their midfielder, 1 for the left, so that the second run is into the open side."""
        screen = self.player("screen")
        return 1 if (screen.y - self.you.y) * to_x > (screen.x - self.you.x) * to_y else -1
