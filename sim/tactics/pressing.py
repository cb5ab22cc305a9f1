"""Defending against the ball: one man steps out, one beaten man chases, and the last man holds off."""

from sim.chance import chance
from sim.codes import NOBODY, Action, Behaviour, Role, Tell
from sim.compiler import compiled
from sim.energy import strength
from sim.legs import own_and_team_surge, surge, team_surge, willingness
from sim.maths import hypot, lerp, ramp, unit
from sim.movement import BRISK, SHARP, begin, run_to
from sim.pitch import (
    bearing,
    distance,
    goal_distance,
    in_box,
    is_by_hand,
    is_goal_side,
    outfield,
    pitch_scale,
    plays_freely,
    since,
    towards_goal,
)
from sim.skills.tackling import bring_down, can_tackle, exposure, go_in
from sim.state import Duty, Match, Player, Team

STAYS_ON_HIM_M = 1.8  # the head start the current presser keeps, so two men do not swap the job
CENTRE_BACK_RELUCTANCE_M = 3.0
KEEN_M = 4.0  # the head start of a rider who is pushing
CHASE_FROM_M = 5.0
JOCKEY_M = 1.32  # in a drill, near goal, and against a person
GETS_LOW_M = 3.0
CLOSING_PER_M = 0.6
LEAD_S = 0.2
COVER_M = 8.0
GIVES_GROUND_S = 0.4
OVERTAKE_M = 1.2
CHASE_MPS = 5.6
COUNTER_PRESS_MPS = 0.3  # faster
DELAY_M = 4.0
MUST_ENGAGE_M = 24.0  # from his own goal
TACKLE_FROM_M = 1.55
DUEL_TACKLE_CHANCE = 0.2  # in a drill
PERSON_TACKLE_CHANCE = 0.1
DWELLS_FROM_S, DWELLS_TO_S = 2.5, 6.0
DWELLING_TEMPTS = 3.0
CONTACT_M = 1.5
TACKLE_BURST = 25.0
RELIEVED_AFTER_S = 7.0  # of one man on the ball
SURGE_TEMPTS = 3.0  # how much sooner a surging rider's team goes in, and he himself as much again


@compiled
def pick_pressers(m: Match, team: Team) -> None:
    """The nearest goal-side man steps out. A beaten man chases only if he is close, and only one does."""
    presser, harrier = NOBODY, NOBODY
    presser_cost, harrier_cost = 1e9, CHASE_FROM_M * (1.8 if is_counter_pressing(m, team) else 1.0)
    for i in outfield(team):
        p = m.players[i]
        keen = willingness(m, p)
        if keen == 0.0 or i == team.chaser or _needs_relief(m, p):
            continue
        cost = hypot(p.x + p.vx * 0.5 - m.next_x, p.y + p.vy * 0.5 - m.next_y) - KEEN_M * (keen - 1.0)
        if is_goal_side(m, p, m.next_x, m.next_y):
            reluctance_m = CENTRE_BACK_RELUCTANCE_M * (p.role == Role.CENTRE_BACK)
            cost += reluctance_m - STAYS_ON_HIM_M * (i == team.presser)
            if cost < presser_cost:
                presser, presser_cost = i, cost
        elif cost < harrier_cost:
            harrier, harrier_cost = i, cost
    if presser == NOBODY and harrier == NOBODY:
        harrier = _nearest_beaten(m, team)
    team.presser = presser if team.chaser == NOBODY else NOBODY
    team.harrier = harrier if team.chaser == NOBODY and not m.ball.in_hands else NOBODY


@compiled
def _needs_relief(m: Match, p: Player) -> bool:
    """A man too spent to tackle leaves the job to a fresh one, so that nobody can stand on the ball."""
    is_held_up = m.ball.owner != NOBODY and since(m, m.ball.owned_tick) > RELIEVED_AFTER_S
    return is_held_up and p.burst < TACKLE_BURST and plays_freely(m, p)


