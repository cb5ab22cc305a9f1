"""One plain line on why a choice got its grade, naming what there was to see."""

from math import hypot

from sim.codes import Order
from sim.game import Game
from sim.pitch import distance, goal_distance, nearest_opponent, outfield, room_around, towards_goal
from sim.state import Match, Player
from sim.tactics.lanes import daylight_m
from trainer.bus.messages import Grade
from trainer.modes.football.playouts.option import Option

TIGHT_M = 3.5
FREE_M = 5.0
IN_THE_WAY_M = 2.0
CLOSE_IN_M, FAR_OUT_M = 13.0, 19.0
TIGHT_ANGLE = 1.2  # metres wide of the goal for each one out from the line
LOOKS_AHEAD_M = 8.0
GROUND_M = 5.0
LONG_BALL_M = 28.0


def reason(game: Game, option: Option, grade: Grade, best: Option, worst: Option) -> str:
    """Sets it beside the best choice, or the best beside the worst."""
    other = worst if grade == "best" else best
    own = seen_of(game, option, is_better=grade != "bad")
    theirs = seen_of(game, other, is_better=grade != "best")
    return f"{option.word}: {own}." if own == theirs else f"{option.word}: {own}. {other.word}: {theirs}."


def seen_of(game: Game, option: Option, *, is_better: bool) -> str:
    """What in the picture speaks for an option, or against it. Of several true things, the one that does."""
    m = game.state
    you = m.players[m.human.player]
    if option.order == Order.SHOOT:
        return _shot(m, you, is_better)
    if option.target is not None:
        if option.target < 0:
            return "nobody is there"
        return _pass(m, you, m.players[option.target], option.order, is_better)
    is_tight = room_around(m, you) < TIGHT_M
    if option.order in (Order.HOLD, Order.CLEAR):
        if is_better:
            return "your marker is tight" if is_tight else "they are closing in"
        return "it gives the ball away" if option.order == Order.CLEAR else "it lets them get back at you"
    return _run(m, you, is_tight, is_better)


def _shot(m: Match, you: Player, is_better: bool) -> str:
    end = you.direction * m.pitch.length_m / 2
    away_m, is_blocked = goal_distance(m, you.direction, you.x, you.y), _is_blocked(m, you, end, 0.0)
    if is_better:
        if away_m < CLOSE_IN_M:
            return "you are close to goal"
        return "you are in range" if is_blocked else "you have a clear sight of goal"
    if is_blocked:
        return "a defender is in the way"
    if abs(you.y) > TIGHT_ANGLE * abs(end - you.x):
        return "the angle is tight"
    return "it is a long way out" if away_m > FAR_OUT_M else "the keeper is set"


def _pass(m: Match, you: Player, mate: Player, order: Order, is_better: bool) -> str:
    room_m, ahead_m = room_around(m, mate), (mate.x - you.x) * you.direction
    is_blocked = order != Order.LOFT and _is_blocked(m, you, mate.x, mate.y)
    name = f"your {mate.number}"
    if is_better:
        if room_m >= FREE_M:
            return f"{name} is free{' up the pitch' if ahead_m > GROUND_M else ''}"
        if ahead_m > GROUND_M:
            return f"{name} is nearer goal"
        return f"{name} can keep it" if is_blocked else f"the lane to {name} is open"
    if is_blocked:
        return f"a man blocks the lane to {name}"
    if room_m < FREE_M:
        return f"their {nearest_opponent(m, mate).number} is close to {name}"
    if order == Order.THROUGH:
        return f"they cover the space beyond {name}"
    if distance(you, mate.x, mate.y) > LONG_BALL_M or order == Order.LOFT:
        return f"{name} is a long ball away"
    return f"{name} is behind you" if ahead_m < -GROUND_M else f"{name} is no better placed than you"


def _run(m: Match, you: Player, is_tight: bool, is_better: bool) -> str:
    goal_x, goal_y = towards_goal(m, you.direction, you.x, you.y)
    x, y = you.x + goal_x * LOOKS_AHEAD_M, you.y + goal_y * LOOKS_AHEAD_M
    rivals = [m.players[i] for i in outfield(m.teams[1 - you.team])]
    is_crowded = any(hypot(rival.x - x, rival.y - y) < FREE_M for rival in rivals)
    if is_better:
        return "your marker is on the wrong side" if is_tight else "you have time"
    if is_tight:
        return "your marker is tight"
    return "defenders are waiting ahead" if is_crowded else "the ball would get there sooner than you"


def _is_blocked(m: Match, you: Player, x: float, y: float) -> bool:
    return daylight_m(m, you, you.x, you.y, x, y) < IN_THE_WAY_M
