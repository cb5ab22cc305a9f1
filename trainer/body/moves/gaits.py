"""Getting about: legs that cover a fixed stride each cycle, under a body carried one way or another.

The left foot is in the middle of its stance at phase 0 and the right at 0.5, so gaits blend into each other.
"""

from collections.abc import Callable
from functools import partial
from math import cos, radians, sin, tau
from typing import NamedTuple

from trainer.body.moves.curves import curve, hermite
from trainer.body.moves.move import Move
from trainer.body.moves.pose import Arm, Back, Boot, Hips, Pose

AHEAD, LEFT, BEHIND, RIGHT = 0, 90, 180, -90
TURN_DEG = 100.0  # covered by one cycle of turning on the spot
SWAY_S = 3.2  # from foot to foot and back, standing

# A swinging foot, from leaving the grass to landing: it clears the grass throughout, and kicks up behind.
CLEARING = curve({0: 0, 0.12: 0.88, 0.3: 1, 0.7: 1, 0.88: 0.88, 1: 0})
HEEL_FIRST = curve(
    {0: 0, 0.14: 0.88, 0.3: 1, 0.55: 0.95, 0.8: 0.45, 0.94: 0.22, 1: 0}
)  # his raised toe clears it
KICKING_UP = curve({0: 0, 0.1: 0.12, 0.34: 1, 0.66: 0.06, 0.8: 0, 1: 0})
TRAILING = curve({0: 0, 0.1: 0.1, 0.42: 1, 0.72: 0.6, 0.92: 0.05, 1: 0})


class LegCycle(NamedTuple):
    stride_m: float  # two steps
    stance: float  # the share of a cycle that a foot is down; under 0.5 he flies between steps
    heading: int = AHEAD
    clear_m: float = 0.065  # a lower toe would brush the grass
    kick_up_m: float = 0.0
    trail_m: float = 0.0  # how far a swinging foot lags behind an even swing
    behind_m: float = 0.04  # of the hips, in the middle of its stance
    width_m: float = 0.09  # of each foot from the middle
    drop_m: float = 0.02
    bob_m: float = 0.0  # lower in mid-stance; a walker is higher
    push_deg: float = 30.0  # how far the heel rises as the foot leaves
    land_deg: float = 0.0  # and as it lands: negative is heel first
    lean_deg: float = 3.0
    swing_deg: float = 15.0  # of the arms
    elbow_deg: float = 20.0


def walking(stride_m: float, stance: float, drop_m: float, swing_deg: float) -> LegCycle:
    return LegCycle(
        stride_m, stance, clear_m=0.06, trail_m=0.04, behind_m=0.08, drop_m=drop_m, bob_m=-0.3 * drop_m,
        push_deg=34, land_deg=-18, swing_deg=swing_deg, elbow_deg=31,
    )  # fmt: skip


def running(stride_m: float, stance: float, kick_up_m: float, drop_m: float, lean_deg: float) -> LegCycle:
    return LegCycle(
        stride_m, stance, kick_up_m=kick_up_m, trail_m=0.22 + 0.5 * kick_up_m, behind_m=0.14, width_m=0.075,
        drop_m=drop_m, bob_m=0.033, push_deg=36, land_deg=-4, lean_deg=lean_deg, swing_deg=11 * stride_m,
        elbow_deg=96 + 3 * stride_m,
    )  # fmt: skip


