"""Choosing a pass: every way to each team-mate, weighed by its lane and by what it would be worth."""

from sim.chance import scatter
from sim.codes import NOBODY, Phase, Role
from sim.compiler import compiled
from sim.legs import ambition, surge
from sim.maths import hypot, lerp, ramp, unit, wrapped
from sim.movement import shortfall_m
from sim.pitch import bearing, distance, kept_inside, pitch_scale, since, squad
from sim.rules.offside import offside_applies
from sim.skills.kicking import lead_receiver, plan_kick
from sim.state import Duty, Kick, Match, Player
from sim.tactics.lanes import MEETS_IT_M, air_lane, ground_lane, room_at
from sim.tactics.value import cost_of_losing, threat, with_room

NO_OPTION = -1e9
SHORTEST_M = 4.5
LONGEST_ROLL_M = 38.0
SHORTEST_LOFT_M = 17.0
LONGEST_LOFT_M = 58.0
LONGEST_THROW_M = 27.0
PASS_MPS = 6.9  # mean speed of a ground pass: this, plus PASS_MPS_PER_M of its length
PASS_MPS_PER_M = 0.23
BEND_M = 1.3
THROUGH_LEAD_M = 10.0
CROSS_HEIGHT_M = 1.7

OFFSIDE_MISREAD_M = 1.0
OFFSIDE_FORESIGHT_S = 0.3
LONG_PASS_ERROR = 0.19
TURN_COST = 0.1
FREE_RETREAT_COST = 1.5
SECOND_BALL_BONUS = 1.2
HUMAN_BONUS = 2.0
HUMAN_WAITING_BONUS = 2.0
EASY_SPIN_SHARE = 0.3  # of that wish, for an Outrider who is not asking for it
ALL_IN_SHARE = 0.6
SURGE_SHARE = 4.5  # on top, for a rider who is making an effort
AUTOPILOT_SHARE = 4.0  # his only part in the game is what he does with the ball
HUMAN_WAITS_S = 12.0
TOO_FAR_BACK_M = (20.0, 32.0)  # nobody gives up this much ground just to find him

# What a safe ball weighs besides its lane, which counts 0 to 1.
SAFE_ROOM = 0.3
SAFE_TURN_COST = 0.2
SAFE_COST_PER_M = 0.01
SAFE_KEEPER_COST = 0.3


@compiled
def _offer(m: Match, p: Player, mate: Player, x: float, y: float, success: float, liking: float) -> bool:
    """Weighs one ball. If it is the best so far, the plan takes its value and the caller fills the rest."""
    team, f = m.teams[p.team], m.ball.flight
    keeper_kick = p.role == Role.KEEPER and not m.ball.in_hands
    if keeper_kick and not m.laws.keeper_may_kick_past_halfway and x * p.direction > -8.0:
        return False
    length = hypot(x - f.x, y - f.y)
    success *= 1.0 - LONG_PASS_ERROR * team.level.kick_error * ramp(length, 15.0, 55.0)
    gain = with_room(m, threat(m, team, x, y), room_at(m, p, x, y))
    loss = cost_of_losing(m, team, (f.x + 2 * x) / 3, (f.y + 2 * y) / 3)
    reach = (team.style.long_ball - m.tactics.on_ball.long_pass_cost) * ramp(length, 12.0, 40.0)
    reach += team.style.directness * (x - f.x) * p.direction / 30.0
    # A very short pass moves no defender.
    reach -= m.tactics.on_ball.short_pass_cost * ramp(length / pitch_scale(m), 16.0, 5.0)
    in_reach = ramp((f.x - x) * p.direction, TOO_FAR_BACK_M[1], TOO_FAR_BACK_M[0])
    gain += _wish_to_find(m, mate) * success * success * in_reach
    value = success * gain - (1.0 - success) * loss + reach + liking
    if value <= p.plan.value:
        return False
    p.plan.value = value
    return True


