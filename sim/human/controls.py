"""The player under human control: turns this tick's inputs into the same skills the AI uses."""

from math import pi

from sim.codes import NOBODY, Action, Behaviour, Phase, Request
from sim.compiler import compiled
from sim.constants import STICK_RUN_MPS
from sim.human.aim import aim_at_goal, aim_pass
from sim.human.outrider import steer_for_him
from sim.human.touch import has_touch_to_take, run_on, take_touch
from sim.inputs import STICK_STEPS
from sim.legs import legs_mps
from sim.maths import atan2, cos, hypot, sin, unit
from sim.movement import SHARP, begin, run_to
from sim.pitch import after, bearing, distance, nearest_opponent, towards_goal
from sim.rules.restarts import encroaches
from sim.skills.kicking import wind_up
from sim.skills.tackling import can_tackle, exposure, go_in
from sim.state import Duty, Kick, Match, Player
from sim.tactics.reading import meet_ball
from sim.tactics.set_pieces import line_up, stand_lawfully

WITH_BALL = 0.88
SIDE_STEP_MPS = 3.5
WALKED_BACK_MPS = 4.0
KEEPS_THE_STICK_S = 0.8
RETHINK_TICKS = 3
REMEMBERED_S = 0.5
FIRST_TIME_WITHIN_S = 1.2  # a press for a ball that is on its way is remembered this long
RUNS_ON_S = 0.9
SIDE_ON_MPS = 3.0
SHIELDS_WITHIN_M = 2.0
TACKLES_WITHIN_M = 2.5  # a press from further away waits, for as long as it is remembered


@compiled
def obey_inputs(m: Match, p: Player) -> None:
    human = m.human
    p.gaze_rad = p.want_gaze_rad = human.gaze_deg * pi / 180
    _note_presses(m, p)
    if p.plan.kick != Kick.NONE or p.action == Action.TACKLE:
        return
    if _is_steering(m):
        human.steers_until, human.runs_on_until = after(m, KEEPS_THE_STICK_S), m.tick
    human.ai_steers = human.outrider and m.tick >= human.steers_until
    if has_touch_to_take(m, p) and not _means_to_kick(m) and (_is_steering(m) or human.means_to_turn):
        take_touch(m, p)
        human.runs_on_until = m.tick if _is_steering(m) else after(m, RUNS_ON_S)
    if m.ball.owner == p.id and m.tick < human.runs_on_until:
        goal_x, goal_y = towards_goal(m, p.direction, p.x, p.y)
        run_on(p, goal_x, goal_y, STICK_RUN_MPS * WITH_BALL)
        human.steered_pace_mps = p.pace_mps
    elif not human.ai_steers or has_touch_to_take(m, p):  # The AI does not take his touch for him.
        _steer(m, p)
        human.steered_pace_mps = p.pace_mps
    elif m.tick % RETHINK_TICKS == 0:
        steer_for_him(m, p)
    if m.phase != Phase.KICK_OFF:
        p.pace_mps = min(human.steered_pace_mps if human.ai_steers else p.pace_mps, legs_mps(m, p))
    _obey_the_referee(m, p)
    if not human.ai_steers or _is_turning(m):
        _turn_body(m, p)
    elif m.ball.receiver == p.id and not human.means_to_turn:  # Nor does it open his body.
        p.want_facing_rad = bearing(p, m.ball.flight.x, m.ball.flight.y)
    if m.phase == Phase.PLAY and m.tick < human.wish_until and p.plan.kick == Kick.NONE:
        _act_on_wish(m, p)


@compiled
def _note_presses(m: Match, p: Player) -> None:
    """The eyes aim as the button is pressed, unless the stick is pushed then or before the kick."""
    human = m.human
    if human.request != human.held and human.request != Request.NONE:
        is_for_a_pass = m.ball.receiver == p.id and human.request != Request.TACKLE
        human.wish_until = after(m, FIRST_TIME_WITHIN_S if is_for_a_pass else REMEMBERED_S)
        human.wish, human.aim_x, human.aim_y = human.request, cos(p.gaze_rad), sin(p.gaze_rad)
        human.is_aimed = False
    if m.tick < human.wish_until and _is_steering(m) and not human.is_aimed:
        human.is_aimed = True
        human.aim_x, human.aim_y = unit(float(human.move_x), float(human.move_y))
    is_opening = human.means_to_turn or (_is_turning(m) and not human.is_side_on)
    human.means_to_turn = is_opening and (m.ball.receiver == p.id or has_touch_to_take(m, p))
    human.held, human.is_side_on = human.request, _is_turning(m)


