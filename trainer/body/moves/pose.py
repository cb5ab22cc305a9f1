"""A pose in a coach's words, and the joint rotations that make it. Metres and degrees.

Feet are placed on the grass and the legs are bent to reach them, so no pose can put a boot under it.
"""

from collections.abc import Sequence
from math import acos, degrees, hypot, sqrt
from typing import NamedTuple

from trainer.body.moves.rotations import (
    NO_ROTATION,
    Rotation,
    Vector,
    chain,
    minus,
    pitch,
    plus,
    roll,
    swing,
    turned,
    undone,
    yaw,
)
from trainer.body.skeleton import HEEL, JOINTS, LEG_M, OFFSETS, SHIN_M, THIGH_M, TOE

BEARS_WEIGHT_M = 0.1  # the hips sink to reach a foot that is lower than this
SIDES = {"left": 1.0, "right": -1.0}


class Hips(NamedTuple):
    drop: float = 0.02
    ahead: float = 0.0
    left: float = 0.0
    tilt: float = 0.0  # forwards
    roll: float = 0.0  # to the left
    turn: float = 0.0  # to the left


class Back(NamedTuple):
    lean: float = 3.0  # forwards, on top of the hips' tilt
    bend: float = 0.0  # to the left
    twist: float = 0.0  # to the left
    nod: float = 0.0  # of the head below the horizon, whatever the back does


class Arm(NamedTuple):
    forward: float = 0.0
    out: float = 6.0
    elbow: float = 15.0
    inward: float = 10.0  # turns a bent forearm across the body


class Boot(NamedTuple):
    ahead: float = 0.0
    out: float = 0.13  # from the body's middle, to its own side
    up: float = 0.0  # of the sole's lowest point
    heel: float = 0.0  # raised about the toe; negative raises the toe about the heel
    splay: float = 8.0  # toe outwards
    roll: float = 0.0  # over to its own side, in a dive


class Pose(NamedTuple):
    hips: Hips = Hips()
    back: Back = Back()
    left_arm: Arm = Arm()
    right_arm: Arm = Arm()
    left_boot: Boot = Boot()
    right_boot: Boot = Boot()

    def mirrored(self) -> "Pose":
        hips = self.hips._replace(left=-self.hips.left, roll=-self.hips.roll, turn=-self.hips.turn)
        back = self.back._replace(bend=-self.back.bend, twist=-self.back.twist)
        return Pose(hips, back, self.right_arm, self.left_arm, self.right_boot, self.left_boot)

    def channels(self) -> list[float]:
        return [value for part in self for value in part]

    @classmethod
    def of(cls, channels: Sequence[float]) -> "Pose":
        c = channels
        return cls(
            Hips(*c[:6]), Back(*c[6:10]), Arm(*c[10:14]), Arm(*c[14:18]), Boot(*c[18:24]), Boot(*c[24:])
        )


def solve(pose: Pose) -> tuple[list[Rotation], Vector]:
    """Each joint's rotation, in the order of `JOINTS`, and where the hips are."""
    hips, back = pose.hips, pose.back
    pelvis = chain(yaw(hips.turn), roll(hips.roll), pitch(hips.tilt))
    spine = chain(yaw(back.twist / 2), roll(back.bend / 2), pitch(back.lean / 2))
    neck = chain(
        pitch((back.nod - back.lean - hips.tilt) / 2),
        roll(-(hips.roll + back.bend) / 4),
        yaw(-(hips.turn + back.twist) / 2),
    )
    joints = {"hips": pelvis, "spine": spine, "chest": spine, "neck": neck, "head": neck}
    boots = {"left": pose.left_boot, "right": pose.right_boot}
    centre = plus(OFFSETS["hips"], (hips.left, -hips.drop, hips.ahead))
    reach = {
        side: minus(ankle(boot, SIDES[side]), plus(centre, turned(pelvis, OFFSETS[f"thigh_{side}"])))
        for side, boot in boots.items()
    }
    sink = (0.0, max(_shortfall_m(reach[side], boot) for side, boot in boots.items()), 0.0)
    for (side, outwards), arm in zip(SIDES.items(), (pose.left_arm, pose.right_arm), strict=True):
        shoulder = chain(pitch(-arm.forward), roll(-outwards * arm.out), yaw(-outwards * arm.inward))
        limbs = (
            shoulder,
            pitch(-arm.elbow),
            NO_ROTATION,
            *_leg(pelvis, plus(reach[side], sink), boots[side], outwards),
        )
        for name, rotation in zip(
            ("upper_arm", "forearm", "hand", "thigh", "shin", "foot"), limbs, strict=True
        ):
            joints[f"{name}_{side}"] = rotation
    return [joints[joint.name] for joint in JOINTS], minus(centre, sink)


def _sole(boot: Boot, outwards: float) -> Rotation:
    return chain(roll(outwards * boot.roll), yaw(outwards * boot.splay), pitch(boot.heel))


def ankle(boot: Boot, outwards: float) -> Vector:
    """A boot rocks about its toe or heel, which stays where it would be if the sole were flat."""
    pivot = TOE if boot.heel > 0 else HEEL
    flat = (outwards * boot.out, boot.up - pivot[1], boot.ahead)
    return minus(plus(flat, turned(yaw(outwards * boot.splay), pivot)), turned(_sole(boot, outwards), pivot))


def _shortfall_m(reach: Vector, boot: Boot) -> float:
    longest_fall = sqrt(max(LEG_M**2 - reach[0] ** 2 - reach[2] ** 2, 0.0))
    return max(-reach[1] - longest_fall, 0.0) * max(1 - boot.up / BEARS_WEIGHT_M, 0.0)


def _leg(pelvis: Rotation, reach: Vector, boot: Boot, outwards: float) -> tuple[Rotation, Rotation, Rotation]:
    """Thigh, shin and foot: the knee bends to give the length, and follows the toe."""
    length = min(hypot(*reach), LEG_M)
    knee = pitch(degrees(acos((length**2 - THIGH_M**2 - SHIN_M**2) / (2 * THIGH_M * SHIN_M))))
    splay = yaw(outwards * boot.splay * 0.7)
    bent = plus((0.0, -THIGH_M, 0.0), turned(knee, (0.0, -SHIN_M, 0.0)))
    thigh = chain(swing(turned(splay, bent), turned(undone(pelvis), reach)), splay)
    return thigh, knee, chain(undone(chain(pelvis, thigh, knee)), _sole(boot, outwards))
