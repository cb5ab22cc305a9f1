"""Defending away from the ball: zones, the men in them, the last line, and getting back."""

from sim.chance import between, scatter
from sim.codes import NOBODY, Role
from sim.compiler import compiled
from sim.maths import hypot, lerp, ramp, unit
from sim.movement import BRISK
from sim.pitch import (
    after,
    distance,
    goal_distance,
    is_by_hand,
    is_goal_side,
    nearest_opponent,
    outfield,
    pitch_scale,
    towards_goal,
)
from sim.state import Duty, Match, Player, Team
from sim.tactics.pressing import cover_spot
from sim.tactics.running import move_with_play, start_own_run
from sim.tactics.shape import own_spot

KEEPS_HIS_MAN_M = 3.0
FAR_SIDE_M = 35.0
BALL_SIDE = 0.3
RUNNER_MPS = 3.8
TURNS_EARLY_S = 0.8
MIDFIELD_ALARM = 0.5  # how much being the wrong side of his man matters far from goal
COVER_URGENCY = 0.3
SWEEPS_BEHIND_M = 2.0
SWEEPS_ACROSS_M = 8.0  # for a man wider than this, he need not drop all the way
IN_RANGE_M = 26.0  # a forward further than this ahead of the ball is left to the keeper
DEEPEST_M = 3.0  # from the goal line, with the ball on it; and a fifth of the way to the ball from there


@compiled
def pick_up_men(m: Match, team: Team) -> None:
    """From the back forwards, each free defender takes the nearest unclaimed opponent to his zone."""
    claimed = 1 << m.next_player
    for i in outfield(team):
        p = m.players[i]
        was, p.mark = p.mark, NOBODY
        by_hand = is_by_hand(m, i) and not m.human.ai_steers
        if by_hand or (p.duty != Duty.DEFEND_ZONE and p.duty != Duty.SET_PIECE):
            continue
        x, y = own_spot(m, p)
        least = team.level.pick_up_m
        for j in outfield(m.teams[1 - team.id]):
            away = distance(m.players[j], x, y) - KEEPS_HIS_MAN_M * (j == was)
            if away < least and not (claimed >> j) & 1:
                p.mark, least = j, away
        if p.mark != NOBODY:
            claimed |= 1 << p.mark


@compiled
def defend_zone(m: Match, p: Player) -> None:
    if m.tick >= p.reposition_tick:
        shuffle(m, p)
    x, y = own_spot(m, p)
    zone_up, urgency = x * p.direction, 0.0
    if p.mark != NOBODY:
        x, y, urgency = mark_goal_side(m, p, m.players[p.mark], x, y)
    x, y = keep_spacing(m, p, x, y)
    if p.id == m.teams[p.team].cover:
        x, y, urgency = cover_the_presser(m, p, x, y, urgency)
    if p.is_in_line:
        x, line_urgency = hold_last_line(m, p, x, zone_up)
        urgency = max(urgency, line_urgency)
    elif p.role != Role.STRIKER and not is_goal_side(m, p, m.next_x, m.next_y):
        urgency = max(urgency, recover_goal_side(m, p, x))
    move_with_play(
        m, p, _not_too_deep(m, p, x), y, urgency, p.mark if p.mark != NOBODY else nearest_opponent(m, p).id
    )
    p.target_x = _not_too_deep(m, p, p.target_x)
    if p.mark != NOBODY and p.is_in_line:
        track_runner(p, m.players[p.mark])


@compiled
def _not_too_deep(m: Match, p: Player, x: float) -> float:
    """The goal line is the keeper's, whoever stands on it."""
    end = m.pitch.length_m / 2
    return (
        max(x * p.direction, min(DEEPEST_M + (m.next_x * p.direction + end) / 5, end / 4) - end) * p.direction
    )


@compiled
def shuffle(m: Match, p: Player) -> None:
    """Nobody stands on exactly the same blade of grass. The last line mostly moves across."""
    gait, along = m.tactics.defence, 0.3 + p.defend_spot.depth
    up, left = scatter(m, along), scatter(m, 1.0)
    p.drift_up, p.drift_left = p.drift_up + up * gait.drift_m, p.drift_left + left * gait.drift_m
    start_own_run(m, p, up * p.direction, left * p.direction)
    p.reposition_tick = after(m, gait.thinks_again_s * between(m, 0.6, 1.4))


@compiled
def keep_spacing(m: Match, p: Player, x: float, y: float) -> tuple[float, float]:
    """Two men on one patch of grass leave a hole somewhere else."""
    for i in outfield(m.teams[p.team]):
        mate = m.players[i]
        overlap = m.tactics.defending.spacing_m - distance(mate, p.x, p.y)
        if overlap > 0.0 and i != p.id:
            away_x, away_y = unit(p.x - mate.x, p.y - mate.y)
            push_m = m.tactics.defending.spacing_push * overlap
            x, y = x + away_x * push_m, y + away_y * push_m
    return x, y