@compiled
def pick_cover(m: Match, team: Team) -> None:
    """The goal-side man best placed to be next if the presser is beaten."""
    x, y = cover_spot(m, team)
    team.cover, least = NOBODY, 1e9
    for i in outfield(team):
        p = m.players[i]
        free = i != team.presser and i != team.chaser and willingness(m, p) > 0.0
        if free and distance(p, x, y) < least and is_goal_side(m, p, m.next_x, m.next_y):
            team.cover, least = i, distance(p, x, y)


@compiled
def cover_spot(m: Match, team: Team) -> tuple[float, float]:
    goal_x, goal_y = towards_goal(m, -team.direction, m.next_x, m.next_y)
    return m.next_x + goal_x * COVER_M, m.next_y + goal_y * COVER_M


@compiled
def _nearest_beaten(m: Match, team: Team) -> int:
    best, least = NOBODY, 1e9
    for i in outfield(team):
        away = distance(m.players[i], m.next_x, m.next_y)
        if away < least and not is_by_hand(m, i):
            best, least = i, away
    return best


@compiled
def is_counter_pressing(m: Match, team: Team) -> bool:
    return since(m, team.lost_ball_tick) < team.level.counter_press_s * team.style.press_effort


@compiled
def is_last_man(m: Match, p: Player) -> bool:
    """Nobody else is goal-side of the ball, and it is too far out to have to stop it now."""
    if goal_distance(m, -p.direction, m.next_x, m.next_y) < MUST_ENGAGE_M * pitch_scale(m):
        return False
    for i in outfield(m.teams[p.team]):
        if i != p.id and is_goal_side(m, m.players[i], m.next_x, m.next_y):
            return False
    return True


@compiled
def _coming_at_him(p: Player, carrier: Player) -> float:
    """1 when the carrier runs straight at him, 0 across him, -1 away."""
    to_x, to_y = unit(p.x - carrier.x, p.y - carrier.y)
    return (to_x * carrier.vx + to_y * carrier.vy) / (carrier.speed_mps + 0.1)


@compiled
def get_between(m: Match, p: Player, gap_m: float, most_mps: float) -> None:
    """Onto the line from ball to goal, that far off the ball, moving with it."""
    x, y, ball_mps = m.next_x, m.next_y, 0.0
    if m.ball.owner != NOBODY:
        carrier = m.players[m.ball.owner]
        cutting_across = ramp(_coming_at_him(p, carrier), 0.8, 0.0)
        lead_s = LEAD_S + cutting_across * min(distance(p, x, y) / 8.0, 1.2)
        x, y, ball_mps = x + carrier.vx * lead_s, y + carrier.vy * lead_s, carrier.speed_mps
    goal_x, goal_y = towards_goal(m, -p.direction, x, y)
    # A man at speed goes past anyone who stands too close.
    gap_m += GIVES_GROUND_S * max(ball_mps - 2.0, 0.0)
    x, y = x + goal_x * gap_m, y + goal_y * gap_m
    away = distance(p, x, y)
    pace = min(ball_mps + 1.2 + CLOSING_PER_M * away, max(most_mps, ball_mps + 1.2))
    run_to(p, x, y, pace, lerp(SHARP, BRISK, ramp(away, 2.0, 5.0)))
    p.want_facing_rad = bearing(p, m.next_x, m.next_y)


@compiled
def _danger(m: Match, p: Player) -> float:
    """1 with the ball in his box, and 0 once it is as far out again."""
    return ramp(goal_distance(m, -p.direction, m.next_x, m.next_y) / m.pitch.box_depth_m, 2.0, 1.1)


