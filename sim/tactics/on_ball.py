"""The man on the ball: pass, shoot, carry, shield, or get rid of it."""

from sim.chance import between, chance, either_side, scatter
from sim.codes import NOBODY, Action, Role, Tell
from sim.compiler import compiled
from sim.constants import RUN_MPS
from sim.maths import TAU, atan2, cos, lerp, ramp, rotated, sign, sin, unit
from sim.movement import BRISK, SHARP, begin, run_to
from sim.pitch import (
    IN_FROM_LINES_M,
    after,
    bearing,
    distance,
    in_box,
    kept_inside,
    nearest_opponent,
    pitch_scale,
    room_around,
    since,
    towards_goal,
)
from sim.skills.kicking import plan_kick, wind_up
from sim.skills.tackling import exposure, sell_dummy
from sim.state import Kick, Match, Player
from sim.tactics.crossing import consider_cross
from sim.tactics.lanes import room_at
from sim.tactics.passing import choose_pass
from sim.tactics.shooting import aim_shot, open_corner, shot_value
from sim.tactics.value import cost_of_losing, threat, with_room

RETHINK_S = 0.2
CARRY_LOOK_M = 4.5
RETREAT_COST = 0.22
MOVES_IT_ON = 0.3
IMPATIENCE_PER_S = 0.2
SHIELDS_MPS = 2.5
CARRIES_FOR_S = (3.5, 6.0)
DUEL_M = 2.0
FEINT_CHANCE = 0.1
FAKE_M = 2.2
FACING_GOAL = -0.3
NOTHING_ON = (1.4, 0.4)  # his best option, over the worth of the ball where he stands
CLOSED_DOWN_M = 3.5

_WAYS = tuple((cos(TAU * n / 8), sin(TAU * n / 8)) for n in range(8))


@compiled
def play_ball(m: Match, p: Player) -> None:
    if p.plan.kick != Kick.NONE:
        fake_if_closed_down(m, p)
        return
    if p.action == Action.FEINT or (m.tick < p.decide_tick and m.tick - m.ball.owned_tick > 4):
        return
    keep_value = carry(m, p)
    if m.tick < p.decide_tick:
        return
    p.decide_tick = after(m, RETHINK_S)
    choose_pass(m, p)
    consider_cross(m, p)
    shot = shot_value(m, p)
    if shot > max(keep_value, p.plan.value):
        aim_shot(m, p, open_corner(m, p))
    elif _is_in_trouble(m, p, max(keep_value, p.plan.value)):
        clear_the_lines(m, p)
    elif p.plan.value < keep_value + _wish_to_keep(m, p):
        p.plan.kick = Kick.NONE
        hold_off_or_take_on(m, p)
        return
    wind_up(m, p)


@compiled
def _is_in_trouble(m: Match, p: Player, best: float) -> bool:
    """Closed down near his own goal, with nothing on that is worth what the ball is."""
    if p.x * p.direction > -m.pitch.length_m / 6 or room_around(m, p) > CLOSED_DOWN_M:
        return False
    share = best / threat(m, m.teams[p.team], p.x, p.y)
    return chance(m, m.tactics.on_ball.clears_chance * ramp(share, NOTHING_ON[0], NOTHING_ON[1]))


@compiled
def _share_of_time(m: Match, p: Player) -> float:
    """Of what he would take on the ball in a game with no person in it."""
    if m.human.autopilot:
        return 0.0  # Both teams play quickly, since he has nothing to do until the ball comes.
    if m.human.player != NOBODY and m.players[m.human.player].team == p.team:
        return MOVES_IT_ON  # His team-mates keep the ball moving, so that it comes round to him often.
    return 1.0


@compiled
def _wish_to_keep(m: Match, p: Player) -> float:
    """He likes a moment on the ball, unless he is playing it first time, and then grows impatient."""
    held_s = since(m, m.ball.owned_tick)
    if held_s < 0.1:
        return 0.0
    team = m.teams[p.team]
    dwell_s = team.level.dwell_s * team.style.dwell * m.tactics.on_ball.dwell * p.dwell
    wish = m.tactics.on_ball.wants_a_touch * ramp(held_s, 1.6 * dwell_s, 0.4 * dwell_s)
    wish *= _share_of_time(m, p)
    from_own_goal_m = p.x * p.direction + m.pitch.length_m / 2
    # Nobody dawdles when pressed at the back.
    wish *= ramp(room_around(m, p) + from_own_goal_m / 4, 4.0, 9.0)
    return wish - IMPATIENCE_PER_S * max(held_s - 1.6 * dwell_s, 0.0)