@compiled
def _wish_to_find(m: Match, mate: Player) -> float:
    """The human is here to train: when he is open he is looked for, and the more as he waits."""
    if mate.id != m.human.player:
        return 0.0
    wish = HUMAN_BONUS + HUMAN_WAITING_BONUS * ramp(since(m, m.human.last_ball_tick), 2.0, HUMAN_WAITS_S)
    if m.human.autopilot:
        return wish * AUTOPILOT_SHARE
    share = lerp(EASY_SPIN_SHARE, ALL_IN_SHARE, ambition(m)) if m.human.outrider else 1.0
    return wish * (share + SURGE_SHARE * surge(m, mate))


@compiled
def roll_seconds(length_m: float) -> float:
    return length_m / (PASS_MPS + PASS_MPS_PER_M * length_m)


@compiled
def _loft_seconds(length_m: float) -> float:
    return 0.85 + length_m / 32.0


@compiled
def pass_to_feet(m: Match, p: Player, mate: Player, liking: float) -> None:
    """Along the ground, and bent round a man when that opens the lane."""
    length = distance(p, mate.x, mate.y)
    if length > LONGEST_ROLL_M:
        return
    x, y = lead_receiver(m, mate, roll_seconds(length))
    seconds = roll_seconds(max(distance(p, x, y), SHORTEST_M))
    success, bend = ground_lane(m, p, x, y, seconds, 0.0, MEETS_IT_M), 0.0
    if 0.3 < success < 0.85 and length > 14.0:
        sure_of_it = (1.0 + m.teams[p.team].level.touch) / 2
        for swing in (-BEND_M, BEND_M):
            bent = ground_lane(m, p, x, y, seconds, swing, MEETS_IT_M) * sure_of_it
            if bent > success:
                success, bend = bent, swing
    if _offer(m, p, mate, x, y, success, liking):
        plan_kick(p.plan, Kick.GROUND_PASS, x, y, 0.0, seconds)
        p.plan.receiver, p.plan.to_feet, p.plan.bend_m = mate.id, True, bend


@compiled
def loft_to(m: Match, p: Player, mate: Player, liking: float) -> None:
    """A switch or a long ball."""
    seconds = _loft_seconds(distance(p, mate.x, mate.y))
    x, y = lead_receiver(m, mate, seconds)
    if _offer(m, p, mate, x, y, air_lane(m, p, x, y, seconds) * m.tactics.on_ball.loft_control, liking):
        plan_kick(p.plan, Kick.LOFTED_PASS, x, y, 0.3, seconds)
        p.plan.receiver, p.plan.to_feet = mate.id, True


@compiled
def pass_into_space(m: Match, p: Player, mate: Player, liking: float) -> None:
    """Ahead of a runner, through the line or over it, timed to arrive as he does."""
    along_x, along_y = unit(mate.vx + 3.0 * p.direction, mate.vy)
    lead = THROUGH_LEAD_M * (0.4 + 0.6 * pitch_scale(m))
    x, y = kept_inside(m, mate.x + along_x * lead, mate.y + along_y * lead, 4.0)
    length = distance(p, x, y)
    seconds = max(roll_seconds(length), 0.8)
    while seconds < 3.0 and shortfall_m(mate, x, y, seconds, -0.2) > 0.0:
        seconds += 0.15
    if length < LONGEST_ROLL_M and length / seconds > 1.5 * seconds:
        success = ground_lane(m, p, x, y, seconds, 0.0, 0.0)
        if _offer(m, p, mate, x, y, success, liking):
            plan_kick(p.plan, Kick.GROUND_PASS, x, y, 0.0, seconds)
            p.plan.receiver = mate.id
    if SHORTEST_LOFT_M < length < LONGEST_LOFT_M:
        seconds = max(seconds, _loft_seconds(length))
        if _offer(m, p, mate, x, y, air_lane(m, p, x, y, seconds) * m.tactics.on_ball.loft_control, liking):
            plan_kick(p.plan, Kick.LOFTED_PASS, x, y, 0.6, seconds)
            p.plan.receiver = mate.id


