"""Goals, the ball leaving the pitch, the 8v8 keeper rule and the clock."""

from sim.ball import RADIUS_M
from sim.codes import AWAY, DT, HOME, NOBODY, EventKind, Phase, Role
from sim.compiler import compiled
from sim.events import announce, report
from sim.maths import clamp, sign
from sim.rules.restarts import award, award_indirect
from sim.state import Kick, Match

WOODWORK_M = 0.06 + RADIUS_M  # half a post and the ball
WOODWORK_BOUNCE = 0.55


@compiled
def judge_ball(m: Match) -> None:
    f, pitch = m.ball.flight, m.pitch
    end, side = pitch.length_m / 2, pitch.width_m / 2
    last = m.players[m.ball.last_touch]
    if abs(f.x) > end and f.vx * f.x > 0.0 and abs(f.x - f.vx * DT) <= end and _hits_woodwork(m):
        f.vx, f.spin, m.replan = -f.vx * WOODWORK_BOUNCE, 0.0, True
        f.x = sign(f.x) * end
    elif abs(f.x) > end + RADIUS_M:
        _over_goal_line(m)
    elif abs(f.y) > side + RADIUS_M:
        award(m, Phase.THROW_IN, 1 - last.team, clamp(f.x, 1.0 - end, end - 1.0), sign(f.y) * side)
    elif _keeper_kicked_past_halfway(m):
        report(m, EventKind.LONG_KICK, last, NOBODY)
        award_indirect(m, 1 - last.team, 0.0, f.y)


@compiled
def _hits_woodwork(m: Match) -> bool:
    f, pitch = m.ball.flight, m.pitch
    wide, high = abs(f.y) - pitch.goal_width_m / 2, f.z + RADIUS_M - pitch.goal_height_m
    return m.ball.owner == NOBODY and abs(max(wide, high)) < WOODWORK_M


@compiled
def _keeper_kicked_past_halfway(m: Match) -> bool:
    ball, last = m.ball, m.players[m.ball.last_touch]
    if m.laws.keeper_may_kick_past_halfway or last.role != Role.KEEPER:
        return False
    return ball.kick != Kick.NONE and ball.kick != Kick.THROW and ball.flight.x * last.direction > 0.0


@compiled
def _over_goal_line(m: Match) -> None:
    f, pitch = m.ball.flight, m.pitch
    attackers = HOME if f.x > 0.0 else AWAY
    last = m.players[m.ball.last_touch]
    in_goal = abs(f.y) < pitch.goal_width_m / 2 and f.z + RADIUS_M < pitch.goal_height_m
    if in_goal and _may_score(m, last.team == attackers):
        m.teams[attackers].score += 1
        announce(m, EventKind.GOAL, attackers).player = last.id
        f.vx, f.vy = f.vx / 4, f.vy / 8  # the net
        award(m, Phase.KICK_OFF, 1 - attackers, 0.0, 0.0)
    elif last.team == attackers:
        x = sign(f.x) * (pitch.length_m / 2 - pitch.goal_area_depth_m)
        award(m, Phase.GOAL_KICK, 1 - attackers, x, sign(f.y) * pitch.goal_width_m / 2)
    else:
        x, y = sign(f.x) * (pitch.length_m / 2 - 0.5), sign(f.y) * (pitch.width_m / 2 - 0.5)
        award(m, Phase.CORNER, attackers, x, y)


@compiled
def _may_score(m: Match, by_attacker: bool) -> bool:
    """No goal comes straight from a throw-in or an indirect free kick, and no own goal from any restart."""
    if m.ball.restart == Phase.PLAY:
        return True
    return by_attacker and m.ball.restart != Phase.THROW_IN and m.restart.direct


@compiled
def keep_time(m: Match) -> None:
    """A half ends on time, except that a penalty is taken and a shot is allowed to arrive."""
    if m.tick < m.half * m.half_ticks or m.phase == Phase.PENALTY:
        return
    if m.ball.kick == Kick.SHOT and m.tick - m.ball.touch_tick < 2 / DT:
        return
    if m.half == 1:
        m.half = 2
        announce(m, EventKind.HALF_TIME, NOBODY)
        award(m, Phase.KICK_OFF, 1 - m.first_kick_off, 0.0, 0.0)
    else:
        m.phase = Phase.FULL_TIME
        announce(m, EventKind.FULL_TIME, NOBODY)
