"""Puts a take on the footballer by bone direction, as poses, with its travel and heading taken out."""

from collections.abc import Mapping
from math import atan2
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from trainer.body.moves.pose import SIDES, Back, Boot, Pose, ankle
from trainer.body.skeleton import OFFSETS, SHIN_M, THIGH_M
from trainer.motion.signals import Floats, lengths, rate, smoothed, unit
from trainer.motion.takes import BadTakeError, Take, middle

PATH_S = 0.4  # about a step, so that the path leaves the hips their sway
JITTER_S = 0.03
STILL_MPS, STILL_SHARE = 0.35, 0.15  # a foot that is down is slower than this, and this share of his speed
LOW_M = 0.08
HIPS_SHARE = 0.6  # of the trunk's lean
BACK_LEVER = 0.55  # how far the shoulders move for a bend of the back, against a tilt of the hips
ARM_REST_RAD = atan2(OFFSETS["forearm_left"][0], -OFFSETS["forearm_left"][1])
LIMBS = {
    "thigh": ("hip", "knee"),
    "shin": ("knee", "ankle"),
    "upper_arm": ("shoulder", "elbow"),
    "forearm": ("elbow", "wrist"),
}
# Where each of a pose's numbers is in a row of its channels.
COLUMNS = Pose.of(range(len(Pose().channels())))
HIPS_PLACE = [int(column) for column in (COLUMNS.hips.drop, COLUMNS.hips.ahead, COLUMNS.hips.left)]
BOOTS = [[int(column) for column in boot] for boot in (COLUMNS.left_boot, COLUMNS.right_boot)]


class Retargeted(NamedTuple):
    name: str
    fps: float
    poses: Floats  # a row of channels for each frame
    down: NDArray[np.bool_]  # [frames, left or right]
    velocity: Floats  # to his left, up and ahead
    acceleration: Floats
    bones: Mapping[str, Floats]  # each limb's direction in the take, in the same axes


def retarget(take: Take) -> Retargeted:
    joints = {name: smoothed(places, JITTER_S * take.fps) for name, places in take.joints.items()}
    window = PATH_S * take.fps
    path = smoothed(middle(joints, "hip") * (1, 0, 1), window)
    velocity = smoothed(rate(path, take.fps), window / 2)
    across = smoothed(unit(_across(joints, "hip")) + unit(_across(joints, "shoulder")), 1.5 * window)
    axes = _about(1, _yaw(across))
    own = {name: _within(axes, places - path) for name, places in joints.items()}
    bones = {
        f"{bone}_{side}": unit(own[f"{side}_{end}"] - own[f"{side}_{start}"])
        for side in SIDES
        for bone, (start, end) in LIMBS.items()
    }
    still = {
        name: _still(joints[name], lengths(velocity), take.fps)
        for name in joints
        if name.endswith(("ankle", "toe"))
    }
    down = np.stack([still[f"{side}_ankle"] | still[f"{side}_toe"] for side in SIDES], axis=1)
    if not down.any(axis=0).all():
        raise BadTakeError("a foot never rests on the floor, as if he ran on the spot or on a treadmill")
    return Retargeted(
        take.name,
        take.fps,
        _poses(own, bones, down),
        down,
        _within(axes, velocity),
        _within(axes, rate(velocity, take.fps)),
        bones,
    )


