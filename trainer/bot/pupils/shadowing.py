"""Staying between a dribbler and your own goal."""

import math

from sim.constants import STICK_RUN_MPS
from sim.view import PlayerView
from trainer.bot.pupils.pupil import REACTION_S, Intent
from trainer.drilling.defending import goalwards

SPRINTS_FROM_MPS = 6.2
CLOSES_PER_S = 2.2
MEETS_BY_M = 1.8


def shadow(you: PlayerView, man: PlayerView, gap_m: float) -> Intent:
    """Moves as the man was last seen to move, and makes up the rest of the way to his line."""
    x, y = goalwards(man._replace(x=man.x + man.vx * REACTION_S, y=man.y + man.vy * REACTION_S), gap_m)
    vx, vy = man.vx + CLOSES_PER_S * (x - you.x), man.vy + CLOSES_PER_S * (y - you.y)
    wanted_mps = math.hypot(vx, vy)
    tilt = 1 / max(wanted_mps, STICK_RUN_MPS)
    return Intent(vx * tilt, vy * tilt, wanted_mps > SPRINTS_FROM_MPS)


def meet(you: PlayerView, man: PlayerView, gap_m: float, meets_by_m: float = MEETS_BY_M) -> Intent:
    """Gets across his way and lets him come, giving ground in time not to be run past."""
    spare_m = max(math.hypot(man.x - you.x, man.y - you.y) - gap_m, 0.0)
    return shadow(you, man, gap_m + max(spare_m / 2, spare_m - meets_by_m))
