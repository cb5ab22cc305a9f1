"""Runs the behaviour that a player is cast in. A part is data, so a new cast compiles nothing."""

from sim.codes import NOBODY, Action, Behaviour
from sim.compiler import compiled
from sim.maths import hypot, lerp, ramp, unit
from sim.movement import BRISK, SHARP, begin, run_to
from sim.pitch import bearing, distance, nearest_opponent, since, towards_goal
from sim.skills.kicking import lead_receiver, plan_kick, wind_up
from sim.skills.tackling import sell_dummy
from sim.state import Duty, Kick, Match, Player
from sim.tactics.looking import turn_body
from sim.tactics.on_ball import carry, fake_if_closed_down
from sim.tactics.passing import CROSS_HEIGHT_M, roll_seconds
from sim.tactics.pressing import JOCKEY_M, chase_back, get_between, get_low, jockey
from sim.tactics.reading import meet_ball, reaction_left_s
from sim.tactics.shooting import aim_shot, open_corner

MARKER_LEADS_S = 0.4
MARKER_CLOSES_PER_S = 1.6
JOCKEYS_WITHIN_M = 5.0
READS_IT_BY_S = 0.5  # this long before a high ball drops, anyone can see where it will
MISREADS_FROM_S = 1.5
SWERVES_FROM_M = 5.0


@compiled
def play_part(m: Match, p: Player) -> None:
    behaviour = p.part.behaviour
    if p.action == Action.TACKLE:
        return
    if m.ball.owner == p.id:
        _play_with_ball(m, p)
        return
    minds_his_place = behaviour == Behaviour.WAIT or behaviour == Behaviour.KEEP_STATION
    is_his_ball = m.ball.receiver == p.id or not minds_his_place
    if behaviour == Behaviour.ATTACK_BALL and m.ball.owner == NOBODY:
        attack_the_ball(m, p)
    elif p.duty == Duty.MEET_BALL and is_his_ball:
        meet_ball(m, p)
    else:
        _play_without_ball(m, p)
    turn_body(m, p)


@compiled
def _play_without_ball(m: Match, p: Player) -> None:
    part = p.part
    if part.behaviour == Behaviour.RUN:
        run_to(p, part.x, part.y, part.pace_mps, SHARP)
    elif part.behaviour == Behaviour.MARK:
        stay_with_man(m, p, m.players[part.who])
    elif part.behaviour == Behaviour.JOCKEY:
        get_between(m, p, part.gap_m, part.pace_mps)
        get_low(m, p, JOCKEYS_WITHIN_M)
    elif part.behaviour == Behaviour.PRESS:
        get_between(m, p, JOCKEY_M, part.pace_mps)
        jockey(m, p)
    elif part.behaviour == Behaviour.CHASE_BACK:
        chase_back(m, p)
    elif part.behaviour == Behaviour.KEEP_STATION:
        keep_station(p, m.players[part.who])
    else:
        run_to(p, p.x, p.y, 0.0, BRISK)


@compiled
def _play_with_ball(m: Match, p: Player) -> None:
    part = p.part
    if p.plan.kick != Kick.NONE:
        if part.behaviour == Behaviour.CUT:
            cut_away(m, p)
        elif part.behaviour == Behaviour.SHOOT:
            fake_if_closed_down(m, p)
    elif part.behaviour == Behaviour.RUN:
        dribble_to(p, part.x, part.y, part.pace_mps)
    elif part.behaviour == Behaviour.CUT:
        cut_away(m, p)
    elif part.behaviour == Behaviour.TAKE_ON:
        take_on(m, p)
    elif part.behaviour == Behaviour.WAIT or part.behaviour == Behaviour.KEEP_STATION:
        run_to(p, p.x, p.y, 0.0, BRISK)
    elif part.behaviour < Behaviour.PASS:
        carry(m, p)
    elif m.tick >= p.decide_tick and p.action != Action.FEINT:
        _plan_the_kick(m, p)
        wind_up(m, p)


