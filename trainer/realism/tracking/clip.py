"""A clip: where every player and the ball were, five times a second, through unbroken play."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

FRAME_S = 0.2
KEEPER = "gk"
COLUMNS = ("t", "team", "player", "x", "y")
BRIDGED = "bridged"  # the one optional column
TEAMS = ("home", "away")

Array = NDArray[np.float64]
Mask = NDArray[np.bool_]


@dataclass(frozen=True)
class Clip:
    """Metres from the centre spot; home attacks +x."""

    names: tuple[str, ...]  # per player; a keeper's is KEEPER, and a team whose keeper is unseen has none
    teams: NDArray[np.int64]  # per player: 0 home, 1 away
    players: Array  # (frame, player, xy)
    ball: Array  # (frame, xy)
    bridged: Mask | None = None  # (frame, player): worked out, not seen

    @property
    def outfield(self) -> Mask:
        return np.array([name != KEEPER for name in self.names])

    @property
    def seconds(self) -> float:
        return (len(self.ball) - 1) * FRAME_S
