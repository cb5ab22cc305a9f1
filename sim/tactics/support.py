"""Attacking without the ball: finding space, showing for a pass, running in behind."""

from sim.chance import between, chance, scatter, uniform
from sim.codes import NOBODY, Phase, Role
from sim.compiler import compiled
from sim.legs import surge, team_surge, willingness
from sim.maths import TAU, clamp, hypot, ramp, rotated, unit
from sim.movement import BRISK, STEP_M, run_to
from sim.pitch import (
    IN_FROM_LINES_M,
    after,
    distance,
    kept_inside,
    nearest_opponent,
    outfield,
    pitch_scale,
    room_on_ball,
)
from sim.state import Duty, Match, Player, Team
from sim.tactics.lanes import daylight_m, room_at
from sim.tactics.running import AHEAD_S, move_with_play, start_own_run
from sim.tactics.shape import formation_spot, own_spot, stay_onside

CROWD_M = 10.0
WHIM = 0.14
READS_LINE_S = 1.2
BACK_ONSIDE = 1.3  # times his usual pace for the distance
BREAK_URGENCY = 0.24
PUSHES_UP_M = 14.0  # with a surging rider
PUSHES_UP_FROM = 0.4  # places further back than this hold
PUSH_URGENCY = 0.8
RIDER_PUSHES_UP = 0.5  # of that distance: he stays where the ball can find him
IN_FROM_GOAL_LINE_M = 5.0

SHOW_WHEN_PRESSED_M = 6.0
SHOW_FROM_M = 22.0
SHOW_MPS = 4.3

RUNS_WITHOUT_OFFSIDE = 0.6
RUN_S = 2.6
RIDE_LINE_S = 0.6  # he bends his run along the line for this long before he goes
OUT_OF_RANGE_M = 19.0  # with no offside, he gives up a run that takes him this far beyond the ball
MOST_RUNNERS = 2
SURGE_RUNS = 3.0  # how much more often a surging rider's team-mates go, and he himself as much again


@compiled
def support(m: Match, p: Player) -> None:
    if m.tick >= p.reposition_tick:
        find_space(m, p, m.tactics.attack.drift_m * (0.4 if p.role == Role.CENTRE_BACK else 1.0))
    x, y = own_spot(m, p)
    if p.attack_spot.depth < 0.1 and m.phase != Phase.GOAL_KICK and not m.ball.in_hands:
        x = guard_the_counter(m, p, x)
    pushed = team_surge(m, p.team)
    if pushed > 0.0 and p.attack_spot.depth > PUSHES_UP_FROM:
        x = push_up(m, p, x, pushed)
    breaking = ramp((x - p.x) * p.direction, 8.0, 18.0) * p.attack_spot.depth
    urgency = max(BREAK_URGENCY * breaking, PUSH_URGENCY * pushed)
    move_with_play(m, p, x, y, urgency, nearest_opponent(m, p).id)
    ride_the_line(m, p)


@compiled
def ride_the_line(m: Match, p: Player) -> None:
    """He goes no further than where the offside line is about to be."""
    line_mps = m.teams[1 - p.team].vx if m.phase == Phase.PLAY else 0.0
    x = stay_onside(m, p, p.target_x - line_mps * READS_LINE_S) + line_mps * READS_LINE_S
    if abs(x - p.target_x) > 1e-6:
        p.target_x = x
        away = distance(p, x, p.target_y)
        p.pace_mps = min(away / AHEAD_S * BACK_ONSIDE, SHOW_MPS) if away > STEP_M else 0.0


@compiled
def push_up(m: Match, p: Player, x: float, pushed: float) -> float:
    """Midfielders and forwards get further forward with a rider who is surging."""
    further_m = PUSHES_UP_M * pushed * (RIDER_PUSHES_UP if p.id == m.human.player else 1.0)
    return min(x * p.direction + further_m, m.pitch.length_m / 2 - IN_FROM_GOAL_LINE_M) * p.direction


@compiled
def guard_the_counter(m: Match, p: Player, x: float) -> float:
    """Once the ball has left them, centre-backs stay behind the opponents' furthest man."""
    up = furthest = x * p.direction
    for i in outfield(m.teams[1 - p.team]):
        furthest = min(furthest, m.players[i].x * p.direction - 1.5)
    in_their_half = ramp(m.teams[p.team].focus_up / m.pitch.length_m, -0.2, 0.05)
    up = max(furthest, up - m.tactics.support.guards_counter_m * in_their_half)
    return max(up, min(x * p.direction, m.pitch.penalty_spot_m - m.pitch.length_m / 2)) * p.direction


@compiled
def find_space(m: Match, p: Player, reach_m: float) -> None:
    """Moves his drift to the best of a few places nearby: out of a shadow, away from men, near his post."""
    up, left = formation_spot(m, p)
    home_x, home_y = up * p.direction, left * p.direction
    from_x, from_y = own_spot(m, p)
    step_x, step_y = rotated(reach_m, 0.0, TAU * uniform(m))
    best, best_x, best_y = -1e9, from_x, from_y
    for n in range(6):
        share = 0.0 if n == 0 else between(m, 0.5, 1.0)
        step_x, step_y = 0.309 * step_x - 0.951 * step_y, 0.951 * step_x + 0.309 * step_y  # a fifth of a turn
        x, y = kept_inside(m, from_x + step_x * share, from_y + step_y * share, IN_FROM_LINES_M)
        merit = _merit(m, p, stay_onside(m, p, x), y) - m.tactics.support.stray_cost * hypot(
            x - home_x, y - home_y
        )
        if merit > best:
            best, best_x, best_y = merit, x, y
    p.drift_up, p.drift_left = best_x * p.direction - up, best_y * p.direction - left
    usual_m = m.tactics.attack.drift_m
    start_own_run(m, p, (best_x - from_x) / usual_m, (best_y - from_y) / usual_m)
    p.reposition_tick = after(m, m.tactics.attack.thinks_again_s * between(m, 0.6, 1.4))