@compiled
def press(m: Match, p: Player) -> None:
    """Right up to him inside the team's line of engagement; beyond it, only across his way forward."""
    team, defending = m.teams[p.team], m.tactics.defending
    how_high = m.next_x * p.direction / m.pitch.length_m + 0.5
    engage_at = team.style.engage_at + defending.engages_sooner + team.traits.pressing + team.spell_pressing
    engaged = ramp(how_high, engage_at + 0.1, engage_at - 0.1)
    if m.ball.owner != NOBODY:  # Nobody is left to stand on the ball for long, wherever he is.
        engaged = max(engaged, ramp(since(m, m.ball.owned_tick), 3.0, 6.0))
    engaged = max(engaged, min(team_surge(m, p.team), 1.0))
    if m.ball.in_hands:
        engaged = 0.0
    elif team.harrier != NOBODY or is_counter_pressing(m, team):  # A chaser is never left to press alone.
        engaged = 1.0
    jockey_m = lerp(defending.jockey_m, JOCKEY_M, 1.0 if m.next_player == m.human.player else _danger(m, p))
    gap = lerp(defending.stands_off_m * pitch_scale(m), jockey_m, engaged)
    get_between(m, p, gap, lerp(defending.screen_mps, defending.press_mps * team.style.press_effort, engaged))
    jockey(m, p)


@compiled
def delay(m: Match, p: Player) -> None:
    """The last man backs off with the carrier and waits for help."""
    get_between(m, p, DELAY_M, p.top_speed_mps)
    get_low(m, p, 2 * DELAY_M)


@compiled
def get_low(m: Match, p: Player, within_m: float) -> None:
    """Takes up a jockey's stance once the ball is that near."""
    if p.action == Action.NONE and distance(p, m.next_x, m.next_y) < within_m:
        begin(m, p, Action.JOCKEY, 0.2)


@compiled
def chase_back(m: Match, p: Player) -> None:
    team = m.teams[p.team]
    through = team.presser == NOBODY or m.players[team.presser].duty == Duty.DELAY
    pace = CHASE_MPS + (COUNTER_PRESS_MPS if is_counter_pressing(m, team) else 0.0)
    get_between(m, p, OVERTAKE_M, p.top_speed_mps if through else pace)
    tackle_if_on(m, p)


@compiled
def jockey(m: Match, p: Player) -> None:
    if m.ball.owner != NOBODY:
        get_low(m, p, GETS_LOW_M)
    tackle_if_on(m, p)


@compiled
def tackle_if_on(m: Match, p: Player) -> None:
    """He waits for the ball to show: a heavy touch, or a planted foot before a shot."""
    if not can_tackle(m, p):
        return
    f, carrier = m.ball.flight, m.players[m.ball.owner]
    if _fouls_to_stop_him(m, p, carrier):
        bring_down(m, p, carrier)
        return
    if (p.burst < TACKLE_BURST and surge(m, p) == 0.0) or distance(p, f.x, f.y) > TACKLE_FROM_M:
        return
    temptation = (0.5 + exposure(m, carrier, p)) * (1.5 - 0.5 * strength(m, carrier))
    temptation *= 1.0 + SURGE_TEMPTS * own_and_team_surge(m, p)
    if carrier.tell != Tell.NONE:
        temptation *= 1.5
    if chance(m, _readiness_to_tackle(m, p, carrier) * temptation):
        go_in(m, p)


@compiled
def _readiness_to_tackle(m: Match, p: Player, carrier: Player) -> float:
    """In a match he would rather jockey, until the carrier dwells on it or nears goal."""
    if p.part.behaviour != Behaviour.FREE:
        return DUEL_TACKLE_CHANCE
    dwelling = ramp(since(m, m.ball.owned_tick), DWELLS_FROM_S, DWELLS_TO_S)
    defending = m.tactics.defending
    usual = defending.tackle_chance * (
        1.0 + DWELLING_TEMPTS * dwelling + defending.danger_tempts * _danger(m, p)
    )
    return (
        max(usual, PERSON_TACKLE_CHANCE) if p.id == m.human.player or carrier.id == m.human.player else usual
    )


@compiled
def _fouls_to_stop_him(m: Match, p: Player, carrier: Player) -> bool:
    """A push or a pull, mostly from the wrong side, and never in his own box."""
    if not plays_freely(m, p) or distance(p, carrier.x, carrier.y) > CONTACT_M:
        return False
    if in_box(m, carrier.direction, carrier.x, carrier.y):
        return False
    return chance(m, m.tactics.defending.foul_chance * (1.5 - exposure(m, carrier, p)))
