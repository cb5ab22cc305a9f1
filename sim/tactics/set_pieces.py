"""Restarts: where everyone goes, and what the taker does."""

from sim.chance import between, chance, either_side, uniform
from sim.codes import NOBODY, Phase, Role
from sim.compiler import compiled
from sim.maths import TAU, atan2, cos, lerp, ramp, sign, sin
from sim.movement import BRISK, run_to
from sim.pitch import (
    distance,
    goal_distance,
    in_box,
    is_by_hand,
    kept_inside,
    nearest,
    outfield,
    pitch_scale,
    since,
    towards_goal,
)
from sim.rules.restarts import ball_is_placed, encroaches, lawful_spot, takers_spot
from sim.skills.carrying import take_ball
from sim.skills.kicking import plan_kick, wind_up
from sim.state import Kick, Match, Player
from sim.tactics.crossing import cross_target, plan_cross
from sim.tactics.goalkeeping import narrow_the_angle
from sim.tactics.marking import defend_zone
from sim.tactics.on_ball import clear_the_lines
from sim.tactics.passing import CROSS_HEIGHT_M, choose_pass, roll_seconds
from sim.tactics.shape import stay_onside
from sim.tactics.shooting import aim_shot, open_corner
from sim.tactics.support import support

QUICKEST_S = 2.2
SETTLED_BY_S = 9.0  # after this, or twice it at a set piece, the taker waits for no straggler
GETS_ON_WITH_IT_S = 35.0  # whoever is in the way, the match must not stop for good
IN_PLACE_M = 2.5
TO_SPARE_M = 0.6  # beyond the distance that the laws ask
WIDE_BERTH_M = 3.0
KICK_OFF_LINE_M = -22.0  # where the back line stands, on a full pitch
KICK_OFF_BACK_M = (11.0, 20.0)  # about how far the first ball goes
SHOOTING_RANGE_M = 27.0
SHOOTS_CHANCE = 0.7  # from a direct free kick within that
FEWEST_TO_GO_UP = 18  # with fewer on the pitch, no centre-back can be spared
SHORT_CORNERS = 0.15
COMES_SHORT_M = 8.0
CROSSES_FREE_KICK = 0.7  # of those that are near enough, and not shot
JOG_BACK_MPS = 4.6
GOAL_SIDE_M = 2.0
JOSTLE_M = 1.1
JOSTLES_EVERY_S = 11.0


@compiled
def take_up_position(m: Match, p: Player) -> None:
    restart = m.restart
    if p.id == restart.taker:
        x, y = takers_spot(m)
        if m.ball.owner != p.id:
            run_to(p, x, y, min(1.5 + 0.5 * distance(p, x, y), 5.5), BRISK)
            p.want_facing_rad = atan2(-restart.y, restart.x - x)
        return
    if p.role == Role.KEEPER:
        narrow_the_angle(m, p)
    elif m.phase == Phase.KICK_OFF:
        line_up(m, p)
    elif p.team == restart.team:
        _attack_restart(m, p)
    elif m.phase == Phase.CORNER and p.role != Role.STRIKER:
        defend_corner(m, p)
    elif not stand_in_wall(m, p):
        defend_zone(m, p)
    stand_lawfully(m, p)


@compiled
def stand_lawfully(m: Match, p: Player) -> None:
    if m.ball.owner != NOBODY and encroaches(
        m, p, WIDE_BERTH_M
    ):  # The run-up has begun: no cutting across now.
        p.target_x, p.target_y = p.x, p.y
    p.target_x, p.target_y = lawful_spot(m, p, p.target_x, p.target_y, TO_SPARE_M)
    if m.phase == Phase.FREE_KICK and encroaches(m, p, WIDE_BERTH_M):  # He walks round the ball, not past it.
        step = min(3.0 / (distance(p, p.target_x, p.target_y) + 1e-9), 1.0)
        next_x, next_y = lerp(p.x, p.target_x, step), lerp(p.y, p.target_y, step)
        p.target_x, p.target_y = lawful_spot(m, p, next_x, next_y, TO_SPARE_M)
    if encroaches(m, p, 0.1):
        p.pace_mps, p.sharpness = max(p.pace_mps, 2.5), BRISK


