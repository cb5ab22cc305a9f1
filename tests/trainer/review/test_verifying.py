"""Files whose every frame is true, and which still do not tell of the game that was played."""

from dataclasses import replace

import pytest

from trainer.bus.messages import Pitch, Score
from trainer.review.recording.generate import GameRequest, make_game
from trainer.review.replay.verifying import verify_game

pytestmark = pytest.mark.engine


def told(game, **changes):
    return replace(game, about=game.about.model_copy(update=changes))


def recast(game, **changes):
    cast = game.frame_table.cast.model_copy(update=changes)
    return replace(told(game, cast=cast), frame_table=replace(game.frame_table, cast=cast))


FORGERIES = {
    "score": lambda game: told(game, score=Score(home=9)),
    "length": lambda game: told(game, last_tick=game.about.last_tick + 600),
    "frames": lambda game: replace(
        game, frame_table=replace(game.frame_table, rows=game.frame_table.rows[::2])
    ),
    "players": lambda game: recast(game, players=game.frame_table.cast.players[::-1]),
    "pitch": lambda game: recast(game, pitch=Pitch(length_m=90, width_m=60)),
}


@pytest.mark.parametrize("what", FORGERIES)
def test_a_file_altered_around_its_frames_is_no_match(what):
    game = make_game(GameRequest(seed=3, minutes=0.2))
    assert verify_game(game).match
    verdict = verify_game(FORGERIES[what](game))
    assert (verdict.match, verdict.cause) == (False, "film")
    assert what in verdict.parts_at.differences[0].model_dump_json()