@compiled
def throw_to(m: Match, p: Player, mate: Player, liking: float) -> None:
    length = distance(p, mate.x, mate.y)
    if length > LONGEST_THROW_M * (1.4 if p.role == Role.KEEPER else 1.0):
        return
    seconds = 0.35 + length / 17.0
    x, y = lead_receiver(m, mate, seconds)
    if _offer(m, p, mate, x, y, air_lane(m, p, x, y, seconds), liking):
        plan_kick(p.plan, Kick.THROW, x, y, 0.0, seconds)
        p.plan.receiver, p.plan.to_feet = mate.id, True


@compiled
def _liking(m: Match, p: Player, mate: Player) -> float:
    """All that sways the choice of man, apart from lane and value."""
    team = m.teams[p.team]
    liking = scatter(m, m.tactics.on_ball.misjudgement * team.level.misjudgement)
    if m.phase == Phase.PLAY:
        liking -= TURN_COST * ramp(abs(wrapped(bearing(p, mate.x, mate.y) - p.facing_rad)), 1.2, 3.0)
    if mate.role == Role.KEEPER:
        liking += m.tactics.on_ball.keeper_liking
    elif mate.role == Role.CENTRE_BACK:
        liking += m.tactics.on_ball.recycle_liking
    if mate.id == p.passed_by:
        liking += m.tactics.on_ball.return_liking
    if p.x * p.direction > m.pitch.length_m / 6 and mate.x * p.direction < 0.0:
        liking -= FREE_RETREAT_COST
    if mate.id == team.second_ball_to:
        liking += SECOND_BALL_BONUS
    return liking


@compiled
def looks_offside(m: Match, mate: Player) -> bool:
    beyond = (mate.x + mate.vx * OFFSIDE_FORESIGHT_S) * mate.direction - m.teams[mate.team].offside_up
    return (
        offside_applies(m)
        and beyond > -2.0
        and beyond + m.tactics.on_ball.offside_caution_m > scatter(m, OFFSIDE_MISREAD_M)
    )


@compiled
def choose_pass(m: Match, p: Player) -> None:
    """Leaves the best pass in his plan, or no kick at all if nobody is on."""
    p.plan.kick, p.plan.value, p.plan.receiver = Kick.NONE, NO_OPTION, NOBODY
    for i in squad(m.teams[p.team]):
        mate = m.players[i]
        length = distance(p, mate.x, mate.y)
        if i == p.id or length < SHORTEST_M or length > LONGEST_LOFT_M or looks_offside(m, mate):
            continue
        liking = _liking(m, p, mate)
        if m.ball.in_hands:
            throw_to(m, p, mate, liking)
            continue
        pass_to_feet(m, p, mate, liking)
        if length > SHORTEST_LOFT_M and mate.role != Role.KEEPER:
            loft_to(m, p, mate, liking)
        if mate.duty == Duty.RUN_IN_BEHIND or (mate.vx * p.direction > 4.0 and mate.attack_spot.depth > 0.2):
            pass_into_space(m, p, mate, liking + m.tactics.on_ball.through_liking)


@compiled
def choose_safe_pass(m: Match, p: Player) -> None:
    """Leaves in his plan the ground pass least likely to be lost, with no thought of what it would gain."""
    safest, best = NOBODY, NO_OPTION
    for i in squad(m.teams[p.team]):
        mate = m.players[i]
        length = distance(p, mate.x, mate.y)
        if i == p.id or length < SHORTEST_M or length > LONGEST_ROLL_M or looks_offside(m, mate):
            continue
        safety = ground_lane(m, p, mate.x, mate.y, roll_seconds(length), 0.0, MEETS_IT_M)
        safety += SAFE_ROOM * ramp(room_at(m, p, mate.x, mate.y), 1.0, 6.0)
        safety -= SAFE_TURN_COST * ramp(abs(wrapped(bearing(p, mate.x, mate.y) - p.facing_rad)), 1.2, 3.0)
        safety -= SAFE_COST_PER_M * length + SAFE_KEEPER_COST * (mate.role == Role.KEEPER)
        if safety > best:
            safest, best = i, safety
    p.plan.kick, p.plan.value, p.plan.receiver = Kick.NONE, NO_OPTION, NOBODY
    if safest != NOBODY:
        pass_to_feet(m, p, m.players[safest], 0.0)
