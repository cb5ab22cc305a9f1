"""The one motion director: from what the sim decides to each player's move, its phase and his hips."""

from collections.abc import Sequence
from math import hypot
from typing import NamedTuple

from sim.codes import DT
from sim.view import Event, Snapshot
from trainer.body.moves import MOVES


class Motion(NamedTuple):
    move: str
    phase: float
    hips_rad: float


class Director:
    def __init__(self) -> None:
        self._tick = 0
        self._phases: dict[int, float] = {}

    def follow(self, snapshot: Snapshot, events: Sequence[Event]) -> list[Motion]:
        seconds, self._tick = (snapshot.tick - self._tick) * DT, snapshot.tick
        motions = []
        for p in snapshot.players:
            speed = hypot(p.vx, p.vy)
            name = "stand" if speed < 0.2 else "walk" if speed < 2 else "run"
            step = speed * seconds / (MOVES[name].stride_m or 1)
            self._phases[p.id] = (self._phases.get(p.id, 0.0) + step) % 1
            motions.append(Motion(name, self._phases[p.id], p.facing_rad))
        return motions
