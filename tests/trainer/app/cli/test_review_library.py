"""Adding and deleting saved games by command."""

import json
from pathlib import Path

import pytest

from tests.rigs.game_files import random_game
from trainer.review.file.game_file import write_game
from trainer.review.library.library import Library
from trainer.review.library.visibility import Requester, VisibleGames

SAM = Requester("then", "a" * 32)


@pytest.fixture
def library(trainer):
    return Library(Path("data"))


@pytest.fixture
def sams(library):
    return library.add(random_game(frames=2, name="Sam's"), SAM.owner)


@pytest.fixture
def review(trainer):
    return lambda words: trainer(f"review {words} --data-dir data")


def on_a_phone(library):
    return sorted(entry.about.name for entry in VisibleGames(library, Requester("now")).list())


def test_a_file_is_shown_to_riders_once_it_is_added_wherever_it_lies(review, library, sams):
    write_game(library.folder / "Cup(1).ftgame", random_game(frames=2, name="By hand"))
    write_game(Path("sent.ftgame"), random_game(frames=2, name="Sent"))
    _, out, err = review("list --json")
    assert {row["about"]["name"]: row["owner"] for row in json.loads(out)} == {
        "Sam's": "rider",
        "By hand": None,
    }
    assert (on_a_phone(library), "trainer review add" in err) == ([], True)
    assert review("add sent.ftgame data/games/Cup(1).ftgame")[0] == 0
    assert on_a_phone(library) == ["By hand", "Sent"]


def test_a_riders_game_or_a_bad_file_is_not_added(review, library, sams):
    write_game(Path("sent.ftgame"), random_game(frames=2))
    Path("bad.ftgame").write_text("hello")
    for files, cause in [(sams, "a rider's"), ("sent.ftgame bad.ftgame", "bad.ftgame"), ("gone", "neither")]:
        code, _, err = review(f"add {files}")
        assert (code, err.count("\n"), cause in err, on_a_phone(library)) == (2, 1, True, [])


def test_any_game_is_read_and_deleted_by_its_id_and_no_other_file_is(review, library, sams):
    (library.folder / "torn.ftgame").write_text("PK")
    write_game(Path("data/outside.ftgame"), random_game(frames=2))
    assert "Sam's" in review(f"notes {sams}")[1]
    assert [review(f"delete {each}")[0] for each in (sams, "torn")] == [0, 0]
    assert (list(library.folder.iterdir()), library.owners.riders()) == ([], set())
    for wrong in (sams, "../outside", "data/outside.ftgame"):
        code, _, err = review(f"delete {wrong}")
        assert (code, err.count("\n"), "trainer review list" in err) == (2, 1, True)
    assert Path("data/outside.ftgame").exists()
