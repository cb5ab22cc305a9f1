"""A game as one player has it: his mates, his opponents and the way he attacks."""

from collections.abc import Sequence
from math import atan2, degrees
from typing import NamedTuple

import numpy as np

from profiles.formats import FORMATS
from sim.codes import HOME
from trainer.angles import wrap_deg
from trainer.bus.messages import Event
from trainer.realism.tracking.clip import FRAME_S, Array
from trainer.review.notes import FURTHEST_M, Arrow, Circle, NoteSpot, StopKind
from trainer.review.saved_game import SavedGame
from trainer.review.tours.positions import Positions

SETTLED_FRAMES = 2


class Advice(NamedTuple):
    """A stop that the tour might make."""

    frame: int
    kind: StopKind
    lesson: str  # a tour avoids teaching one again and again
    worth: float  # about 1 for the turning points of his game
    text: str
    marks: tuple[Arrow | Circle, ...]


class Viewpoint(Positions):
    def __init__(self, game: SavedGame, player: int) -> None:
        super().__init__(game.frame_table)
        self.me, self.events = player, game.story.events
        same = self.teams == self.teams[player]
        self.mates: list[int] = [i for i in np.flatnonzero(same).tolist() if i != player]
        self.opponents: list[int] = np.flatnonzero(~same).tolist()
        self.forward = 1.0 if self.teams[player] == HOME else -1.0
        self.half_m = np.array([self.cast.pitch.length_m, self.cast.pitch.width_m]) / 2
        self.own_goal = np.array([-self.forward * self.half_m[0], 0.0])
        chosen = game.about.recipe.setup.get("offside") if game.about.recipe else None
        self.has_offside = FORMATS[self.format].laws.offside if chosen is None else bool(chosen)

    def frame_of(self, event: Event) -> int:
        """The first frame that shows it."""
        return min(int(np.searchsorted(self.ticks, event.tick)), len(self) - 1)

    def earlier(self, frame: int, seconds: float) -> int:
        """No further back than the start of that stretch of play."""
        return max(frame - round(seconds / FRAME_S), int(self.since[frame]))

    def settled_owner(self, frame: int) -> int | None:
        """Nobody is out of place the instant that play starts, or that the ball changes feet."""
        before, owner = frame - SETTLED_FRAMES, self.owners[frame]
        return owner if before >= self.since[frame] and self.owners[before] == owner else None

    def apart_m(self, frame: int, one: int, other: int) -> float:
        return length(self.players[frame, one] - self.players[frame, other])

    def nearest(self, frame: int, point: Array, among: Sequence[int]) -> tuple[int, float]:
        metres = np.linalg.norm(self.players[frame, among] - point, axis=-1)
        return among[int(metres.argmin())], float(metres.min())

    def marker(self, frame: int, player: int) -> tuple[int, float]:
        """The opponent nearest one of our team, and how near."""
        return self.nearest(frame, self.players[frame, player], self.opponents)

    def bearing_deg(self, frame: int, player: int, point: Array, forward_deg: float = 0.0) -> float:
        """How far to the left of `forward_deg` he has the point."""
        dx, dy = point - self.players[frame, player]
        return wrap_deg(degrees(atan2(dy, dx)) - forward_deg)

    def off_the_ball_deg(self, frame: int, player: int, other: int) -> float:
        """How far to his left `other` is, while he watches the ball."""
        watching_deg = self.bearing_deg(frame, player, self.ball[frame])
        return self.bearing_deg(frame, player, self.players[frame, other], watching_deg)

    def offside_line(self, frame: int, ours: bool = True) -> float:
        """How far past halfway our attackers may go, or theirs."""
        way = self.forward if ours else -self.forward
        side = self.opponents if ours else [self.me, *self.mates]
        defenders = np.sort(self.players[frame, side, 0] * way)
        # A keeper who is out of shot is still the last man.
        second_last = defenders[-2:][0] if self.keepers[side].any() else defenders[-1]
        return max(second_last, self.ball[frame, 0] * way, 0.0) if self.has_offside else np.inf

    def name(self, player: int) -> str:
        member = self.cast.players[player]
        whose = "their" if player in self.opponents else "your"
        return f"{whose} {'keeper' if member.keeper else member.number}"

    def spot(self, frame: int, player: int) -> NoteSpot:
        return grass(self.players[frame, player]).model_copy(update={"player": player})

    def ring(self, frame: int, player: int) -> Circle:
        return Circle(at=self.spot(frame, player), radius_m=2.0)

    def arrow(self, frame: int, start: int, end: int | Array) -> Arrow:
        return Arrow(
            start=self.spot(frame, start), end=self.spot(frame, end) if isinstance(end, int) else grass(end)
        )


def grass(point: Array) -> NoteSpot:
    x_m, y_m = (point.clip(-FURTHEST_M, FURTHEST_M).round(2) + 0.0).tolist()  # JSON may not keep -0
    return NoteSpot(x_m=x_m, y_m=y_m)


def length(vector: Array) -> float:
    return float(np.hypot(*vector))


def unit(vector: Array) -> Array:
    return vector / max(length(vector), 1e-9)
