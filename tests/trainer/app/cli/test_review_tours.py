"""Two players' tours in one game, through `trainer review`."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

from tests.rigs.real_play import board_game, pass_to_8, who
from trainer.review.file.game_file import read_game, write_game
from trainer.review.notes import Circle, Note, NoteSpot, SimRun
from trainer.review.tours.guide import is_edited

FILE = Path("game.ftgame")
GAME = board_game(*pass_to_8((2.5, 1)))
OWN = Note(id="own", tick=400, text="Mine")


@pytest.fixture
def review(trainer):
    write_game(FILE, replace(GAME, notes=(OWN,)))
    for player in ("home:8", "home:6"):
        assert trainer(f"review tour {FILE} --player {player}")[0] == 0
    return lambda command, options="": trainer(f"review {command} {FILE} {options}")


def test_notes_are_read_tour_by_tour_and_each_tour_speaks_to_its_own_player(review):
    own, *stops = review("notes")[1].split("\n\n")[1:]
    assert "> Mine" in own
    assert "you (" not in own
    for stop, number in zip(stops, (6, 8, 8), strict=True):
        assert f"Tour of home {number}" in stop
        assert f"you (home {number})" in stop


def test_a_tour_is_removed_alone(review):
    before = read_game(FILE).notes
    assert review("tour", "--player home:8 --remove --no-save")[0] == 2
    assert review("tour", "--player home:8 --remove")[:2] == (0, "Removed the tour of home 8.\n")
    assert read_game(FILE).notes == (OWN, before[-1])
    code, _, said = review("tour", "--player home:8 --remove")
    assert (code, "no tour of home 8, only of home 6" in said) == (2, True)


@pytest.mark.parametrize(("tour", "ticks"), [("none", [400]), ("home:6", [252, 400])])
def test_the_other_tours_can_be_left_out_of_the_notes(review, tour, ticks):
    assert [
        note["tick"] for note in json.loads(review("notes", f"--json --tour {tour}")[1])["notes"]
    ] == ticks


def test_a_mark_on_a_sim_player_names_him_and_the_run(trainer):
    ring = Circle(at=NoteSpot(x_m=-15, y_m=1, player=who(GAME, "home", 8), sim=SimRun(tick=60, seed=2)))
    write_game(FILE, replace(GAME, notes=(Note(id="a", tick=120, marks=(ring,)),)))
    words = "A circle round home 8 in the sim (seed 2 from 0:01.0, 15 m from the real place), "
    assert words in trainer(f"review notes {FILE}")[1]


def test_a_stop_that_the_first_release_wrote_is_not_taken_for_an_edited_one():
    line = (
        '{"id":"tour-aede5dbbf901552c","tick":252,'
        '"text":"Shout \\"Man on!\\" to your 8: their 5 is arriving on his blind side.","marks":['
        '{"kind":"arrow","start":{"x_m":-15.0,"y_m":0.0,"player":2},"end":{"x_m":0.0,"y_m":0.0,"player":3}},'
        '{"kind":"circle","at":{"x_m":2.5,"y_m":1.0,"player":8},"radius_m":2.0}],'
        '"source":"tour","stop":{"player":2,"kind":"shout"}}'
    )
    assert not is_edited(Note.model_validate_json(line))
