"""The free ball: roll, flight, bend and bounce, where it is going, and how to send it somewhere."""

from math import sqrt

from sim.codes import DT, NOBODY, Phase
from sim.compiler import compiled
from sim.constants import AIR_DRAG_PER_S, GRAVITY
from sim.maths import cos, exp, hypot, rotated, sin, unit
from sim.state import PATH_POINTS, Flight, Kick, Match, Player

RADIUS_M = 0.11
ROLL_SLOWING = 2.2  # m/s²
BOUNCE = 0.55
BOUNCE_GRIP = 0.74  # the share of its speed along the ground that a hard bounce leaves
DEAD_BOUNCE_MPS = 1.2
MAX_ROLL_MPS = 24.0
PATH_STEP_TICKS = 6
PATH_STEP_S = PATH_STEP_TICKS * DT


@compiled
def fly(f: Flight) -> None:
    turn = f.spin * DT
    f.vx, f.vy = f.vx - f.vy * turn, f.vy + f.vx * turn
    if f.z > 0.0 or f.vz > 0.0:
        keep = 1.0 - AIR_DRAG_PER_S * DT
        f.z += (f.vz - GRAVITY * DT / 2) * DT
        f.vz -= GRAVITY * DT
        if f.z <= 0.0:
            keep = max(BOUNCE_GRIP, 1.0 + 0.04 * f.vz)
            f.z, f.spin = 0.0, f.spin / 2
            f.vz = -f.vz * BOUNCE if f.vz < -DEAD_BOUNCE_MPS else 0.0
    else:
        speed = hypot(f.vx, f.vy)
        keep = 1.0 - ROLL_SLOWING * DT / speed if speed > ROLL_SLOWING * DT else 0.0
    f.vx, f.vy = f.vx * keep, f.vy * keep
    f.x, f.y = f.x + f.vx * DT, f.y + f.vy * DT


@compiled
def forecast(m: Match) -> None:
    """Fills in the path the ball will take if nobody touches it."""
    now, f = m.ball.flight, m.scratch_flight
    f.x, f.y, f.z, f.vx, f.vy, f.vz, f.spin = now.x, now.y, now.z, now.vx, now.vy, now.vz, now.spin
    for i in range(PATH_POINTS):
        point = m.ball.path[i]
        point.x, point.y, point.z = f.x, f.y, f.z
        for _ in range(PATH_STEP_TICKS):
            fly(f)
    m.ball.path_tick = m.tick


@compiled
def touched_by(m: Match, p: Player) -> None:
    """Any touch frees the ball and ends the kick that sent it."""
    ball = m.ball
    ball.owner, ball.in_hands, ball.receiver = NOBODY, False, NOBODY
    ball.last_touch, ball.touch_tick = p.id, m.tick
    ball.kick, ball.restart = Kick.NONE, Phase.PLAY
    ball.flight.spin = 0.0
    m.replan = True


@compiled
def is_pass(kick: Kick) -> bool:
    return kick == Kick.GROUND_PASS or kick == Kick.LOFTED_PASS or kick == Kick.THROW


@compiled
def rolling_start_mps(length_m: float, seconds: float) -> float:
    """How hard to roll the ball so that it covers that length in that time."""
    return min(length_m / seconds + ROLL_SLOWING * seconds / 2, MAX_ROLL_MPS)


@compiled
def rolling_seconds(start_mps: float, length_m: float) -> float:
    return (start_mps - sqrt(max(start_mps * start_mps - 2 * ROLL_SLOWING * length_m, 0.0))) / ROLL_SLOWING


@compiled
def _spin_for(bend_m: float, length_m: float, seconds: float) -> float:
    """An arc that swings out to the left comes back by turning right."""
    return -8.0 * bend_m / (max(length_m, 5.0) * seconds)


@compiled
def roll_to(f: Flight, x: float, y: float, seconds: float, bend_m: float) -> None:
    length = hypot(x - f.x, y - f.y)
    speed = rolling_start_mps(length, seconds)
    f.spin = _spin_for(bend_m, length, seconds)
    along_x, along_y = unit(x - f.x, y - f.y)
    # The ball covers more ground early, so it is aimed off by a little under half of its whole turn.
    f.vx, f.vy = rotated(along_x * speed, along_y * speed, -0.45 * f.spin * seconds)
    f.vz = 0.0


@compiled
def send_through_air(f: Flight, x: float, y: float, z: float, seconds: float, bend_m: float) -> None:
    """Solves drag and bend exactly: with velocity as a complex number, both are one exponential."""
    dx, dy = x - f.x, y - f.y
    f.spin = _spin_for(bend_m, hypot(dx, dy), seconds)
    fade = exp(-AIR_DRAG_PER_S * seconds)
    real, imaginary = fade * cos(f.spin * seconds) - 1.0, fade * sin(f.spin * seconds)
    top_x, top_y = -AIR_DRAG_PER_S * dx - f.spin * dy, f.spin * dx - AIR_DRAG_PER_S * dy
    size = real * real + imaginary * imaginary
    f.vx, f.vy = (top_x * real + top_y * imaginary) / size, (top_y * real - top_x * imaginary) / size
    f.vz = (z - f.z) / seconds + GRAVITY * seconds / 2
