"""How he carries himself while his legs get him about, and which legs he uses at each speed."""

from math import inf
from typing import NamedTuple

from trainer.body.moves import gaits
from trainer.body.moves.gaits import LEFT, Carriage, LegCycle
from trainer.body.moves.move import Move, both_sides
from trainer.body.moves.pose import Arm, Pose


class Gait(NamedTuple):
    name: str
    legs: LegCycle
    top_mps: float


class Style(NamedTuple):
    still: str  # the move on the spot
    carriage: Carriage
    gaits: tuple[Gait, ...]  # slowest first; where none fits, he moves freely
    width_m: float = 0.15  # of his stance on the spot


def carried(arm: Arm, nod: float, crouch_m: float = 0.0, lean: float = 0.0, swing: float = 0.2) -> Carriage:
    """Both arms held like this, keeping a share of their swing. A crouch sits the hips back."""

    def carry(pose: Pose) -> Pose:
        hips, back = pose.hips, pose.back
        hips = hips._replace(drop=hips.drop + crouch_m, ahead=-0.5 * crouch_m, tilt=hips.tilt + lean / 2)
        back = back._replace(lean=back.lean + lean / 2, nod=nod)
        left, right = (
            arm._replace(forward=arm.forward + swing * free.forward)
            for free in (pose.left_arm, pose.right_arm)
        )
        return pose._replace(hips=hips, back=back, left_arm=left, right_arm=right)

    return carry


def sideways(name: str, legs: LegCycle, top_mps: float) -> tuple[Gait, Gait]:
    return Gait(f"{name}_left", legs._replace(heading=LEFT), top_mps), Gait(f"{name}_right", legs, top_mps)


SHUFFLE = gaits.SIDE_SKIP._replace(
    stride_m=1.1, stance=0.33, clear_m=0.065, drop_m=0.05, bob_m=0.015, lean_deg=6
)
SHORT_STEPS = gaits.TROT._replace(
    stride_m=0.95, stance=0.52, kick_up_m=0.01, drop_m=0.04, push_deg=28, bob_m=0.01
)


def run_up(tell: str) -> tuple[Gait, ...]:
    """A tell must show whichever way he is going."""
    back = Gait(f"{tell}_back", gaits.WALK_BACK, inf)
    return Gait(f"{tell}_running", gaits.JOG, inf), back, *sideways(tell, SHUFFLE, inf)


