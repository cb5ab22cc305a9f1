"""Outrider's player while the AI steers: the team's own behaviours, at the pace the pedals allow."""

from sim.codes import Behaviour, Phase
from sim.compiler import compiled
from sim.legs import ambition
from sim.maths import hypot, lerp, unit
from sim.movement import BRISK, STEP_M
from sim.pitch import (
    after,
    distance,
    kept_inside,
    since,
)
from sim.state import Duty, Match, Player
from sim.tactics.duties import follow_duty
from sim.tactics.looking import turn_body
from sim.tactics.on_ball import carry
from sim.tactics.parts import play_part
from sim.tactics.shape import stay_onside

WAITS_FOR_CHOICE_S = 2.2
COMES_WITHIN_M = 12.0
GOES_LOOKING = 0.6  # the share of the way to the ball that full ambition takes him
EXTRA_PACE = 1.3


@compiled
def steer_for_him(m: Match, p: Player) -> None:
    """With the ball he only carries it, until the rider has had time to choose."""
    if p.part.behaviour != Behaviour.FREE:
        play_part(m, p)
        m.human.steered_pace_mps = p.pace_mps
        return
    if m.ball.owner == p.id and since(m, m.ball.owned_tick) < WAITS_FOR_CHOICE_S:
        carry(m, p)
    else:
        follow_duty(m, p)
        turn_body(m, p)
    if m.phase == Phase.PLAY:
        if p.duty == Duty.SUPPORT or p.duty == Duty.DEFEND_ZONE:
            get_involved(m, p, ambition(m))
        if p.duty != Duty.MEET_BALL and p.duty != Duty.SHOW and p.duty != Duty.RUN_IN_BEHIND:
            p.pace_mps *= 1.0 + EXTRA_PACE * ambition(m)
    m.human.steered_pace_mps = p.pace_mps


@compiled
def get_involved(m: Match, p: Player, keen: float) -> None:
    """Takes him from his post towards the ball. In Outrider extra watts do it, so they always show."""
    if p.duty == Duty.SUPPORT:  # He keeps looking for a better place, instead of waiting in this one.
        p.reposition_tick = min(p.reposition_tick, after(m, lerp(5.0, 0.8, keen)))
    away = hypot(p.target_x - m.next_x, p.target_y - m.next_y)
    along_x, along_y = unit(m.next_x - p.target_x, m.next_y - p.target_y)
    closer = GOES_LOOKING * keen * max(away - COMES_WITHIN_M, 0.0)
    x, y = kept_inside(m, p.target_x + along_x * closer, p.target_y + along_y * closer, 1.0)
    p.target_x, p.target_y = stay_onside(m, p, x), y
    if distance(p, p.target_x, p.target_y) > STEP_M:
        p.pace_mps = max(p.pace_mps, keen * 0.4 * distance(p, p.target_x, p.target_y))
        p.sharpness = max(p.sharpness, lerp(p.sharpness, BRISK, keen))
