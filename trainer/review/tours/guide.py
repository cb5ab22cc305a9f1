"""A guided tour for one player: the few stops most worth making, as notes."""

import hashlib
from collections import Counter
from collections.abc import Sequence
from math import ceil

from sim.codes import TICKS_PER_S
from trainer.errors import UserError
from trainer.review.notes import Note, Stop
from trainer.review.saved_game import SavedGame
from trainer.review.tours.key_moments import key_moments
from trainer.review.tours.positioning import standing
from trainer.review.tours.shoulder_checks import checks
from trainer.review.tours.shouts import shouts
from trainer.review.tours.stops import tour_of
from trainer.review.tours.viewpoint import Advice, Viewpoint

FEWEST_PLACES, MOST_STOPS = 3, 12
SECONDS_A_STOP = 7
GAP_TICKS = 2 * TICKS_PER_S
SAME_LESSON_TICKS = 8 * TICKS_PER_S
REPEATED = 0.7  # of its worth, each time a lesson has been taught
LEAST_WORTH = 0.25


def tour(game: SavedGame, player: int) -> list[Note]:
    """In order. Stops that a person has changed are in it as they left them, and new ones keep clear."""
    if not 0 <= player < len(game.about.cast.players):
        raise UserError(f"There is no player {player}: give 0 to {len(game.about.cast.players) - 1}.")
    view = Viewpoint(game, player)
    kept = [note for note in game.notes if tour_of(note) == player and is_edited(note)]
    sources = (checks, key_moments, standing, shouts) if view.opponents else ()
    offers = [(_note(view, advice), advice) for source in sources for advice in source(view)]
    places = min(max(ceil(game.about.last_tick / TICKS_PER_S / SECONDS_A_STOP), FEWEST_PLACES), MOST_STOPS)
    stops = _chosen(offers, kept, places)
    if not stops:
        raise UserError("The play never involves that player enough for a tour. Choose one nearer the ball.")
    return sorted(stops, key=lambda note: note.tick)


def with_tour(notes: Sequence[Note], player: int, stops: Sequence[Note]) -> list[Note]:
    """`notes` are as they stand now: a stop may have been edited or deleted while the tour was built."""
    kept = [note for note in notes if tour_of(note) != player or is_edited(note)]
    taken = {note.id for note in kept}
    return kept + [stop for stop in stops if stop.id not in taken and not is_edited(stop)]


def is_edited(stop: Note) -> bool:
    """A stop's id is a digest of what the tour wrote, so no editor has to remember to flag a change."""
    return stop.id != _id_for(stop)


def _id_for(stop: Note) -> str:
    written = stop.model_dump_json(include={"tick", "text", "marks", "stop"})
    return f"tour-{hashlib.sha256(written.encode()).hexdigest()[:16]}"


def _note(view: Viewpoint, advice: Advice) -> Note:
    tick, stop = int(view.ticks[advice.frame]), Stop(player=view.me, kind=advice.kind)
    note = Note(id="new", tick=tick, text=advice.text, marks=advice.marks, source="tour", stop=stop)
    return note.model_copy(update={"id": _id_for(note)})


def _chosen(offers: list[tuple[Note, Advice]], kept: list[Note], places: int) -> list[Note]:
    stops, taught = list(kept), Counter[str]()

    def worth(offer: tuple[Note, Advice]) -> float:
        return offer[1].worth * REPEATED ** taught[offer[1].lesson]

    def take(note: Note, lesson: str | None) -> None:
        if lesson:
            taught[lesson] += 1
        offers[:] = [
            (other, advice)
            for other, advice in offers
            if other.id != note.id
            and abs(other.tick - note.tick) >= (SAME_LESSON_TICKS if advice.lesson == lesson else GAP_TICKS)
        ]

    for note in kept:
        take(note, next((advice.lesson for original, advice in offers if original.id == note.id), None))
    while offers and len(stops) < places and worth(best := max(offers, key=worth)) >= LEAST_WORTH:
        stops.append(best[0])
        take(best[0], best[1].lesson)
    return stops
