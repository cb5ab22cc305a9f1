"""The ball off the ground: chest, head and hands."""

from collections.abc import Mapping

from trainer.body.moves.curves import through
from trainer.body.moves.gaits import still
from trainer.body.moves.move import Move, both_sides
from trainer.body.moves.pose import Arm, Back, Boot, Hips, Pose
from trainer.body.moves.postures import HOLD, KEEPER_SET
from trainer.body.moves.rotations import Vector

FRONT, REAR = Boot(0.16, 0.15), Boot(-0.22, 0.15, heel=12, splay=18)
READY = Pose(Hips(0.06), Back(6, nod=-12), Arm(5, 20, 55), Arm(5, 20, 55), FRONT, REAR)
HOLDING = HOLD.carriage(Pose(left_boot=FRONT, right_boot=REAR))
SET = still(KEEPER_SET.carriage, KEEPER_SET.width_m).pose_at(0.0)


def square(hips: Hips, back: Back, arm: Arm, left: Boot = FRONT, right: Boot = REAR) -> Pose:
    """Both arms doing the same."""
    return Pose(hips, back, arm, arm, left, right)


def timed(seconds: float, contact: float, ball: Vector, keys: Mapping[float, Pose]) -> Move:
    return Move(through(keys), seconds=seconds, contact=contact, ball=ball)


CHEST = timed(
    0.5,
    0.45,
    (0.0, 1.4, 0.34),
    {
        0.0: READY,
        0.45: square(Hips(0.08, 0.2, tilt=-6), Back(-16, nod=12), Arm(-5, 55, 70)),
        0.7: square(Hips(0.11, 0.04), Back(10, nod=40), Arm(15, 38, 60)),
        1.0: READY._replace(back=Back(10, nod=30)),
    },
)
HEADER = timed(
    0.55,
    0.45,
    (0.0, 1.62, 0.5),
    {
        0.0: READY,
        0.24: square(Hips(0.12, 0.04, tilt=-8), Back(-18, nod=-22), Arm(50, 42, 75)),
        0.45: square(Hips(0.06, 0.11, tilt=8), Back(16, nod=8), Arm(-12, 42, 85)),
        0.65: square(Hips(0.1, 0.06, tilt=12), Back(22, nod=16), Arm(-30, 32, 75)),
        1.0: READY._replace(back=Back(8)),
    },
)
HEADER_JUMPING = timed(
    0.7,
    0.45,
    (0.0, 2.05, 0.48),
    {
        0.0: square(Hips(0.1, tilt=8), Back(8, nod=-25), Arm(-20, 18, 50), Boot(), Boot()),
        0.1: square(Hips(0.2, -0.05, tilt=16), Back(10, nod=-28), Arm(-35, 18, 40), Boot(), Boot()),
        0.3: square(
            Hips(-0.26, 0.1, tilt=-8),
            Back(-18, nod=-25),
            Arm(70, 50, 70),
            Boot(-0.2, up=0.24, heel=55),
            Boot(-0.36, up=0.36, heel=80),
        ),
        0.45: square(
            Hips(-0.35, 0.12, tilt=6),
            Back(14, nod=8),
            Arm(0, 55, 85),
            Boot(-0.02, up=0.34, heel=45),
            Boot(-0.28, up=0.5, heel=75),
        ),
        0.6: square(
            Hips(-0.24, 0.02, tilt=10),
            Back(20, nod=14),
            Arm(-22, 45, 65),
            Boot(0.08, up=0.2, heel=30),
            Boot(-0.08, up=0.26, heel=45),
        ),
        0.82: square(Hips(0.18, -0.04, tilt=14), Back(12, nod=5), Arm(15, 32, 50), Boot(), Boot()),
        1.0: square(Hips(0.06), Back(6), Arm(5, 16, 45), Boot(), Boot()),
    },
)
# The left hand keeps the ball in front of him until the right arm comes through to sling it.
THROW = timed(
    0.85,
    0.58,
    (0.0, 1.22, 0.36),
    {
        0.0: HOLDING,
        0.36: Pose(
            Hips(0.1, -0.06, turn=-22),
            Back(0, twist=-24),
            Arm(30, 22, 75, 0),
            Arm(-55, 55, 40, -30),
            FRONT,
            REAR,
        ),
        0.58: Pose(
            Hips(0.1, 0.03, tilt=5, turn=6), Back(6, twist=8), Arm(0, 22, 70), Arm(22, 4, 85, 35), FRONT, REAR
        ),
        0.76: Pose(
            Hips(0.12, 0.1, tilt=12, turn=18),
            Back(14, twist=18),
            Arm(-32, 22, 50),
            Arm(105, 12, 8),
            FRONT,
            REAR._replace(heel=45),
        ),
        1.0: READY._replace(back=Back(8)),
    },
)
THROW_IN = timed(
    0.85,
    0.6,
    (0.0, 2.1, 0.2),
    {
        0.0: square(Hips(0.03), Back(2), Arm(60, 6, 70, 20)),
        0.24: square(Hips(0.02), Back(-2, nod=-8), Arm(152, 2, 28, 20)),
        0.44: square(Hips(0.06, 0.1, tilt=-8), Back(-14, nod=-10), Arm(158, 4, 62, 15)),
        0.6: square(
            Hips(0.02, 0.04, tilt=2), Back(4, nod=-5), Arm(166, -4, 14, 15), right=REAR._replace(heel=30)
        ),
        0.78: square(Hips(0.07, 0.05, tilt=10), Back(18), Arm(112, 4, 8), right=REAR._replace(heel=45)),
        1.0: READY._replace(back=Back(8)),
    },
)


