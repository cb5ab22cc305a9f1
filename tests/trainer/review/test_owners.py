"""Whose a game is, however its writing ends, and what becomes of a folder from before owners were needed."""

import errno
import itertools
import os
import shutil
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from tests.rigs.game_files import note, random_game
from tests.rigs.processes import posix_only
from trainer.errors import UserError
from trainer.review.file.game_file import encode
from trainer.review.library import library as library_module
from trainer.review.library.library import Library
from trainer.review.library.owners import Owner, Owners
from trainer.review.library.visibility import Requester, VisibleGames

VERSION_2 = Path(__file__).parent / "library_version_2"  # as the first release wrote it
OLD_STATIONS = {"Imported", "By hand"}
SAM, KIM = Requester("1", "a" * 32), Requester("2", "b" * 32)
HOME_SCREEN, GYM_SCREEN = Requester("3", is_own_screen=True), Requester("4", is_own_screen=True, in_gym=True)
PHONE = Requester("5")
EVERYONE = SAM, KIM, HOME_SCREEN, GYM_SCREEN, PHONE

KILLED_AT_EACH_STEP = """
import itertools, os, pathlib, signal, sys
from trainer.review.library.library import Library, Owner
folder, sync = pathlib.Path(sys.argv[1]), os.fsync
for last in itertools.count():
    if os.fork() == 0:
        steps = itertools.count()
        os.fsync = lambda file: os.kill(os.getpid(), signal.SIGKILL) if next(steps) == last else sync(file)
        Library(folder / str(last)).add_file((folder / "sent").read_bytes(), Owner(kind="rider", id="a" * 32))
        os._exit(0)
    if os.wait()[1] == 0:
        break
"""


def game(name="A game"):
    return random_game(frames=2, name=name)


def seen(folder, requester):
    return {entry.about.name for entry in VisibleGames(Library(folder), requester).list()}


def fail_at_step(monkeypatch, last):
    steps, sync = itertools.count(), os.fsync

    def fsync(file):
        if next(steps) >= last:
            raise OSError(errno.ENOSPC, "No space left on device")
        sync(file)

    monkeypatch.setattr(os, "fsync", fsync)


@pytest.fixture
def old(tmp_path):
    return shutil.copytree(VERSION_2, tmp_path / "old")


@posix_only
def test_a_kill_at_any_step_of_a_save_shows_the_game_to_its_rider_or_to_nobody(tmp_path):
    (tmp_path / "sent").write_bytes(encode(game("Sam's")))
    subprocess.run([sys.executable, "-c", KILLED_AT_EACH_STEP, tmp_path], check=True, timeout=60)
    folders = [path for path in tmp_path.iterdir() if path.is_dir()]
    for folder in folders:
        Owners(folder).upgrade()
        assert not any(seen(folder, requester) for requester in EVERYONE if requester != SAM)
        assert len(seen(folder, SAM)) == len(Library(folder).list())
    assert {len(seen(folder, SAM)) for folder in folders} == {0, 1}


def test_a_save_fails_if_its_owner_cannot_be_written(tmp_path):
    (tmp_path / "game-owners").write_text("in the way")
    with pytest.raises(UserError, match=r"Cannot write in .*game-owners"):
        Library(tmp_path).add(game(), SAM.owner)
    assert Library(tmp_path).list() == []


@pytest.mark.parametrize("text", [None, b"", b"\xff", b"{}", b'{"v": 4, "kind": "station", "id": ""}'])
def test_a_game_whose_note_is_lost_damaged_or_a_later_releases_is_shown_to_nobody(tmp_path, text):
    Library(tmp_path).add(game(), SAM.owner)
    [owner] = (tmp_path / "game-owners").iterdir()
    owner.unlink() if text is None else owner.write_bytes(text)
    Owners(tmp_path).upgrade()
    assert not any(seen(tmp_path, requester) for requester in EVERYONE)


def test_games_restored_without_their_owners_do_not_become_the_stations(tmp_path):
    Library(tmp_path / "lost").add(game(), SAM.owner)
    shutil.copytree(tmp_path / "lost/games", tmp_path / "new/games")
    Owners(tmp_path / "new").upgrade()
    assert not any(seen(tmp_path / "new", requester) for requester in EVERYONE)


def assert_opens_whole(folder):
    assert seen(folder, SAM) == OLD_STATIONS | {"Sam's"}
    assert seen(folder, HOME_SCREEN) == OLD_STATIONS | {"A guest's"}
    assert seen(folder, KIM) == seen(folder, GYM_SCREEN) == seen(folder, PHONE) == OLD_STATIONS
    assert len(Library(folder).list()) == 5


def test_the_first_releases_folder_opens_whole_and_a_file_copied_in_later_is_nobodys(old):
    Owners(old).upgrade()
    assert_opens_whole(old)
    assert all(
        (old / "games" / f.name).read_bytes() == f.read_bytes() for f in (VERSION_2 / "games").iterdir()
    )
    (old / "games/later.ftgame").write_bytes(encode(game("Later")))
    Owners(old).upgrade()
    assert not any("Later" in seen(old, requester) for requester in EVERYONE)
    shutil.rmtree(old / "game-owners")
    Owners(old).upgrade()
    assert not any(seen(old, requester) for requester in EVERYONE)


