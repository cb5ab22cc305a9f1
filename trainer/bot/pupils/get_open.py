"""Takes his marker one way, and goes the other once the marker is running."""

import math
from collections.abc import Mapping

from trainer.bot.pupils.pupil import Intent, Pupil

SOLD_MPS = 3.3
CHECK_BACK, COME_SHORT = -0.3, 0.3  # metres towards the ball for each one across


class ChecksAway(Pupil):
    def __init__(self, ids: Mapping[str, int]) -> None:
        super().__init__(ids)
        self._across = 0
        self._turns = 0

    def decide(self) -> Intent:
        ball, you, marker = self.seen.ball, self.you, self.player("marker")
        away_m = max(math.hypot(ball.x - you.x, ball.y - you.y), 0.1)
        to_x, to_y = (ball.x - you.x) / away_m, (ball.y - you.y) / away_m
        self._across = self._across or self.first_run(to_x, to_y)
        follows_mps = (marker.vy * to_x - marker.vx * to_y) * self._across
        if follows_mps > SOLD_MPS and self.has_ball("passer"):
            self._across, self._turns = -self._across, self._turns + 1
        nearer = COME_SHORT if self._turns else CHECK_BACK
        x, y = to_x * nearer - to_y * self._across, to_y * nearer + to_x * self._across
        return self.go_to(you.x + 4.0 * x, you.y + 4.0 * y, sprint=self._turns > 0)

    def first_run(self, to_x: float, to_y: float) -> int:
        """Towards their midfielder, 1 for the left, so that the second run is into the open side."""
        screen = self.player("screen")
        return 1 if (screen.y - self.you.y) * to_x > (screen.x - self.you.x) * to_y else -1