# Strides and stances are people's at each gait's speed. See docs/figures.md, "Moves".
STEP = LegCycle(0.85, 0.64, clear_m=0.06, width_m=0.11, push_deg=18, land_deg=-14, swing_deg=9, elbow_deg=26)
WALK_SLOW = walking(1.28, 0.585, drop_m=0.027, swing_deg=13)
WALK = walking(1.5, 0.52, drop_m=0.036, swing_deg=17)
WALK_FAST = walking(1.66, 0.502, drop_m=0.042, swing_deg=22)
JOG_SLOW = running(1.85, 0.34, kick_up_m=0.04, drop_m=0.032, lean_deg=6)
JOG = running(2.25, 0.3, kick_up_m=0.07, drop_m=0.04, lean_deg=7)
RUN_SLOW = running(2.62, 0.285, kick_up_m=0.14, drop_m=0.065, lean_deg=9)
RUN = running(2.85, 0.275, kick_up_m=0.19, drop_m=0.075, lean_deg=11)
RUN_FAST = running(3.5, 0.265, 0.24, 0.075, 14)._replace(
    clear_m=0.13, trail_m=0.3, push_deg=48, land_deg=4, elbow_deg=96
)
SPRINT = running(4.1, 0.245, 0.26, 0.075, 18)._replace(
    clear_m=0.22, trail_m=0.22, bob_m=0.025, push_deg=55, land_deg=10, swing_deg=60, elbow_deg=92
)
TROT = LegCycle(
    1.45, 0.42, kick_up_m=0.05, width_m=0.08, drop_m=0.055, bob_m=0.02, push_deg=40, land_deg=-6, lean_deg=8,
    swing_deg=20, elbow_deg=85,
)  # fmt: skip
STEP_BACK = LegCycle(0.75, 0.64, BEHIND, width_m=0.12, push_deg=-6, land_deg=15, swing_deg=8)
WALK_BACK = STEP_BACK._replace(
    stride_m=1.1, stance=0.56, drop_m=0.04, push_deg=-12, land_deg=28, lean_deg=6, swing_deg=14, elbow_deg=40
)
BACKPEDAL = LegCycle(
    1.65, 0.36, BEHIND, clear_m=0.1, width_m=0.13, drop_m=0.08, bob_m=0.02, push_deg=8, land_deg=32,
    lean_deg=14, swing_deg=20, elbow_deg=80,
)  # fmt: skip
SIDE_STEP = LegCycle(
    0.66,
    0.52,
    RIGHT,
    width_m=0.225,
    drop_m=0.04,
    push_deg=14,
    land_deg=8,
    lean_deg=7,
    swing_deg=4,
    elbow_deg=35,
)
SIDE_SKIP = LegCycle(
    1.35, 0.26, RIGHT, clear_m=0.08, width_m=0.25, drop_m=0.09, bob_m=0.03, push_deg=24, land_deg=14,
    lean_deg=12, swing_deg=8, elbow_deg=65,
)  # fmt: skip

Cycle = Callable[[float], Pose]
Carriage = Callable[[Pose], Pose]  # what the rest of the body does over the legs


def freely(pose: Pose) -> Pose:
    return pose


def gait(legs: LegCycle, carriage: Carriage, cycle: Cycle | None = None) -> Move:
    """`cycle` is for those legs as a take has them."""
    pose_at = cycle or partial(_striding, legs)
    reaching = 0.45 - legs.stance / 2  # the right foot is furthest ahead just before it lands
    return Move(lambda phase: carriage(pose_at(phase)), loops=True, stride_m=legs.stride_m, contact=reaching)


def still(carriage: Carriage, width_m: float) -> Move:
    """On the spot, breathing, with his weight going from foot to foot."""

    def pose_at(phase: float) -> Pose:
        sway, breath = sin(tau * phase), cos(2 * tau * phase)
        hips = Hips(drop=0.02 + 0.004 * breath, left=0.02 * sway, roll=-1.5 * sway)
        arm = Arm(out=7 + breath, elbow=18 + 2 * breath)
        boots = Boot(0.01, width_m, splay=75 * width_m), Boot(-0.07, width_m, splay=85 * width_m)
        return carriage(Pose(hips, Back(lean=3 + breath, bend=2 * sway), arm, arm, *boots))

    return Move(pose_at, loops=True, seconds=SWAY_S)


