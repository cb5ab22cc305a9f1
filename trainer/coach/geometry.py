"""Bearings and distances on the pitch. Angles are degrees, positive to the left."""

import math
from typing import Literal, NamedTuple, Protocol

from sim.codes import HOME
from sim.view import PlayerView, Snapshot
from trainer.angles import wrap_deg

Origin = Literal["ahead", "beside", "behind"]  # of a pass, as its receiver faces goal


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


def goal_of(player: PlayerView, snapshot: Snapshot) -> Point:
    """The one that he attacks."""
    return Point(snapshot.length_m / 2 * (1 if player.team == HOME else -1), 0.0)


def coming_from(receiver: Placed, passer: Placed, goal: Placed) -> Origin:
    off_goal_deg = abs(bearing_deg(receiver, passer, bearing_deg(receiver, goal)))
    return "ahead" if off_goal_deg < 60 else "beside" if off_goal_deg < 120 else "behind"
