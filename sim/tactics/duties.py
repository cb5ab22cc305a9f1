"""Hands each player a duty, and runs the behaviour it names."""

from sim.chance import scatter
from sim.codes import NOBODY, TICKS_PER_S, Action, Phase, Role
from sim.compiler import compiled
from sim.pitch import squad
from sim.state import Duty, Kick, Match, Player, Team
from sim.tactics.goalkeeping import distribute, keep_goal
from sim.tactics.marking import defend_zone, pick_up_men
from sim.tactics.on_ball import play_ball
from sim.tactics.pressing import chase_back, delay, is_last_man, pick_cover, pick_pressers, press
from sim.tactics.reading import meet_ball
from sim.tactics.running import carry_on_from_here
from sim.tactics.set_pieces import take_up_position
from sim.tactics.support import call_for_help, look_for_runs, run_in_behind, support

SPELL_TICKS = 18 * TICKS_PER_S


@compiled
def begin_spell(m: Match, team: Team) -> None:
    """No team presses, or keeps the ball, all game long in just the same way."""
    team.spell_pressing = scatter(m, m.tactics.defending.pressing_swings)
    team.spell_patience = scatter(m, m.tactics.on_ball.patience_swings)


@compiled
def assign_duties(m: Match, team: Team) -> None:
    in_play = m.phase == Phase.PLAY
    defending = m.possession != team.id
    if in_play and m.players[m.next_player].team != team.id and (defending or team.chaser == NOBODY):
        pick_pressers(m, team)
        pick_cover(m, team)
    else:
        team.presser, team.harrier, team.cover = NOBODY, NOBODY, NOBODY
    for i in squad(team):
        p = m.players[i]
        duty = _duty_for(m, team, p) if in_play else Duty.SET_PIECE
        if (
            duty != p.duty
            and (duty == Duty.SUPPORT or duty == Duty.DEFEND_ZONE)
            and p.duty > Duty.DEFEND_ZONE
        ):
            carry_on_from_here(m, p)
        p.duty = duty
    if defending:
        pick_up_men(m, team)
    elif in_play and m.players[m.next_player].team == team.id:
        call_for_help(m, team)
        look_for_runs(m, team)


@compiled
def _duty_for(m: Match, team: Team, p: Player) -> Duty:
    if p.id == m.ball.owner:
        return Duty.CARRY
    if p.role == Role.KEEPER and (p.id != team.chaser or m.ball.kick == Kick.SHOT):
        return Duty.KEEP_GOAL
    if p.id == team.chaser:
        return Duty.MEET_BALL
    if p.id == team.presser:
        return Duty.DELAY if is_last_man(m, p) else Duty.PRESS
    if p.id == team.harrier:
        return Duty.CHASE_BACK
    if m.possession != team.id:
        return Duty.DEFEND_ZONE
    if m.tick < p.duty_until and p.duty == Duty.RUN_IN_BEHIND:
        return Duty.RUN_IN_BEHIND
    return Duty.SHOW if m.tick < p.duty_until and p.duty == Duty.SHOW else Duty.SUPPORT


@compiled
def follow_duty(m: Match, p: Player) -> None:
    if p.action == Action.TACKLE:
        return
    if p.duty == Duty.SET_PIECE:
        take_up_position(m, p)
    elif p.duty == Duty.CARRY and m.ball.in_hands:
        distribute(m, p)
    elif p.duty == Duty.CARRY:
        play_ball(m, p)
    elif p.duty == Duty.MEET_BALL:
        meet_ball(m, p)
    elif p.duty == Duty.KEEP_GOAL:
        keep_goal(m, p)
    elif p.duty == Duty.SUPPORT:
        support(m, p)
    elif p.duty == Duty.RUN_IN_BEHIND:
        run_in_behind(m, p)
    else:
        _defend(m, p)


@compiled
def _defend(m: Match, p: Player) -> None:
    if p.duty == Duty.DEFEND_ZONE:
        defend_zone(m, p)
    elif p.duty == Duty.PRESS:
        press(m, p)
    elif p.duty == Duty.DELAY:
        delay(m, p)
    elif p.duty == Duty.CHASE_BACK:
        chase_back(m, p)
