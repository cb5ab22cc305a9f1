"""One player, staged tick by tick for the motion director."""

from math import cos, radians, sin

from sim.codes import DT, Action, Foot, Phase, Role, Tell
from sim.view import BallView, PlayerView, Snapshot, Touch
from trainer.body.director import Director

LOOSE_BALL = BallView(20, 0, 0, 0, 0, None, None)
AT_HIS_FEET = BallView(0.42, 0, 0, 0, 0, 0, None)
# The shares of a wind-up at which sim.skills.kicking.show_tells moves on.
TELLS = {
    Tell.SET_UP_TOUCH: 0.3,
    Tell.HEAD_DROP: 0.48,
    Tell.ARMS_OUT: 0.66,
    Tell.PLANT: 0.82,
    Tell.BACKSWING: 1,
}


class Solo:
    """He faces +x, and travels `heading_deg` to the left of that. The ball is given from where he is."""

    def __init__(self, speed_mps=0.0, heading_deg=0):
        self.director, self.tick = Director(), 0
        self.player = PlayerView(0, 0, 9, Role.STRIKER, 0, 0, 0, 0, 0, 0, Action.NONE, Tell.NONE, 100, 100)
        self.travel(speed_mps, heading_deg)
        self.play(1)

    def travel(self, speed_mps, heading_deg=0):
        way = radians(heading_deg)
        self.player = self.player._replace(vx=speed_mps * cos(way), vy=speed_mps * sin(way))

    def begin(self, action, ticks):
        self.player = self.player._replace(
            action=action, action_tick=self.tick, action_until=self.tick + ticks
        )

    def play(self, ticks, ball=LOOSE_BALL, touch=None, events=(), **changes):
        motions = []
        for _ in range(ticks):
            self.tick += 1
            p = self.player
            self.player = p = p._replace(x=p.x + p.vx * DT, y=p.y + p.vy * DT, **changes)
            placed = ball._replace(x=p.x + ball.x, y=p.y + ball.y)
            snapshot = Snapshot(self.tick, 0, 1, Phase.PLAY, (0, 0), 105, 68, 0, placed, (p,), None, False)
            motions += self.director.update(snapshot._replace(next_touch=touch), events)
        return motions

    def do(self, action, ball=LOOSE_BALL, ticks=24):
        self.begin(action, ticks)
        return self.play(ticks, ball)

    def meet(self, skill, foot=Foot.NONE, away_m=0.42, z=0.0):
        return self.play(12, touch=Touch(0, skill, foot, self.tick + 12, away_m, 0, z))

    def shoot(self, skill, foot, ticks=60):
        """The motions shown during each tell."""
        self.begin(Action.SHOOT, ticks)
        start, touch = self.tick, Touch(0, skill, foot, self.tick + ticks, 0.42, 0, 0)
        return {
            tell: self.play(start + int(share * ticks) - 1 - self.tick, AT_HIS_FEET, touch, tell=tell)
            for tell, share in TELLS.items()
        }
