"""What is stored is for its user alone."""

import os
import stat

import pytest

from tests.rigs.commands import trainer
from tests.rigs.damage import zero_root
from tests.rigs.history import store
from tests.rigs.processes import posix_only

__all__ = ["trainer"]

OLD_FILES = (
    "games/a.ftgame",
    f"game-owners/{'0' * 32}",
    "pairings/home.json",
    "for-kiosk/bike-1/history.sqlite3",
    "for-kiosk/bike-1/a.comfort-1",
    "home.load-on",
)


@pytest.fixture(autouse=True)
def usual_umask():
    before = os.umask(0o022)
    yield
    os.umask(before)


def open_to_others(folder):
    paths = (folder, *folder.rglob("*"))
    return {
        path.relative_to(folder).as_posix() for path in paths if stat.S_IMODE(path.stat().st_mode) & 0o077
    }


def make(folder, names):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).touch()


@posix_only
def test_all_that_a_command_makes_is_private(trainer, tmp_path):
    data = tmp_path / "data"
    trainer("rider", "add", "Sam")
    trainer("history", "backup", data / "backup")
    zero_root(data, "riders")
    trainer("history", "repair")
    assert len(list(data.rglob("*"))) == 6
    assert open_to_others(data) == set()


@posix_only
def test_what_was_left_open_is_closed_but_not_a_folder_that_was_given(trainer, tmp_path):
    store(tmp_path / "data")
    make(tmp_path / "data", OLD_FILES)
    trainer("history", "list")
    assert open_to_others(tmp_path / "data") == {"."}


@posix_only
def test_nothing_else_in_a_home_directory_is_touched(trainer, tmp_path):
    home = tmp_path / "data"
    make(home, ["games/a.ftgame", "games/chess", "notes.txt", "elsewhere"])
    (home / "games/link.ftgame").symlink_to(home / "elsewhere")
    trainer("history", "list")
    assert open_to_others(home) == {
        ".",
        "games",
        "games/chess",
        "games/link.ftgame",
        "notes.txt",
        "elsewhere",
    }


@posix_only
def test_the_usual_folder_is_ours_to_close(trainer, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    store(usual := tmp_path / "football-trainer")
    trainer("history", "list", folder=usual)
    assert open_to_others(usual) == set()