@compiled
def cover_the_presser(m: Match, p: Player, x: float, y: float, urgency: float) -> tuple[float, float, float]:
    """Tucks in behind him, the more so as the ball nears goal, but keeps an eye on his own man."""
    cover_x, cover_y = cover_spot(m, m.teams[p.team])
    danger = ramp(goal_distance(m, -p.direction, m.next_x, m.next_y) / m.pitch.length_m, 0.8, 0.5)
    pull = m.tactics.defending.cover_pull * danger * ramp(hypot(cover_x - x, cover_y - y), 2.0, 8.0)
    return lerp(x, cover_x, pull), lerp(y, cover_y, pull), max(urgency, COVER_URGENCY * danger)


@compiled
def track_runner(p: Player, man: Player) -> None:
    """Stride for stride with a man running at his goal, once he is about to be level."""
    closing_mps = -man.vx * p.direction
    if closing_mps > RUNNER_MPS and (man.x - p.x) * p.direction < closing_mps * TURNS_EARLY_S:
        p.pace_mps, p.sharpness = max(p.pace_mps, man.speed_mps + 0.8), max(p.sharpness, BRISK)


@compiled
def mark_goal_side(m: Match, p: Player, man: Player, x: float, y: float) -> tuple[float, float, float]:
    """Pulls his spot towards the goal and ball side of his man: more so the more that man can hurt."""
    defending, team = m.tactics.defending, m.teams[p.team]
    man_x, man_y = man.x + man.vx * defending.tracks_ahead_s, man.y + man.vy * defending.tracks_ahead_s
    goal_x, goal_y = towards_goal(m, man.direction, man_x, man_y)
    ball_x, ball_y = unit(m.next_x - man_x, m.next_y - man_y)
    side_x, side_y = unit(goal_x + BALL_SIDE * ball_x, goal_y + BALL_SIDE * ball_y)
    one_pass_away = ramp(hypot(m.next_x - man_x, m.next_y - man_y), FAR_SIDE_M, 14.0)
    danger = ramp(goal_distance(m, man.direction, man_x, man_y) / pitch_scale(m), 32.0, 14.0)
    pull = defending.mark_pull * team.level.sticks_to_man * team.traits.marking
    pull *= lerp(defending.far_side_pull, 1.0, one_pass_away)
    pull *= lerp(defending.back_pass_pull, 1.0, ramp((m.next_x - man_x) * p.direction, -6.0, 4.0))
    pull = lerp(min(pull, 1.0), 1.0, danger)
    gap = team.level.mark_gap_m * (1.0 - 0.3 * danger)
    x, y = lerp(x, man_x + side_x * gap, pull), lerp(y, man_y + side_y * gap, pull)
    wrong_side = max(danger, MIDFIELD_ALARM * pull * one_pass_away) * ramp(
        (p.x - man_x) * p.direction, -2.0, 1.5
    )
    return x, y, max(defending.marking_urgency * pull * pull, defending.wrong_side_urgency * wrong_side)


@compiled
def hold_last_line(m: Match, p: Player, x: float, zone_up: float) -> tuple[float, float]:
    """He keeps level with the line, but drops with a runner and never lets the ball get behind him."""
    defending, ball_up = m.tactics.defending, m.next_x * p.direction
    up = lerp(
        min(x * p.direction, zone_up + defending.steps_out_m), m.teams[p.team].line_up, defending.holds_line
    )
    urgency = 0.0
    if p.mark != NOBODY:
        man = m.players[p.mark]
        running = ramp(-man.vx * p.direction, 2.5, 5.5)
        up = min(up, lerp(up, (man.x + man.vx * 1.2) * p.direction - 1.0, running))
        urgency = defending.line_urgency * running * ramp((p.x * p.direction) - up, 0.0, 4.0)
    if not m.laws.offside and p.role == Role.CENTRE_BACK:  # With no offside to play, he covers them all.
        for i in outfield(m.teams[1 - p.team]):
            their_up = (m.players[i].x + m.players[i].vx) * p.direction
            wide_m = max(abs(m.players[i].y - p.y) - SWEEPS_ACROSS_M, 0.0)
            up = min(up, max(their_up - SWEEPS_BEHIND_M + wide_m, ball_up - IN_RANGE_M))
        urgency = max(urgency, defending.line_urgency * ramp(p.x * p.direction - up, 0.0, 4.0))
    up = min(up, max(ball_up - 2.0, m.pitch.goal_area_depth_m - m.pitch.length_m / 2))
    ball_behind = ramp(p.x * p.direction - ball_up, -9.0, 1.0) * ramp(p.x * p.direction - up, 1.0, 6.0)
    return up * p.direction, max(urgency, defending.line_urgency * ball_behind)


@compiled
def recover_goal_side(m: Match, p: Player, x: float) -> float:
    """How hard a beaten man runs back: hardest when his own goal is near the ball."""
    danger = ramp(goal_distance(m, -p.direction, m.next_x, m.next_y) / pitch_scale(m), 70.0, 30.0)
    return m.tactics.defending.recovery_urgency * danger * ramp((p.x - x) * p.direction, 2.0, 8.0)
