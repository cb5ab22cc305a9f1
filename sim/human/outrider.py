"""Outrider's player while the AI steers: the team's own behaviours, at the pace the pedals allow."""

from sim.codes import NOBODY, Behaviour, Call, Phase, Role
from sim.compiler import compiled
from sim.legs import ambition
from sim.maths import hypot, lerp, unit
from sim.movement import BRISK, STEP_M
from sim.pitch import (
    after,
    distance,
    goal_distance,
    is_goal_side,
    kept_inside,
    pitch_scale,
    room_on_ball,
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
PRESS_CALL_M = 11.0
RECOVER_CALL_M = 6.0
RUN_CALL_M = 28.0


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


@compiled
def play_calls_for(m: Match, p: Player) -> Call:
    """The effort that the play is about to ask of him, whether or not he has the legs for it."""
    if m.phase != Phase.PLAY:
        return Call.NONE
    if p.id == m.ball.receiver or p.id == m.ball.owner:
        return Call.RECEIVE
    away = distance(p, m.next_x, m.next_y)
    if m.possession == p.team:
        head_up = m.ball.owner != NOBODY and room_on_ball(m, m.teams[p.team]) > 3.0
        on = head_up and away < RUN_CALL_M and m.next_x * p.direction > 0.0 and p.role != Role.CENTRE_BACK
        return Call.RUN if on else Call.NONE
    if is_goal_side(m, p, m.next_x, m.next_y):
        return Call.PRESS if away < PRESS_CALL_M * pitch_scale(m) else Call.NONE
    in_danger = goal_distance(m, -p.direction, m.next_x, m.next_y) < 0.55 * m.pitch.length_m
    beaten = (p.x - m.next_x) * p.direction > RECOVER_CALL_M and p.role != Role.STRIKER
    return Call.RECOVER if in_danger and beaten else Call.NONE
