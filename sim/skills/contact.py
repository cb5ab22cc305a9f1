"""Who gets to a free ball this tick, and with what."""

from sim.codes import NOBODY, Action, EventKind, Phase, Role
from sim.compiler import compiled
from sim.events import report
from sim.maths import hypot, ramp
from sim.pitch import distance, is_by_hand
from sim.rules.restarts import award_indirect
from sim.skills.heading import contest_header, must_head
from sim.skills.receiving import cut_out, first_touch
from sim.skills.saving import ARMS_M, ARMS_UP_M, handle, may_handle
from sim.state import Duty, Kick, Match, Player

AT_FEET_M = 0.5
REACH_M = 1.0
JUMP_M = 2.25


@compiled
def may_play(m: Match, p: Player) -> bool:
    """A restart's taker may not touch it twice."""
    return m.ball.restart == Phase.PLAY or p.id != m.ball.last_touch


@compiled
def _goes_for_it(m: Match, p: Player) -> bool:
    """Players let a team-mate's kick run to the man it is meant for."""
    ball = m.ball
    if m.tick < p.no_touch_until or p.action == Action.STUMBLE or not may_play(m, p):
        return False
    if ball.kick == Kick.NONE or m.players[ball.last_touch].team != p.team:
        return True
    return (
        p.duty == Duty.MEET_BALL or p.role == Role.KEEPER or (is_by_hand(m, p.id) and ball.kick != Kick.SHOT)
    )


@compiled
def _toucher(m: Match) -> int:
    """The nearest player who has the ball at his feet, or within reach and as near as it will come."""
    f = m.ball.flight
    best, least = NOBODY, ARMS_M
    for i in range(m.player_count):
        p = m.players[i]
        dx, dy = f.x - p.x, f.y - p.y
        if dx * dx + dy * dy >= least * least or not _goes_for_it(m, p):
            continue
        away = hypot(dx, dy)
        in_reach = f.z < ARMS_UP_M if may_handle(m, p) else away < REACH_M and f.z < JUMP_M
        leaving = dx * (f.vx - p.vx) + dy * (f.vy - p.vy) >= 0.0
        if in_reach and (away < AT_FEET_M or leaving):
            best, least = i, away
    return best


@compiled
def meet_free_ball(m: Match) -> None:
    who = _toucher(m)
    if who == NOBODY:
        return
    p, ball = m.players[who], m.ball
    away = distance(p, ball.flight.x, ball.flight.y)
    if p.offside:
        report(m, EventKind.OFFSIDE, p, ball.last_touch)
        award_indirect(m, 1 - p.team, p.x, p.y)
    elif may_handle(m, p):
        handle(m, p, ramp(away, AT_FEET_M, ARMS_M))
    elif ball.kick != Kick.SHOT and m.tick - ball.touch_tick > 20 and must_head(m, p):
        contest_header(m, p)
    elif ball.kick != Kick.NONE and m.players[ball.last_touch].team != p.team:
        cut_out(m, p, ramp(away, AT_FEET_M, REACH_M))
    else:
        first_touch(m, p)
