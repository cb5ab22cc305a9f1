"""Outrider's player while the AI steers: the team's own behaviours, at the pace the pedals allow."""

from sim.codes import NOBODY, Action, Behaviour, Phase
from sim.compiler import compiled
from sim.constants import RUN_MPS
from sim.legs import ambition, surge
from sim.maths import hypot, lerp, unit
from sim.movement import BRISK, STEP_M, run_to
from sim.pitch import (
    IN_FROM_LINES_M,
    after,
    distance,
    goal_distance,
    is_goal_side,
    kept_inside,
    nearest_opponent,
    since,
)
from sim.skills.kicking import wind_up
from sim.state import Duty, Kick, Match, Player
from sim.tactics.duties import follow_duty
from sim.tactics.looking import turn_body
from sim.tactics.on_ball import carry, clear_the_lines, shield
from sim.tactics.parts import play_part
from sim.tactics.passing import choose_safe_pass
from sim.tactics.shape import stay_onside
from sim.tactics.shooting import aim_shot, open_corner

WAITS_FOR_CHOICE_S = 2.2
IN_HIS_WAY_M = 2.2
SHIELDS_MPS = 1.0
SHOOTS_WITHIN_M = 14.0
BREAKING_MPS = 4.0
COMES_WITHIN_M = 12.0
GOES_LOOKING = 0.6  # the share of the way to the ball that full ambition takes him
EXTRA_PACE = 1.3


@compiled
def steer_for_him(m: Match, p: Player) -> None:
    if p.part.behaviour != Behaviour.FREE:
        play_part(m, p)
        m.human.steered_pace_mps = p.pace_mps
        return
    if m.ball.owner == p.id and m.phase == Phase.PLAY:
        keep_it_safe(m, p)
        if since(m, m.ball.owned_tick) >= WAITS_FOR_CHOICE_S:
            play_safe(m, p)
    else:
        follow_duty(m, p)
        turn_body(m, p)
    if m.phase == Phase.PLAY:
        if p.duty == Duty.SUPPORT or p.duty == Duty.DEFEND_ZONE:
            get_involved(m, p, ambition(m))
        if p.duty != Duty.MEET_BALL and p.duty != Duty.SHOW and p.duty != Duty.RUN_IN_BEHIND:
            p.pace_mps *= 1.0 + EXTRA_PACE * ambition(m)
    if not has_somewhere_to_run(m, p):
        p.pace_mps = min(p.pace_mps, RUN_MPS)
    m.human.steered_pace_mps = p.pace_mps


@compiled
def has_somewhere_to_run(m: Match, p: Player) -> bool:
    """What is worth a sprint: a race for the ball, a run in behind, or a man breaking on his goal."""
    if m.phase != Phase.PLAY:
        return False
    if p.duty == Duty.MEET_BALL:
        into_space = m.ball.receiver == p.id and not m.players[m.ball.last_touch].plan.to_feet
        return into_space or m.teams[1 - p.team].chaser != NOBODY
    if p.duty == Duty.CHASE_BACK:
        return m.next_x * p.direction < 0.0 and m.players[m.next_player].speed_mps > BREAKING_MPS
    return p.duty == Duty.RUN_IN_BEHIND or p.duty == Duty.DELAY


@compiled
def keep_it_safe(m: Match, p: Player) -> None:
    """While the rider chooses, he carries it into space, or shields it from a man in his way."""
    rival = nearest_opponent(m, p)
    if distance(rival, p.x, p.y) < IN_HIS_WAY_M and is_goal_side(m, rival, p.x, p.y):
        x, y = kept_inside(m, 2.0 * p.x - rival.x, 2.0 * p.y - rival.y, IN_FROM_LINES_M)
        run_to(p, x, y, SHIELDS_MPS, BRISK)
        since_tick = p.action_tick if p.action == Action.SHIELD else m.tick
        shield(m, p, rival)
        p.action_tick = since_tick  # one long shield, not a new one at each thought
    else:
        carry(m, p)
        p.pace_mps = max(p.pace_mps, lerp(p.pace_mps, RUN_MPS, surge(m, p)))


@compiled
def play_safe(m: Match, p: Player) -> None:
    """Left to choose, he shoots only from close in, and otherwise finds the safest man."""
    if goal_distance(m, p.direction, p.x, p.y) < SHOOTS_WITHIN_M:
        aim_shot(m, p, open_corner(m, p))
    else:
        choose_safe_pass(m, p)
    if p.plan.kick == Kick.NONE:
        clear_the_lines(m, p)
    wind_up(m, p)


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