@compiled
def _plan_the_kick(m: Match, p: Player) -> None:
    part, plan = p.part, p.plan
    if part.behaviour == Behaviour.SHOOT:
        aim_shot(m, p, open_corner(m, p))
        return
    if part.behaviour == Behaviour.PASS:
        mate = m.players[part.who]
        x, y = lead_receiver(m, mate, roll_seconds(distance(p, mate.x, mate.y)))
        plan_kick(plan, Kick.GROUND_PASS, x, y, 0.0, roll_seconds(max(distance(p, x, y), 1.0)))
    elif part.behaviour == Behaviour.ROLL:
        plan_kick(plan, Kick.GROUND_PASS, part.x, part.y, 0.0, part.seconds)
    else:
        plan_kick(plan, Kick.LOFTED_PASS, part.x, part.y, CROSS_HEIGHT_M, part.seconds)
    plan.receiver, plan.to_feet = part.who, part.behaviour == Behaviour.PASS


@compiled
def dribble_to(p: Player, x: float, y: float, pace_mps: float) -> None:
    run_to(p, x, y, pace_mps, SHARP)
    if distance(p, x, y) > 0.5:
        p.want_facing_rad = bearing(p, x, y)


@compiled
def take_on(m: Match, p: Player) -> None:
    """Dribbles to his place, round anyone in the way, with a touch ready for a lunge."""
    part, rival = p.part, nearest_opponent(m, p)
    x, y = part.x, part.y
    along_x, along_y = unit(x - p.x, y - p.y)
    ahead = (rival.x - p.x) * along_x + (rival.y - p.y) * along_y
    left = (rival.y - p.y) * along_x - (rival.x - p.x) * along_y
    if 0.0 < ahead < SWERVES_FROM_M and abs(left) < part.gap_m:
        aside = left - part.gap_m if left > 0.0 else left + part.gap_m
        way_x, way_y = unit(along_x * ahead - along_y * aside, along_y * ahead + along_x * aside)
        x, y = p.x + way_x * SWERVES_FROM_M, p.y + way_y * SWERVES_FROM_M
    dribble_to(p, x, y, part.pace_mps)
    if rival.action == Action.TACKLE and p.action == Action.NONE:
        begin(m, p, Action.FEINT, 0.3)


@compiled
def cut_away(m: Match, p: Player) -> None:
    """Sells a dummy, pulling out of any kick he had begun, and is off to his place."""
    sell_dummy(m, p, nearest_opponent(m, p))
    p.part.behaviour = Behaviour.RUN
    dribble_to(p, p.part.x, p.part.y, p.part.pace_mps)


@compiled
def stay_with_man(m: Match, p: Player, man: Player) -> None:
    """He follows what he saw a reaction time ago, so a sharp change of direction loses him for a moment."""
    part, seen = p.part, p.seen
    if since(m, seen.tick) >= part.seconds:
        seen.tick, seen.x, seen.y, seen.vx, seen.vy = m.tick, man.x, man.y, man.vx, man.vy
    ahead_s = since(m, seen.tick) + MARKER_LEADS_S
    x, y = seen.x + seen.vx * ahead_s, seen.y + seen.vy * ahead_s
    goal_x, goal_y = towards_goal(m, man.direction, x, y)
    ball_x, ball_y = unit(m.next_x - x, m.next_y - y)
    side_x, side_y = unit(lerp(goal_x, ball_x, part.ball_side), lerp(goal_y, ball_y, part.ball_side))
    x, y = x + side_x * part.gap_m, y + side_y * part.gap_m
    pace = hypot(seen.vx, seen.vy) + MARKER_CLOSES_PER_S * distance(p, x, y)
    run_to(p, x, y, min(pace, part.pace_mps), SHARP)


@compiled
def keep_station(p: Player, man: Player) -> None:
    """Stays the part's x and y from his man, wherever that man goes."""
    x, y = man.x + man.vx * MARKER_LEADS_S, man.y + man.vy * MARKER_LEADS_S
    run_to(p, x + p.part.x, y + p.part.y, p.part.pace_mps, SHARP)


@compiled
def attack_the_ball(m: Match, p: Player) -> None:
    """Goes for where he thinks it will drop. His error, the part's x and y, clears as it comes down."""
    if reaction_left_s(m, p) > 0.0:
        return
    doubt = ramp(p.meet_s, READS_IT_BY_S, MISREADS_FROM_S)
    run_to(p, p.meet_x + p.part.x * doubt, p.meet_y + p.part.y * doubt, p.part.pace_mps, SHARP)
