"""Where the rider has turned the view, and how much of its edge to shade."""

import math

from profiles.comfort import Comfort, Turning
from sim.codes import DT
from sim.view import Snapshot
from trainer.angles import wrap_deg
from trainer.modes.controls import BODY_DEAD_ZONE, LET_GO, PULLED

SNAP_DEG = 30.0
SMOOTH_DEG_S = 90.0
WALKING_MPS = 1.5  # shades nothing
SHADE_PER_MPS = 0.06
SHADE_PER_MPS2 = 0.04
TURNING_SHADE = 0.7
DEEPEST_SHADE = 0.7
CLOSES_S = 0.12
OPENS_S = 0.5


class View:
    """Each method is called once in a tick that is played."""

    def __init__(self, turned_deg: float = 0.0, upfield_deg: float = 0.0) -> None:
        self.turned_deg = turned_deg  # left of up the pitch
        self._upfield_deg = upfield_deg
        self.vignette = 0.0
        self._snapped = 0.0  # the sign of the push that has already had its snap
        self._turn_rate = 0.0
        self._velocity = (0.0, 0.0)

    def turn(self, push: float, upfield: bool, comfort: Comfort) -> None:
        self._turn_rate = 0.0
        if push * self._snapped < LET_GO:
            self._snapped = 0.0
        if upfield:
            self.turned_deg = self._upfield_deg
        elif comfort.turning is Turning.SMOOTH:
            self._turn_rate = max(0.0, abs(push) - BODY_DEAD_ZONE) / (1 - BODY_DEAD_ZONE)
            self.turned_deg += math.copysign(self._turn_rate * SMOOTH_DEG_S * DT, push)
        elif abs(push) >= PULLED and not self._snapped:
            self._snapped = math.copysign(1, push)
            self.turned_deg += self._snapped * SNAP_DEG
        self.turned_deg = wrap_deg(self.turned_deg)

    def shade(self, snapshot: Snapshot) -> None:
        """The eyes see motion that the saddle does not have, mostly at the edge of the view."""
        if snapshot.human is None:
            return
        you = snapshot.players[snapshot.human]
        acceleration_mps2 = math.dist((you.vx, you.vy), self._velocity) / DT
        self._velocity = (you.vx, you.vy)
        moving = SHADE_PER_MPS * max(0.0, math.hypot(you.vx, you.vy) - WALKING_MPS)
        wanted = moving + SHADE_PER_MPS2 * acceleration_mps2 + TURNING_SHADE * self._turn_rate
        wanted = min(wanted, DEEPEST_SHADE)
        self.vignette += (wanted - self.vignette) * DT / (CLOSES_S if wanted > self.vignette else OPENS_S)
