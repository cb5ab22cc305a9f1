"""The moments of a game worth jumping to, and what is said at each."""

from collections.abc import Iterator
from operator import attrgetter

from trainer.bus.messages import Event, Payload
from trainer.review.saved_game import SavedGame
from trainer.review.tours.stops import cast_in_tour
from trainer.review.wording import happening, sentence

# These come every second or two, and would bury the rest.
ROUTINE = frozenset({"touch", "pass", "reception", "recovery", "long_kick", "fake", "missed_tackle"})
MAJOR = frozenset({"goal", "shot", "save", "foul", "offside", "corner", "penalty", "half_time"})
MAJOR_IF_YOURS = frozenset({"reception", "tackle"})


class KeyEvent(Payload):
    tick: int
    kind: str
    text: str


def key_events(game: SavedGame, tour: int | None = None, *, only_major: bool = False) -> Iterator[KeyEvent]:
    """In order. With `tour`, that player is "you"."""
    cast, coached = cast_in_tour(game.about.cast, tour), game.about.cast.you

    def is_key(event: Event) -> bool:
        is_yours = cast.you is not None and event.player == cast.you
        if only_major:
            return event.kind in MAJOR or (is_yours and event.kind in MAJOR_IF_YOURS)
        if event.kind == "check":  # the coach's calls were to the game's own player
            return cast.you == coached
        if event.kind == "pass":
            return is_yours or coached is None
        return event.kind not in ROUTINE or (is_yours and event.kind != "touch")

    for event in sorted(filter(is_key, game.story.events), key=attrgetter("tick")):
        yield KeyEvent(tick=event.tick, kind=event.kind, text=sentence(happening(cast, event)))
