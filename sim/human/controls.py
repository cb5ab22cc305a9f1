"""The player under human control: turns this tick's inputs into the same skills the AI uses."""

from math import pi

from sim.codes import Action, Behaviour, Phase, Request
from sim.compiler import compiled
from sim.constants import STICK_RUN_MPS
from sim.human.outrider import steer_for_him
from sim.inputs import STICK_STEPS
from sim.legs import legs_mps
from sim.maths import acos, atan2, cos, hypot, sin, unit
from sim.movement import SHARP, begin, run_to
from sim.pitch import after, bearing, distance, goal_distance, nearest_opponent, squad
from sim.rules.restarts import encroaches
from sim.skills.kicking import plan_kick, wind_up
from sim.skills.tackling import can_tackle, exposure, go_in
from sim.state import Duty, Kick, Match, Player
from sim.tactics.passing import NO_OPTION, loft_to, pass_into_space, pass_to_feet, roll_seconds
from sim.tactics.reading import meet_ball
from sim.tactics.set_pieces import line_up, stand_lawfully
from sim.tactics.shooting import aim_shot, open_corner

WITH_BALL = 0.88
SIDE_STEP_MPS = 3.5
WALKED_BACK_MPS = 4.0
KEEPS_THE_STICK_S = 0.8
RETHINK_TICKS = 3
REMEMBERED_S = 0.5
AIM_CONE_RAD = 1.05
AIM_WORTH = 4.0  # per radian: where he points outweighs what the pass is worth
GLANCE_WORTH = 0.6  # the same, with both hands on the bars: the look only sways the choice
INTO_SPACE_M = 16.0
SHOOTS_WITHIN_M = 40.0
CLEARS_M = 35.0
SHIELDS_WITHIN_M = 2.0
TACKLES_WITHIN_M = 2.5  # a press from further away waits, for as long as it is remembered


@compiled
def obey_inputs(m: Match, p: Player) -> None:
    human = m.human
    if human.request != human.held and human.request != Request.NONE:
        human.wish, human.wish_until = human.request, after(m, REMEMBERED_S)
    human.held = human.request
    p.gaze_rad = p.want_gaze_rad = human.gaze_deg * pi / 180
    if p.plan.kick != Kick.NONE or p.action == Action.TACKLE:
        return
    if _is_steering(m):
        human.steers_until = after(m, KEEPS_THE_STICK_S)
    human.ai_steers = human.outrider and m.tick >= human.steers_until
    if not human.ai_steers:
        _steer(m, p)
    elif m.tick % RETHINK_TICKS == 0:
        steer_for_him(m, p)
    if human.outrider and m.phase != Phase.KICK_OFF:
        p.pace_mps = min(human.steered_pace_mps if human.ai_steers else p.pace_mps, legs_mps(m, p))
    _obey_the_referee(m, p)
    if not human.ai_steers or _is_turning(m):
        _turn_body(m, p)
    if m.phase == Phase.PLAY and m.tick < human.wish_until and p.plan.kick == Kick.NONE:
        _act_on_wish(m, p)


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
        if p.duty != Duty.MEET_BALL and cos(p.want_facing_rad - bearing(p, p.target_x, p.target_y)) < 0.0:
            p.pace_mps = min(p.pace_mps, SIDE_STEP_MPS)
    elif has_ball and _is_steering(m):
        p.want_facing_rad = atan2(float(human.move_y), float(human.move_x))
    elif not has_ball and p.speed_mps > SIDE_STEP_MPS:
        p.want_facing_rad = atan2(p.vy, p.vx)
    elif not has_ball:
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
    elif m.ball.owner == p.id:
        if human.wish == Request.SHOOT:
            _shoot(m, p)
        else:
            _pass(m, p, human.wish == Request.LOFT)
        wind_up(m, p)
        human.wish_until = m.tick


@compiled
def _aim(m: Match, p: Player) -> tuple[float, float]:
    if _is_steering(m):
        return unit(float(m.human.move_x), float(m.human.move_y))
    return cos(p.gaze_rad), sin(p.gaze_rad)


@compiled
def _shoot(m: Match, p: Player) -> None:
    """The stick picks the corner. Out of range, the button clears the ball."""
    if goal_distance(m, p.direction, p.x, p.y) > SHOOTS_WITHIN_M:
        along_x, along_y = _aim(m, p)
        plan_kick(p.plan, Kick.CLEARANCE, p.x + CLEARS_M * along_x, p.y + CLEARS_M * along_y, 0.0, 2.2)
    elif abs(m.human.move_y) > STICK_STEPS // 2:
        aim_shot(m, p, 1.0 if m.human.move_y > 0 else -1.0)
    else:
        aim_shot(m, p, open_corner(m, p))


@compiled
def _pass(m: Match, p: Player, lofted: bool) -> None:
    """To the best team-mate the way he points, or into the space there if it holds nobody."""
    along_x, along_y = _aim(m, p)
    x, y = p.x + along_x * INTO_SPACE_M, p.y + along_y * INTO_SPACE_M
    if lofted:
        plan_kick(p.plan, Kick.LOFTED_PASS, x, y, 0.3, 1.4)
    else:
        plan_kick(p.plan, Kick.GROUND_PASS, x, y, 0.0, roll_seconds(INTO_SPACE_M))
    p.plan.value = NO_OPTION
    for i in squad(m.teams[p.team]):
        mate = m.players[i]
        to_x, to_y = unit(mate.x - p.x, mate.y - p.y)
        off_aim = acos(to_x * along_x + to_y * along_y)
        if i == p.id or (off_aim > AIM_CONE_RAD and not m.human.ai_steers):
            continue
        liking = -off_aim * (GLANCE_WORTH if m.human.ai_steers else AIM_WORTH)
        if lofted:
            loft_to(m, p, mate, liking)
        else:
            pass_to_feet(m, p, mate, liking)
        if mate.duty == Duty.RUN_IN_BEHIND:
            pass_into_space(m, p, mate, liking)
