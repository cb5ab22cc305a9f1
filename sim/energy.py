"""Normal energy, burst energy, and the human's sprint tank."""

from sim.codes import DT, TICKS_PER_S, Phase
from sim.compiler import compiled
from sim.constants import RUN_MPS
from sim.inputs import NO_BIKE
from sim.legs import effort_needed, team_surge
from sim.maths import lerp, ramp
from sim.pitch import distance, is_by_hand
from sim.state import Match, Player

FULL = 100.0
REST_TICKS = TICKS_PER_S // 4
REST_BURST = 0.2  # won back in each of those spells, and one more for this much stamina
STAMINA_PER_BURST = 260
TIRES_BELOW = 70.0  # of burst
SECOND_WIND = 10.0  # an emptied tank must hold this much before it sprints again
SPRINT_RECOVERY = 0.5  # seconds of sprint forgiven for each second of rest
CHASES_WITHIN_M = 10.0
KEEPS_UP_WITH = 0.25  # of a surge: steady riding at FTP tires nobody


@compiled
def spend(p: Player, amount: float) -> None:
    p.burst = max(p.burst - amount, 0.0)


@compiled
def freshness(p: Player) -> float:
    """1 with burst in hand, falling to 0 as it runs out: scales speed, tackling and dribbling."""
    return ramp(p.burst, 0.0, TIRES_BELOW)


@compiled
def strength(m: Match, p: Player) -> float:
    """What he has for a duel, 0 to 1. A rider whose tank is low still has what the pedals give."""
    pedalled = ramp(m.human.effort_pct / 100, 0.0, 1.0) if is_by_hand(m, p.id) else 0.0
    return max(freshness(p), pedalled)


@compiled
def speed_limit_mps(p: Player) -> float:
    return RUN_MPS if p.winded else lerp(RUN_MPS, p.top_speed_mps, 0.4 + 0.6 * freshness(p))


@compiled
def _rest(m: Match, p: Player) -> None:
    if m.tick % REST_TICKS == 0:
        p.burst = min(p.burst + REST_BURST + p.stamina / STAMINA_PER_BURST, p.energy)


@compiled
def tire_and_recover(m: Match, p: Player) -> None:
    rules = m.energy_rules
    p.energy -= rules.match_fatigue * (1.25 - p.stamina / 200) / (2 * m.half_ticks)
    p.burst = min(p.burst, p.energy)
    sprinting = p.speed_mps > RUN_MPS and p.pace_mps > RUN_MPS and not p.winded
    if sprinting:
        spend(p, rules.sprint_per_s * DT)
        p.sprint_s += DT
        p.winded = p.sprint_s >= rules.sprint_limit_s
    elif p.sprint_s > 0.0:
        p.sprint_s -= SPRINT_RECOVERY * DT
    else:
        p.winded = False
    _tire_near_a_surge(m, p)
    if p.hounded:
        spend(p, rules.hounded_per_s * DT)
    elif not sprinting:
        _rest(m, p)


@compiled
def _tire_near_a_surge(m: Match, p: Player) -> None:
    pushed = ramp(team_surge(m, 1 - p.team), KEEPS_UP_WITH, 1.0)
    if pushed > 0.0 and m.phase == Phase.PLAY:
        rider = m.players[m.human.player]
        if distance(p, rider.x, rider.y) < CHASES_WITHIN_M:
            spend(p, m.energy_rules.chasing_a_surge_per_s * pushed * DT)


@compiled
def drain_or_fill_tank(m: Match, p: Player) -> None:
    """The rider's ceiling never falls: real legs do the tiring."""
    rules = m.energy_rules
    sprinting = p.pace_mps > RUN_MPS and not p.winded
    if sprinting:
        spend(p, FULL / rules.tank_sprint_s * DT)
    if p.hounded:
        spend(p, rules.hounded_per_s * DT)
    elif not sprinting and m.human.effort_pct == NO_BIKE:
        _rest(m, p)
    if not sprinting and m.human.effort_pct != NO_BIKE:
        effort = m.human.effort_pct / 100
        if m.human.outrider:  # Only the watts that his running does not need.
            effort = max(effort - effort_needed(m, p.speed_mps), 0.0)
        effort = min(effort, rules.tank_max_effort)
        p.burst = min(p.burst + effort * FULL / rules.tank_fill_s * DT, FULL)
    # Only a sprint that the rider asks for by button may take what he needs to tackle and hold the ball.
    floor = rules.tank_reserve if m.human.outrider and not m.human.sprint else 0.0
    p.winded = p.burst <= floor or (p.winded and p.burst < floor + SECOND_WIND)
