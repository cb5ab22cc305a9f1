"""Cuts a take into steps, says what each one is, and joins like steps into a cycle."""

from collections.abc import Sequence
from enum import StrEnum
from itertools import pairwise
from math import atan2, degrees, hypot
from typing import NamedTuple

import numpy as np

from trainer.body.moves.move import KEYS
from trainer.body.moves.pose import Pose
from trainer.motion.retarget import COLUMNS, Retargeted
from trainer.motion.signals import Floats, runs, sampled, smoothed

STEP_KEYS = KEYS // 2 + 1
FLICKER_S = 0.06
SHORTEST_STEP_S, LONGEST_STEP_S = 0.2, 0.8
LONGEST_FLIGHT_S = 0.22  # any more is a jump
WALKING_SHARE = 0.85  # of a step, for which a foot is down
SLOWEST_MPS = 0.7
STEADY_MPS2, HARD_MPS2 = 1.0, 2.0
RUNNING_MPS = 1.5  # a start, stop or cut is at least this fast
PRESS_MPS, PRESS_DROP_M = 1.0, 0.16
# Metres count as much as degrees do at the end of a leg.
_WEIGHTS = np.ones(len(COLUMNS.channels()))
_WEIGHTS[np.array([*COLUMNS.hips[:3], *COLUMNS.left_boot[:3], *COLUMNS.right_boot[:3]], dtype=int)] = 70


class Kind(StrEnum):
    STEADY = "steady"
    START = "start"
    STOP = "stop"
    CUT_LEFT = "cut_left"
    CUT_RIGHT = "cut_right"
    PRESS = "press"

    def mirrored(self) -> "Kind":
        name, _, side = self.partition("_")
        return Kind(f"{name}_{'right' if side == 'left' else 'left'}") if side else self


class Step(NamedTuple):
    """From the middle of the left foot's stance to the middle of the right's. The others are mirrored."""

    take: str
    kind: Kind
    speed_mps: float
    walks: bool
    poses: Floats


def steps_of(take: Retargeted) -> list[Step]:
    down = smoothed(take.down.astype(np.float64), FLICKER_S * take.fps) > 0.5
    stances = sorted(
        ((start + end - 1) / 2, foot, start, end)
        for foot in (0, 1)
        for start, end in runs(down[:, foot])
        if start > 0 and end < len(down)
    )
    steps = []
    for (first, foot, start, end), (last, other, lands, _) in pairwise(stances):
        seconds, span = (last - first) / take.fps, slice(int(first), int(last) + 1)
        if foot == other or not SHORTEST_STEP_S <= seconds <= LONGEST_STEP_S:
            continue
        poses = sampled(take.poses, np.linspace(first, last, STEP_KEYS))
        (left, _, ahead), (turning, _, gaining) = (
            take.velocity[span].mean(axis=0),
            take.acceleration[span].mean(axis=0),
        )
        if foot:
            poses, left, turning = mirrored(poses), -left, -turning
        kind = _kind(left, ahead, turning, gaining, poses[:, int(COLUMNS.hips.drop)].mean())
        if kind and (lands - end) / take.fps < LONGEST_FLIGHT_S:
            walks = end - start > WALKING_SHARE * (last - first)
            steps.append(Step(take.name, kind, hypot(left, ahead), walks, poses))
    return steps


def _kind(left: float, ahead: float, turning: float, gaining: float, drop_m: float) -> Kind | None:
    speed, off_deg = hypot(left, ahead), abs(degrees(atan2(left, ahead)))
    if 30 < off_deg < 120 and speed > PRESS_MPS and drop_m > PRESS_DROP_M:
        return Kind.PRESS
    if off_deg < 15 and speed > SLOWEST_MPS and hypot(turning, gaining) < STEADY_MPS2:
        return Kind.STEADY
    if off_deg > 40 or speed < RUNNING_MPS or hypot(turning, gaining) < HARD_MPS2:
        return None
    if abs(turning) > abs(gaining):
        return Kind.CUT_LEFT if turning > 0 else Kind.CUT_RIGHT
    return Kind.START if gaining > 0 else Kind.STOP


def mirrored(poses: Floats) -> Floats:
    return np.array([Pose.of(row).mirrored().channels() for row in poses.tolist()])


def typical(steps: Sequence[Step]) -> list[Step]:
    """Without the odd ones: a duck, a glitch, or a step with a ball in his hands."""
    poses = np.array([step.poses for step in steps]) * _WEIGHTS
    oddness = np.sqrt(((poses - np.median(poses, axis=0)) ** 2).mean(axis=(1, 2)))
    return [step for step, odd in zip(steps, oddness, strict=True) if odd <= 1.5 * np.median(oddness)]


def cycle(from_left: Sequence[Step], from_right: Sequence[Step]) -> Floats:
    """The mean of each, the second mirrored back. Where they do not meet, the gap is spread along both."""
    first = np.mean([step.poses for step in from_left], axis=0)
    second = mirrored(np.mean([step.poses for step in from_right], axis=0))
    start, half = (first[0] + second[-1]) / 2, (first[-1] + second[0]) / 2
    return np.vstack([_between(first, start, half)[:-1], _between(second, half, start)])


def _between(poses: Floats, start: Floats, end: Floats) -> Floats:
    joined: Floats = poses + np.linspace(start - poses[0], end - poses[-1], len(poses))
    return joined
