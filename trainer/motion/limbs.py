"""The directions and angles of the footballer's limbs in a pose, to set beside a take's."""

from math import hypot

import numpy as np

from trainer.body.moves.pose import Pose, solve
from trainer.body.moves.rotations import NO_ROTATION, Rotation, chain, turned
from trainer.body.skeleton import JOINTS
from trainer.motion.retarget import LIMBS, Retargeted
from trainer.motion.signals import Floats

CURVES = ("hip", "knee", "elbow")
SAMPLES = 40  # of a take, for its error


def directions(pose: Pose) -> dict[str, Floats]:
    """Of each bone that starts at a joint with a child."""
    turns: dict[str | None, Rotation] = {None: NO_ROTATION}
    found = {}
    for joint, own in zip(JOINTS, solve(pose)[0], strict=True):
        turns[joint.name] = chain(turns[joint.parent], own)
        if joint.parent:
            found[joint.parent] = np.array(turned(turns[joint.parent], joint.offset)) / hypot(*joint.offset)
    return found


def retarget_error_deg(take: Retargeted) -> float:
    """The mean angle between the footballer's limbs and the take's."""
    frames = np.linspace(0, len(take.poses) - 1, SAMPLES).astype(int)
    ours = [directions(Pose.of(take.poses[frame].tolist())) for frame in frames]
    angles = [
        _apart_deg(np.array([each[bone] for each in ours]), theirs[frames])
        for bone, theirs in take.bones.items()
    ]
    return float(np.mean(angles))


def curves_deg(poses: Floats) -> Floats:
    """[poses, CURVES] of the left side. The hip's is the thigh's swing from the vertical, forwards."""
    found = [directions(Pose.of(row)) for row in poses.tolist()]
    thigh, shin, upper, fore = (np.array([each[f"{bone}_left"] for each in found]) for bone in LIMBS)
    hip = np.degrees(np.arctan2(thigh[:, 2], -thigh[:, 1]))
    return np.stack([hip, _apart_deg(thigh, shin), _apart_deg(upper, fore)], axis=1)


def _apart_deg(a: Floats, b: Floats) -> Floats:
    angles: Floats = np.degrees(np.arccos((a * b).sum(axis=-1).clip(-1, 1)))
    return angles