@compiled
def _merit(m: Match, p: Player, x: float, y: float) -> float:
    in_range = ramp(hypot(x - m.next_x, y - m.next_y), 35.0, 20.0)
    merit = m.tactics.support.lane_worth * in_range * min(daylight_m(m, p, m.next_x, m.next_y, x, y), 3.0)
    merit += m.tactics.support.room_worth * min(room_at(m, p, x, y), 7.0) + scatter(m, WHIM)
    for i in outfield(m.teams[p.team]):
        mate = m.players[i]
        if i != p.id:
            merit -= m.tactics.support.crowd_cost * max(CROWD_M * pitch_scale(m) - distance(mate, x, y), 0.0)
    return merit


@compiled
def call_for_help(m: Match, team: Team) -> None:
    """When the man on the ball is about to be pressed, one hidden team-mate shows for it."""
    room = room_on_ball(m, team)
    if room > SHOW_WHEN_PRESSED_M or not chance(m, m.tactics.support.shows_chance):
        return
    best, least = NOBODY, SHOW_FROM_M
    for i in outfield(team):
        p = m.players[i]
        if p.duty == Duty.SHOW:
            return
        away = distance(p, m.next_x, m.next_y)
        free = p.duty == Duty.SUPPORT and willingness(m, p) > 0.0 and p.role != Role.CENTRE_BACK
        if free and 7.0 < away < least and daylight_m(m, p, m.next_x, m.next_y, p.x, p.y) < 2.0:
            best, least = i, away
    if best != NOBODY:
        show_for_ball(m, m.players[best])


@compiled
def show_for_ball(m: Match, p: Player) -> None:
    """A sharp few metres towards the ball and out of the defender's shadow."""
    to_x, to_y = unit(m.next_x - p.x, m.next_y - p.y)
    best, best_x, best_y = -1e9, p.x, p.y
    for side in (-1.0, 1.0):
        x, y = kept_inside(
            m, p.x + 2.5 * to_x - 5.0 * side * to_y, p.y + 2.5 * to_y + 5.0 * side * to_x, IN_FROM_LINES_M
        )
        merit = _merit(m, p, x, y)
        if merit > best:
            best, best_x, best_y = merit, x, y
    run_to(p, stay_onside(m, p, best_x), best_y, SHOW_MPS, BRISK)
    p.duty, p.duty_until = Duty.SHOW, after(m, 1.6)


@compiled
def look_for_runs(m: Match, team: Team) -> None:
    """A forward goes when the man on the ball has his head up and there is grass behind the defence."""
    end = m.pitch.length_m / 2
    ball_up = m.next_x * team.direction
    if ball_up < -0.55 * end or m.ball.in_hands:
        return
    room = room_on_ball(m, team)
    runners = 0
    for i in outfield(team):
        runners += m.players[i].duty == Duty.RUN_IN_BEHIND
    eagerness = m.tactics.support.runs_chance * ramp(room, 1.0, 5.0) * (1.0 + team.style.long_ball)
    if not m.laws.offside:  # There is a sweeper, and no line to beat.
        eagerness *= RUNS_WITHOUT_OFFSIDE
    eagerness *= 1.0 + SURGE_RUNS * team_surge(m, team.id)
    for i in outfield(team):
        p = m.players[i]
        up = p.x * p.direction
        able = p.duty == Duty.SUPPORT and not p.winded and p.burst > 35.0
        keen = willingness(m, p)
        placed = p.attack_spot.depth * keen > 0.55 and ball_up - 3.0 < up < min(team.offside_up, end - 13.0)
        if (
            able
            and placed
            and runners < MOST_RUNNERS
            and chance(m, eagerness * keen * keen * _near_line(m, p) * (1.0 + SURGE_RUNS * surge(m, p)))
        ):
            p.duty, p.duty_until = Duty.RUN_IN_BEHIND, after(m, RUN_S)
            runners += 1


@compiled
def _near_line(m: Match, p: Player) -> float:
    line_up = -m.teams[1 - p.team].back_up
    return ramp(line_up - p.x * p.direction, 12.0, 4.0) * ramp(distance(p, m.next_x, m.next_y), 45.0, 25.0)


@compiled
def run_in_behind(m: Match, p: Player) -> None:
    """Along the line first, away from his marker, then through it towards goal."""
    marker = nearest_opponent(m, p)
    up = p.x * p.direction
    beyond = up - (m.teams[p.team].offside_up if m.laws.offside else m.next_x * p.direction + OUT_OF_RANGE_M)
    away_from_marker = clamp(p.y - marker.y, -1.0, 1.0) * 3.0
    y = p.y * 0.8 + away_from_marker
    if p.duty_until > after(m, RUN_S - RIDE_LINE_S):
        run_to(p, stay_onside(m, p, (up + 6.0) * p.direction), y + away_from_marker, SHOW_MPS, BRISK)
    elif beyond > 2.5 or up + p.vx * p.direction > m.pitch.length_m / 2 - 5.0:  # The pass never came.
        p.duty_until = m.tick
    else:
        run_to(p, (up + 14.0) * p.direction, y, m.tactics.support.run_mps, BRISK)
