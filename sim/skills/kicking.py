"""Winding up and striking the ball, with the error that level, pressure and body shape bring."""

from sim.ball import roll_to, send_through_air, touched_by
from sim.chance import chance, scatter
from sim.codes import NOBODY, Action, EventKind, Foot, Phase, Tell
from sim.compiler import compiled
from sim.constants import ARMS_OUT_FROM, BACKSWING_FROM, HEAD_DROP_FROM, PLANT_FROM
from sim.events import report
from sim.maths import hypot, ramp, rotated, wrapped
from sim.movement import BRISK, TORSO_RAD_PER_S, begin, run_to
from sim.pitch import after, bearing, is_by_hand, kept_inside, plays_freely, room_around
from sim.rules.offside import flag_offsides
from sim.state import Kick, KickPlan, Match, Player

PASS_WIND_UP_S = 0.2
LOFT_WIND_UP_S = 0.35
THROW_WIND_UP_S = 0.5
HUMAN_SHOT_WIND_UP_S = 0.3
OPEN_RAD = 1.0  # he can play this far to either side without turning
LEAD_SHARE = 0.6  # of the ground a receiver would cover while the ball travels

GROUND_AIM_RAD = 0.04
LOFTED_AIM_RAD = 0.065
SHOT_AIM_RAD = 0.08
CLEARANCE_AIM_RAD = 0.3
WEIGHT_ERROR = 0.075
SHOT_HEIGHT_ERROR = 0.045  # metres for each metre of its length
PRESSURE_ERROR = 0.6
SURE_MISHIT_CHANCE = 0.04  # for a person, and in a drill
MISHIT_ERROR = 3.2
WEAKER_FOOT_RAD = 0.3
WEAKER_FOOT_ERROR = 1.25
HEADER_ERROR = 1.7


@compiled
def wind_up(m: Match, p: Player) -> None:
    """Starts the kick in his plan. It is struck when the action ends, if he still has the ball."""
    plan = p.plan
    p.want_facing_rad = bearing(p, plan.x, plan.y)
    turn_s = max(abs(wrapped(p.want_facing_rad - p.facing_rad)) - OPEN_RAD, 0.0) / TORSO_RAD_PER_S
    if plan.kick == Kick.SHOT:
        seconds = HUMAN_SHOT_WIND_UP_S if is_by_hand(m, p.id) else m.teams[p.team].level.tell_s
        begin(m, p, Action.SHOOT, max(seconds, turn_s))
    elif plan.kick == Kick.THROW:
        begin(m, p, Action.THROW, THROW_WIND_UP_S + turn_s)
    else:
        seconds = PASS_WIND_UP_S if plan.kick == Kick.GROUND_PASS else LOFT_WIND_UP_S
        begin(m, p, Action.PASS, seconds + turn_s)
    run_to(p, p.x + p.vx, p.y + p.vy, p.speed_mps * 0.75, BRISK)


@compiled
def show_tells(m: Match, p: Player) -> None:
    done = (m.tick - p.action_tick) / (p.action_until - p.action_tick)
    if done < HEAD_DROP_FROM:
        p.tell = Tell.SET_UP_TOUCH
    elif done < ARMS_OUT_FROM:
        p.tell = Tell.HEAD_DROP
    elif done < PLANT_FROM:
        p.tell = Tell.ARMS_OUT
    else:
        p.tell = Tell.PLANT if done < BACKSWING_FROM else Tell.BACKSWING


@compiled
def _error(m: Match, p: Player) -> float:
    """How many times a professional's unhurried error this kick carries."""
    room = room_around(m, p)
    pressure = ramp(room, 4.0, 1.0)
    error = m.teams[p.team].level.kick_error * (1.0 + PRESSURE_ERROR * pressure)
    if p.action == Action.HEADER:
        return error * HEADER_ERROR
    if m.phase == Phase.PENALTY or p.plan.kick == Kick.THROW:
        return error / 2
    if _on_weaker_foot(p, _aside_rad(p)):
        error *= WEAKER_FOOT_ERROR
    on_ball, is_free = m.tactics.on_ball, plays_freely(m, p)
    if p.plan.kick == Kick.SHOT:
        return error * on_ball.finishing_error if is_free else error
    mishit_chance = on_ball.mishit_chance if is_free else SURE_MISHIT_CHANCE
    return error * MISHIT_ERROR if chance(m, mishit_chance * (1.0 + pressure)) else error