def _poses(own: Mapping[str, Floats], bones: Mapping[str, Floats], down: NDArray[np.bool_]) -> Floats:
    hip_line, trunk = unit(_across(own, "hip")), unit(middle(own, "shoulder") - middle(own, "hip"))
    turn, roll = _yaw(hip_line), -np.arcsin(hip_line[:, 1])
    lean = np.arctan2(trunk[:, 2], trunk[:, 1])
    tilt, twist = HIPS_SHARE * lean, _yaw(_across(own, "shoulder")) - turn
    back_lean, bend = (lean - tilt) / BACK_LEVER, (np.arcsin(trunk[:, 0]) - roll) / BACK_LEVER
    pelvis = _about(1, turn) @ _about(2, -roll) @ _about(0, tilt)
    spine = _about(1, twist / 2) @ _about(2, -bend / 2) @ _about(0, back_lean / 2)
    centre = middle(own, "hip") - pelvis[..., 1] * OFFSETS["thigh_left"][1]

    arms, boots = [], []
    for foot, (side, outwards) in enumerate(SIDES.items()):
        arms.append(
            _arm(pelvis @ spine @ spine, bones[f"upper_arm_{side}"], bones[f"forearm_{side}"], outwards)
        )
        leg = THIGH_M * bones[f"thigh_{side}"] + SHIN_M * bones[f"shin_{side}"]
        place = centre + pelvis @ OFFSETS[f"thigh_{side}"] + leg
        sole = unit(own[f"{side}_toe"] - own[f"{side}_ankle"])
        boots.append(_boot(place, sole, down[:, foot], outwards))
    up = int(COLUMNS.left_boot.up - COLUMNS.left_boot.ahead)
    floor = np.median(np.concatenate([boot[down[:, foot], up] for foot, boot in enumerate(boots)]))
    for boot in boots:
        boot[:, up] -= floor
    place = np.stack([OFFSETS["hips"][1] + floor - centre[:, 1], centre[:, 2], centre[:, 0]], axis=1)
    angles = np.degrees(np.stack([tilt, roll, turn, back_lean, bend, twist], axis=1))
    return np.hstack([place, angles, np.full((len(place), 1), Back().nod), *arms, *boots])


def _arm(chest: Floats, upper: Floats, fore: Floats, outwards: float) -> Floats:
    upper, fore = _within(chest, upper), _within(chest, fore)
    hinge = np.cross(fore, upper) + np.array([0.1, 0, 0])  # a straight arm shows no hinge
    hinge = unit(hinge - upper * (hinge * upper).sum(axis=1, keepdims=True))
    bone = np.stack([hinge, -upper, np.cross(upper, hinge)], axis=-1)
    shoulder = bone @ _about(2, np.full(1, -outwards * ARM_REST_RAD))
    # A pose's shoulder is a pitch, then a roll, then a yaw.
    forward = -np.arctan2(shoulder[:, 2, 1], shoulder[:, 1, 1])
    out = -outwards * np.arcsin(shoulder[:, 0, 1].clip(-1, 1))
    inward = -outwards * np.arctan2(shoulder[:, 0, 2], shoulder[:, 0, 0])
    elbow = np.arccos((upper * fore).sum(axis=1).clip(-1, 1))
    arm: Floats = np.degrees(np.stack([forward, out, elbow, inward], axis=1))
    return arm


def _boot(place: Floats, sole: Floats, down: NDArray[np.bool_], outwards: float) -> Floats:
    """Skeletons differ in how far the toe is below the ankle, so the sole is taken as flat at rest."""
    splay = float(np.median(np.degrees(np.arctan2(outwards * sole[down, 0], sole[down, 2]))).clip(-20, 20))
    pitch = np.degrees(np.arctan2(-sole[:, 1], sole[:, 2]))
    pitch = (pitch + 90) % 360 - 90  # a trailing foot points backwards
    heels = pitch - np.percentile(pitch[down], 30)
    to_ankle = np.array([ankle(Boot(0, 0, 0, heel, splay), outwards) for heel in heels.tolist()])
    out, up, ahead = (place - to_ankle).T
    return np.stack([ahead, outwards * out, up, heels, np.full_like(up, splay), np.zeros_like(up)], axis=1)


def _still(places: Floats, speed_mps: Floats, fps: float) -> NDArray[np.bool_]:
    slow = lengths(rate(places, fps)) < STILL_MPS + STILL_SHARE * speed_mps
    still: NDArray[np.bool_] = slow & (places[:, 1] < np.percentile(places[:, 1], 5) + LOW_M)
    return still


def _across(joints: Mapping[str, Floats], joint: str) -> Floats:
    return joints[f"left_{joint}"] - joints[f"right_{joint}"]


def _yaw(leftwards: Floats) -> Floats:
    return np.arctan2(-leftwards[:, 2], leftwards[:, 0])


def _about(axis: int, radians: Floats) -> Floats:
    turns, (a, b) = np.zeros((len(radians), 3, 3)), ((axis + 1) % 3, (axis + 2) % 3)
    turns[:, axis, axis] = 1
    turns[:, a, a] = turns[:, b, b] = np.cos(radians)
    turns[:, b, a], turns[:, a, b] = np.sin(radians), -np.sin(radians)
    return turns


def _within(axes: Floats, vectors: Floats) -> Floats:
    found: Floats = np.einsum("fab,fa->fb", axes, vectors)
    return found
