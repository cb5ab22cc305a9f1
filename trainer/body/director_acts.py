"""Moves that are played once, timed so that the body meets the ball on the tick the sim says it does."""

from math import atan2, hypot, inf, pi, remainder, tau
from typing import NamedTuple

from sim.codes import DT, KICKS, TICKS_PER_S, Action, EventKind, Foot, Tell
from sim.constants import BACKSWING_FROM, DIVE_LANDS_S, GRAVITY, HEAD_DROP_FROM, PLANT_FROM
from sim.view import BallView, Event, PlayerView, Skill, Touch
from trainer.body.moves import MOVES
from trainer.body.moves.kicks import RUNNING_MPS

ON_THE_MOVE_MPS = 0.9
SLOWEST, QUICKEST = 0.8, 1.8  # of a move's own tempo, to keep its standing foot with the grass
STRETCH_FROM_M = 0.6
# Each move, and the height of the ball's underside from which it is used.
HEADERS = {"header_jumping": 1.7, "header": -inf}
CONTROLS = HEADERS | {"header": 1.45, "chest": 0.9, "thigh": 0.62, "cushion": 0.22, "receive": -inf}
CATCHES = {"catch_high": 1.75, "catch": 1.1, "gather": 0.45, "scoop": -inf}
DIVES = {"dive_high": 0.85, "dive": -inf}
BY_HEIGHT = {Skill.HEAD: HEADERS, Skill.CONTROL: CONTROLS, Skill.CATCH: CATCHES}
RELEASES = {Skill.PASS: "pass", Skill.STRIKE: "shoot", Skill.THROW: "throw", Skill.THROW_IN: "throw_in"}
# Once he has gone for the ball one way, he does not change to its neighbour.
ALIKE = {"header_jumping": "header"} | dict.fromkeys(CATCHES, "catch")
DIVE_LANDS_TICKS = round(DIVE_LANDS_S * TICKS_PER_S)
FADE_TICKS = 7  # a renderer's cross-fade, which must be over by the strike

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
        due_s = -(dx * ball.vx + dy * ball.vy) / (ball.vx**2 + ball.vy**2 + 1e-9)
        side = _side(p, dx + ball.vx * due_s, dy + ball.vy * due_s)
        move = f"{_for_height(DIVES, ball.z + ball.vz * due_s - GRAVITY * due_s**2 / 2)}_{side}"
        return _placed(p, "dive", move, p.action_until - DIVE_LANDS_TICKS, p.facing_rad)
    return None


def _meeting(touch: Touch) -> str:
    """The move that meets the ball where it will be."""
    name = RELEASES.get(touch.skill) or _for_height(BY_HEIGHT[touch.skill], touch.z)
    return "stretch" if name == "receive" and hypot(touch.dx, touch.dy) > STRETCH_FROM_M else name


def _for_height(moves: dict[str, float], z: float) -> str:
    return next(name for name, from_m in moves.items() if z > from_m)


def _shot(p: PlayerView, touch: Touch, now: int) -> Act:
    """Plant and backswing are parts of the shot itself, so each runs into the next without a join."""

    def at(share: float) -> float:
        return p.action_tick + share * (p.action_until - p.action_tick)

    if p.tell == Tell.SET_UP_TOUCH:
        kind, start, contact, end = "set_up_touch", at(0), at(HEAD_DROP_FROM / 2), at(HEAD_DROP_FROM)
    elif p.action_until - now <= FADE_TICKS:
        return _timed(p, "shoot", touch)._replace(start_tick=at(PLANT_FROM))
    elif p.tell == Tell.BACKSWING:
        kind, start, contact, end = "backswing", at(BACKSWING_FROM), at(1), at(1)
    else:
        kind, start, contact, end = "plant", at(PLANT_FROM), at(BACKSWING_FROM), at(BACKSWING_FROM)
    return _timed(p, kind, touch)._replace(start_tick=start, contact_tick=contact, end_tick=end)


def _timed(p: PlayerView, name: str, touch: Touch) -> Act:
    """The form of that move for his foot and pace, with his hips turned to put the ball where it has it."""
    bearing = atan2(touch.dy, touch.dx)
    kind, move = ALIKE.get(name, name), name
    if name not in MOVES:
        side = _side(p, touch.dx, touch.dy) if touch.foot == Foot.NONE else touch.foot.name.lower()
        kind, moving = f"{name}_{side}", f"{name}_{_way(p, bearing, side)}_{side}"
        move = moving if hypot(p.vx, p.vy) > ON_THE_MOVE_MPS and moving in MOVES else kind
    left, _, ahead = MOVES[move].ball or (0.0, 0.0, 1.0)
    by_hand = touch.skill in (Skill.THROW, Skill.THROW_IN)
    return _placed(p, kind, move, touch.tick, p.facing_rad if by_hand else bearing - atan2(left, ahead))


def _placed(p: PlayerView, kind: str, name: str, contact_tick: float, hips_rad: float) -> Act:
    move, speed = MOVES[name], hypot(p.vx, p.vy)
    tempo = speed / (move.pace_mps or RUNNING_MPS)
    tempo = min(max(tempo, SLOWEST if move.pace_mps else 1.0), QUICKEST)
    ticks = move.seconds * TICKS_PER_S / tempo
    start_tick = contact_tick - move.contact * ticks
    return Act(kind, name, start_tick, contact_tick, start_tick + ticks, hips_rad)


def _way(p: PlayerView, bearing: float, side: str) -> str:
    """Where he is going, from the line to the ball; outwards is towards the kicking foot's own side."""
    off = remainder(atan2(p.vy, p.vx) - bearing, tau)
    if abs(off) < pi / 4:
        return "running"
    if abs(off) > 3 * pi / 4:
        return "backwards"
    return "outwards" if (off > 0) == (side == "left") else "inwards"


def _side(p: PlayerView, dx: float, dy: float) -> str:
    return "left" if remainder(atan2(dy, dx) - p.facing_rad, tau) > 0 else "right"
