"""Which of a game's notes make up whose tour. A viewer shows one tour at a time, or none."""

from collections.abc import Iterable

from trainer.review.frames import Lineup
from trainer.review.notes import Note


def tour_of(note: Note) -> int | None:
    """The player whose tour it is a stop of."""
    return note.stop.player if note.stop else None


def toured_players(notes: Iterable[Note], you: int | None) -> list[int]:
    """You first, then in the cast's order. A game opens on the first one's tour."""
    players = {note.stop.player for note in notes if note.stop}
    return sorted(players, key=lambda player: (player != you, player))


def shown_with_tour(notes: Iterable[Note], player: int | None) -> list[Note]:
    """All but the stops of other tours."""
    return [note for note in notes if tour_of(note) in (None, player)]


def without_tour(notes: Iterable[Note], player: int) -> list[Note]:
    return [note for note in notes if tour_of(note) != player]


def cast_in_tour(cast: Lineup, player: int | None) -> Lineup:
    """A tour speaks to its player as "you"."""
    return cast if player is None else cast.model_copy(update={"you": player})
