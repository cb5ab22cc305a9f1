"""Each gait at a steady speed, beside people's."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from trainer.body.director_footwork import footing_for
from trainer.body.moves import Move
from trainer.body.moves.postures import FREE
from trainer.motion.bake_gaits import NEAR, forward_gaits, keyed, steady_steps
from trainer.motion.limbs import curves_deg
from trainer.motion.match_figures import ON_GRASS_M
from trainer.motion.signals import Floats
from trainer.motion.steps import Step, cycle, typical

# Speed in m/s: steps a minute, and seconds on the grass. Those at 3.5 m/s and from 5.2 m/s are Dorn, Schache
# and Pandy's (2012), quoted from memory. The rest were measured on Carnegie Mellon's takes.
PEOPLE = {
    1.1: (102, 0.69),
    1.3: (107, 0.60),
    1.7: (123, 0.49),
    2.8: (149, 0.25),
    3.5: (157, 0.243),
    3.6: (164, 0.22),
    4.1: (182, 0.20),
    4.5: (193, 0.20),
    5.2: (176, 0.188),
    7.0: (210, 0.145),
    9.0: (262, 0.118),
}
SAMPLES = 200


class Timing(NamedTuple):
    move: str
    steps_per_minute: float
    contact_s: float


def timing(moves: Mapping[str, Move], speed_mps: float) -> Timing:
    """Of the gait that the director chooses at that speed."""
    name = footing_for(FREE, speed_mps, 0.0).move
    move = moves[name]
    down = np.mean([move.pose_at(key / SAMPLES).left_boot.up < ON_GRASS_M for key in range(SAMPLES)])
    return Timing(name, 120 * speed_mps / move.stride_m, float(down) * move.stride_m / speed_mps)


def curve_errors_deg(moves: Mapping[str, Move], steps: Sequence[Step]) -> Iterator[tuple[str, int, Floats]]:
    """For each gait with takes at its speed: how many steps, and each joint's RMS from their mean."""
    for name, legs, speed_mps in forward_gaits():
        if near := [each for each in steady_steps(steps, legs) if abs(each.speed_mps / speed_mps - 1) < NEAR]:
            used = typical(near)
            apart = curves_deg(keyed(moves[name].pose_at)) - curves_deg(cycle(used, used))
            yield name, len(used), np.sqrt((apart**2).mean(axis=0))
