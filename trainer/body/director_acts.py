"""Moves that are played once, timed so that the body meets the ball on the tick the sim says it does."""

from math import atan2, cos, hypot, remainder, sin, tau
from typing import NamedTuple

from sim.codes import DT, TICKS_PER_S, Action, EventKind, Foot, Tell
from sim.view import BallView, Event, PlayerView, Skill, Touch
from trainer.body.moves import MOVES

RUNNING_FROM_MPS = 1.2
SLOWEST, QUICKEST = 0.8, 1.8  # of a move's own tempo, to keep its standing foot with the grass
STRETCH_FROM_M = 0.6
# Heights of the ball's underside.
CUSHION_FROM_M, CHEST_FROM_M, HEAD_FROM_M, JUMP_FROM_M, SCOOP_BELOW_M = 0.3, 0.9, 1.45, 1.7, 0.7
DIVE_LANDS_TICKS = 21  # a dive lasts this long after the ball is due
FADE_TICKS = 7  # a renderer's cross-fade, which must be over by the strike
# The shares of a shot's wind-up at which the sim shows these tells.
SET_UP_ENDS, PLANT_BEGINS, BACKSWING_BEGINS = 0.3, 0.66, 0.82

KICKS = (EventKind.PASS, EventKind.SHOT, EventKind.CLEARANCE)
ARRIVALS = (EventKind.RECEPTION, EventKind.RECOVERY, EventKind.BLOCK, EventKind.SAVE)


class Act(NamedTuple):
    kind: str  # the move, whichever form of it suits his pace
    move: str
    start_tick: float
    contact_tick: float
    end_tick: float
    hips_rad: float

    def phase(self, tick: int) -> float:
        contact = MOVES[self.move].contact
        if tick < self.contact_tick:
            return contact * max(tick - self.start_tick, 0.0) / max(self.contact_tick - self.start_tick, 1.0)
        return contact + (1 - contact) * (tick - self.contact_tick) / max(
            self.end_tick - self.contact_tick, 1.0
        )


def act_for_touch(p: PlayerView, touch: Touch, now: int) -> Act:
    if p.tell != Tell.NONE:
        return _shot(p, touch, now)
    act = _timed(p, _meeting(touch), touch)
    return act._replace(start_tick=p.action_tick) if touch.skill is Skill.THROW_IN else act


def act_for_event(
    p: PlayerView, event: Event, ball: BallView, now: int, expected: Touch | None
) -> Act | None:
    """What really happened, in case it was not foreseen, or not quite like this."""
    skill, z = (expected.skill, expected.z) if expected else (None, 0.0)
    if event.kind in KICKS and event.foot != Foot.NONE:
        if skill not in (Skill.PASS, Skill.STRIKE):
            skill = Skill.PASS if event.kind == EventKind.PASS else Skill.STRIKE
    elif event.kind in ARRIVALS and p.action != Action.HEADER:
        caught = event.kind == EventKind.SAVE or (ball.in_hands and ball.owner == p.id)
        skill = Skill.CATCH if caught else Skill.CONTROL
        z = ball.z if event.tick == now or not expected else z
    else:
        return None
    ago_s = (now - event.tick) * DT
    dx, dy = event.x - p.x + p.vx * ago_s, event.y - p.y + p.vy * ago_s
    touch = Touch(p.id, skill, event.foot, event.tick, dx, dy, z)
    return _timed(p, _meeting(touch), touch)


def act_for_action(p: PlayerView, ball: BallView, now: int) -> Act | None:
    dx, dy = ball.x - p.x, ball.y - p.y
    if p.action == Action.TACKLE:
        return _timed(p, "tackle", Touch(p.id, Skill.CONTROL, Foot.RIGHT, p.action_until, dx, dy, 0.0))
    if p.action == Action.HEADER and now - p.action_tick < 2 * FADE_TICKS:
        touch = Touch(p.id, Skill.HEAD, Foot.NONE, p.action_tick, dx, dy, ball.z)
        return _timed(p, _meeting(touch), touch)
    if p.action == Action.FEINT:  # He goes where he is turning, and the ball lags: that is the side he shows.
        middle = (p.action_tick + p.action_until) / 2
        return _placed(p, "feint", f"feint_{_side(p, dx, dy)}", middle, p.facing_rad)
    if p.action == Action.DIVE:
        share = -(dx * ball.vx + dy * ball.vy) / (ball.vx**2 + ball.vy**2 + 1e-9)
        side = _side(p, dx + ball.vx * share, dy + ball.vy * share)
        move = f"dive_high_{side}" if ball.z > CHEST_FROM_M else f"dive_{side}"
        return _placed(p, "dive", move, p.action_until - DIVE_LANDS_TICKS, p.facing_rad)
    return None