FREE = Style(
    "stand",
    gaits.freely,
    (
        Gait("stroll", gaits.STEP, 0.8),
        Gait("walk_slow", gaits.WALK_SLOW, 1.2),
        Gait("walk", gaits.WALK, 1.52),
        Gait("walk_fast", gaits.WALK_FAST, 1.95),
        Gait("jog_slow", gaits.JOG_SLOW, 2.35),
        Gait("jog", gaits.JOG, 3.1),
        Gait("run_slow", gaits.RUN_SLOW, 3.95),
        Gait("run", gaits.RUN, 4.8),
        Gait("run_fast", gaits.RUN_FAST, 6.1),
        Gait("sprint", gaits.SPRINT, inf),
        Gait("step_back", gaits.STEP_BACK, 0.8),
        Gait("walk_back", gaits.WALK_BACK, 1.7),
        Gait("backpedal", gaits.BACKPEDAL, inf),
        *sideways("side_step", gaits.SIDE_STEP, 1.25),
        *sideways("side_skip", gaits.SIDE_SKIP, inf),
    ),
)
DRIBBLE = Style(
    "over_ball",
    carried(Arm(-8, 24, 65, 20), nod=22, crouch_m=0.02, lean=8, swing=0.8),
    (
        Gait("dribble_slow", SHORT_STEPS, 1.85),
        Gait("dribble", gaits.TROT, 2.7),
        Gait("dribble_fast", gaits.TROT._replace(stride_m=2.1, stance=0.35, kick_up_m=0.09), 3.8),
    ),
)
JOCKEY = Style(
    "jockey",
    carried(Arm(12, 30, 50, 5), nod=14, crouch_m=0.11, lean=22),
    (
        Gait("jockey_in", gaits.TROT._replace(width_m=0.15, lean_deg=4), 3.0),
        Gait("jockey_back", gaits.WALK_BACK._replace(width_m=0.2, stance=0.48, lean_deg=2), 2.6),
        *sideways("jockey", SHUFFLE, 2.8),
    ),
    width_m=0.3,
)
SHIELD = Style(
    "shield",
    carried(Arm(-38, 58, 35, 40), nod=20, crouch_m=0.1, lean=20),
    (
        Gait("shield_ahead", SHORT_STEPS._replace(stride_m=1.15, width_m=0.18, lean_deg=3), 2.8),
        Gait("shield_back", gaits.WALK_BACK._replace(width_m=0.2, lean_deg=2), 2.4),
        *sideways("shield", SHUFFLE, 2.6),
    ),
    width_m=0.3,
)
KEEPER_SET = Style(
    "keeper_set",
    carried(Arm(34, 20, 68, -8), nod=0, crouch_m=0.15, lean=26, swing=0.0),
    sideways("keeper_set", SHUFFLE, 3.0),
    width_m=0.3,
)
HOLD = Style(
    "hold",
    carried(Arm(12, 6, 88, 22), nod=0, swing=0.0),
    (
        Gait("hold_walk", gaits.WALK_SLOW, inf),
        Gait("hold_back", gaits.WALK_BACK._replace(lean_deg=3), inf),
        *sideways("hold", gaits.SIDE_STEP._replace(lean_deg=3), inf),
    ),
)
STUMBLE = Style(
    "stumble",
    carried(Arm(45, 52, 30, 0), nod=30, crouch_m=0.1, lean=44, swing=2.2),
    (
        Gait("stumble_on", gaits.TROT._replace(stride_m=1.6, width_m=0.16, swing_deg=26), inf),
        Gait("stumble_back", gaits.WALK_BACK._replace(width_m=0.2, lean_deg=-50), inf),
        *sideways("stumble", SHUFFLE._replace(lean_deg=-14), inf),
    ),
    width_m=0.26,
)
# Two of a shot's tells last for strides, so they ride on the run-up.
HEAD_DROP = Style(
    "head_drop",
    carried(Arm(-5, 14, 70, 20), nod=68, crouch_m=0.03, lean=22, swing=0.7),
    run_up("head_drop"),
)
ARMS_OUT = Style(
    "arms_out",
    carried(Arm(8, 70, 34, 0), nod=52, crouch_m=0.02, lean=8, swing=0.7),
    run_up("arms_out"),
)


def manoeuvre(name: str, carriage: Carriage) -> Style:
    """A hard change of pace or line. The renderers add the lean that balances it."""
    slow = gaits.JOG._replace(stride_m=2.0, stance=0.34, trail_m=0.15, width_m=0.11)
    fast = gaits.RUN._replace(stance=0.3, trail_m=0.2, width_m=0.1)
    return Style(FREE.still, carriage, (Gait(name, slow, 3.5), Gait(f"{name}_fast", fast, 6.1)))


def cutting(side: float) -> Carriage:
    """Low, with the hips rolled into the turn, the shoulders level and the outside arm wide."""
    low = carried(Arm(-4, 12, 95, 12), nod=3, crouch_m=0.04, lean=6, swing=0.8)

    def carry(pose: Pose) -> Pose:
        pose = low(pose)
        hips, back = pose.hips._replace(roll=pose.hips.roll + 6), pose.back._replace(bend=pose.back.bend - 10)
        return pose._replace(hips=hips, back=back, right_arm=pose.right_arm._replace(out=30))

    return carry if side > 0 else lambda pose: carry(pose.mirrored()).mirrored()


START = manoeuvre("start", carried(Arm(10, 8, 95, 12), nod=5, crouch_m=0.04, lean=14, swing=1.5))
STOP = manoeuvre("stop", carried(Arm(0, 24, 85, 12), nod=3, crouch_m=0.05, lean=2, swing=0.6))
CUT_LEFT, CUT_RIGHT = manoeuvre("cut_left", cutting(1)), manoeuvre("cut_right", cutting(-1))

MANOEUVRES = (START, STOP, CUT_LEFT, CUT_RIGHT)
STYLES = (FREE, DRIBBLE, JOCKEY, SHIELD, KEEPER_SET, HOLD, STUMBLE, HEAD_DROP, ARMS_OUT, *MANOEUVRES)


def footwork() -> dict[str, Move]:
    moves: dict[str, Move] = {}
    for style in STYLES:
        moves.setdefault(style.still, gaits.still(style.carriage, style.width_m))
        moves |= {gait.name: gaits.gait(gait.legs, style.carriage) for gait in style.gaits}
    return moves | both_sides("turn", Move(gaits.turning_right, loops=True))
