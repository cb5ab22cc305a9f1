"""One tick of the match, and the single way into compiled code."""

from typing import Any

from sim.ball import fly
from sim.codes import DT, NOBODY, Action, Behaviour, Phase
from sim.compiler import compiled, entry_point
from sim.energy import drain_or_fill_tank, tire_and_recover
from sim.human.controls import obey_inputs
from sim.human.counter import play_the_break, watch_for_a_break
from sim.human.marker import has_a_job_on_him, mind_the_human, plan_marking
from sim.human.orders import come_for_the_ball, follows_order
from sim.human.touch import is_caught
from sim.movement import keep_bodies_apart, move
from sim.pitch import is_by_hand
from sim.rules.referee import judge_ball, keep_time
from sim.rules.restarts import fetch_ball
from sim.skills.carrying import carry_ball
from sim.skills.contact import meet_free_ball
from sim.skills.kicking import show_tells, strike
from sim.skills.tackling import finish_tackle
from sim.state import MAX_EVENTS, Duty, Kick, Match, Player
from sim.tactics.duties import SPELL_TICKS, assign_duties, begin_spell, follow_duty
from sim.tactics.looking import turn_body, turn_head
from sim.tactics.parts import play_part
from sim.tactics.reading import read_ball
from sim.tactics.running import fade_own_runs, take_over_staged_moment
from sim.tactics.set_pieces import take_restart_when_ready
from sim.tactics.shape import follow_ball, measure_team

READ_TICKS = 6
THINK_TICKS = 12
THINK_NEAR_BALL_TICKS = 3


@compiled
def _read_the_game(m: Match) -> None:
    on_schedule = m.tick % READ_TICKS == 0
    if not on_schedule and not m.replan:
        return
    read_ball(m)
    m.replan = False
    if m.is_newly_staged:
        take_over_staged_moment(m)
    seconds = READ_TICKS * DT if on_schedule else 0.0
    for team in m.teams:
        measure_team(m, team)
    for team in m.teams:
        follow_ball(m, team, seconds)
        fade_own_runs(m, team, seconds)
        if m.tick % SPELL_TICKS == 0:
            begin_spell(m, team)
        assign_duties(m, team)
    if m.human.marking.is_varied:
        plan_marking(m)
        watch_for_a_break(m)


@compiled
def _think(m: Match, p: Player) -> None:
    """Decisions are staggered by place in the team, so that the two sides are treated alike."""
    every = THINK_NEAR_BALL_TICKS if p.duty >= Duty.CARRY or has_a_job_on_him(m, p) else THINK_TICKS
    if p.id == m.human.player and is_caught(m, p):
        return
    if is_by_hand(m, p.id):
        obey_inputs(m, p)
    elif p.id == m.human.player and follows_order(m, p):
        turn_head(m, p, DT)
    elif p.part.behaviour != Behaviour.FREE:
        if m.tick % THINK_NEAR_BALL_TICKS == 0:
            play_part(m, p)
            turn_head(m, p, THINK_NEAR_BALL_TICKS * DT)
    elif (m.tick + p.id - m.teams[p.team].keeper) % every == 0:
        follow_duty(m, p)
        if p.id == m.human.player and p.duty == Duty.SUPPORT:
            come_for_the_ball(m, p)
        if m.human.marking.is_varied:
            mind_the_human(m, p)
            play_the_break(m, p)
        turn_body(m, p)
        turn_head(m, p, every * DT)


@compiled
def _carry_on_action(m: Match, p: Player) -> None:
    if p.action == Action.SHOOT and p.plan.kick != Kick.NONE:
        show_tells(m, p)
    if m.tick < p.action_until:
        return
    action, p.action = p.action, Action.NONE
    if action == Action.TACKLE:
        finish_tackle(m, p)
    elif p.plan.kick != Kick.NONE and m.ball.owner == p.id:
        strike(m, p)


@compiled
def _move_ball(m: Match) -> None:
    owner = m.ball.owner
    if m.phase != Phase.PLAY and not m.ball.in_hands:
        fetch_ball(m)
    elif owner != NOBODY:
        carry_ball(m, m.players[owner])
    else:
        fly(m.ball.flight)
        meet_free_ball(m)
    if m.phase == Phase.PLAY:
        judge_ball(m)
    elif m.tick % READ_TICKS == 0:
        take_restart_when_ready(m)


@compiled
def step(m: Match) -> None:
    m.tick += 1
    _read_the_game(m)
    for i in range(m.player_count):
        _think(m, m.players[i])
    for i in range(m.player_count):
        p = m.players[i]
        move(m, p)
        if is_by_hand(m, i):
            drain_or_fill_tank(m, p)
        else:
            tire_and_recover(m, p)
    for n in range(m.player_count):  # The teams take turns to go first, or home would win every dead heat.
        p = m.players[n if m.tick & 1 else m.player_count - 1 - n]
        if p.action != Action.NONE:
            _carry_on_action(m, p)
    keep_bodies_apart(m)
    _move_ball(m)
    keep_time(m)


@compiled
def play_until(m: Match, tick: int) -> None:
    """Stops early at full time, or when the events need collecting."""
    while m.tick < tick and m.phase != Phase.FULL_TIME and m.event_count < MAX_EVENTS // 2:
        step(m)


@entry_point
def play_compiled_until(matches: Any, tick: int) -> None:
    """One match, or many futures of one."""
    for i in range(len(matches)):
        play_until(matches[i], tick)
