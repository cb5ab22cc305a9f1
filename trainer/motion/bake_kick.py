"""Finds a footballer's kick in a take, and warps it to meet the ball where the built-in shot does."""

from collections.abc import Sequence
from math import atan2, cos, degrees, sin
from typing import NamedTuple

import numpy as np

from trainer.body.moves import MOVES
from trainer.body.moves.kicks import SHOOT
from trainer.motion.retarget import BOOTS, COLUMNS, HIPS_PLACE, Retargeted
from trainer.motion.signals import Floats, lengths, rate, sampled
from trainer.motion.steps import mirrored

PHASES = np.linspace(0, 1, 21)  # the strike is on one of them
SLOWEST_MPS, FASTEST_MPS = 9.5, 25  # of the boot: a sprinter's is slower, and a glitch faster
STRIKE_WITHIN_S = 0.06  # of the fastest frame
ON_THE_BALL_M = 0.12  # a fighter's kick is fastest much higher
RUN_UP_MPS = 0.7
JOINS = 0.15  # the share at each end that gives way to the built-in shot, which the other moves lead into
_BOOT = BOOTS[1]
_AHEAD, _OUT, _UP = _BOOT[:3]


class Strike(NamedTuple):
    take: str
    poses: Floats  # right-footed, at `PHASES` of the shot


def strikes_of(take: Retargeted) -> list[Strike]:
    found = []
    for foot, columns in enumerate(BOOTS):
        boot = take.poses[:, columns[:3]]
        velocity = rate(boot, take.fps)
        fastest, near = int(lengths(velocity).argmax()), round(STRIKE_WITHIN_S * take.fps)
        first = max(fastest - near, 0)
        strike = first + int(boot[first : fastest + near + 1, 2].argmin())
        frames = strike + (PHASES - SHOOT.contact) * SHOOT.seconds * take.fps
        if (
            velocity[fastest, 0] > SLOWEST_MPS
            and lengths(velocity[fastest]) < FASTEST_MPS
            and boot[strike, 2] < ON_THE_BALL_M
            and take.down[strike, 1 - foot]
            and take.velocity[strike, 2] > RUN_UP_MPS
            and 0 <= frames[0] < frames[-1] < len(boot) - 1
        ):
            kick = sampled(take.poses, frames)
            found.append(Strike(take.name, kick if foot else mirrored(kick)))
    return found


def bake_kick(strikes: Sequence[Strike]) -> tuple[str, Floats]:
    """From the most ordinary of them: a mean of arms that are flung different ways is nobody's."""
    every = np.array([each.poses for each in strikes])
    chosen = strikes[int(abs(every - np.median(every, axis=0)).sum(axis=(1, 2)).argmin())]
    own = np.array([MOVES["shoot_right"].pose_at(phase).channels() for phase in PHASES.tolist()])
    contact = int(abs(PHASES - SHOOT.contact).argmin())
    poses = _squared_up(chosen.poses, contact)
    for columns in (_BOOT, HIPS_PLACE):
        poses[:, columns] += (own - poses)[contact, columns]
    poses[:, _UP] = np.maximum(poses[:, _UP], own[contact, _UP])
    poses[:, int(COLUMNS.back.nod)] = own[:, int(COLUMNS.back.nod)]
    share = np.clip(np.minimum(PHASES, 1 - PHASES) / JOINS, 0, 1)[:, None]
    return chosen.take, own + (poses - own) * share * share * (3 - 2 * share)


def _squared_up(poses: Floats, contact: int) -> Floats:
    """He came at the ball from an angle. Here the boot swings straight ahead."""
    ahead, out = (poses[contact + 1] - poses[contact - 1])[[_AHEAD, _OUT]]
    angle, poses = atan2(out, ahead), poses.copy()
    poses[:, [_AHEAD, _OUT]] @= np.array([[cos(angle), -sin(angle)], [sin(angle), cos(angle)]])
    poses[:, int(COLUMNS.hips.turn)] += degrees(angle)
    return poses
