"""Having the ball: taking it, dribbling it, shielding it, holding it."""

from sim.ball import touched_by
from sim.chance import chance, scatter, uniform
from sim.codes import DT, NOBODY, Action, EventKind, Phase
from sim.compiler import compiled
from sim.energy import freshness
from sim.events import report
from sim.maths import clamp, cos, hypot, ramp, rotated, sin
from sim.pitch import after, distance, kept_inside, nearest_opponent, plays_freely
from sim.rules.offside import clear_offsides
from sim.state import Kick, Match, Player

FOOT_M = 0.42
PUSH_S = 0.13  # a touch sends the ball this many seconds of running ahead
TOUCH_EVERY_S = 0.62
GATHER_PER_S = 9.0
GATHER_MPS = 7.0
DRAGS_BACK_M = 1.3
HOUNDED_M = 2.5
OVERRUN_MPS = 3.0  # faster than he runs
CHEST_M = 1.1
OVERHEAD_M = 2.0


@compiled
def take_ball(m: Match, p: Player) -> None:
    came_from, lot = m.ball.last_touch, uniform(m)  # Most balls are moved on soon, and a few are kept.
    touched_by(m, p)
    clear_offsides(m)
    m.ball.owner, m.ball.owned_tick, m.ball.stride = p.id, m.tick, 0.0
    p.plan.kick, p.passed_by, p.dwell = Kick.NONE, came_from, 0.35 + 2.0 * lot * lot
    if m.possession != p.team:
        m.teams[m.possession].lost_ball_tick = m.tick
        m.teams[m.possession].second_ball_to = NOBODY
        m.possession = p.team
    if p.id == m.human.player:
        m.human.last_ball_tick = m.tick


@compiled
def carry_ball(m: Match, p: Player) -> None:
    ball, f = m.ball, m.ball.flight
    ahead_x, ahead_y = cos(p.facing_rad), sin(p.facing_rad)
    lead, height = FOOT_M, 0.0
    if ball.in_hands:
        lead, height = 0.3, OVERHEAD_M if m.phase == Phase.THROW_IN else CHEST_M
    elif p.plan.kick == Kick.NONE:
        lead += _dribble(m, p)
    rival = nearest_opponent(m, p)
    room = distance(rival, p.x, p.y)
    behind = (rival.x - p.x) * ahead_x + (rival.y - p.y) * ahead_y < 0.0
    p.hounded = behind and room < HOUNDED_M and not ball.in_hands
    dx, dy = p.x + ahead_x * lead - f.x, p.y + ahead_y * lead - f.y
    if m.phase == Phase.THROW_IN:
        dx, dy = m.restart.x - f.x, m.restart.y - f.y
    gather = min(GATHER_PER_S, GATHER_MPS / (hypot(dx, dy) + 1e-9))
    f.vx, f.vy, f.vz = p.vx + dx * gather, p.vy + dy * gather, 0.0
    f.x, f.y = f.x + f.vx * DT, f.y + f.vy * DT
    inside_x, inside_y = kept_inside(m, f.x, f.y, 0.0)
    if distance(p, inside_x, inside_y) < DRAGS_BACK_M:  # At the line he keeps it in, while he can reach it.
        f.x, f.y = inside_x, inside_y
    # His run may take the keeper over the line, but not the ball.
    if ball.in_hands and m.phase == Phase.PLAY:
        f.x = min(f.x * p.direction, m.pitch.box_depth_m - m.pitch.length_m / 2) * p.direction
        f.y = clamp(f.y, -m.pitch.box_width_m / 2, m.pitch.box_width_m / 2)
    f.z += clamp(height - f.z, -5.0 * DT, 5.0 * DT)
    if ball.stride == 0.0 and not ball.in_hands and p.plan.kick == Kick.NONE and plays_freely(m, p):
        _risk_a_heavy_touch(m, p, room)


@compiled
def _risk_a_heavy_touch(m: Match, p: Player, room_m: float) -> None:
    """At speed, with a man on him, it can run away from him."""
    clumsiness = m.tactics.on_ball.overruns * (1.0 - m.teams[p.team].level.touch)
    if chance(m, clumsiness * ramp(p.speed_mps, 1.5, 4.0) * ramp(room_m, 4.5, 2.0)):
        report(m, EventKind.MISCONTROL, p, p.id)
        touched_by(m, p)
        f, pace = m.ball.flight, 1.0 + OVERRUN_MPS / p.speed_mps
        f.vx, f.vy = rotated(p.vx * pace, p.vy * pace, scatter(m, 0.4))
        p.no_touch_until, p.hounded = after(m, 0.7), False


@compiled
def _dribble(m: Match, p: Player) -> float:
    """How far the last touch has the ball ahead of his foot. Tired legs take heavier touches."""
    ball = m.ball
    ball.stride += DT / TOUCH_EVERY_S
    if ball.stride >= 1.0:
        ball.stride = 0.0
        if p.speed_mps > 1.0:
            report(m, EventKind.TOUCH, p, NOBODY)
    if p.action == Action.SHIELD:
        return 0.0
    return 4.0 * ball.stride * (1.0 - ball.stride) * p.speed_mps * PUSH_S * (1.5 - 0.5 * freshness(p))
