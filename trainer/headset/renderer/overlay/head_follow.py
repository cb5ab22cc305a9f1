"""How things in view keep up with the head. They stay level, whatever it does."""

import math

from devices.headset import poses
from devices.headset.poses import Matrix

SLACK_DEG = 20  # the head may turn this far, to read the figures' ends, and leave them where they are
GLANCE_S = 0.7  # and any distance for this long, so that a shoulder check does not drag them about
SETTLED_DEG = 1
FOLLOW_S = 0.3

ABOVE_PLAY_DEG = 7.7
HEAD_DOWN_DEG, HEAD_UP_DEG = -24, -20  # apart, so that a nodding head does not flick between the two places
ABOVE_GAZE_DEG = 11


def eased(value: float, goal: float, elapsed_s: float, time_constant_s: float) -> float:
    """The same at any frame rate. It arrives in the end, so that what it drives can rest."""
    left = (value - goal) * math.exp(-elapsed_s / time_constant_s)
    return goal if abs(left) < 0.001 else goal + left


class LazyFollower:
    """A level pose that stands still while the head looks about, and comes round once it has stayed."""

    def __init__(self) -> None:
        self._position_m = [0.0, 0.0, 0.0]
        self._yaw_deg = 0.0
        self._away_s = 0.0

    def update(self, head: Matrix, elapsed_s: float) -> Matrix:
        off_deg = math.remainder(poses.yaw_deg(head) - self._yaw_deg, 360)
        is_turning = self._away_s > GLANCE_S
        is_away = abs(off_deg) > (SETTLED_DEG if is_turning else SLACK_DEG)
        self._away_s = self._away_s + elapsed_s if is_away else 0
        if self._away_s > GLANCE_S:
            self._yaw_deg += eased(0, off_deg, elapsed_s, FOLLOW_S)
        x, y, z = self._position_m = [
            eased(own, heads, elapsed_s, FOLLOW_S)
            for own, heads in zip(self._position_m, head[:3, 3].tolist(), strict=True)
        ]
        return poses.upright(x, y, z, self._yaw_deg)


class CallHeight:
    """In the sky just above the play, or over the grass for a head so far down that it would miss them."""

    def __init__(self) -> None:
        self.head_is_down = False

    def up_deg(self, head: Matrix) -> float:
        pitch_deg = poses.pitch_deg(head)
        self.head_is_down = pitch_deg < (HEAD_UP_DEG if self.head_is_down else HEAD_DOWN_DEG)
        return pitch_deg + ABOVE_GAZE_DEG if self.head_is_down else ABOVE_PLAY_DEG
