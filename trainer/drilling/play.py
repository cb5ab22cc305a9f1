"""A rep as its steps and its judge see it. They read, and change nothing."""

from collections.abc import Mapping
from math import sqrt
from typing import TYPE_CHECKING, NamedTuple, Protocol

from sim.codes import NOBODY, TICKS_PER_S, EventKind, Phase, Request
from sim.view import Event

if TYPE_CHECKING:
    from sim.state import Flight, Match, Player

YOU = "you"

Point = tuple[float, float]


class Spot(NamedTuple):
    """A `Point` that is also `Somewhere`."""

    x: float
    y: float


class Somewhere(Protocol):
    @property
    def x(self) -> float: ...

    @property
    def y(self) -> float: ...


class Play:
    """You attack +x. `side` is -1 in a mirrored rep, where every y that the set-up gave is turned over."""

    def __init__(self, match: "Match", ids: Mapping[str, int], side: int) -> None:
        self.match = match
        self.side = side
        self.first_possession = match.possession
        self.events: list[Event] = []
        self._ids = ids
        self._start_tick = match.tick

    def __getitem__(self, name: str) -> "Player":
        return self.match.players[self._ids[name]]

    @property
    def you(self) -> "Player":
        return self[YOU]

    @property
    def ball(self) -> "Flight":
        return self.match.ball.flight

    @property
    def elapsed_s(self) -> float:
        return (self.match.tick - self._start_tick) / TICKS_PER_S

    @property
    def is_dead(self) -> bool:
        return self.match.phase != Phase.PLAY

    @property
    def carrier(self) -> "Player | None":
        owner = self.match.ball.owner
        return None if owner == NOBODY else self.match.players[owner]

    @property
    def they_have_it(self) -> bool:
        return self.carrier is not None and self.carrier.team != self.you.team

    @property
    def you_mean_to_tackle(self) -> bool:
        human = self.match.human
        return human.wish == Request.TACKLE and self.match.tick < human.wish_until

    @property
    def you_fouled(self) -> bool:
        return self.last(EventKind.FOUL, by=YOU) is not None

    def gap_m(self, name: str, other: str = YOU) -> float:
        return apart_m(self[name], self[other])

    def has_passed(self, name: str) -> bool:
        return self.last(EventKind.PASS, by=name) is not None

    def has_ball(self, name: str) -> bool:
        return self.match.ball.owner == self._ids[name]

    def last(self, *kinds: EventKind, by: str | None = None) -> Event | None:
        """The newest event of this rep that is one of those kinds."""
        events = (event for event in reversed(self.events) if event.kind in kinds)
        return next((event for event in events if by is None or event.player == self._ids[by]), None)

    def seconds_since(self, event: Event) -> float:
        return (self.match.tick - event.tick) / TICKS_PER_S


def apart_m(one: Somewhere, other: Somewhere) -> float:
    dx, dy = one.x - other.x, one.y - other.y
    return sqrt(dx * dx + dy * dy)  # exactly rounded, unlike math.hypot, so a rep replays anywhere