@compiled
def carry(m: Match, p: Player) -> float:
    """Takes the ball the best of eight ways, and returns what keeping it is worth."""
    team, on_ball = m.teams[p.team], m.tactics.on_ball
    loss = cost_of_losing(m, team, p.x, p.y) * (4.0 if p.role == Role.KEEPER else 1.0)
    goal_x, goal_y = towards_goal(
        m, p.direction, p.x, p.y * ramp(p.x * p.direction, 0.0, 0.4 * m.pitch.length_m)
    )
    best, best_x, best_y, best_room = -1e9, p.x, p.y, 0.0
    for ahead, aside in _WAYS:
        along_x, along_y = goal_x * ahead - goal_y * aside, goal_y * ahead + goal_x * aside
        x, y = kept_inside(m, p.x + along_x * CARRY_LOOK_M, p.y + along_y * CARRY_LOOK_M, IN_FROM_LINES_M)
        room = room_at(m, p, x, y)
        crowding = min(room + 1.0, room_at(m, p, (p.x + x) / 2, (p.y + y) / 2))
        risk = on_ball.carry_risk * ramp(crowding, 4.5, 0.5)
        value = (1.0 - risk) * with_room(m, threat(m, team, x, y), room) - risk * loss
        value -= RETREAT_COST * loss * max(-ahead, 0.0)
        value += on_ball.keeps_going * ((along_x * p.vx + along_y * p.vy) / 4.0 - 1.0)
        if value > best:
            best, best_x, best_y, best_room = value, x, y, room
    forward, _ = unit((best_x - p.x) * p.direction, best_y - p.y)
    drive = ramp(forward, 0.0, 0.8) * ramp(best_room, 2.0, 7.0) * ramp(p.x * p.direction, -45.0, 5.0)
    run_to(
        p,
        best_x,
        best_y,
        lerp(on_ball.stroll_mps, on_ball.drive_mps, drive) + (1.3 if p.hounded else 0.0),
        BRISK,
    )
    p.want_facing_rad = bearing(p, best_x, best_y)
    return best + _worth_of_open_grass(m, p, best_room) * ramp(forward, -0.2, 0.6)


@compiled
def _worth_of_open_grass(m: Match, p: Player, room_m: float) -> float:
    """Carrying it draws a man out."""
    if p.role == Role.KEEPER:
        return 0.0
    on_ball = m.tactics.on_ball
    worth = on_ball.open_grass_worth * m.teams[p.team].style.dwell * p.dwell
    worth *= ramp(room_m / on_ball.open_grass_m, 0.4, 1.0)
    return (
        worth * _share_of_time(m, p) * ramp(since(m, m.ball.owned_tick), CARRIES_FOR_S[1], CARRIES_FOR_S[0])
    )


@compiled
def hold_off_or_take_on(m: Match, p: Player) -> None:
    rival = nearest_opponent(m, p)
    room = distance(rival, p.x, p.y)
    if room > DUEL_M or rival.action == Action.STUMBLE:
        return
    facing_him = exposure(m, p, rival) > 0.5
    in_their_half = p.x * p.direction > 0.0
    if facing_him and in_their_half and chance(m, FEINT_CHANCE * (1.0 + m.teams[p.team].level.disguise)):
        cut_past(m, p, rival)
    elif p.speed_mps < 3.5:
        shield(m, p, rival)


@compiled
def shield(m: Match, p: Player, rival: Player) -> None:
    """Body between man and ball."""
    begin(m, p, Action.SHIELD, 2 * RETHINK_S)
    p.want_facing_rad = atan2(p.y - rival.y, p.x - rival.x)
    p.pace_mps = min(p.pace_mps, SHIELDS_MPS)


@compiled
def cut_past(m: Match, p: Player, rival: Player) -> None:
    """Shows one way and bursts off the other."""
    sell_dummy(m, p, rival)
    at_x, at_y = unit(rival.x - p.x, rival.y - p.y)
    along_x, along_y = rotated(at_x, at_y, either_side(m) * 0.9)
    x, y = kept_inside(m, p.x + along_x * 7.0, p.y + along_y * 7.0, IN_FROM_LINES_M)
    run_to(p, x, y, RUN_MPS + 0.5, SHARP)
    p.want_facing_rad = bearing(p, x, y)
    p.decide_tick = after(m, 0.7)


@compiled
def fake_if_closed_down(m: Match, p: Player) -> None:
    """A good player who sees the block coming pulls out of the shot before his backswing."""
    if p.tell != Tell.ARMS_OUT and p.tell != Tell.PLANT:
        return
    rival = nearest_opponent(m, p)
    room = distance(rival, p.x, p.y)
    if room < FAKE_M and exposure(m, p, rival) > 0.7 and chance(m, 0.15 * m.teams[p.team].level.disguise):
        cut_past(m, p, rival)


@compiled
def clear_the_lines(m: Match, p: Player) -> None:
    """High, long and wide; sometimes simply out."""
    length = between(m, 28.0, 45.0) * pitch_scale(m)
    if p.role == Role.KEEPER and not m.laws.keeper_may_kick_past_halfway:
        length = min(length, -0.4 * p.x * p.direction)
    wide = m.pitch.width_m * (0.6 if chance(m, m.tactics.on_ball.clears_out_chance) else 0.3)
    y = sign(p.y + scatter(m, 3.0)) * wide
    if (
        in_box(m, -p.direction, p.x, p.y)
        and p.role != Role.KEEPER
        and cos(p.facing_rad) * p.direction < FACING_GOAL
    ):
        length = -20.0  # With no room to turn, he concedes the corner.
    plan_kick(p.plan, Kick.CLEARANCE, p.x + length * p.direction, y, 0.0, 1.2 + abs(length) / 30.0)