def taken(ball: Vector, hips: Hips, back: Back, arm: Arm, jump_m: float = 0.0) -> Move:
    """From the keeper's set, hands to the ball, and the ball to his chest."""
    left, right = (boot._replace(up=jump_m, heel=150 * jump_m) for boot in (SET.left_boot, SET.right_boot))
    holding = HOLDING._replace(left_boot=SET.left_boot, right_boot=SET.right_boot)
    return timed(0.45, 0.5, ball, {0.0: SET, 0.5: square(hips, back, arm, left, right), 1.0: holding})


def dive_right(hips_m: float, over_deg: float, ball_m: float) -> Move:
    """Push, fly with the hips this high and the body this far over, land on the side, and get up."""
    reach = Arm(165, -4, 14)
    feet_m = max(hips_m - 0.62, 0.06)
    push = Pose(
        Hips(0.26, left=-0.06, tilt=10, roll=-26),
        Back(10, bend=-12),
        Arm(75, 0, 60, 30),
        Arm(60, 55, 35),
        Boot(0.0, 0.5, 0.03, 25),
        Boot(0.0, 0.16),
    )
    flying = square(
        Hips(0.98 - hips_m, 0.05, 0.15, 4, -over_deg),
        Back(4, bend=-8),
        reach,
        Boot(-0.12, 0.9, feet_m + 0.26, 30, roll=-over_deg),
        Boot(-0.05, -0.88, feet_m, 30, roll=over_deg),
    )
    landed = square(
        Hips(0.78, 0.0, 0.1, 8, -82),
        Back(14, bend=12),
        Arm(125, -6, 40, 20),
        Boot(-0.1, 0.85, 0.3, 20, roll=-80),
        Boot(0.04, -0.82, 0.08, 20, roll=80),
    )
    rising = square(
        Hips(0.44, -0.12, 0.05, 28, -24),
        Back(22, bend=8),
        Arm(55, 14, 55),
        Boot(0.1, 0.36),
        Boot(0.0, 0.0, heel=20),
    )
    keys = {0.0: SET, 0.13: push, 0.32: flying, 0.5: landed, 0.6: landed, 0.8: rising, 1.0: SET}
    return timed(0.95, 0.32, (-0.95, ball_m, 0.2), keys)


def aerial() -> dict[str, Move]:
    return {
        "chest": CHEST,
        "header": HEADER,
        "header_jumping": HEADER_JUMPING,
        "scoop": taken((0.0, 0.2, 0.48), Hips(0.44, -0.12, tilt=52), Back(30, nod=45), Arm(104, -6, 12, 20)),
        "gather": taken((0.0, 0.9, 0.48), Hips(0.18, -0.08, tilt=18), Back(16, nod=25), Arm(50, -4, 52, 20)),
        "catch": taken((0.0, 1.5, 0.55), Hips(0.05), Back(6, nod=-5), Arm(78, -4, 38, 30)),
        "catch_high": taken(
            (0.0, 2.2, 0.42), Hips(-0.22), Back(0, nod=-30), Arm(136, -6, 16, 20), jump_m=0.2
        ),
        "throw": THROW,
        "throw_in": THROW_IN,
        **both_sides("dive", dive_right(hips_m=0.42, over_deg=84, ball_m=0.4)),
        **both_sides("dive_high", dive_right(hips_m=1.05, over_deg=56, ball_m=1.55)),
    }
