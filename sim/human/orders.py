"""While the AI plays the human's player, an order takes the place of its next choice on the ball."""

from sim.codes import Action, Order, Phase
from sim.compiler import compiled
from sim.constants import RUN_MPS
from sim.human.outrider import get_involved
from sim.human.touch import has_touch_to_take, take_touch
from sim.maths import rotated
from sim.movement import SHARP, run_to
from sim.pitch import (
    IN_FROM_LINES_M,
    after,
    bearing,
    goal_distance,
    kept_inside,
    nearest_opponent,
    towards_goal,
)
from sim.skills.kicking import wind_up
from sim.state import Kick, Match, Player
from sim.tactics.lanes import room_at
from sim.tactics.on_ball import clear_the_lines, shield
from sim.tactics.passing import NO_OPTION, loft_to, pass_into_space, pass_to_feet
from sim.tactics.shooting import aim_shot, open_corner

DRIVE_S = 2.0
TURN_S = 1.3
HOLD_S = 1.5
RUN_M = 12.0
LOOKS_AHEAD_M = 5.0
ROOM_ENOUGH_M = 6.0
DRIVE_FAN_RAD = 0.35  # between the five lines he picks from
TURN_FAN_RAD = 0.65
STRAIGHT_WORTH_M = 1.5  # the room he gives up to run a radian nearer the line to goal
HOLD_MPS = 1.0
TOO_GOOD_TO_RUN_ON_M = 9.0
EAGER_PACE = 1.5


@compiled
def come_for_the_ball(m: Match, p: Player) -> None:
    """He is there to make decisions, so he does not wait at his post for one."""
    get_involved(m, p, 1.0)
    p.pace_mps = max(p.pace_mps, min(p.pace_mps * EAGER_PACE, RUN_MPS))


@compiled
def follows_order(m: Match, p: Player) -> bool:
    """Whether an order has him busy. One that he cannot carry out is dropped, and the AI chooses."""
    human = m.human
    if m.ball.owner != p.id or m.phase != Phase.PLAY:
        human.doing = Order.NONE
        return False
    if human.order != Order.NONE and human.doing == Order.NONE and p.plan.kick == Kick.NONE:
        human.doing, human.has_risked_it = human.order, human.order != Order.CLEAR
        if human.order < Order.DRIVE:
            _kick(m, p)
        else:
            _keep_it(m, p)
    if human.doing == Order.NONE:
        return False
    at_goal = goal_distance(m, p.direction, p.x, p.y) < TOO_GOOD_TO_RUN_ON_M
    if m.tick > human.doing_until or (human.doing == Order.DRIVE and at_goal):
        human.doing = Order.NONE
        p.decide_tick = m.tick
        return False
    if human.doing == Order.HOLD and p.action != Action.STUMBLE:
        rival = nearest_opponent(m, p)
        run_to(p, 2.0 * p.x - rival.x, 2.0 * p.y - rival.y, HOLD_MPS, SHARP)
        p.target_x, p.target_y = kept_inside(m, p.target_x, p.target_y, IN_FROM_LINES_M)
        since_tick = p.action_tick if p.action == Action.SHIELD else m.tick
        shield(m, p, rival)
        p.action_tick = since_tick  # one long shield, not a new one each tick
    return True


@compiled
def _kick(m: Match, p: Player) -> None:
    human, team = m.human, m.teams[p.team]
    if human.order == Order.SHOOT:
        aim_shot(m, p, open_corner(m, p))
    elif human.order == Order.CLEAR:
        clear_the_lines(m, p)
    elif team.keeper <= human.order_to < team.end and human.order_to != p.id:
        mate = m.players[human.order_to]
        p.plan.value = NO_OPTION
        if human.order == Order.THROUGH:
            pass_into_space(m, p, mate, 0.0)
        if human.order != Order.LOFT and p.plan.kick == Kick.NONE:
            pass_to_feet(m, p, mate, 0.0)
        if p.plan.kick == Kick.NONE:
            loft_to(m, p, mate, 0.0)
    if p.plan.kick == Kick.NONE:
        human.doing = Order.NONE
    else:
        wind_up(m, p)
        human.doing_until = p.action_until


@compiled
def _keep_it(m: Match, p: Player) -> None:
    human = m.human
    if human.order == Order.HOLD:
        human.doing_until = after(m, HOLD_S)
        return
    turning = human.order == Order.TURN
    human.doing_until = after(m, TURN_S if turning else DRIVE_S)
    if has_touch_to_take(m, p):
        take_touch(m, p)
    x, y = _way_forward(m, p, TURN_FAN_RAD if turning else DRIVE_FAN_RAD)
    run_to(p, x, y, RUN_MPS, SHARP)
    p.want_facing_rad = bearing(p, x, y)


@compiled
def _way_forward(m: Match, p: Player, fan_rad: float) -> tuple[float, float]:
    """The end of the freest of five runs, fanned about the line to goal."""
    goal_x, goal_y = towards_goal(m, p.direction, p.x, p.y)
    best, best_x, best_y = -1e9, p.x, p.y
    for line in range(-2, 3):
        along_x, along_y = rotated(goal_x, goal_y, line * fan_rad)
        x, y = kept_inside(m, p.x + along_x * LOOKS_AHEAD_M, p.y + along_y * LOOKS_AHEAD_M, IN_FROM_LINES_M)
        room = min(room_at(m, p, x, y), room_at(m, p, (p.x + x) / 2, (p.y + y) / 2) + 1.0)
        merit = min(room, ROOM_ENOUGH_M) - STRAIGHT_WORTH_M * abs(line * fan_rad)
        if merit > best:
            best = merit
            best_x, best_y = kept_inside(m, p.x + along_x * RUN_M, p.y + along_y * RUN_M, IN_FROM_LINES_M)
    return best_x, best_y