@compiled
def kick_off_spot(m: Match, p: Player) -> tuple[float, float]:
    """The formation drawn in its own half, with the forwards on the line."""
    if p.role == Role.KEEPER:
        return -p.direction * (m.pitch.length_m / 2 - 6.0), 0.0
    left = p.defend_spot.side * m.pitch.width_m * 0.33
    back, front = KICK_OFF_LINE_M * pitch_scale(m), -1.0
    if p.team != m.restart.team:  # The circle keeps the men in the middle back, and those behind them.
        circle_m = m.pitch.restart_distance_m + TO_SPARE_M
        back, front = (
            back - circle_m / 2,
            lerp(front, -circle_m, ramp(abs(left), 1.5 * circle_m, 0.5 * circle_m)),
        )
    up = lerp(back, front, p.attack_spot.depth if p.attack_spot.depth > 0.8 else p.defend_spot.depth)
    return lawful_spot(m, p, up * p.direction, left * p.direction, TO_SPARE_M)


@compiled
def line_up(m: Match, p: Player) -> None:
    x, y = kick_off_spot(m, p)
    _jog_to(p, x, y)
    p.drift_up, p.drift_left = 0.0, 0.0


@compiled
def _attack_restart(m: Match, p: Player) -> None:
    support(m, p)
    loads_the_box = m.phase == Phase.CORNER or _is_dangerous_free_kick(m)
    if m.phase == Phase.CORNER and p.id == _short_man(m):
        restart = m.restart
        _jog_to(p, restart.x - COMES_SHORT_M * p.direction, restart.y - sign(restart.y) * COMES_SHORT_M / 2)
    elif loads_the_box and _stays_back(m, p):
        mark_the_man_left_up(m, p)
    elif loads_the_box and p.role != Role.HOLDING_MID:
        crowd_the_box(m, p)
        if m.phase == Phase.FREE_KICK:
            p.target_x = stay_onside(m, p, p.target_x)
    elif m.phase == Phase.THROW_IN and distance(p, m.restart.x, m.restart.y) < 25.0:
        p.target_y = lerp(p.target_y, m.restart.y, 0.3)


@compiled
def _short_man(m: Match) -> int:
    """Who comes for a short corner, if they have called one."""
    restart = m.restart
    best, least = NOBODY, 1e9
    if restart.routine < SHORT_CORNERS:
        for i in outfield(m.teams[restart.team]):
            away = distance(m.players[i], restart.x, restart.y)
            if away < least and i != restart.taker and i != m.human.player:
                best, least = i, away
    return best


@compiled
def _stays_back(m: Match, p: Player) -> bool:
    """The full-backs cover for centre-backs who go up. A small side's centre-backs stay themselves."""
    if m.player_count < FEWEST_TO_GO_UP:
        return p.role == Role.CENTRE_BACK
    return p.role == Role.FULL_BACK or (p.role == Role.CENTRE_BACK and p.attack_spot.side == 0.0)


@compiled
def mark_the_man_left_up(m: Match, p: Player) -> None:
    man = nearest(m, outfield(m.teams[1 - p.team]), -p.direction * m.pitch.length_m / 2, 0.0)
    up = min(man.x * p.direction - GOAL_SIDE_M, m.pitch.length_m / 5)
    _jog_to(p, up * p.direction, man.y + p.attack_spot.side * 2 * GOAL_SIDE_M * p.direction)


@compiled
def crowd_the_box(m: Match, p: Player) -> None:
    """The tall men attack it, and the others wait at the edge for what comes out."""
    out = m.pitch.penalty_spot_m * (0.65 + 0.3 * m.restart.routine + 0.1 * (p.id % 3))
    if p.role == Role.CENTRE_MID or p.role == Role.FULL_BACK:
        out = m.pitch.box_depth_m + 1.0
    _jostle_at(m, p, p.direction * (m.pitch.length_m / 2 - out), p.attack_spot.side * 8.0 * p.direction)


