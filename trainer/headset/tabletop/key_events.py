"""The moments of a game worth jumping to, and what is said at each."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from operator import attrgetter
from typing import NamedTuple

from sim.codes import TICKS_PER_S
from trainer.headset.scene import PipKind
from trainer.review.frames import FRAME_TICKS
from trainer.review.notes import Note
from trainer.review.saved_game import SavedGame
from trainer.review.tours.stops import cast_in_tour
from trainer.review.wording import happening, sentence

KEY_EVENTS = frozenset({"goal", "shot", "save", "foul", "offside", "corner", "penalty", "half_time"})
YOUR_EVENTS = frozenset({"reception", "tackle"})
LINGER_TICKS = 2 * TICKS_PER_S  # long enough to be read as play goes by
SAME_MOMENT_TICKS = FRAME_TICKS / 2

_TICK = attrgetter("tick")


class KeyEvent(NamedTuple):
    tick: int
    kind: PipKind
    text: str
    note: Note | None = None


def events_of(game: SavedGame, tour: int | None = None) -> list[KeyEvent]:
    cast = cast_in_tour(game.about.cast, tour)
    return [
        KeyEvent(event.tick, "goal" if event.kind == "goal" else "event", sentence(happening(cast, event)))
        for event in game.story.events
        if event.kind in KEY_EVENTS
        or (event.kind in YOUR_EVENTS and cast.you is not None and event.player == cast.you)
    ]


class Landmarks:
    def __init__(self, events: Iterable[KeyEvent], notes: Iterable[Note]) -> None:
        noted = (KeyEvent(note.tick, "note", note.text, note) for note in notes)
        self.all = sorted((*events, *noted), key=_TICK)

    def showing(self, tick: float) -> list[KeyEvent]:
        """Oldest first."""
        start = bisect_left(self.all, tick - LINGER_TICKS, key=_TICK)
        return self.all[start : bisect_right(self.all, tick + SAME_MOMENT_TICKS, key=_TICK)]

    def after(self, tick: float) -> KeyEvent | None:
        index = bisect_right(self.all, tick + SAME_MOMENT_TICKS, key=_TICK)
        return self.all[index] if index < len(self.all) else None

    def before(self, tick: float) -> KeyEvent | None:
        index = bisect_left(self.all, tick - SAME_MOMENT_TICKS, key=_TICK)
        return self.all[index - 1] if index else None