@pytest.mark.parametrize("last", range(6))
@posix_only
def test_an_upgrade_that_is_cut_short_hides_nothing_and_is_finished_later(old, monkeypatch, last):
    with monkeypatch.context() as patch:
        fail_at_step(patch, last)
        with pytest.raises(UserError, match="No space"):
            Owners(old).upgrade()
    assert_opens_whole(old)
    Owners(old).upgrade()
    assert_opens_whole(old)


def test_a_file_copied_into_a_new_folder_while_the_station_runs_is_nobodys(tmp_path):
    library = Library(tmp_path)
    library.owners.upgrade()
    library.folder.mkdir()
    (library.folder / "later.ftgame").write_bytes(encode(game("Later")))
    assert VisibleGames(library, HOME_SCREEN).list() == []
    library.add(game("Saved"))
    assert seen(tmp_path, HOME_SCREEN) == {"Saved"}


def test_a_deleted_riders_games_copies_and_drafts_all_go(old):
    library = Library(old)
    imported = next(entry.id for entry in library.list() if entry.about.name == "Imported")
    VisibleGames(library, SAM).change_notes(imported, lambda _: [note(text="Sam's own")])
    (library.folder / ".0.ftgame-draft").write_bytes(b"left by a crash")
    library.owners.delete_games_of([SAM.identity])
    assert (len(list(library.folder.iterdir())), library.owners.riders()) == (4, set())
    assert seen(old, SAM) == OLD_STATIONS


@pytest.mark.parametrize("limit", ["MAX_GAMES", "MAX_LIBRARY_BYTES"])
def test_one_owner_who_has_used_up_their_room_holds_up_nobody_else(tmp_path, monkeypatch, limit):
    monkeypatch.setattr(library_module, limit, 2 if limit == "MAX_GAMES" else 2.5 * len(encode(game())))
    library = Library(tmp_path)
    for requester in EVERYONE:
        library.add(game(), requester.owner)
        library.add(game(), requester.owner)
        with pytest.raises(UserError, match="You have room for"):
            library.add(game(), requester.owner)
    library.add(game())


def test_only_the_oldest_games_of_a_gyms_past_guests_give_way(old, monkeypatch):
    monkeypatch.setattr(library_module, "MAX_GAMES", 3)
    library = Library(old)
    before = {entry.about.name for entry in library.list()}
    for turn in range(6):
        game_id = library.add(game(f"Guest {turn}"), Requester(str(turn), in_gym=True).owner)
        os.utime(library.path(game_id), (turn, turn))
    assert {entry.about.name for entry in library.list()} == before | {"Guest 3", "Guest 4", "Guest 5"}


def test_games_leave_the_disk_room_for_rides_and_past_guests_give_way_first(tmp_path, monkeypatch):
    library = Library(tmp_path)
    library.add(game("Past guest's"), GYM_SCREEN.owner)
    full = SimpleNamespace(total=10**10, free=10**8)
    roomy = SimpleNamespace(total=10**10, free=10**9)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: full if library.list() else roomy)
    library.add(game("Sam's"), SAM.owner)
    with pytest.raises(UserError, match="nearly full"):
        library.add(game(), KIM.owner)
    assert [entry.about.name for entry in library.list()] == ["Sam's"]


def test_a_gym_guests_game_stays_hidden_if_the_station_is_run_without_its_broker(tmp_path):
    Library(tmp_path).add(game(), GYM_SCREEN.owner)
    assert not seen(tmp_path, HOME_SCREEN)


def test_a_guest_who_joins_takes_that_turns_games_and_copies_and_no_others(tmp_path):
    library, guest = Library(tmp_path), VisibleGames(Library(tmp_path), PHONE)
    clip = library.add(game("Clip"))
    library.add(game("Mine"), PHONE.owner)
    library.add(game("An earlier guest's"), Owner(kind="guest", id="earlier"))
    library.add(game("Kim's"), PHONE.owner_of_ride(KIM.identity))
    guest.change_notes(clip, lambda _: [note()])
    library.owners.pass_to_rider(PHONE.turn, SAM.identity)
    sam = VisibleGames(library, SAM)
    assert sorted(entry.about.name for entry in sam.list()) == ["Clip", "Mine"]
    assert (sam.notes(clip), library.notes(clip)) == ((note(),), ())
    assert "Mine" in seen(tmp_path, PHONE) - seen(tmp_path, HOME_SCREEN)


def test_a_game_that_is_ready_only_after_its_guest_has_joined_goes_with_them(tmp_path):
    library = Library(tmp_path)
    guest = VisibleGames(library, PHONE)
    library.owners.pass_to_rider(PHONE.turn, SAM.identity)
    library.add(game("Slow"), PHONE.owner)
    guest.follow_join()
    assert seen(tmp_path, SAM) == {"Slow"}
