"""The rider's legs: what their effort means for the player's pace, his ambition and his team."""

from sim.codes import NOBODY
from sim.compiler import compiled
from sim.constants import RUN_MPS
from sim.inputs import NO_BIKE
from sim.maths import lerp, ramp
from sim.pitch import is_by_hand
from sim.state import Match, Player

BEYOND_A_SPRINT = 0.3  # what the hardest riding adds to a surge
FEWEST_IN_A_MATCH = 14  # a drill has fewer players, and there watts are only pace: the skill decides it


@compiled
def legs_mps(m: Match, p: Player) -> float:
    """The pace he has. A trainer holding a workout's watts allows no surge, so a button sprints too."""
    legs, effort = m.legs, m.human.effort_pct / 100
    if not m.human.outrider:
        return _bike_mode_mps(m, p)
    if effort > legs.sprint_effort or (m.human.sprint and effort > legs.run_effort):
        return p.top_speed_mps
    return (
        legs.jog_mps * ramp(effort, 0.0, legs.jog_effort)
        + (legs.run_mps - legs.jog_mps) * ramp(effort, legs.jog_effort, legs.run_effort)
        + (legs.ftp_mps - legs.run_mps) * ramp(effort, legs.run_effort, 1.0)
        + (RUN_MPS - legs.ftp_mps) * ramp(effort, 1.0, legs.sprint_effort)
    )


@compiled
def _bike_mode_mps(m: Match, p: Player) -> float:
    """The stick has all his pace until the tank runs dry, and then only what the pedals give."""
    if not p.winded or m.human.effort_pct == NO_BIKE:
        return p.top_speed_mps
    return lerp(m.legs.spent_mps, RUN_MPS, ramp(m.human.effort_pct / 100, 0.0, m.legs.spent_runs_effort))


@compiled
def effort_needed(m: Match, speed_mps: float) -> float:
    """Outrider's curve, read the other way."""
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


@compiled
def surge(m: Match, p: Player) -> float:
    """How hard an effort the rider is making: 0 in steady riding, 1 at a sprint. Always 0 for an AI player.

    A surging player wins more duels, and wears down the men near him.
    """
    legs, effort = m.legs, m.human.effort_pct / 100
    if not is_by_hand(m, p.id) or m.player_count < FEWEST_IN_A_MATCH:
        return 0.0
    beyond = BEYOND_A_SPRINT * ramp(effort, legs.sprint_effort, legs.surge_most_effort)
    rise = ramp(effort, legs.surge_from_effort, legs.sprint_effort)
    return rise * rise + beyond  # A change of pace is what tells, so most of it comes above FTP.


@compiled
def team_surge(m: Match, team: int) -> float:
    """The surge of that team's rider. His team-mates go with him: they press, push up and make runs."""
    if m.human.player == NOBODY or m.players[m.human.player].team != team:
        return 0.0
    return surge(m, m.players[m.human.player])


@compiled
def own_and_team_surge(m: Match, p: Player) -> float:
    """What lifts the whole team counts twice for the rider himself."""
    return surge(m, p) + team_surge(m, p.team)
