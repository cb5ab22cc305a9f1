"""Legs and bodies: getting to a target at a pace, turning, and not standing inside each other."""

from math import sqrt

from sim.codes import DT, Action
from sim.compiler import compiled
from sim.energy import speed_limit_mps
from sim.maths import hypot, turned_towards
from sim.pitch import after, distance, kept_inside
from sim.state import Match, Player

ACCELERATION = 5.6  # m/s², from standing
BRAKING = 5.8
DIVE_ACCELERATION = 16.0
DIVE_MPS = 3.5
ARRIVAL_PER_S = 2.6  # within a stride or two of the target, speed is this times the distance
TORSO_RAD_PER_S = 7.5
HEAD_RAD_PER_S = 9.0
BODY_GAP_M = 0.7
SHOVE_MPS = 1.2
RUN_OFF_M = 3.0

SHARP = 6.0  # per second: going for the ball
BRISK = 2.2
EASY = 0.72  # keeping shape

STEP_M = 0.75  # nearer than this he stands
WALK_MPS = 1.3
PACE_PER_M = 0.1
WELL_OUT_M = 7.4
RUN_PER_M = 0.2
OUT_OF_PLACE_MPS = 6.2

# From standing, a player covers about REACH_MPS * t² / (t + REACH_LAG_S) metres in t seconds.
REACH_MPS = 8.0
REACH_LAG_S = 2.2
MOMENTUM_S = 1.3
LEG_M = 0.7


@compiled
def run_to(p: Player, x: float, y: float, pace_mps: float, sharpness: float) -> None:
    p.target_x, p.target_y, p.pace_mps, p.sharpness = x, y, pace_mps, sharpness


@compiled
def move_into_place(p: Player, x: float, y: float, urgency: float) -> None:
    """Off the ball, pace follows the distance to go. Urgency is 0 for routine, 1 for danger."""
    away = distance(p, x, y)
    hurry = PACE_PER_M * away * (1.0 + 2.0 * urgency) + RUN_PER_M * max(away - WELL_OUT_M, 0.0)
    pace = min(WALK_MPS + hurry, OUT_OF_PLACE_MPS + 3.0 * urgency)
    run_to(p, x, y, pace if away > STEP_M else 0.0, EASY + (SHARP - EASY) * urgency * urgency)


@compiled
def begin(m: Match, p: Player, action: Action, seconds: float) -> None:
    p.action, p.action_tick, p.action_until = action, m.tick, after(m, seconds)


@compiled
def shortfall_m(p: Player, x: float, y: float, seconds: float, delay_s: float) -> float:
    """How far short of (x, y) he would be after that long, setting off after a delay. Negative is in time."""
    carried = MOMENTUM_S * seconds / (seconds + MOMENTUM_S)
    running = max(seconds - delay_s, 0.0)
    run = REACH_MPS * running * running / (running + REACH_LAG_S)
    return hypot(x - p.x - p.vx * carried, y - p.y - p.vy * carried) - run - LEG_M


@compiled
def move(m: Match, p: Player) -> None:
    dx, dy = p.target_x - p.x, p.target_y - p.y
    away = hypot(dx, dy) + 1e-9
    speed = min(min(p.pace_mps, speed_limit_mps(p)), away * ARRIVAL_PER_S)
    if p.action == Action.STUMBLE:
        speed = min(speed, WALK_MPS)
    elif p.action == Action.DIVE:
        speed = min(DIVE_MPS, away * 10.0)
    ax, ay = (dx / away * speed - p.vx) * p.sharpness, (dy / away * speed - p.vy) * p.sharpness
    limit = BRAKING
    if p.action == Action.DIVE:
        limit = DIVE_ACCELERATION
    elif ax * p.vx + ay * p.vy > 0.0:
        limit = ACCELERATION * (1.0 - p.speed_mps / (p.top_speed_mps + 2.0))
    effort = ax * ax + ay * ay
    share = DT * limit / sqrt(effort) if effort > limit * limit else DT
    p.vx, p.vy = p.vx + ax * share, p.vy + ay * share
    p.speed_mps = hypot(p.vx, p.vy)
    if p.speed_mps < 1e-6:
        p.vx, p.vy = 0.0, 0.0
    p.x, p.y = kept_inside(m, p.x + p.vx * DT, p.y + p.vy * DT, -RUN_OFF_M)
    p.facing_rad = turned_towards(p.facing_rad, p.want_facing_rad, TORSO_RAD_PER_S * DT)
    p.gaze_rad = turned_towards(p.gaze_rad, p.want_gaze_rad, HEAD_RAD_PER_S * DT)


@compiled
def keep_bodies_apart(m: Match) -> None:
    """Contact only shoves; it never costs anyone the ball."""
    for i in range(m.player_count):
        a = m.players[i]
        for j in range(i):
            b = m.players[j]
            dx, dy = a.x - b.x, a.y - b.y
            if dx * dx + dy * dy < BODY_GAP_M * BODY_GAP_M:
                apart = hypot(dx, dy) + 1e-9
                shove = min((BODY_GAP_M - apart) / 2, SHOVE_MPS * DT) / apart
                a.x, a.y = a.x + dx * shove, a.y + dy * shove
                b.x, b.y = b.x - dx * shove, b.y - dy * shove
