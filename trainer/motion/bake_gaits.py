"""Makes each gait from the steps nearest its speed, warped to its stride, with the feet pinned."""

from collections.abc import Iterator, Sequence
from math import isfinite, log

import numpy as np

from trainer.body.moves import MOVES, postures
from trainer.body.moves.gaits import AHEAD, Cycle, LegCycle
from trainer.body.moves.move import KEYS
from trainer.body.moves.postures import FREE
from trainer.motion.retarget import BOOTS, COLUMNS, HIPS_PLACE
from trainer.motion.signals import Floats
from trainer.motion.steps import Kind, Step, cycle, typical

PHASES = np.linspace(0, 1, KEYS)
NEAR = 0.13  # a step within this share of a speed counts as at it
ENOUGH_STEPS = 4
FASTEST_MPS = 8.5  # the top of the last gait
PIN_FADES = 0.12  # of a cycle, either side of a stance
# Each is the trunk and arms of those steps, over the built-in legs.
CARRIAGES = {
    Kind.START: postures.START,
    Kind.STOP: postures.STOP,
    Kind.CUT_LEFT: postures.CUT_LEFT,
    Kind.CUT_RIGHT: postures.CUT_RIGHT,
    Kind.PRESS: postures.JOCKEY,
}
_LEAN = [int(column) for column in (COLUMNS.hips.tilt, COLUMNS.back.lean, COLUMNS.back.nod)]
_ARMS = [int(arm.forward) for arm in (COLUMNS.left_arm, COLUMNS.right_arm)]


def keyed(pose_at: Cycle) -> Floats:
    return np.array([pose_at(phase).channels() for phase in PHASES.tolist()])


def forward_gaits() -> Iterator[tuple[str, LegCycle, float]]:
    """With the speed in the middle of each one's range."""
    low_mps = 0.0
    for name, legs, top_mps in FREE.gaits:
        if legs.heading == AHEAD:
            yield name, legs, (low_mps + (top_mps if isfinite(top_mps) else FASTEST_MPS)) / 2
            low_mps = top_mps


def steady_steps(steps: Sequence[Step], legs: LegCycle) -> list[Step]:
    """Of walking or of running, as those legs do."""
    return [each for each in steps if each.kind == Kind.STEADY and each.walks == (legs.stance > 0.5)]


def bake_gaits(steps: Sequence[Step]) -> Iterator[tuple[str, Sequence[Step], Floats]]:
    for name, legs, speed_mps in forward_gaits():
        alike = sorted(steady_steps(steps, legs), key=lambda step: abs(log(step.speed_mps / speed_mps)))
        if not alike:
            continue
        near = sum(abs(step.speed_mps / speed_mps - 1) < NEAR for step in alike)
        used = typical(alike[: max(near, ENOUGH_STEPS)])
        taken_mps = float(np.mean([step.speed_mps for step in used]))
        # What differs between the built-in gaits at the two speeds is added: that makes a run into a sprint.
        nearest = min(
            (each for each in forward_gaits() if (each[1].stance > 0.5) == (legs.stance > 0.5)),
            key=lambda each: abs(each[2] - taken_mps),
        )
        own = keyed(MOVES[name].pose_at)
        poses = cycle(used, used) + own - keyed(MOVES[nearest[0]].pose_at)
        yield name, used, _pinned(_upright(poses, own), own, legs)
    for kind, style in CARRIAGES.items():
        first, second = ([each for each in steps if each.kind == way] for way in (kind, kind.mirrored()))
        if first and second:
            first, second = typical(first), typical(second)
            for name, _, _ in style.gaits:
                yield name, first + second, _over_legs(cycle(first, second), keyed(MOVES[name].pose_at))


def _upright(poses: Floats, own: Floats) -> Floats:
    """Skeletons put the shoulders anywhere from the spine to the chest, so the mean lean is the rig's own."""
    poses, change = poses.copy(), (own - poses)[:, _LEAN].mean(axis=0)
    poses[:, _LEAN] += change
    poses[:, _ARMS] += change[:2].sum()  # they hang as they did
    return poses


def _over_legs(poses: Floats, own: Floats) -> Floats:
    """The renderers add the lean of a start, stop or cut, so the take's is left out."""
    poses = _upright(poses, own)
    for columns in (*BOOTS, HIPS_PLACE):
        poses[:, columns] = own[:, columns]
    return poses


def _pinned(poses: Floats, own: Floats, legs: LegCycle) -> Floats:
    """A boot that is down moves with the grass, and a swinging one clears it."""
    for (ahead, out, up, heel, *_), middle in zip(BOOTS, (0.0, 0.5), strict=True):
        from_stance = abs((PHASES - middle + 0.5) % 1 - 0.5) - legs.stance / 2
        down, pinned = from_stance <= 0, 1 - np.clip(from_stance / PIN_FADES, 0, 1)
        pinned = pinned * pinned * (3 - 2 * pinned)
        for column in (ahead, out):
            path = own[:, column] + (poses - own)[down, column].mean()
            poses[:, column] += pinned * (path - poses[:, column])
        poses[:, up] = np.where(down, 0, np.maximum(poses[:, up], np.minimum(own[:, up], legs.clear_m)))
        # A heel that is still up as he lands, or a toe that is not, would catch the grass.
        poses[:, heel] = np.where(own[:, heel] < 0, np.minimum(poses[:, heel], own[:, heel]), poses[:, heel])
    return poses
