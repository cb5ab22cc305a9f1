"""Duels: going in for the ball, and selling a defender the wrong way."""

from sim.ball import touched_by
from sim.chance import between, chance, scatter
from sim.codes import NOBODY, Action, Behaviour, EventKind, Foot, Phase, Tell
from sim.compiler import compiled
from sim.energy import spend, strength
from sim.events import report
from sim.legs import own_and_team_surge
from sim.maths import ramp, rotated, unit
from sim.movement import SHARP, begin, run_to
from sim.pitch import after, distance, in_box, is_by_hand, plays_freely
from sim.rules.restarts import call_foul
from sim.skills.carrying import take_ball
from sim.skills.receiving import puts_it_out
from sim.skills.saving import may_handle
from sim.state import Kick, Match, Player

LUNGE_S = 0.18
LUNGE_REACH_M = 1.7
WIN_OPEN_BALL = 0.8
WIN_SHIELDED_BALL = 0.7  # before the carrier's own shielding is taken off
SEEN_COMING = 0.12  # the share of that chance left against a man who is waiting for the lunge
SURGE_WINS = 0.7  # how much likelier a surging rider's team is to win a tackle, and he as much again
SURGE_HOLDS_OFF = 0.28  # how much less likely they are to be robbed, and he as much again
CLEAN_WIN = 0.72
POKE_MPS = 7.5
FOUL_FROM_FRONT = 0.06
FOUL_FROM_BEHIND = 0.15
CARE_IN_BOX = 0.2
BEATEN_S = 0.55


@compiled
def can_tackle(m: Match, p: Player) -> bool:
    ball = m.ball
    if m.phase != Phase.PLAY or ball.owner == NOBODY or ball.in_hands or m.tick < p.no_tackle_until:
        return False
    return m.players[ball.owner].team != p.team and p.action != Action.STUMBLE


@compiled
def go_in(m: Match, p: Player) -> None:
    f = m.ball.flight
    spend(p, m.energy_rules.tackle_cost)
    begin(m, p, Action.TACKLE, LUNGE_S)
    run_to(p, f.x + f.vx * LUNGE_S, f.y + f.vy * LUNGE_S, p.speed_mps + 1.5, SHARP)
    p.no_tackle_until = after(m, 1.3)


@compiled
def exposure(m: Match, carrier: Player, defender: Player) -> float:
    """1 when the ball is on the defender's side of the carrier, 0 when the carrier's body is between."""
    f = m.ball.flight
    return ramp(distance(defender, carrier.x, carrier.y) - distance(defender, f.x, f.y), -0.35, 0.35)


@compiled
def finish_tackle(m: Match, p: Player) -> None:
    ball = m.ball
    if ball.owner == NOBODY or ball.in_hands or m.players[ball.owner].team == p.team:
        return
    carrier = m.players[ball.owner]
    reach = ramp(distance(p, ball.flight.x, ball.flight.y), LUNGE_REACH_M, LUNGE_REACH_M - 0.6)
    exposed = exposure(m, carrier, p)
    shielded = WIN_SHIELDED_BALL * (1.0 - m.teams[carrier.team].level.shielding * strength(m, carrier))
    skill = (0.6 + 0.4 * strength(m, p)) * (
        1.0 + 0.5 * (m.teams[p.team].level.touch - m.teams[carrier.team].level.touch)
    )
    skill *= 1.0 + SURGE_WINS * own_and_team_surge(m, p)
    skill *= 1.0 - SURGE_HOLDS_OFF * own_and_team_surge(m, carrier)
    if carrier.part.behaviour == Behaviour.TAKE_ON or carrier.part.behaviour == Behaviour.CUT:
        skill *= SEEN_COMING
    if chance(m, reach * skill * (shielded + (WIN_OPEN_BALL - shielded) * exposed)):
        win_ball(m, p, carrier)
        return
    in_contact = distance(p, carrier.x, carrier.y) < LUNGE_REACH_M
    foul = FOUL_FROM_BEHIND + (FOUL_FROM_FRONT - FOUL_FROM_BEHIND) * exposed
    if in_box(m, carrier.direction, carrier.x, carrier.y):
        foul *= CARE_IN_BOX
    if in_contact and chance(m, foul):
        bring_down(m, p, carrier)
        return
    if in_contact:
        spend(carrier, m.energy_rules.resist_cost)
    report(m, EventKind.MISSED_TACKLE, p, carrier.id)
    begin(m, p, Action.STUMBLE, BEATEN_S * (0.4 + 0.6 * exposed))


@compiled
def bring_down(m: Match, p: Player, carrier: Player) -> None:
    begin(m, carrier, Action.STUMBLE, 1.0)
    call_foul(m, p, carrier)


@compiled
def win_ball(m: Match, p: Player, carrier: Player) -> None:
    f = m.ball.flight
    report(m, EventKind.TACKLE, p, carrier.id).foot = Foot.RIGHT
    carrier.plan.kick, carrier.tell, carrier.hounded = Kick.NONE, Tell.NONE, False
    carrier.no_touch_until, carrier.no_tackle_until = after(m, 0.5), after(m, 1.0)
    begin(m, carrier, Action.STUMBLE, 0.45)
    if plays_freely(m, carrier) and puts_it_out(m, p):
        return
    if chance(m, CLEAN_WIN):
        smothered = may_handle(m, p)
        take_ball(m, p)
        m.ball.in_hands = smothered
        p.decide_tick = after(m, m.teams[p.team].level.settle_s)
        return
    touched_by(m, p)
    away_x, away_y = unit(f.x - p.x, f.y - p.y)
    speed = POKE_MPS * between(m, 0.6, 1.4)
    f.vx, f.vy = rotated(away_x * speed, away_y * speed, scatter(m, 0.8))
    p.no_touch_until = after(m, 0.3)


@compiled
def sell_dummy(m: Match, carrier: Player, defender: Player) -> None:
    """A feint or a faked shot. A defender who reads it stays on his feet; the human reads it for himself."""
    begin(m, carrier, Action.FEINT, 0.3)
    report(m, EventKind.FAKE, carrier, defender.id)
    carrier.plan.kick, carrier.tell = Kick.NONE, Tell.NONE
    if not is_by_hand(m, defender.id) and not chance(m, m.teams[defender.team].level.reads_feints):
        begin(m, defender, Action.STUMBLE, BEATEN_S)
