"""Crosses: into the space that a team-mate can attack, not to where he stands."""

from sim.chance import chance, scatter
from sim.codes import NOBODY
from sim.compiler import compiled
from sim.maths import clamp, ramp, sign
from sim.movement import shortfall_m
from sim.pitch import distance, outfield
from sim.skills.kicking import plan_kick
from sim.state import Kick, Match, Player
from sim.tactics.lanes import air_lane
from sim.tactics.passing import BEND_M, CROSS_HEIGHT_M, looks_offside

WIDE_FROM = 0.24  # of the pitch's width, from the middle
DEEPEST, BYLINE = 0.36, 0.1  # of its length, from the goal line
ATTACKS_BY_M = 4.0  # how far he runs on to it
NEAREST_GOAL, FURTHEST_OUT = 0.5, 1.2  # of the penalty spot's distance
HOPEFUL = 0.5  # the worth of a cross that he is unlikely to win, against one that he is sure to
DRIVEN_MPS = 21.0
DRIVEN_HEIGHT_M = 0.3


@compiled
def consider_cross(m: Match, p: Player) -> None:
    """Replaces the pass in his plan, if a cross is better."""
    from_line = 0.5 - p.x * p.direction / m.pitch.length_m
    if abs(p.y) < WIDE_FROM * m.pitch.width_m or from_line > DEEPEST:
        return
    target, promise = cross_target(m, p)
    on_ball = m.tactics.on_ball
    value = on_ball.cross_worth * promise * (0.6 + 0.4 * ramp(from_line, DEEPEST, BYLINE))
    value += scatter(m, on_ball.misjudgement * m.teams[p.team].level.misjudgement)
    if target != NOBODY and value > p.plan.value:
        plan_cross(m, p, m.players[target], from_line > 2 * BYLINE or chance(m, on_ball.cross_in_air))
        p.plan.value = value


@compiled
def cross_target(m: Match, p: Player) -> tuple[int, float]:
    """The team-mate best placed for one, and how good it would be, from 0 to 1."""
    best, most = NOBODY, 0.0
    for i in outfield(m.teams[p.team]):
        mate = m.players[i]
        x, y = _space_to_attack(m, mate)
        seconds = _in_air_s(p, x, y)
        gets_there = ramp(shortfall_m(mate, x, y, seconds, 0.0), 4.0, -1.0)
        if i != p.id and gets_there > 0.0 and not looks_offside(m, mate):
            promise = gets_there * (HOPEFUL + (1.0 - HOPEFUL) * air_lane(m, p, x, y, seconds))
            if promise > most:
                best, most = i, promise
    return best, most


@compiled
def plan_cross(m: Match, p: Player, mate: Player, in_air: bool) -> None:
    """One in the air swings away from the keeper."""
    x, y = _space_to_attack(m, mate)
    if in_air:
        plan_kick(p.plan, Kick.LOFTED_PASS, x, y, CROSS_HEIGHT_M, _in_air_s(p, x, y))
        p.plan.bend_m = sign(p.y * p.direction) * BEND_M
    else:
        plan_kick(p.plan, Kick.LOFTED_PASS, x, y, DRIVEN_HEIGHT_M, distance(p, x, y) / DRIVEN_MPS)
    p.plan.receiver = mate.id


@compiled
def _space_to_attack(m: Match, mate: Player) -> tuple[float, float]:
    end, spot, reach = m.pitch.length_m / 2, m.pitch.penalty_spot_m, m.pitch.goal_width_m
    out = clamp(end - mate.x * mate.direction - ATTACKS_BY_M, NEAREST_GOAL * spot, FURTHEST_OUT * spot)
    return (end - out) * mate.direction, clamp(mate.y + mate.vy / 2, -reach, reach)


@compiled
def _in_air_s(p: Player, x: float, y: float) -> float:
    return 0.6 + distance(p, x, y) / 32.0
