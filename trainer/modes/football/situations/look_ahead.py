"""Runs a copy of the game ahead, to the next time the ball comes to the rider's player."""

from sim.codes import TICKS_PER_S, EventKind, Phase
from sim.game import Game
from trainer.modes.football.playouts.option import NO_ORDER
from trainer.modes.football.playouts.rollouts import HORIZON_TICKS
from trainer.modes.football.situations.question import Question
from trainer.modes.football.situations.valuing import value_moment

SEARCH_TICKS = 30 * TICKS_PER_S  # so that one job is always short
STRIDE_TICKS = TICKS_PER_S // 2
ARRIVALS = (EventKind.RECEPTION, EventKind.RECOVERY)


def next_question(ahead: Game, appears_from: int, open_ticks: int) -> Question | None:
    """Moves `ahead` on to his next ball and values it. None if there is nothing to ask yet: call again."""
    ahead.step(NO_ORDER, appears_from + open_ticks - ahead.state.tick)
    return value_moment(ahead) if play_to_arrival(ahead) else None


def play_to_arrival(game: Game) -> bool:
    """Stops on the tick when he has the ball under control, if that is soon."""
    m = game.state
    you, give_up = m.human.player, m.tick + SEARCH_TICKS
    while m.tick < give_up and not game.finished:
        events = game.copy().step(NO_ORDER, STRIDE_TICKS)
        arrival = next((e.tick for e in events if e.kind in ARRIVALS and e.player == you), None)
        game.step(NO_ORDER, STRIDE_TICKS if arrival is None else arrival - m.tick)
        has_time = m.tick + HORIZON_TICKS < m.half * m.half_ticks
        if arrival is not None and m.ball.owner == you and m.phase == Phase.PLAY and has_time:
            return True
    return False