@compiled
def defend_corner(m: Match, p: Player) -> None:
    """The back line holds the edge of the goal area, and the midfield a second row around the spot."""
    out = lerp(m.pitch.goal_area_depth_m, m.pitch.box_depth_m, p.defend_spot.depth)
    y = p.defend_spot.side * 6.0 * p.direction + sign(m.restart.y)
    _jostle_at(m, p, p.direction * (out - m.pitch.length_m / 2), y)


@compiled
def _jostle_at(m: Match, p: Player, x: float, y: float) -> None:
    """Nobody stands exactly on his mark, or still for long."""
    turn = 2.4 * p.id + TAU * (7.0 * m.restart.routine + since(m, m.restart.awarded_tick) / JOSTLES_EVERY_S)
    _jog_to(p, x + JOSTLE_M * cos(turn), y + JOSTLE_M * sin(turn * (1.0 if p.id % 2 else -0.7)))


@compiled
def _jog_to(p: Player, x: float, y: float) -> None:
    run_to(p, x, y, min(1.5 + 0.4 * distance(p, x, y), JOG_BACK_MPS), BRISK)


@compiled
def _is_dangerous_free_kick(m: Match) -> bool:
    up = m.restart.x * m.teams[m.restart.team].direction
    return m.phase == Phase.FREE_KICK and up > m.pitch.length_m / 5


@compiled
def _in_shooting_range(m: Match) -> bool:
    restart = m.restart
    away = goal_distance(m, m.teams[restart.team].direction, restart.x, restart.y)
    central = abs(restart.y) < 0.65 * away
    return m.phase == Phase.FREE_KICK and central and away < SHOOTING_RANGE_M * (0.5 + pitch_scale(m) / 2)


@compiled
def stand_in_wall(m: Match, p: Player) -> bool:
    """The first midfielders on the team sheet make the wall. False if he is not in one."""
    team = m.teams[p.team]
    first = (team.keeper + team.end) // 2
    if not _in_shooting_range(m) or not first <= p.id < first + (team.end - team.keeper) // 3:
        return False
    restart = m.restart
    along_x, along_y = towards_goal(m, -p.direction, restart.x, restart.y)
    back, aside = m.pitch.restart_distance_m + TO_SPARE_M, (p.id - first - 1) * 0.75
    x, y = restart.x + along_x * back - along_y * aside, restart.y + along_y * back + along_x * aside
    _jog_to(p, x, y)
    return True


@compiled
def _everyone_is_ready(m: Match) -> bool:
    waited_s = since(m, m.restart.awarded_tick)
    if waited_s > GETS_ON_WITH_IT_S:
        return True
    formal = m.phase == Phase.KICK_OFF or m.phase == Phase.CORNER or m.phase == Phase.PENALTY
    formal = formal or _is_dangerous_free_kick(m) or _in_shooting_range(m)
    patient = waited_s < SETTLED_BY_S and (formal or m.phase == Phase.GOAL_KICK)
    patient = patient or (formal and m.phase != Phase.PENALTY and waited_s < 2 * SETTLED_BY_S)
    for i in range(m.player_count):
        p = m.players[i]
        next_x, next_y = p.x + p.vx * 0.5, p.y + p.vy * 0.5
        obeys = not is_by_hand(m, i)
        about_to_encroach = obeys and lawful_spot(m, p, next_x, next_y, 0.0) != (next_x, next_y)
        straggling = distance(p, p.target_x, p.target_y) > (IN_PLACE_M if formal else 3 * IN_PLACE_M)
        if encroaches(m, p, 0.0) or about_to_encroach or (patient and straggling and obeys):
            return False
    return waited_s > QUICKEST_S


