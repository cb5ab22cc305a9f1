"""The two ways to lose a break: going to win it alone, and never engaging."""

import math

from sim.codes import Request
from trainer.bot.pupils.pupil import Pupil
from trainer.bot.pupils.shadowing import meet, shadow
from trainer.modes.drills.defend_the_break import CARRIER


class ChargesIn(Pupil):
    """Closes the ball down from the goal side, and tackles when it is in reach."""

    def decide(self):
        ball = self.seen.ball
        if ball.owner is None:
            return self.go_to(ball.x + ball.vx * 0.5, ball.y + ball.vy * 0.5, sprint=True)
        intent = shadow(self.you, self.seen.players[ball.owner], 0.8)
        in_reach = math.hypot(ball.x - self.you.x, ball.y - self.you.y) < 2.5
        return intent._replace(request=Request.TACKLE) if in_reach else intent


class BacksOff(Pupil):
    """Stays well out of harm's way, and makes his stand at the edge of the box."""

    def decide(self):
        him = self.player(CARRIER)
        return meet(self.you, him, min(max(him.x + 35.0, 3.0), 11.0))
