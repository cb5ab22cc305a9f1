"""How an option is shown: its arrow, and one typical future as a ghost."""

from math import hypot

import numpy as np

from sim.codes import TICKS_PER_S, Order
from sim.game import Game
from sim.pitch import nearest_opponent
from trainer.bus.messages import Choice, Ghost, PitchPoint
from trainer.modes.football.playouts.option import NO_ORDER, Option
from trainer.modes.football.playouts.rollouts import Outcomes

GHOST_S = 3
POINTS_PER_S = 5
ARROW_M = {Order.DRIVE: 10.0, Order.TURN: 6.0, Order.HOLD: 2.5, Order.CLEAR: 20.0}  # at most


def show(game: Game, option: Option, outcomes: Outcomes) -> Choice:
    future = game.copy()
    m = future.state
    m.random_state = typical_seed(outcomes)
    you = m.players[m.human.player]
    involved = {you.id, nearest_opponent(m, you).id, option.target}
    start, views = _point(you.x, you.y), [future.snapshot()]
    future.step(option.inputs)
    aim = (you.plan.x, you.plan.y) if option.order < Order.DRIVE else (you.target_x, you.target_y)
    for point in range(1, GHOST_S * POINTS_PER_S + 1):
        events = future.step(NO_ORDER, views[0].tick + point * TICKS_PER_S // POINTS_PER_S - m.tick)
        involved |= {event.player for event in events}
        views.append(future.snapshot())
    ghost = Ghost(
        ball=[(*_point(view.ball.x, view.ball.y), round(view.ball.z, 1)) for view in views],
        players={
            i: [_point(view.players[i].x, view.players[i].y) for view in views]
            for i in sorted(i for i in involved if i is not None)
        },
    )
    end = _arrow_end(start, aim, option.order)
    return Choice(word=option.word, start=start, end=end, target=option.target, ghost=ghost)


def typical_seed(outcomes: Outcomes) -> int:
    """Of the futures that end the commonest way, the one of middling worth."""
    endings = outcomes.lost + 2 * outcomes.shot + 4 * outcomes.scored
    alike = np.flatnonzero(endings == np.bincount(endings).argmax())
    return int(outcomes.seeds[alike[outcomes.worth[alike].argsort()[len(alike) // 2]]])


def _arrow_end(start: PitchPoint, aim: PitchPoint, order: Order) -> PitchPoint:
    dx, dy = aim[0] - start[0], aim[1] - start[1]
    length = hypot(dx, dy) + 1e-9
    share = min(ARROW_M.get(order, length) / length, 1.0)
    return _point(start[0] + dx * share, start[1] + dy * share)


def _point(x: float, y: float) -> PitchPoint:
    return round(x, 1), round(y, 1)
