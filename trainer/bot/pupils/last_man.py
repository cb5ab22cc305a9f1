"""Stays within a stride, on his feet, and goes in as the head drops: the first tell that is plain to see."""

import math

from sim.codes import TICKS_PER_S, Request, Tell
from sim.view import PlayerView
from trainer.bot.pupils.pupil import REACTION_S, Intent, Pupil
from trainer.bot.pupils.shadowing import meet, shadow
from trainer.modes.drills.last_man import HIM

GAP_M = 1.3
GAP_PER_MPS = 0.3
LUNGES_FROM_M = 1.1
STRETCHES_FROM_M = 1.65
NO_TIME_LEFT_S = 0.3  # he can see how hurried the wind-up is


class ReadsTheTells(Pupil):
    def decide(self) -> Intent:
        him = self.player(HIM)
        if not self.sees_his_moment(him):
            return meet(self.you, him, GAP_M + GAP_PER_MPS * max(-him.vx - 2.0, 0.0))
        ball = self.seen.ball
        away_m = math.hypot(
            ball.x + him.vx * REACTION_S - self.you.x, ball.y + him.vy * REACTION_S - self.you.y
        )
        step_in = shadow(self.you, him, 0.6)
        left_s = (him.action_until - self.seen.tick) / TICKS_PER_S - REACTION_S
        reach_m = LUNGES_FROM_M if left_s > NO_TIME_LEFT_S else STRETCHES_FROM_M
        return step_in._replace(request=Request.TACKLE) if away_m < reach_m else step_in

    def sees_his_moment(self, him: PlayerView) -> bool:
        return him.tell >= Tell.HEAD_DROP
