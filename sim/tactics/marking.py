"""Defending away from the ball: zones, the men in them, the last line, and getting back."""

from sim.chance import between, scatter
from sim.codes import NOBODY, Role
from sim.compiler import compiled
from sim.maths import hypot, lerp, ramp, unit
from sim.movement import move_into_place
from sim.pitch import after, distance, goal_distance, is_goal_side, outfield, pitch_scale, towards_goal
from sim.state import Duty, Match, Player, Team
from sim.tactics.shape import own_spot

KEEPS_HIS_MAN_M = 3.0
FAR_SIDE_PULL = 0.45  # a man a long pass from the ball is marked this much less
BALL_SIDE = 0.45
TRACK_AHEAD_S = 0.9
SHUFFLE_M = 1.6
LINE_FROM = 0.15  # places no further forward than this make the last line
STEP_OUT_M = 4.0
RECOVERY_URGENCY = 0.22
LINE_URGENCY = 0.6
MARKING_URGENCY = 0.3


@compiled
def pick_up_men(m: Match, team: Team) -> None:
    """From the back forwards, each free defender takes the nearest unclaimed opponent to his zone."""
    claimed = 1 << m.next_player
    for i in outfield(team):
        p = m.players[i]
        was, p.mark = p.mark, NOBODY
        if (p.duty != Duty.DEFEND_ZONE and p.duty != Duty.SET_PIECE) or i == m.human.player:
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
    if m.tick >= p.reposition_tick:  # Nobody stands on exactly the same blade of grass.
        p.drift_up += scatter(m, SHUFFLE_M * (0.3 + p.defend_spot.depth))
        p.drift_left += scatter(m, SHUFFLE_M)
        p.reposition_tick = after(m, between(m, 2.0, 4.0))
    x, y = own_spot(m, p)
    zone_up, urgency = x * p.direction, 0.0
    if p.mark != NOBODY:
        x, y, urgency = mark_goal_side(m, p, m.players[p.mark], x, y)
    if p.defend_spot.depth < LINE_FROM:
        x, line_urgency = hold_last_line(m, p, x, zone_up)
        urgency = max(urgency, line_urgency)
    elif p.role != Role.STRIKER and not is_goal_side(m, p, m.next_x, m.next_y):
        urgency = max(urgency, recover_goal_side(m, p, x))
    move_into_place(p, x, y, urgency)


@compiled
def mark_goal_side(m: Match, p: Player, man: Player, x: float, y: float) -> tuple[float, float, float]:
    """Pulls his spot towards the goal and ball side of his man: more so the more that man can hurt."""
    man_x, man_y = man.x + man.vx * TRACK_AHEAD_S, man.y + man.vy * TRACK_AHEAD_S
    goal_x, goal_y = towards_goal(m, man.direction, man_x, man_y)
    ball_x, ball_y = unit(m.next_x - man_x, m.next_y - man_y)
    side_x, side_y = unit(goal_x + BALL_SIDE * ball_x, goal_y + BALL_SIDE * ball_y)
    one_pass_away = ramp(hypot(m.next_x - man_x, m.next_y - man_y), 35.0, 14.0)
    danger = ramp(goal_distance(m, man.direction, man_x, man_y) / pitch_scale(m), 32.0, 14.0)
    pull = lerp(m.block.mark_pull * lerp(FAR_SIDE_PULL, 1.0, one_pass_away), 1.0, danger)
    gap = m.teams[p.team].level.mark_gap_m * (1.0 - 0.3 * danger)
    x, y = lerp(x, man_x + side_x * gap, pull), lerp(y, man_y + side_y * gap, pull)
    return x, y, MARKING_URGENCY * pull * pull


@compiled
def hold_last_line(m: Match, p: Player, x: float, zone_up: float) -> tuple[float, float]:
    """He keeps level with the line, but drops with a runner and never lets the ball get behind him."""
    up = min(x * p.direction, zone_up + STEP_OUT_M)
    urgency = 0.0
    if p.mark != NOBODY:
        man = m.players[p.mark]
        running = ramp(-man.vx * p.direction, 2.5, 5.5)
        up = min(up, lerp(up, (man.x + man.vx * 1.2) * p.direction - 1.0, running))
        urgency = LINE_URGENCY * running * ramp((p.x * p.direction) - up, 0.0, 4.0)
    ball_up = m.next_x * p.direction
    up = max(min(up, ball_up - 2.0), 2.0 - m.pitch.length_m / 2)
    ball_behind = ramp(p.x * p.direction - ball_up, -9.0, 1.0) * ramp(p.x * p.direction - up, 1.0, 6.0)
    return up * p.direction, max(urgency, LINE_URGENCY * ball_behind)


@compiled
def recover_goal_side(m: Match, p: Player, x: float) -> float:
    """How hard a beaten man runs back: hardest when his own goal is near the ball."""
    danger = ramp(goal_distance(m, -p.direction, m.next_x, m.next_y) / pitch_scale(m), 70.0, 30.0)
    return RECOVERY_URGENCY * danger * ramp((p.x - x) * p.direction, 2.0, 8.0)