@compiled
def take_restart_when_ready(m: Match) -> None:
    taker = m.players[m.restart.taker]
    x, y = takers_spot(m)
    if (
        m.ball.owner != NOBODY
        or not ball_is_placed(m)
        or distance(taker, x, y) > 0.3
        or not _everyone_is_ready(m)
    ):
        return
    take_ball(m, taker)
    m.ball.in_hands = m.phase == Phase.THROW_IN
    _choose_delivery(m, taker)
    wind_up(m, taker)
    run_to(taker, x, y, 0.0, BRISK)


@compiled
def _choose_delivery(m: Match, taker: Player) -> None:
    if m.phase == Phase.KICK_OFF:
        work_the_first_ball(m, taker)
    elif m.phase == Phase.CORNER and _short_man(m) != NOBODY:
        _roll_to_feet(taker, m.players[_short_man(m)])
    elif m.phase == Phase.CORNER:
        swing_it_in(m, taker)
    elif m.phase == Phase.PENALTY or (
        _in_shooting_range(m) and m.restart.direct and chance(m, SHOOTS_CHANCE)
    ):
        aim_shot(m, taker, open_corner(m, taker))
    else:
        choose_pass(m, taker)
        if _is_dangerous_free_kick(m) and m.restart.routine < CROSSES_FREE_KICK:
            target, _ = cross_target(m, taker)
            if target != NOBODY and not in_box(m, taker.direction, taker.x, taker.y):
                plan_cross(m, taker, m.players[target], True)
    if taker.plan.kick == Kick.NONE and m.phase == Phase.THROW_IN:  # Nobody came short: down the line.
        x, y = kept_inside(m, taker.x + 15.0 * taker.direction, taker.y, 4.0)
        plan_kick(taker.plan, Kick.THROW, x, y, 0.2, 1.2)
    elif taker.plan.kick == Kick.NONE:
        clear_the_lines(m, taker)


@compiled
def work_the_first_ball(m: Match, taker: Player) -> None:
    """Back to a man in midfield, who already knows the second: long to a winger, or out to a defender."""
    team, scale = m.teams[taker.team], pitch_scale(m)
    back_m = lerp(KICK_OFF_BACK_M[0], KICK_OFF_BACK_M[1], m.restart.routine) * scale
    pivot = nearest(m, outfield(team), -back_m * taker.direction, between(m, -10.0, 10.0) * scale)
    _roll_to_feet(taker, pivot)
    go_long = chance(m, 0.25 + team.style.long_ball)
    x, y = (
        (0.0 if go_long else KICK_OFF_LINE_M * pitch_scale(m)) * taker.direction,
        either_side(m) * m.pitch.width_m / 3,
    )
    second = nearest(m, outfield(team), x, y)
    if second.id == pivot.id:
        second = nearest(m, outfield(team), x, -y)
    team.second_ball_to = second.id
    if go_long:
        second.drift_up = 8.0


@compiled
def _roll_to_feet(taker: Player, mate: Player) -> None:
    plan_kick(
        taker.plan, Kick.GROUND_PASS, mate.x, mate.y, 0.0, roll_seconds(distance(taker, mate.x, mate.y))
    )
    taker.plan.receiver, taker.plan.to_feet = mate.id, True


@compiled
def swing_it_in(m: Match, taker: Player) -> None:
    """At the near post, the spot or the far post, bending in or out."""
    x = taker.direction * (m.pitch.length_m / 2 - m.pitch.penalty_spot_m * lerp(0.55, 1.0, uniform(m)))
    y = sign(taker.y) * lerp(4.0, -4.0, uniform(m))
    target = nearest(m, outfield(m.teams[taker.team]), x, y)
    plan_kick(taker.plan, Kick.LOFTED_PASS, x, y, CROSS_HEIGHT_M, 0.6 + distance(taker, x, y) / 32.0)
    taker.plan.receiver, taker.plan.bend_m = target.id, either_side(m) * 2.0
