"""The notes and key events along a game, in order."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from operator import attrgetter
from typing import NamedTuple

from sim.codes import TICKS_PER_S
from trainer.headset.scene import PipKind
from trainer.review.frames import FRAME_TICKS
from trainer.review.key_events import key_events
from trainer.review.notes import Note
from trainer.review.saved_game import SavedGame

LINGER_TICKS = 2 * TICKS_PER_S  # long enough to be read as play goes by
SAME_MOMENT_TICKS = FRAME_TICKS / 2

_TICK = attrgetter("tick")


class Marker(NamedTuple):
    tick: int
    kind: PipKind
    text: str
    note: Note | None = None


def events_of(game: SavedGame, tour: int | None = None) -> list[Marker]:
    """Only the major ones: the table's timeline is too short for the rest."""
    events = key_events(game, tour, only_major=True)
    return [Marker(each.tick, "goal" if each.kind == "goal" else "event", each.text) for each in events]


class Timeline:
    def __init__(self, events: Iterable[Marker], notes: Iterable[Note]) -> None:
        noted = (Marker(note.tick, "note", note.text, note) for note in notes)
        self.all = sorted((*events, *noted), key=_TICK)

    def showing(self, tick: float) -> list[Marker]:
        """Oldest first."""
        start = bisect_left(self.all, tick - LINGER_TICKS, key=_TICK)
        return self.all[start : bisect_right(self.all, tick + SAME_MOMENT_TICKS, key=_TICK)]

    def after(self, tick: float) -> Marker | None:
        index = bisect_right(self.all, tick + SAME_MOMENT_TICKS, key=_TICK)
        return self.all[index] if index < len(self.all) else None

    def before(self, tick: float) -> Marker | None:
        index = bisect_left(self.all, tick - SAME_MOMENT_TICKS, key=_TICK)
        return self.all[index - 1] if index else None