def _meeting(touch: Touch) -> str:
    """The move that meets the ball where it will be."""
    skill, z = touch.skill, touch.z
    if skill is Skill.CATCH:
        return "scoop" if z < SCOOP_BELOW_M else "catch"
    if skill is Skill.HEAD or (skill is Skill.CONTROL and z > HEAD_FROM_M):
        return "header_jumping" if z > JUMP_FROM_M else "header"
    if skill is not Skill.CONTROL:
        return {Skill.PASS: "pass", Skill.STRIKE: "shoot", Skill.THROW: "throw", Skill.THROW_IN: "throw_in"}[
            skill
        ]
    if z > CUSHION_FROM_M:
        return "chest" if z > CHEST_FROM_M else "cushion"
    return "stretch" if hypot(touch.dx, touch.dy) > STRETCH_FROM_M else "receive"


def _shot(p: PlayerView, touch: Touch, now: int) -> Act:
    """Plant and backswing are parts of the shot itself, so each runs into the next without a join."""

    def at(share: float) -> float:
        return p.action_tick + share * (p.action_until - p.action_tick)

    if p.tell == Tell.SET_UP_TOUCH:
        kind, start, contact, end = "set_up_touch", at(0), at(SET_UP_ENDS / 2), at(SET_UP_ENDS)
    elif p.action_until - now <= FADE_TICKS:
        return _timed(p, "shoot", touch)._replace(start_tick=at(PLANT_BEGINS))
    elif p.tell == Tell.BACKSWING:
        kind, start, contact, end = "backswing", at(BACKSWING_BEGINS), at(1), at(1)
    else:
        kind, start, contact, end = "plant", at(PLANT_BEGINS), at(BACKSWING_BEGINS), at(BACKSWING_BEGINS)
    return _timed(p, kind, touch)._replace(start_tick=start, contact_tick=contact, end_tick=end)


def _timed(p: PlayerView, name: str, touch: Touch) -> Act:
    """The form of that move for his foot and pace, with his hips turned to put the ball where it has it."""
    bearing = atan2(touch.dy, touch.dx)
    kind = move = name
    if name not in MOVES:
        side = _side(p, touch.dx, touch.dy) if touch.foot == Foot.NONE else touch.foot.name.lower()
        kind, running = f"{name}_{side}", f"{name}_running_{side}"
        onwards_mps = p.vx * cos(bearing) + p.vy * sin(bearing)
        move = running if onwards_mps > RUNNING_FROM_MPS and running in MOVES else kind
    left, _, ahead = MOVES[move].ball or (0.0, 0.0, 1.0)
    by_hand = touch.skill in (Skill.THROW, Skill.THROW_IN)
    return _placed(p, kind, move, touch.tick, p.facing_rad if by_hand else bearing - atan2(left, ahead))


def _placed(p: PlayerView, kind: str, name: str, contact_tick: float, hips_rad: float) -> Act:
    move, speed = MOVES[name], hypot(p.vx, p.vy)
    tempo = speed / (move.pace_mps or RUNNING_FROM_MPS * 2)
    tempo = min(max(tempo, SLOWEST if move.pace_mps else 1.0), QUICKEST)
    ticks = move.seconds * TICKS_PER_S / tempo
    start_tick = contact_tick - move.contact * ticks
    return Act(kind, name, start_tick, contact_tick, start_tick + ticks, hips_rad)


def _side(p: PlayerView, dx: float, dy: float) -> str:
    return "left" if remainder(atan2(dy, dx) - p.facing_rad, tau) > 0 else "right"
