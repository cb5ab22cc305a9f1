"""Playing the ball with the right foot; the left is its mirror. Most have a standing and a running form."""

from collections.abc import Mapping
from dataclasses import replace
from math import cos, radians, sin
from typing import NamedTuple

from trainer.body.moves.curves import through
from trainer.body.moves.gaits import BEHIND, LEFT, RIGHT, LegCycle, footfall
from trainer.body.moves.move import Move, both_sides
from trainer.body.moves.pose import Arm, Back, Boot, Hips, Pose
from trainer.body.moves.rotations import Vector

RUNNING_MPS = 2.4
DRIFTING_MPS = 1.7
HOP_S = 0.36
STANCE_REACH_M = 0.42  # how far from the hips the standing foot can be, before and after it is down
PLANT_ENDS = 0.21  # a shot's phase when the plant gives way to the backswing


class Key(NamedTuple):
    """A pose without the standing foot, whose place follows from the pace."""

    hips: Hips
    back: Back
    left_arm: Arm
    right_arm: Arm
    boot: Boot


class Kick(NamedTuple):
    seconds: float
    contact: float
    ball: Vector
    plant: Boot  # the standing foot, at contact
    keys: Mapping[float, Key]


LOOSE = Arm(0, 16, 50)
SETTLED = Key(Hips(0.05), Back(7, nod=8), LOOSE, LOOSE, Boot(0.16, 0.12))