def turning_right(phase: float) -> Pose:
    """Stepping round on the spot: a foot that is down turns back as fast as the hips turn on."""

    def boot(outwards: float, phase: float) -> Boot:
        share, up = footfall(STEP._replace(stance=0.5), phase)
        angle = -share * TURN_DEG
        ahead = -outwards * 0.15 * sin(radians(angle))
        return Boot(ahead, 0.15 * cos(radians(angle)), up, 150 * up, 12 + outwards * angle)

    hips, arm = Hips(drop=0.04, left=0.03 * cos(tau * phase)), Arm(out=14, elbow=35)
    return Pose(hips, Back(lean=5), arm, arm, boot(1, phase), boot(-1, phase + 0.5))


def _striding(legs: LegCycle, phase: float) -> Pose:
    onwards, sideways = cos(radians(legs.heading)), sin(radians(legs.heading))
    left_leads = -sin(tau * (phase + 0.04)) * (onwards or 1.0)
    on_left = cos(tau * phase)
    turn = 0.2 * legs.swing_deg * left_leads
    hips = Hips(
        drop=legs.drop_m + legs.bob_m * cos(2 * tau * phase),
        left=0.014 * on_left,
        tilt=0.55 * legs.lean_deg,
        roll=-2.5 * on_left + 3 * sideways,
        turn=-turn,
    )
    back = Back(lean=0.45 * legs.lean_deg, bend=3 * on_left, twist=2.1 * turn, nod=3)

    def arm(ahead: float) -> Arm:
        # A runner's elbows are behind him; going backwards, his hands stay in front for balance.
        forward = legs.swing_deg * ahead - legs.elbow_deg * (0.05 + 0.16 * onwards)
        return Arm(forward, 9 + 12 * abs(sideways), legs.elbow_deg + 0.5 * legs.swing_deg * ahead, 16)

    def boot(outwards: float, phase: float) -> Boot:
        share, up = footfall(legs, phase)
        along = share * legs.stride_m
        # He lands nearer his hips than he pushes off; going sideways, one foot is a little ahead.
        ahead = along * onwards - legs.behind_m * abs(onwards)
        ahead += 0.05 * sideways * outwards - 0.04 * abs(sideways)
        out = legs.width_m + outwards * along * sideways
        return Boot(ahead, out, up, _heel_deg(legs, phase), splay=80 * legs.width_m)

    return Pose(hips, back, arm(-left_leads), arm(left_leads), boot(1, phase), boot(-1, phase + 0.5))


def footfall(legs: LegCycle, phase: float) -> tuple[float, float]:
    """How far along the way a foot is from the hips, in strides, and its height."""
    half, flight = legs.stance / 2, 1 - legs.stance
    since_landing = (phase + half) % 1
    if since_landing <= legs.stance:
        return half - since_landing, 0.0
    t = (since_landing - legs.stance) / flight
    # It leaves and lands at the grass's own speed, so it does not scuff; sideways that would splay his legs.
    slope = -flight if legs.heading in (AHEAD, BEHIND) else -flight / 2
    along = hermite(-half, half, slope, slope, t) - legs.trail_m / legs.stride_m * TRAILING(t)
    clearing = HEEL_FIRST if legs.land_deg < -9 else CLEARING
    return along, legs.clear_m * clearing(t) + legs.kick_up_m * KICKING_UP(t)


def _heel_deg(legs: LegCycle, phase: float) -> float:
    down, flight = legs.stance, 1 - legs.stance
    rising = 0.2 if down > 0.5 else 0.45  # a walker's heel stays down for longer
    rolling = {0: legs.land_deg, 0.2 * down: 0, 0.45 * down: 0, 0.75 * down: rising * legs.push_deg}
    trailing = 1.5 * legs.push_deg + 220 * legs.kick_up_m
    swinging = {down: legs.push_deg, down + (0.6 - 0.75 * down) * flight: trailing}
    landing = {down + 0.8 * flight: legs.land_deg, 1: legs.land_deg}
    return curve(rolling | swinging | landing)((phase + down / 2) % 1)