@compiled
def _means_to_kick(m: Match) -> bool:
    return m.tick < m.human.wish_until and m.human.wish != Request.TACKLE


@compiled
def _is_steering(m: Match) -> bool:
    return m.human.move_x != 0 or m.human.move_y != 0


@compiled
def _is_turning(m: Match) -> bool:
    return m.human.body_x != 0 or m.human.body_y != 0


@compiled
def _steer(m: Match, p: Player) -> None:
    human = m.human
    sprinting = human.sprint and not p.winded
    if m.phase == Phase.KICK_OFF:
        line_up(m, p)
        stand_lawfully(m, p)
    elif p.duty == Duty.MEET_BALL and not p.offside and p.part.behaviour != Behaviour.ATTACK_BALL:
        meet_ball(m, p)  # He meets his own pass, which frees the stick to push the first touch.
        if not human.outrider and not sprinting:
            p.pace_mps = min(p.pace_mps, STICK_RUN_MPS)
    else:
        push = min(hypot(float(human.move_x), float(human.move_y)) / STICK_STEPS, 1.0)
        pace = p.top_speed_mps if sprinting and push > 0.0 else STICK_RUN_MPS * push
        if human.outrider:
            pace = legs_mps(m, p) * push
        along_x, along_y = unit(float(human.move_x), float(human.move_y))
        pace *= WITH_BALL if m.ball.owner == p.id else 1.0
        run_to(p, p.x + 4.0 * along_x, p.y + 4.0 * along_y, pace, SHARP)


@compiled
def _obey_the_referee(m: Match, p: Player) -> None:
    if m.phase != Phase.PLAY and m.phase != Phase.KICK_OFF and encroaches(m, p, 0.3):
        p.target_x, p.target_y = p.x, p.y
        stand_lawfully(m, p)
        p.pace_mps = WALKED_BACK_MPS


@compiled
def _turn_body(m: Match, p: Player) -> None:
    human = m.human
    has_ball = m.ball.owner == p.id
    if _is_turning(m):
        p.want_facing_rad = atan2(float(human.body_y), float(human.body_x))
        is_backing = cos(p.want_facing_rad - bearing(p, p.target_x, p.target_y)) < 0.0
        if p.duty != Duty.MEET_BALL and (is_backing or not has_ball):
            p.pace_mps = min(p.pace_mps, SIDE_ON_MPS)
    elif has_ball and _is_steering(m):
        p.want_facing_rad = atan2(float(human.move_y), float(human.move_x))
    elif not has_ball and p.speed_mps > SIDE_STEP_MPS and m.ball.receiver != p.id:
        p.want_facing_rad = atan2(p.vy, p.vx)
    elif not has_ball and not human.means_to_turn:
        p.want_facing_rad = bearing(p, m.ball.flight.x, m.ball.flight.y)
    if has_ball and p.speed_mps < SIDE_STEP_MPS and p.action == Action.NONE:
        rival = nearest_opponent(m, p)
        room = distance(rival, p.x, p.y)
        if room < SHIELDS_WITHIN_M and exposure(m, p, rival) < 0.3:
            begin(m, p, Action.SHIELD, 0.2)


@compiled
def _act_on_wish(m: Match, p: Player) -> None:
    human = m.human
    if human.wish == Request.TACKLE:
        if can_tackle(m, p) and distance(p, m.ball.flight.x, m.ball.flight.y) < TACKLES_WITHIN_M:
            go_in(m, p)
            human.wish_until = m.tick
    elif m.ball.owner == p.id and human.caught_by == NOBODY:
        if human.wish == Request.SHOOT:
            aim_at_goal(m, p)
        else:
            aim_pass(m, p, human.wish == Request.LOFT)
        wind_up(m, p)
        human.wish_until = human.touch_until = m.tick
        human.has_risked_it = True
