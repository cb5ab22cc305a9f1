"""Where the rider's head points in one tick, and what that counts as on a saddle."""

import math
from typing import NamedTuple

from trainer.angles import wrap_deg
from trainer.bus.messages import Side

SEEN_DEG = 50.0  # either side of the nose
LOOK_ASIDE_DEG = 45.0  # from here the line of that shoulder is in view
AT_FEET_M = 1.5
REACH_SLACK_DEG = 5.0  # nobody stops on exactly the angle they calibrated


def side_of(angle_deg: float) -> Side:
    return "left" if angle_deg > 0 else "right"


class Head(NamedTuple):
    """Angles are from the view's forward, so left is the rider's own left."""

    yaw_deg: float
    full_check: bool = False  # turned as far as is comfortable
    resting: bool = False  # on the ball for certain: a screen player who is not glancing
    down: bool = False  # on a ball at his feet, whose bearing shows him nothing

    @classmethod
    def on_ball(cls, ball_deg: float, ball_m: float) -> "Head":
        return cls(ball_deg, resting=True, down=ball_m < AT_FEET_M)

    @classmethod
    def turned(cls, yaw_deg: float, reach_deg: float) -> "Head":
        yaw_deg = wrap_deg(yaw_deg)
        return cls(yaw_deg, abs(yaw_deg) >= reach_deg - REACH_SLACK_DEG)

    @property
    def side(self) -> Side | None:
        """The side being looked at, if either."""
        aside = self.full_check or abs(self.yaw_deg) >= LOOK_ASIDE_DEG
        return side_of(self.yaw_deg) if aside and not self.down else None

    @property
    def further_deg(self) -> float:
        """The turn that a full check is spared, from here to straight behind."""
        return math.copysign(180, self.yaw_deg) - self.yaw_deg if self.full_check else 0.0

    def sees(self, target_deg: float) -> bool:
        """A full check also covers everything further round on that side, which no saddle allows."""
        if self.down:
            return False
        further_round = target_deg * self.yaw_deg > 0 and abs(target_deg) > abs(self.yaw_deg)
        return abs(wrap_deg(target_deg - self.yaw_deg)) <= SEEN_DEG or (self.full_check and further_round)
