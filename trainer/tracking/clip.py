"""A clip: where every player and the ball were, five times a second, through unbroken play."""

import csv
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

FRAME_S = 0.2
KEEPER = "gk"
COLUMNS = ("t", "team", "player", "x", "y")
TEAMS = ("home", "away")

Array = NDArray[np.float64]


@dataclass(frozen=True)
class Clip:
    """Metres from the centre spot; home attacks +x."""

    names: tuple[str, ...]  # per player; a keeper's is KEEPER
    teams: NDArray[np.int64]  # per player: 0 home, 1 away
    players: Array  # (frame, player, xy)
    ball: Array  # (frame, xy)

    @property
    def outfield(self) -> NDArray[np.bool_]:
        return np.array([name != KEEPER for name in self.names])

    @property
    def seconds(self) -> float:
        return (len(self.ball) - 1) * FRAME_S


def write_clip(clip: Clip, path: Path) -> None:
    labels = [(TEAMS[team], name) for team, name in zip(clip.teams, clip.names, strict=True)]
    labels.append(("ball", "ball"))
    frames = np.concatenate([clip.players, clip.ball[:, None]], axis=1).tolist()
    with path.open("w", newline="", encoding="utf-8") as file:
        rows = csv.writer(file, lineterminator="\n")
        rows.writerow(COLUMNS)
        for index, frame in enumerate(frames):
            t = f"{index * FRAME_S:.1f}"
            rows.writerows(
                (t, *who, f"{x:.2f}", f"{y:.2f}") for who, (x, y) in zip(labels, frame, strict=True)
            )
