"""The keeper: where he stands, when he dives, and who he gives it to."""

from sim.ball import PATH_STEP_S
from sim.codes import NOBODY, Action, Phase, Tell
from sim.compiler import compiled
from sim.constants import DIVE_LANDS_S
from sim.maths import atan2, clamp, ramp, unit
from sim.movement import BRISK, SHARP, begin, move_into_place, run_to
from sim.pitch import after, bearing, distance, goal_distance, in_box, pitch_scale, since
from sim.skills.kicking import wind_up
from sim.skills.tackling import can_tackle, go_in
from sim.state import PATH_POINTS, Kick, Match, Player
from sim.tactics.passing import choose_pass
from sim.tactics.reading import reaction_left_s

OFF_LINE_M = 2.2
BEHIND_LAST_MAN_M = 4.0
SAFE_THROW = 0.9
HOLDS_AT_MOST_S = 6.0
SMOTHER_M = 6.0
GOES_IN_M = 1.4
RUSHES_MPS = 5.0


@compiled
def keep_goal(m: Match, p: Player) -> None:
    ball = m.ball
    if ball.kick == Kick.SHOT and m.players[ball.last_touch].team != p.team:
        go_for_shot(m, p)
    elif p.action != Action.DIVE:
        narrow_the_angle(m, p)
        if ball.owner != NOBODY and m.players[ball.owner].team != p.team:
            face_the_carrier(m, p, m.players[ball.owner])


@compiled
def narrow_the_angle(m: Match, p: Player) -> None:
    """On the line from the middle of his goal to the ball, further out the further away it is."""
    scale, goal_x = pitch_scale(m), -p.direction * m.pitch.length_m / 2
    away = goal_distance(m, -p.direction, m.next_x, m.next_y) / scale
    team, block = m.teams[p.team], m.tactics.block
    further = (block.keeper_sweeps_m * scale - OFF_LINE_M) * ramp(away, 22.0, 90.0)
    out = OFF_LINE_M + (further + block.keeper_joins_m * scale * team.spread) * team.traits.keeper
    dropping_m = max(-team.vx * p.direction, 0.0)
    behind_them = team.last_up + m.pitch.length_m / 2 - BEHIND_LAST_MAN_M - dropping_m
    is_in_their_way = out > max(behind_them, OFF_LINE_M)
    if is_in_their_way:
        out = max(behind_them, OFF_LINE_M)
    along_x, along_y = unit(m.next_x - goal_x, m.next_y)
    up = max(along_x * p.direction * out, 0.8)
    widest = m.pitch.goal_width_m / 2 - 1.0 + up / 3  # near his line he stays inside the posts
    y = clamp(along_y * out, -widest, widest)
    if m.phase == Phase.CORNER and p.team != m.restart.team:
        up, y = 1.0, 0.0
    move_into_place(p, goal_x + up * p.direction, y, max(ramp(away, 45.0, 18.0), 0.6 * is_in_their_way))
    if away < 30.0:  # A step matters here, so he does not settle for nearly right.
        p.pace_mps = max(p.pace_mps, 2.0)
    p.want_facing_rad = bearing(p, m.ball.flight.x, m.ball.flight.y)


@compiled
def face_the_carrier(m: Match, p: Player, carrier: Player) -> None:
    """Sets himself for a shot, and goes out to smother a man who brings it too close."""
    f = m.ball.flight
    away = distance(p, f.x, f.y)
    if carrier.tell != Tell.NONE:
        begin(m, p, Action.KEEPER_SET, 0.2)
    elif away < SMOTHER_M and in_box(m, -p.direction, f.x, f.y):
        run_to(p, f.x, f.y, RUSHES_MPS, SHARP)
    if away < GOES_IN_M and can_tackle(m, p):
        go_in(m, p)


@compiled
def go_for_shot(m: Match, p: Player) -> None:
    if reaction_left_s(m, p) > 0.0 or p.action == Action.DIVE:
        return
    f = m.ball.flight
    x, y, seconds, least = f.x, f.y, 0.0, 1e9
    for i in range(1, PATH_POINTS):
        before, point = m.ball.path[i - 1], m.ball.path[i]
        dx, dy = point.x - before.x, point.y - before.y
        share = clamp(((p.x - before.x) * dx + (p.y - before.y) * dy) / (dx * dx + dy * dy + 1e-9), 0.0, 1.0)
        away = distance(p, before.x + dx * share, before.y + dy * share)
        if away > least:
            break
        x, y, least = before.x + dx * share, before.y + dy * share, away
        seconds = (i - 1 + share) * PATH_STEP_S - since(m, m.ball.path_tick)
    if abs(y) > m.pitch.goal_width_m / 2 + 1.2 and least > 2.0:
        return
    run_to(p, x, y, RUSHES_MPS, SHARP)
    if least > 0.8 and seconds < 0.7:
        begin(m, p, Action.DIVE, max(seconds, 0.0) + DIVE_LANDS_S)
        p.sharpness = 15.0


@compiled
def distribute(m: Match, p: Player) -> None:
    """With the ball in his hands he walks it out, waits for a safe man, and throws it to him."""
    if p.plan.kick != Kick.NONE:
        return
    up = m.pitch.box_depth_m * 0.7 - m.pitch.length_m / 2
    up = min(up, max(m.teams[p.team].last_up - BEHIND_LAST_MAN_M, p.x * p.direction))
    run_to(p, up * p.direction, p.y * 0.7, 1.8, BRISK)
    p.want_facing_rad = atan2(0.0, p.direction)
    begin(m, p, Action.HOLD, 0.3)
    if m.tick < p.decide_tick:
        return
    p.decide_tick = after(m, 0.3)
    choose_pass(m, p)
    out_of_time = since(m, m.ball.owned_tick) > HOLDS_AT_MOST_S
    if p.plan.kick != Kick.NONE and (p.plan.value > SAFE_THROW or out_of_time):
        wind_up(m, p)
        p.pace_mps = 0.0
    elif out_of_time:  # Nobody is in range: he puts it down and plays on.
        m.ball.in_hands = False
    else:
        p.plan.kick = Kick.NONE
