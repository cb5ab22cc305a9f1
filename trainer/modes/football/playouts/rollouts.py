"""Plays one option forward many times, and says how each future went."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from sim.codes import TICKS_PER_S, EventKind, Order, Phase
from sim.game import Game
from sim.inputs import EngineInput
from sim.rollouts import Futures
from trainer.modes.football.playouts.expected_goals import Floats, States, ball_worth, shot_worth
from trainer.modes.football.playouts.option import NO_ORDER

STEP_TICKS = TICKS_PER_S // 2
JUDGED_TICKS = 3 * STEP_TICKS  # the worth is a mean over the last of these, which no one bounce can sway
HORIZON_TICKS = 10 * STEP_TICKS

Flags = NDArray[np.bool_]


@dataclass(frozen=True)
class Outcomes:
    """One entry for each future."""

    seeds: NDArray[np.int64]
    worth: Floats
    lost: Flags  # the other team got the ball, or a restart, before any shot of ours
    shot: Flags
    scored: Flags  # from the shot that was ordered

    def __add__(self, more: Self) -> Self:
        names = (field.name for field in fields(self))
        return type(self)(*(np.concatenate([getattr(self, name), getattr(more, name)]) for name in names))


def play_forward(
    game: Game, order: EngineInput, seeds: Sequence[int], horizon_ticks: int = HORIZON_TICKS
) -> Outcomes:
    """A future ends at a goal or a shot. A later shot counts as such shots do on average, for less noise."""
    you, count = game.state.players[game.state.human.player], len(seeds)
    futures = Futures(game, seeds)
    states = futures.states
    ended, lost, shot, scored = np.zeros((4, count), dtype=bool)
    worth, judged = np.zeros(count), []
    futures.step(order, 1)
    own_shot_until = states["players"]["action_until"][0, you.id] if order.order == Order.SHOOT else -1
    for ticks in range(STEP_TICKS, horizon_ticks + 1, STEP_TICKS):
        futures.step(NO_ORDER, STEP_TICKS)
        rows, shots = _first(states, EventKind.SHOT, ~ended)
        ours = shots["team"] == you.team
        shot[rows[ours]] = True
        later = shots["tick"] > own_shot_until + 1
        chances = shot_worth(states[rows], shots)
        worth[rows[later]], ended[rows[later]] = np.where(ours, chances, -chances)[later], True

        rows, goals = _first(states, EventKind.GOAL, ~ended)
        scored[rows] = goals["team"] == you.team
        worth[rows], ended[rows] = np.where(scored[rows], 1.0, -1.0), True

        holders = np.where(states["phase"] == Phase.PLAY, states["possession"], states["restart"]["team"])
        lost |= (holders != you.team) & ~shot & ~scored
        if ticks >= horizon_ticks - JUDGED_TICKS:
            judged.append(np.where(ended, worth, ball_worth(states, you.team)))
    return Outcomes(np.array(seeds), np.mean(judged, axis=0), lost, shot, scored)


def _first(states: States, kind: EventKind, among: Flags) -> tuple[NDArray[np.intp], NDArray[Any]]:
    """The futures in which this has just happened, and the event in each."""
    events = states["events"]
    found = (events["kind"] == kind) & (np.arange(events.shape[1]) < states["event_count"][:, None])
    rows = np.flatnonzero(found.any(axis=1) & among)
    return rows, events[rows, found[rows].argmax(axis=1)]
