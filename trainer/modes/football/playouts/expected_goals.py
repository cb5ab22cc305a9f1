"""What a moment is worth to a team, in goals: how likely it is to score next, less how likely to concede.

The weights are least-squares fits to who really scored in the following 20 s of the engine's own 8v8
matches. `python -m tests.studies.situations_fit` makes them again. Every format uses them: a fit to its
own matches picks no better options, and one scale lets the gaps that matter be the same in all.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from sim.codes import Foot, Phase
from sim.tactics.value import FALLS_OFF_M

Floats = NDArray[np.float64]
States = NDArray[Any]

BALL_WEIGHTS = np.array([-0.039, 0.1429, -0.0204, 0.4562, 0.0, 0.0332, 0.7185])
SHOT_WEIGHTS = np.array([0.0919, 0.6873, -0.352])
ROOM_M = 8.0


def ball_worth(states: States, team: int) -> Floats:
    holders, features = ball_features(states)
    worth: Floats = features @ BALL_WEIGHTS
    return np.where(holders == team, worth, -worth)


def shot_worth(states: States, shots: NDArray[Any]) -> Floats:
    """To the team that shoots."""
    worth: Floats = shot_features(states, shots) @ SHOT_WEIGHTS
    return worth


def ball_features(states: States) -> tuple[NDArray[Any], Floats]:
    """The team that has the ball or will get to it first, and how well placed it is."""
    players = states["players"][:, : states["player_count"][0]]
    holders = players["team"][np.arange(len(states)), states["next_player"]]
    x, y, direction = states["next_x"], states["next_y"], 1 - 2 * holders
    progress = x * direction / states["pitch"]["length_m"] + 0.5
    rivals = players["team"] != holders[:, None]
    dx, dy = players["x"] - x[:, None], players["y"] - y[:, None]
    clean_through = (rivals & (dx * direction[:, None] > 0)).sum(axis=1) <= 1
    room = np.where(rivals, np.hypot(dx, dy), ROOM_M).min(axis=1).clip(max=ROOM_M) / ROOM_M
    in_play = states["phase"] == Phase.PLAY
    return holders, np.column_stack(
        [
            np.ones(len(states)),
            progress,
            progress * progress,
            _sight_of_goal(states, holders, x, y),
            in_play * clean_through * progress,
            in_play * room * progress,
            states["phase"] == Phase.PENALTY,
        ]
    )


def shot_features(states: States, shots: NDArray[Any]) -> Floats:
    sight = _sight_of_goal(states, shots["team"], shots["x"], shots["y"])
    return np.column_stack([np.ones(len(shots)), sight, sight * (shots["foot"] == Foot.NONE)])


def _sight_of_goal(states: States, teams: NDArray[Any], x: Floats, y: Floats) -> Floats:
    """1 on the goal line, falling with distance and with a tight angle."""
    depth = states["pitch"]["length_m"] / 2 - x * (1 - 2 * teams)
    away = np.hypot(depth, y) + 0.1
    sight: Floats = np.exp(-away / FALLS_OFF_M) * ((depth + 1.5) / away).clip(0, 1)
    return sight
