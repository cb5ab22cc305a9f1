"""Feet meeting a free ball: a first touch, an interception, a block."""

from sim.ball import is_pass, touched_by
from sim.chance import between, chance, either_side, scatter
from sim.codes import Action, EventKind, Foot
from sim.compiler import compiled
from sim.constants import TOUCH_WITHIN_S
from sim.events import report
from sim.maths import atan2, hypot, lerp, ramp, rotated, sign, wrapped
from sim.movement import begin
from sim.pitch import after, outfield, plays_freely, room_around, since
from sim.skills.carrying import take_ball
from sim.state import Kick, Match, Player

SIDE_ON_RAD = 0.5  # turned this far from the ball's line, he lets it run across to his far foot
MARKED_M = 3.0
CHEST_FROM_M = 0.9
HARD_BALL_MPS = 19.0
MISCONTROL = 1.15
FIRST_TIME_CHANCE = 0.24
FIRST_TIME_PRESSED = 0.3
CLEAN_INTERCEPTION_MPS = 24.0
SURPRISED_S = 0.35
STRETCH_MISS = 0.55
BY_THE_LINE = (0.26, 0.13)  # of the width: where that begins, and where it is in full
GLANCE_RAD = 0.9
DEFLECTION_KEEPS = 0.65


@compiled
def is_pass_for(m: Match, p: Player) -> bool:
    ball = m.ball
    return is_pass(ball.kick) and m.players[ball.last_touch].team == p.team and ball.last_touch != p.id


@compiled
def receiving_foot(m: Match, p: Player) -> tuple[Foot, bool]:
    """The foot that takes the ball, and whether it is the back one, further from where the ball came from."""
    f = m.ball.flight
    if f.z > CHEST_FROM_M:
        return Foot.NONE, False
    comes_from = wrapped(atan2(-f.vy, -f.vx) - p.facing_rad)
    side_on = SIDE_ON_RAD < abs(comes_from) < 2.2
    return (Foot.LEFT if (comes_from > 0.0) != side_on else Foot.RIGHT), side_on


@compiled
def report_arrival(m: Match, p: Player, foot: Foot) -> None:
    kind = EventKind.RECEPTION if is_pass_for(m, p) else EventKind.RECOVERY
    report(m, kind, p, m.ball.last_touch).foot = foot


@compiled
def first_touch(m: Match, p: Player) -> None:
    f, level = m.ball.flight, m.teams[p.team].level
    foot, back_foot = receiving_foot(m, p)
    room = room_around(m, p)
    pressure = ramp(room, 5.0, 1.5)
    difficulty = ramp(hypot(f.vx - p.vx, f.vy - p.vy), 4.0, HARD_BALL_MPS) + 0.4 * ramp(f.z, 0.2, 1.2)
    report_arrival(m, p, foot)
    clumsiness = MISCONTROL * (m.tactics.on_ball.miscontrols if plays_freely(m, p) else 1.0)
    if chance(m, clumsiness * (1.0 - level.touch) * difficulty * (0.5 + pressure)):
        report(m, EventKind.MISCONTROL, p, m.ball.last_touch)
        deflect(m, p, 0.45)
        return
    first_time = f.z < CHEST_FROM_M and chance(
        m, level.touch * (FIRST_TIME_CHANCE + FIRST_TIME_PRESSED * pressure)
    )
    settle_s = level.settle_s * (0.8 if back_foot else 1.0) + 0.3 * f.z
    if p.id == m.human.player and is_pass_for(m, p):
        _give_him_a_moment(m, p)
    take_ball(m, p)
    begin(m, p, Action.RECEIVE, 0.25)
    p.decide_tick = m.tick if first_time else after(m, settle_s)


@compiled
def _give_him_a_moment(m: Match, p: Player) -> None:
    """A thumb is slower than a foot, so nobody tackles until he has had the time to choose his touch."""
    m.human.touch_until, m.human.was_marked = after(m, TOUCH_WITHIN_S), room_around(m, p) < MARKED_M
    rivals = m.teams[1 - p.team]
    for i in outfield(rivals):
        m.players[i].no_tackle_until = max(m.players[i].no_tackle_until, after(m, rivals.level.holds_off_s))


@compiled
def cut_out(m: Match, p: Player, stretch: float) -> None:
    """An opponent's kick comes within reach. `stretch` is 0 when it hits him and 1 at the end of his leg."""
    f = m.ball.flight
    speed = hypot(f.vx, f.vy)
    surprise = ramp(since(m, m.ball.touch_tick), SURPRISED_S, 0.05)
    misses = stretch * ramp(speed, 5.0, 15.0) * (STRETCH_MISS + 0.4 * surprise)
    if m.ball.kick == Kick.SHOT and plays_freely(m, p):
        misses = lerp(misses, 1.0, m.tactics.on_ball.past_block)
    if chance(m, misses):
        p.no_touch_until = after(m, 0.3)
    elif m.ball.kick != Kick.SHOT and chance(
        m, ramp(speed, CLEAN_INTERCEPTION_MPS, 11.0) * (1.0 - 0.7 * surprise)
    ):
        first_touch(m, p)
    else:
        report(m, EventKind.BLOCK, p, m.ball.last_touch)
        if not puts_it_out(m, p):
            deflect(m, p, DEFLECTION_KEEPS * between(m, 0.65, 1.35))


@compiled
def puts_it_out(m: Match, p: Player) -> bool:
    """By a line a defender takes no risk, and is glad of the throw-in or the corner."""
    if not plays_freely(m, p):
        return False
    f, defending = m.ball.flight, m.tactics.defending
    from_side_m, from_end_m = m.pitch.width_m / 2 - abs(f.y), m.pitch.length_m / 2 + f.x * p.direction
    wide_of_goal = abs(f.y) > m.pitch.goal_width_m
    if wide_of_goal and chance(m, defending.puts_behind * _by_the_line(m, from_end_m)):
        f.vx, f.vy = -p.direction * _out_mps(m, from_end_m), sign(f.y) * between(m, 0.0, 3.0)
    elif chance(m, defending.into_touch * _by_the_line(m, from_side_m)):
        f.vx, f.vy = f.vx / 3 + scatter(m, 2.0), sign(f.y) * _out_mps(m, from_side_m)
    else:
        return False
    touched_by(m, p)
    f.vz, p.no_touch_until = between(m, 0.0, 3.0), after(m, 0.35)
    return True


@compiled
def _by_the_line(m: Match, away_m: float) -> float:
    return ramp(away_m / m.pitch.width_m, BY_THE_LINE[0], BY_THE_LINE[1])


@compiled
def _out_mps(m: Match, away_m: float) -> float:
    return between(m, 7.0, 10.0) + away_m / 3


@compiled
def deflect(m: Match, p: Player, speed_kept: float) -> None:
    """The ball comes off him, more often glancing on than bouncing back."""
    f = m.ball.flight
    touched_by(m, p)
    angle = either_side(m) * GLANCE_RAD + scatter(m, 0.75)
    f.vx, f.vy = rotated(f.vx * speed_kept, f.vy * speed_kept, angle)
    f.vz = between(m, 0.0, 0.35) * hypot(f.vx, f.vy)
    p.no_touch_until = after(m, 0.35)
