"""The keeper's hands."""

from sim.ball import is_pass, touched_by
from sim.chance import between, chance
from sim.codes import Action, EventKind, Foot, Phase, Role
from sim.compiler import compiled
from sim.events import report
from sim.maths import hypot, ramp, sign
from sim.movement import begin
from sim.pitch import after, in_box
from sim.skills.carrying import take_ball
from sim.skills.receiving import report_arrival
from sim.state import Kick, Match, Player

ARMS_M = 1.2
ARMS_UP_M = 2.65
BEATEN_AT_STRETCH = 0.75
HOLDS_UP_TO_MPS = 23.0
TIPPED_WIDE = 0.6


@compiled
def may_handle(m: Match, p: Player) -> bool:
    """In his own box, and not from a team-mate's pass or throw-in."""
    ball = m.ball
    if p.role != Role.KEEPER or not in_box(m, -p.direction, ball.flight.x, ball.flight.y):
        return False
    passed_back = is_pass(ball.kick) or ball.restart != Phase.PLAY
    return not (passed_back and m.players[ball.last_touch].team == p.team)


@compiled
def handle(m: Match, keeper: Player, stretch: float) -> None:
    """`stretch` is 0 for a ball at his body and 1 at his fingertips."""
    f = m.ball.flight
    speed = hypot(f.vx, f.vy)
    clumsiness = m.teams[keeper.team].level.kick_error
    if chance(m, BEATEN_AT_STRETCH * clumsiness * stretch * ramp(speed, 8.0, 20.0)):
        keeper.no_touch_until = after(m, 0.5)
        return
    if m.ball.kick == Kick.SHOT:
        report(m, EventKind.SAVE, keeper, m.ball.last_touch)
    if chance(m, ramp(speed * (1.0 + 0.6 * stretch), HOLDS_UP_TO_MPS + 6.0, 14.0)):
        _catch(m, keeper)
    else:
        _parry(m, keeper, speed)


@compiled
def _catch(m: Match, keeper: Player) -> None:
    report_arrival(m, keeper, Foot.NONE)
    take_ball(m, keeper)
    m.ball.in_hands = True
    keeper.vx, keeper.vy = keeper.vx / 2, keeper.vy / 2
    keeper.decide_tick = after(m, between(m, 1.5, 3.0))
    begin(m, keeper, Action.HOLD, 1.0)


@compiled
def _parry(m: Match, keeper: Player, speed_mps: float) -> None:
    """Away from the middle: round the post, or back out to the side."""
    f = m.ball.flight
    touched_by(m, keeper)
    f.vy = sign(f.y) * speed_mps * between(m, 0.35, 0.55)
    f.vx = keeper.direction * speed_mps * between(m, 0.1, 0.35)
    if chance(m, TIPPED_WIDE):
        to_line = m.pitch.length_m / 2 - abs(f.x)
        to_clear_post = max(m.pitch.goal_width_m / 2 + 1.0 - abs(f.y), 0.5)
        f.vx = -keeper.direction * abs(f.vy) * min(to_line / to_clear_post, 1.2)
    f.vz = between(m, 0.5, 4.0)
    keeper.no_touch_until = after(m, 0.7)