# fmt: off
PASS = Kick(0.5, 0.4, (-0.08, 0.11, 0.39), Boot(0.1, 0.17, splay=4), {
    0.0: Key(Hips(0.05), Back(8, nod=25), Arm(5, 25, 50), Arm(5, 18, 50), Boot(-0.3, 0.13, 0.03, 35, 15)),
    0.2: Key(Hips(0.08, left=0.04, turn=-20), Back(12, twist=18, nod=38),
             Arm(22, 48, 35), Arm(-5, 25, 40), Boot(-0.42, 0.2, 0.17, 40, 45)),
    0.4: Key(Hips(0.09, left=0.04, turn=-16), Back(14, twist=8, nod=42),
             Arm(18, 50, 35), Arm(-22, 26, 35), Boot(0.22, 0.03, 0.05, -4, 78)),
    0.65: Key(Hips(0.06, left=0.03, tilt=-6, turn=-4), Back(10, twist=-10, nod=20),
              Arm(32, 32, 45), Arm(-32, 22, 30), Boot(0.52, 0.0, 0.2, -14, 68)),
    1.0: SETTLED,
})
SHOOT = Kick(0.62, 0.45, (-0.08, 0.11, 0.39), Boot(0.16, 0.19, splay=2), {
    0.0: Key(Hips(0.03, turn=-8), Back(6, twist=6, nod=50),
             Arm(10, 82, 18, 0), Arm(5, 72, 18, 0), Boot(-0.42, 0.1, 0.02, 45)),
    0.17: Key(Hips(0.11, left=0.03, roll=7, turn=-22), Back(-6, twist=26, nod=48),
              Arm(18, 104, 14, 0), Arm(-20, 45, 25), Boot(-0.72, 0.14, 0.14, 80)),
    0.29: Key(Hips(0.11, left=0.05, tilt=12, roll=10, turn=-30), Back(-18, twist=42, nod=46),
              Arm(10, 112, 14, 0), Arm(-10, 32, 25), Boot(-0.74, 0.2, 0.55, 135, 12)),
    0.45: Key(Hips(0.1, left=0.05, roll=11, turn=2), Back(18, bend=-4, nod=52),
              Arm(35, 72, 25), Arm(-32, 30, 25), Boot(0.06, 0.07, 0.02, 52, 6)),
    0.66: Key(Hips(0.01, 0.05, 0.03, -16, 6, 24), Back(34, twist=-44, nod=24),
              Arm(66, 8, 40, 50), Arm(-48, 40, 20), Boot(0.74, -0.1, 0.56, -22, -8)),
    0.85: Key(Hips(0.04, tilt=-4, turn=12), Back(18, twist=-20, nod=10),
              Arm(30, 16, 55, 30), Arm(-25, 26, 35), Boot(0.46, 0.02, 0.14, -8, 0)),
    1.0: SETTLED,
})
# Out of his feet with the outside of the boot, shoulders opening, and a last look up at the goal.
SET_UP_TOUCH = Kick(0.3, 0.5, (-0.06, 0.11, 0.42), Boot(-0.06, 0.14), {
    0.0: Key(Hips(0.06), Back(10, nod=10), LOOSE, LOOSE, Boot(-0.2, 0.06, 0.14, 45, -5)),
    0.5: Key(Hips(0.12, left=0.07, roll=5, turn=8), Back(8, bend=12, twist=-28, nod=-8),
             Arm(40, 22, 75, 30), Arm(-42, 44, 35), Boot(0.13, 0.04, 0.03, 25, -22)),
    0.8: Key(Hips(0.1, left=0.05, roll=3), Back(10, bend=8, twist=-22, nod=-5),
             Arm(32, 20, 75, 30), Arm(-28, 30, 50), Boot(0.36, 0.36, 0.17, 18, 0)),
    1.0: Key(Hips(0.08), Back(14, nod=20), LOOSE, LOOSE, Boot(0.2, 0.22)),
})
# The foot goes out to meet the ball, and gives with it.
RECEIVE = Kick(0.42, 0.48, (-0.06, 0.11, 0.43), Boot(-0.04, 0.14), {
    0.0: Key(Hips(0.05), Back(8, nod=22), LOOSE, LOOSE, Boot(-0.1, 0.13, 0.02, 15, 15)),
    0.33: Key(Hips(0.09, left=0.05, turn=-12), Back(12, twist=10, nod=36),
              Arm(12, 36, 45), Arm(-12, 32, 40), Boot(0.3, 0.03, 0.08, -10, 62)),
    0.48: Key(Hips(0.1, left=0.05, turn=-14), Back(15, twist=10, nod=42),
              Arm(12, 38, 45), Arm(-14, 34, 40), Boot(0.26, 0.02, 0.05, -8, 70)),
    0.75: Key(Hips(0.09, left=0.03, turn=-10), Back(14, twist=6, nod=34),
              Arm(8, 28, 50), Arm(-8, 26, 45), Boot(0.17, 0.07, 0.03, 0, 55)),
    1.0: SETTLED._replace(boot=Boot(0.08, 0.13, splay=20)),
})
CUSHION = Kick(0.42, 0.48, (-0.08, 0.53, 0.43), Boot(-0.02, 0.1), {
    0.0: RECEIVE.keys[0.0],
    0.48: Key(Hips(0.05, left=0.06, tilt=-10, roll=6), Back(18, nod=36),
              Arm(15, 52, 40), Arm(-10, 46, 35), Boot(0.26, 0.04, 0.42, 5, 55)),
    1.0: SETTLED,
})
THIGH = CUSHION._replace(ball=(-0.1, 0.92, 0.42), keys={
    **CUSHION.keys, 0.48: CUSHION.keys[0.48]._replace(boot=Boot(0.2, 0.1, 0.2, 35)),
})
STRETCH = Kick(0.42, 0.48, (-0.08, 0.11, 0.76), Boot(-0.2, 0.14, splay=20), {
    0.0: RECEIVE.keys[0.0],
    0.48: Key(Hips(0.2, 0.03, tilt=-8, turn=14), Back(18, twist=-20, nod=30),
              Arm(35, 45, 35), Arm(-35, 42, 25), Boot(0.55, 0.05, 0.03, -12, 42)),
    0.75: Key(Hips(0.17, 0.03, turn=8), Back(20, twist=-12, nod=28),
              Arm(22, 34, 45), Arm(-20, 32, 35), Boot(0.42, 0.1, splay=30)),
    1.0: SETTLED,
})
TACKLE = Kick(0.42, 0.43, (-0.08, 0.11, 0.92), Boot(-0.3, 0.16, heel=35, splay=20), {
    0.0: Key(Hips(0.12, tilt=10), Back(14, nod=22), LOOSE, LOOSE, Boot(-0.2, 0.14, 0.12, 40)),
    0.43: Key(Hips(0.34, 0.12, tilt=-14, roll=8, turn=22), Back(22, twist=-26, nod=26),
              Arm(50, 50, 35), Arm(-48, 48, 20), Boot(0.71, 0.05, 0.02, -16, 38)),
    0.7: Key(Hips(0.26, 0.06, tilt=6, turn=12), Back(24, twist=-14, nod=26),
             Arm(30, 40, 45), Arm(-25, 36, 35), Boot(0.42, 0.1, splay=25)),
    1.0: SETTLED._replace(hips=Hips(0.1, tilt=8), boot=Boot(0.0, 0.12)),
})
# A step and a dropped shoulder to the right, and away to the left.
FEINT = Kick(0.36, 0.4, (0.0, 0.11, 0.5), Boot(-0.1, 0.16), {
    0.0: Key(Hips(0.06), Back(10, nod=20), LOOSE, LOOSE, Boot(-0.15, 0.14, 0.08, 30)),
    0.4: Key(Hips(0.19, left=-0.2, tilt=10, roll=-8, turn=-18), Back(16, bend=-24, twist=-16, nod=18),
             Arm(15, 62, 45), Arm(-15, 28, 40), Boot(0.16, 0.5, splay=30)),
    0.75: Key(Hips(0.14, left=0.04, tilt=12, roll=10, turn=8), Back(12, bend=12, twist=10, nod=16),
              Arm(-30, 25, 70), Arm(35, 25, 80), Boot(-0.14, 0.46, 0.0, 30, 25)),
    1.0: Key(Hips(0.07, tilt=8), Back(8, nod=15), LOOSE, LOOSE, Boot(-0.05, 0.16, 0.1, 30)),
})
# fmt: on


