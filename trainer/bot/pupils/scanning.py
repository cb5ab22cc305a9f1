"""A pupil who turns his own head, and knows of the other players only what it has shown him."""

import math
from collections.abc import Mapping
from random import Random

from sim.view import Snapshot
from trainer.angles import clamp
from trainer.bot.ability import SKILLED
from trainer.bot.memory import Memory
from trainer.bot.pupils.pupil import Intent, Pupil
from trainer.coach.head import Head
from trainer.drilling.play import YOU, apart_m

VIEW_DEG = 180.0  # these drills begin with his back to goal
DWELLS_S = 0.1
WATCHES_BALL_S = 0.2
EYES_ON_BALL_S = 0.55  # before it arrives, as he last saw it


class Scanning(Pupil):
    reach_deg = 70.0
    neck_deg_s = 450.0

    def __init__(self, ids: Mapping[str, int]) -> None:
        super().__init__(ids)
        self._memory: Memory | None = None
        self._turn, self._last_side, self._turns_at_s = 0, -1, 0.0  # 1 is left, -1 right and 0 the ball
        self._clock_s = self.yaw_deg = 0.0

    def act(self, snapshot: Snapshot) -> Intent:
        if self._memory is None:
            self._memory, self._clock_s = Memory(SKILLED, Random(snapshot.tick)), snapshot.clock_s
        if self.takes_it_in():
            self._memory.look(snapshot, Head(self.yaw_deg), VIEW_DEG)
        intent = super().act(self._memory.recall(snapshot))
        self._turn_head(snapshot.clock_s)
        return intent._replace(look_deg=self.yaw_deg)

    def takes_it_in(self) -> bool:
        return True

    def side_to_check(self) -> int:
        return -self._last_side

    def has_time_to_look(self) -> bool:
        return self.arrives_in_s > EYES_ON_BALL_S

    @property
    def arrives_in_s(self) -> float:
        """0 once the ball is his, and for ever while it is not coming."""
        ball = self.seen.ball
        if ball.receiver != self.you.id:
            return 0.0 if self.has_ball(YOU) else math.inf
        return apart_m(ball, self.you) / max(math.hypot(ball.vx, ball.vy), 1.0)

    def _turn_head(self, now_s: float) -> None:
        wanted_deg = self._turn * self.reach_deg if self.has_time_to_look() else 0.0
        step_s, self._clock_s = now_s - self._clock_s, now_s
        if not math.isclose(self.yaw_deg, wanted_deg, abs_tol=0.01):
            self.yaw_deg += clamp(wanted_deg - self.yaw_deg, self.neck_deg_s * step_s)
            self._turns_at_s = now_s + (DWELLS_S if self._turn else WATCHES_BALL_S)
        elif now_s >= self._turns_at_s and self._turn:
            self._turn = 0
        elif now_s >= self._turns_at_s:
            self._turn = self._last_side = self.side_to_check()
