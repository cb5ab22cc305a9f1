"""Reads where the long ball will drop, and gets there first."""

from math import hypot, sqrt

from sim.constants import AIR_DRAG_PER_S, GRAVITY
from sim.view import BallView
from trainer.bot.pupils.pupil import Intent, Pupil

WAITS_AT = (26.0, 0.0)
HEADS_AT_M = 2.0
SPRINTS_FROM_MPS = 2.5
BRAKES_S = 0.25
ALLOWS_FOR_DRAG = 0.7  # of the truth, so that he too misjudges it at first and corrects as it drops


class ReadsTheFlight(Pupil):
    def decide(self) -> Intent:
        ball = self.seen.ball
        if ball.owner is not None:
            return self.go_to(*WAITS_AT)
        x, y, seconds = drop_of(ball)
        you = self.you
        is_late = hypot(x - you.x, y - you.y) > SPRINTS_FROM_MPS * seconds
        return self.go_to(x - you.vx * BRAKES_S, y - you.vy * BRAKES_S, sprint=is_late)


def drop_of(ball: BallView) -> tuple[float, float, float]:
    """Where it looks like coming down to head height, and how soon."""
    falling_mps = sqrt(max(ball.vz * ball.vz + 2 * GRAVITY * (ball.z - HEADS_AT_M), 0.0))
    seconds = max((ball.vz + falling_mps) / GRAVITY, 0.0)
    carry_s = seconds / (1 + ALLOWS_FOR_DRAG * AIR_DRAG_PER_S * seconds / 2)
    return ball.x + ball.vx * carry_s, ball.y + ball.vy * carry_s, seconds
