"""Getting about: legs that cover a fixed stride each cycle, under a body carried one way or another.

The left foot is in the middle of its stance at phase 0 and the right at 0.5, so gaits blend into each other.
"""

from collections.abc import Callable
from math import cos, radians, sin, tau
from typing import NamedTuple

from trainer.body.moves.curves import curve, hermite
from trainer.body.moves.move import Move
from trainer.body.moves.pose import Arm, Back, Boot, Hips, Pose

AHEAD, LEFT, BEHIND, RIGHT = 0, 90, 180, -90
TURN_DEG = 100.0  # covered by one cycle of turning on the spot
SWAY_S = 3.2  # from foot to foot and back, standing

LIFT = curve({0: 0, 0.1: 0.36, 0.33: 1, 0.68: 0.62, 0.9: 0.17, 1: 0})


class LegCycle(NamedTuple):
    stride_m: float  # two steps
    stance: float  # the share of a cycle that a foot is down; under 0.5 he flies between steps
    lift_m: float
    heading: int = AHEAD
    width_m: float = 0.09  # of each foot from the middle
    drop_m: float = 0.02
    bob_m: float = 0.0
    push_deg: float = 30.0  # how far the heel rises as the foot leaves
    land_deg: float = 0.0  # and as it lands: negative is heel first
    lean_deg: float = 3.0
    swing_deg: float = 15.0  # of the arms
    elbow_deg: float = 20.0


STEP = LegCycle(0.7, 0.62, 0.04, width_m=0.11, push_deg=18, land_deg=-6, swing_deg=9)
WALK = LegCycle(1.35, 0.58, 0.06, drop_m=0.015, push_deg=42, land_deg=-16, swing_deg=22, elbow_deg=26)
JOG = LegCycle(2.0, 0.35, 0.2, AHEAD, 0.08, 0.055, 0.03, 45, -6, lean_deg=8, swing_deg=28, elbow_deg=82)
RUN = LegCycle(3.0, 0.27, 0.36, AHEAD, 0.07, 0.06, 0.035, 55, 0, lean_deg=13, swing_deg=42, elbow_deg=88)
SPRINT = LegCycle(3.9, 0.21, 0.48, AHEAD, 0.07, 0.06, 0.03, 60, 10, lean_deg=20, swing_deg=62, elbow_deg=90)
TROT = JOG._replace(stride_m=1.45, stance=0.42, lift_m=0.13, bob_m=0.02, swing_deg=20)
STEP_BACK = LegCycle(0.65, 0.62, 0.04, BEHIND, 0.12, push_deg=0, land_deg=15, swing_deg=8)
WALK_BACK = LegCycle(1.1, 0.56, 0.06, BEHIND, 0.12, 0.04, push_deg=-8, land_deg=28, lean_deg=6, elbow_deg=40)
BACKPEDAL = LegCycle(
    1.65, 0.36, 0.14, BEHIND, 0.13, 0.08, 0.02, 8, 32, lean_deg=14, swing_deg=24, elbow_deg=80
)
SIDE_STEP = LegCycle(0.66, 0.52, 0.05, RIGHT, 0.225, 0.04, 0.0, 14, 8, lean_deg=7, swing_deg=4, elbow_deg=35)
SIDE_SKIP = LegCycle(
    1.35, 0.26, 0.08, RIGHT, 0.25, 0.09, 0.03, 24, 14, lean_deg=12, swing_deg=8, elbow_deg=65
)

Carriage = Callable[[Pose], Pose]  # what the rest of the body does over the legs


def freely(pose: Pose) -> Pose:
    return pose


def gait(legs: LegCycle, carriage: Carriage) -> Move:
    reaching = 0.45 - legs.stance / 2  # the right foot is furthest ahead just before it lands
    return Move(
        lambda phase: carriage(_striding(legs, phase)), loops=True, stride_m=legs.stride_m, contact=reaching
    )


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
        share, up = footfall(STEP._replace(stance=0.5, lift_m=0.07), phase)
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
        forward = legs.swing_deg * ahead - 0.17 * legs.elbow_deg
        return Arm(forward, 9 + 12 * abs(sideways), legs.elbow_deg + 0.3 * legs.swing_deg * ahead, 16)

    def boot(outwards: float, phase: float) -> Boot:
        share, up = footfall(legs, phase)
        along = share * legs.stride_m
        # He lands nearer his hips than he pushes off; going sideways, one foot is a little ahead.
        ahead = along * onwards - 0.09 * legs.stride_m * legs.stance * abs(onwards)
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
    return hermite(-half, half, slope, slope, t), legs.lift_m * LIFT(t)


def _heel_deg(legs: LegCycle, phase: float) -> float:
    down, flight = legs.stance, 1 - legs.stance
    rolling = {0: legs.land_deg, 0.25 * down: 0, 0.5 * down: 0, down: legs.push_deg}
    trailing = legs.push_deg + 90 * legs.lift_m
    swinging = {down + 0.25 * flight: trailing, down + 0.8 * flight: legs.land_deg + 4, 1: legs.land_deg}
    return curve(rolling | swinging)((phase + down / 2) % 1)