def played(kick: Kick, pace_mps: float) -> Move:
    body_at = through({phase: Pose(*key[:4], right_boot=key.boot) for phase, key in kick.keys.items()})

    def pose_at(phase: float) -> Pose:
        ahead = kick.plant.ahead - pace_mps * kick.seconds * (phase - kick.contact)
        return body_at(phase)._replace(left_boot=_standing(kick.plant, ahead))

    return Move(pose_at, seconds=kick.seconds, pace_mps=pace_mps, contact=kick.contact, ball=kick.ball)


def drifting(kick: Kick, heading: int) -> Move:
    """Played going sideways or backwards: the standing foot hops along, and is down at contact."""
    standing, hops = (
        played(kick, 0.0),
        LegCycle(DRIFTING_MPS * HOP_S, stance=0.5, heading=heading),
    )

    def pose_at(phase: float) -> Pose:
        share, up = footfall(hops, (phase - kick.contact) * kick.seconds / HOP_S)
        along, way = share * hops.stride_m, radians(heading)
        ahead, out = kick.plant.ahead + along * cos(way), kick.plant.out + 0.05 + along * sin(way)
        return standing.pose_at(phase)._replace(left_boot=kick.plant._replace(ahead=ahead, out=out, up=up))

    return replace(standing, pose_at=pose_at, pace_mps=DRIFTING_MPS)


def _standing(plant: Boot, ahead: float) -> Boot:
    """Fixed to the grass while the leg reaches: before that it is coming down, and afterwards lifting."""
    beyond = max(abs(ahead) - STANCE_REACH_M, 0.0)
    heel = min(plant.heel + 150 * max(-ahead - 0.15, 0.0), 70.0) - 60 * max(ahead - 0.25, 0.0)
    ahead -= 0.8 * beyond * (1 if ahead > 0 else -1)
    return plant._replace(ahead=ahead, up=0.45 * beyond, heel=heel)


def _part(whole: Move, start: float, end: float) -> Move:
    return replace(
        whole,
        pose_at=lambda phase: whole.pose_at(start + phase * (end - start)),
        seconds=whole.seconds * (end - start),
        contact=1.0,
    )


def kicks(shoot: Kick = SHOOT) -> dict[str, Move]:
    moves = {"tackle": played(TACKLE, RUNNING_MPS)}
    for form, pace_mps in (("", 0.0), ("_running", RUNNING_MPS)):
        shot = played(shoot, pace_mps)
        forms = {
            "receive": played(RECEIVE, pace_mps),
            "stretch": played(STRETCH, pace_mps),
            "pass": played(PASS, pace_mps),
            "set_up_touch": played(SET_UP_TOUCH, pace_mps),
            "plant": _part(shot, 0.0, PLANT_ENDS),
            "backswing": _part(shot, PLANT_ENDS, shot.contact),
            "shoot": shot,
        }
        for name, move in forms.items():
            moves |= both_sides(name + form, move)
    for name, kick in (("pass", PASS), ("shoot", shoot)):
        for form, heading in (("inwards", LEFT), ("outwards", RIGHT), ("backwards", BEHIND)):
            moves |= both_sides(f"{name}_{form}", drifting(kick, heading))
    moves |= both_sides("cushion", played(CUSHION, 0.0)) | both_sides("thigh", played(THIGH, 0.0))
    return moves | both_sides("feint", played(FEINT, RUNNING_MPS))
