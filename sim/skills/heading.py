"""Balls in the air: who wins them, and where they are headed."""

from sim.chance import between, chance, either_side
from sim.codes import NOBODY, Action, Behaviour, Foot, Role
from sim.compiler import compiled
from sim.maths import clamp, ramp, sign
from sim.movement import begin
from sim.pitch import after, distance, goal_distance, nearest_opponent, outfield, pitch_scale, room_around
from sim.rules.restarts import call_foul
from sim.skills.kicking import plan_kick, strike
from sim.skills.receiving import is_pass_for, report_arrival
from sim.state import Kick, Match, Player

HEAD_FROM_M = 1.25
CHALLENGE_M = 1.5
OUTJUMPED = 0.4
BETTER_PLACED_M = 0.6
TIME_TO_CHEST_M = 3.5
DANGER_RANGE_M = 26.0
HEADER_MPS = 13.0
KNOCK_DOWN_M = 16.0
AERIAL_FOUL = 0.07
BEHIND_FROM_M = 15.0


@compiled
def must_head(m: Match, p: Player) -> bool:
    """With time he brings a high ball down; challenged, or in front of goal, he heads it."""
    z = m.ball.flight.z
    room = room_around(m, p)
    in_range = goal_distance(m, p.direction, p.x, p.y) < m.tactics.on_ball.heads_at_goal_m
    return z > HEAD_FROM_M and (room < TIME_TO_CHEST_M or in_range)


@compiled
def _outjumped(m: Match, p: Player, rival: Player) -> float:
    """The chance that the first to it loses it. A drill teaches position, so there position decides."""
    if p.part.behaviour == Behaviour.FREE or rival.part.behaviour == Behaviour.FREE:
        return OUTJUMPED
    f = m.ball.flight
    return ramp(distance(p, f.x, f.y) - distance(rival, f.x, f.y), -BETTER_PLACED_M, BETTER_PLACED_M)


@compiled
def contest_header(m: Match, p: Player) -> None:
    f = m.ball.flight
    rival = nearest_opponent(m, p)
    if distance(rival, f.x, f.y) < CHALLENGE_M and rival.role != Role.KEEPER and not rival.offside:
        if chance(m, _outjumped(m, p, rival)):
            p, rival = rival, p
        begin(m, rival, Action.HEADER, 0.4)
        rival.no_touch_until = after(m, 0.4)
        if goal_distance(m, p.direction, p.x, p.y) > DANGER_RANGE_M and chance(m, AERIAL_FOUL):
            call_foul(m, rival, p)
            return
    if is_pass_for(m, p):
        report_arrival(m, p, Foot.NONE)
    begin(m, p, Action.HEADER, 0.4)
    _direct_header(m, p)
    strike(m, p)


@compiled
def _direct_header(m: Match, p: Player) -> None:
    end = p.direction * m.pitch.length_m / 2
    to_goal = goal_distance(m, p.direction, p.x, p.y)
    from_goal = goal_distance(m, -p.direction, p.x, p.y)
    if to_goal < m.tactics.on_ball.heads_at_goal_m:
        y = either_side(m) * m.pitch.goal_width_m * 0.3
        plan_kick(p.plan, Kick.SHOT, end, y, 0.7, max(to_goal / HEADER_MPS, 0.15))
    elif from_goal < BEHIND_FROM_M and chance(
        m, m.tactics.on_ball.heads_behind_chance
    ):  # Facing his own goal, he takes no risk.
        plan_kick(p.plan, Kick.CLEARANCE, -end - 4.0 * p.direction, sign(p.y) * (abs(p.y) + 14.0), 0.0, 1.5)
    elif from_goal < m.tactics.on_ball.heads_clear_m * pitch_scale(m):
        _head_on(m, p, Kick.CLEARANCE)
    elif not _knock_down(m, p):
        _head_on(m, p, Kick.LOFTED_PASS)


@compiled
def _head_on(m: Match, p: Player, kick: Kick) -> None:
    """Up the pitch and away from the middle, for whoever gets there."""
    y = p.y + sign(p.y) * between(m, 0.0, 12.0)
    plan_kick(p.plan, kick, p.x + p.direction * between(m, 10.0, 19.0), y, 0.0, 1.6)


@compiled
def _knock_down(m: Match, p: Player) -> bool:
    """Plans a header to the freest team-mate in range, if there is one."""
    best, most = NOBODY, 0.0
    for i in outfield(m.teams[p.team]):
        mate = m.players[i]
        if 4.0 < distance(p, mate.x, mate.y) < KNOCK_DOWN_M:
            room = room_around(m, mate)
            merit = min(room, 7.0) + clamp((mate.x - p.x) * p.direction, -5.0, 5.0) * 0.2
            if merit > most:
                best, most = i, merit
    if best == NOBODY:
        return False
    mate = m.players[best]
    plan_kick(p.plan, Kick.LOFTED_PASS, mate.x, mate.y, 0.2, 0.3 + distance(p, mate.x, mate.y) / HEADER_MPS)
    p.plan.receiver, p.plan.to_feet = best, True
    return True