@compiled
def _aim_rad(plan: KickPlan) -> float:
    if plan.kick == Kick.GROUND_PASS:
        return GROUND_AIM_RAD
    if plan.kick == Kick.SHOT:
        return SHOT_AIM_RAD
    return CLEARANCE_AIM_RAD if plan.kick == Kick.CLEARANCE else LOFTED_AIM_RAD


@compiled
def lead_receiver(m: Match, mate: Player, seconds: float) -> tuple[float, float]:
    lead = LEAD_SHARE * seconds
    return kept_inside(m, mate.x + mate.vx * lead, mate.y + mate.vy * lead, 1.0)


@compiled
def strike(m: Match, p: Player) -> None:
    plan, ball, f = p.plan, m.ball, m.ball.flight
    if plan.to_feet:
        plan.x, plan.y = lead_receiver(m, m.players[plan.receiver], plan.seconds)
    error = _error(m, p)
    dx, dy = rotated(plan.x - f.x, plan.y - f.y, scatter(m, _aim_rad(plan) * error))
    z = plan.z
    if plan.kick == Kick.SHOT:
        z = max(z + scatter(m, SHOT_HEIGHT_ERROR * error * hypot(dx, dy)), 0.1)
    else:
        weight = max(1.0 + scatter(m, WEIGHT_ERROR * min(error, 2.5)), 0.4)
        dx, dy = dx * weight, dy * weight
    flag_offsides(m, p)
    touched_by(m, p)
    if plan.kick == Kick.GROUND_PASS:
        roll_to(f, f.x + dx, f.y + dy, plan.seconds, plan.bend_m)
    else:
        send_through_air(f, f.x + dx, f.y + dy, z, plan.seconds, plan.bend_m)
    ball.kick, ball.receiver, ball.restart = plan.kick, plan.receiver, m.phase
    if m.phase == Phase.PLAY:
        m.teams[p.team].second_ball_to = NOBODY
    m.phase = Phase.PLAY
    _report_kick(m, p)
    p.no_touch_until, p.hounded, p.tell, plan.kick = after(m, 0.5), False, Tell.NONE, Kick.NONE


@compiled
def _report_kick(m: Match, p: Player) -> None:
    plan = p.plan
    kind = EventKind.PASS
    if plan.kick == Kick.SHOT:
        kind = EventKind.SHOT
    elif plan.kick == Kick.CLEARANCE:
        kind = EventKind.CLEARANCE
    event = report(m, kind, p, plan.receiver)
    if plan.kick != Kick.THROW and p.action != Action.HEADER:
        event.foot = kicking_foot(p, _aside_rad(p))


@compiled
def _aside_rad(p: Player) -> float:
    return wrapped(bearing(p, p.plan.x, p.plan.y) - p.facing_rad)


@compiled
def kicking_foot(p: Player, aside_rad: float) -> Foot:
    """For a ball played that far to the left of the way he faces."""
    return Foot.LEFT if p.left_footed != _on_weaker_foot(p, aside_rad) else Foot.RIGHT


@compiled
def _on_weaker_foot(p: Player, aside_rad: float) -> bool:
    """A right-footer plays across his body to the left with ease; well out to his right he must switch."""
    return (aside_rad if p.left_footed else -aside_rad) > WEAKER_FOOT_RAD


@compiled
def plan_kick(plan: KickPlan, kick: Kick, x: float, y: float, z: float, seconds: float) -> None:
    """A straight kick at a place; a pass then names its receiver."""
    plan.kick, plan.x, plan.y, plan.z, plan.seconds = kick, x, y, z, seconds
    plan.receiver, plan.to_feet, plan.bend_m = NOBODY, False, 0.0
