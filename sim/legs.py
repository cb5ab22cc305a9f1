"""Outrider's legs: what the rider's effort means for the player's pace and ambition."""

from sim.compiler import compiled
from sim.constants import RUN_MPS
from sim.maths import ramp
from sim.pitch import is_by_hand
from sim.state import Match, Player


@compiled
def legs_mps(m: Match, p: Player) -> float:
    """The pace he has. A trainer holding a workout's watts allows no surge, so a button sprints too."""
    legs, effort = m.legs, m.human.effort_pct / 100
    if effort > legs.sprint_effort or (m.human.sprint and effort > legs.run_effort):
        return p.top_speed_mps
    return (
        legs.jog_mps * ramp(effort, 0.0, legs.jog_effort)
        + (legs.run_mps - legs.jog_mps) * ramp(effort, legs.jog_effort, legs.run_effort)
        + (legs.ftp_mps - legs.run_mps) * ramp(effort, legs.run_effort, 1.0)
        + (RUN_MPS - legs.ftp_mps) * ramp(effort, 1.0, legs.sprint_effort)
    )


@compiled
def effort_needed(m: Match, speed_mps: float) -> float:
    """The same curve, read the other way."""
    legs = m.legs
    return (
        legs.jog_effort * ramp(speed_mps, 0.0, legs.jog_mps)
        + (legs.run_effort - legs.jog_effort) * ramp(speed_mps, legs.jog_mps, legs.run_mps)
        + (1.0 - legs.run_effort) * ramp(speed_mps, legs.run_mps, legs.ftp_mps)
        + (legs.sprint_effort - 1.0) * ramp(speed_mps, legs.ftp_mps, RUN_MPS)
    )


@compiled
def ambition(m: Match) -> float:
    """0 when the rider spins easily, 1 when they push."""
    return ramp(m.human.effort_pct / 100, m.legs.holds_position_effort, m.legs.all_in_effort)


@compiled
def willingness(m: Match, p: Player) -> float:
    """To take on a job: 1 for an AI player, 0 for one steered by hand, and 0 to 2 for Outrider's."""
    if not is_by_hand(m, p.id):
        return 1.0
    return 2.0 * ambition(m) if m.human.ai_steers else 0.0
