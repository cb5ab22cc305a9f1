"""Bearings and distances on the pitch. Angles are degrees, positive to the left."""

import math
from typing import NamedTuple, Protocol

from sim.codes import HOME
from sim.view import PlayerView, Snapshot
from trainer.angles import wrap_deg


class Placed(Protocol):
    @property
    def x(self) -> float: ...

    @property
    def y(self) -> float: ...


class Point(NamedTuple):
    x: float
    y: float


def distance_m(a: Placed, b: Placed) -> float:
    return math.hypot(b.x - a.x, b.y - a.y)


def bearing_deg(origin: Placed, target: Placed, forward_deg: float = 0.0) -> float:
    """How far left of `forward_deg` the target lies."""
    return wrap_deg(math.degrees(math.atan2(target.y - origin.y, target.x - origin.x)) - forward_deg)


def attack_deg(team: int) -> float:
    return 0.0 if team == HOME else 180.0


def opponents_of(player: PlayerView, snapshot: Snapshot) -> list[PlayerView]:
    return [other for other in snapshot.players if other.team != player.team]
