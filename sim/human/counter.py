"""What the human's choice sets off. Give the ball away and his team is caught flat; beat a tight marker with
a pass, and theirs is.
"""

from sim.codes import NOBODY, Action, Phase, Role
from sim.compiler import compiled
from sim.movement import SHARP, run_to
from sim.pitch import after, bearing, goal_distance
from sim.state import Duty, Kick, Match, Player

OUR_BREAK_S = 2.4
WRONG_FOOTED_MPS = 1.5
TURNS_TO_CHASE_S = 0.8  # before the break ends
BREAKS_TO_M = 15.0  # from goal
BREAK_MPS = 7.0


@compiled
def watch_for_a_break(m: Match) -> None:
    """It is his doing from his touch or pass until someone else has the ball."""
    human, owner = m.human, m.ball.owner
    if m.phase != Phase.PLAY or m.ball.kick == Kick.SHOT:
        human.has_risked_it, human.break_until = False, m.tick
    elif owner != NOBODY and owner != human.player:
        holder = m.players[owner]
        if holder.team != human.breaking_team:
            human.break_until = m.tick
        is_lost = holder.team != m.players[human.player].team
        if human.has_risked_it and holder.role != Role.KEEPER and (is_lost or human.was_marked):
            seconds = m.teams[holder.team].level.breaks_s if is_lost else OUR_BREAK_S
            human.breaking_team, human.break_until = holder.team, after(m, seconds)
        human.has_risked_it = human.was_marked = False


@compiled
def play_the_break(m: Match, p: Player) -> None:
    """Overrules where a player's own duty has just sent him."""
    human = m.human
    if m.tick >= human.break_until or p.role == Role.KEEPER or p.action == Action.TACKLE:
        return
    if p.team != human.breaking_team:
        if after(m, TURNS_TO_CHASE_S) < human.break_until:
            p.pace_mps, p.no_tackle_until = min(p.pace_mps, WRONG_FOOTED_MPS), after(m, 0.3)
        return
    is_carrying = p.duty == Duty.CARRY and p.plan.kick == Kick.NONE
    if is_carrying and goal_distance(m, p.direction, p.x, p.y) > BREAKS_TO_M:
        goal_x = p.direction * m.pitch.length_m / 2
        run_to(p, goal_x, 0.0, BREAK_MPS, SHARP)
        p.want_facing_rad, p.decide_tick = bearing(p, goal_x, 0.0), after(m, 0.2)
