"""Last men who keep their place as well as the taught one does, and pick the wrong moment."""

import math

from trainer.bot.pupils.last_man import ReadsTheTells

SITS_UP_MPS = 2.2
WITHIN_A_STRIDE_M = 1.7


class DivesIn(ReadsTheTells):
    """Goes as soon as he thinks he can reach it."""

    def sees_his_moment(self, him):
        return math.hypot(him.x - self.you.x, him.y - self.you.y) < 3.5


class WatchesTheBall(ReadsTheTells):
    """Waits until the ball is struck, or sits up within a stride. Braking looks like shooting to him."""

    def sees_his_moment(self, him):
        ball = self.seen.ball
        near = math.hypot(ball.x - self.you.x, ball.y - self.you.y) < WITHIN_A_STRIDE_M
        return ball.owner is None or (near and math.hypot(ball.vx, ball.vy) < SITS_UP_MPS)


class NeverCommits(ReadsTheTells):
    def sees_his_moment(self, him):
        return False
