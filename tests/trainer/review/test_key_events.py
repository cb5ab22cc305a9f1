from dataclasses import replace

import pytest

from tests.rigs.game_files import random_game
from trainer.bus.messages import Event
from trainer.review.key_events import key_events
from trainer.review.saved_game import GameEvents

PLAY = [("touch", 1), ("pass", 1), ("reception", 2), ("pass", 2), ("check", 1), ("block", 3), ("goal", 3)]


def game_of(you):
    game = random_game()
    events = [Event.model_construct(tick=tick, kind=kind, player=by) for tick, (kind, by) in enumerate(PLAY)]
    about = game.about.model_copy(update={"cast": game.about.cast.model_copy(update={"you": you})})
    return replace(game, about=about, story=GameEvents.model_construct(events=events[::-1]))


@pytest.mark.parametrize(
    ("you", "tour", "only_major", "ticks"),
    [
        (1, None, False, [1, 4, 5, 6]),
        (1, 2, False, [2, 3, 5, 6]),
        (None, None, False, [1, 3, 4, 5, 6]),
        (1, None, True, [6]),
        (1, 2, True, [2, 6]),
    ],
)
def test_routine_play_counts_only_if_it_is_yours(you, tour, only_major, ticks):
    assert [each.tick for each in key_events(game_of(you), tour, only_major=only_major)] == ticks


def test_a_tour_speaks_to_its_player():
    assert next(key_events(game_of(1), 2)).text.startswith("You")
