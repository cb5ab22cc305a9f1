import errno
import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from unittest.mock import Mock

import pytest

from tests.rigs.game_files import file_of, note, parts_of, random_game, with_head
from trainer.errors import UserError
from trainer.review.file import game_file
from trainer.review.file.game_file import encode
from trainer.review.library import library as library_module
from trainer.review.library.library import Library, NoSuchGameError, download_name
from trainer.review.notes import MAX_NOTES

OTHER_PROCESS = """
import pathlib, sys
from trainer.review.library.library import Library, Note
print(flush=True)
for k in range(15):
    Library(pathlib.Path(sys.argv[1])).put_note(sys.argv[2], Note(id=f"headset{k}", tick=0, source="headset"))
"""


@pytest.fixture
def library(tmp_path):
    return Library(tmp_path / "data")


def files_of(library):
    return {path.name: path.read_bytes() for path in library.folder.iterdir()}


def test_games_are_listed_newest_first_renamed_and_deleted(library):
    assert library.list() == []
    second, third, first = (library.add(random_game(day=day, notes=(note(),))) for day in (2, 3, 1))
    assert [entry.id for entry in library.list()] == [third, second, first]
    library.rename(first, " Cup\nfinal ")
    library.delete(second)
    assert [(each.about.name, each.notes) for each in library.list()] == [("A game", 1), ("Cup final", 1)]
    assert library.list()[0].size == library.path(third).stat().st_size
    for name in (" ", "x" * 81):
        with pytest.raises(UserError, match="1 to 80"):
            library.rename(first, name)


def test_notes_written_at_once_by_threads_and_another_process_are_all_kept(library):
    game_id = library.add(random_game())
    command = [sys.executable, "-c", OTHER_PROCESS, library.folder.parent, game_id]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as headset, ThreadPoolExecutor(3) as phones:
        headset.stdout.readline()
        list(phones.map(lambda k: library.put_note(game_id, note(f"phone{k}")), range(15)))
    expected = {f"{who}{k}" for who in ("phone", "headset") for k in range(15)}
    assert {each.id for each in library.open(game_id).notes} == expected


def test_a_note_is_replaced_in_place(library):
    game_id = library.add(random_game(notes=(note("a"), note("b"), note("c"))))
    library.put_note(game_id, note("a", text="again"))
    library.change_notes(game_id, lambda notes: [note for note in notes if note.id != "b"])
    library.change_notes(game_id, lambda notes: [note for note in notes if note.id != "b"])
    assert library.notes(game_id) == (note("a", text="again"), note("c"))


def test_a_change_leaves_the_frames_packed_and_keeps_what_a_later_release_wrote(library, monkeypatch):
    later_note = json.dumps(note().model_dump() | {"colour": "red"}).encode()
    before = parts_of(with_head(encode(random_game()), "about.weather", "rain"))
    before |= {"notes.jsonl": later_note, "sound.ogg": b"roar"}
    game_id = library.add_file(file_of(before))
    monkeypatch.setattr(game_file, "unpack_frames", Mock(side_effect=AssertionError))
    library.put_note(game_id, note("b"))
    library.rename(game_id, "New")
    after = parts_of(library.path(game_id).read_bytes())
    assert after.pop("notes.jsonl").startswith(before.pop("notes.jsonl"))
    assert json.loads(after["game.json"])["about"]["weather"] == "rain"
    assert after == before | {"game.json": after["game.json"]}


def test_a_bad_note_or_one_too_many_changes_nothing(library):
    game_id = library.add(random_game(notes=tuple(note(f"n{k}") for k in range(MAX_NOTES))))
    before = files_of(library)
    for bad, cause in [(note("more"), "at most 1000"), (note("n1", player=9), "not in the game")]:
        with pytest.raises(UserError, match=cause):
            library.put_note(game_id, bad)
    assert files_of(library) == before


@pytest.mark.parametrize(
    ("name", "download"),
    [('../../Café "2"; x', "game-cafe-2-x.ftgame"), ("⚽", "game.ftgame"), ("CON", "game-con.ftgame")],
)
def test_a_name_never_becomes_a_path(library, name, download):
    game_id = library.add(random_game(name=name))
    library.rename(game_id, name)
    assert list(files_of(library)) == [f"{game_id}.ftgame"]
    assert download_name("game", library.entry(game_id).about.name, ".ftgame") == download


@pytest.mark.parametrize(
    ("name", "download"),
    [
        ("Финал / 2", "game-финал-2.ftgame"),
        ("決勝\u200f:\u3000が", "game-決勝-が.ftgame"),
        ("हिन्दी", "game-हिन्दी.ftgame"),
        ("결" * 80, f"game-{'결' * 65}.ftgame"),
    ],
    ids=range(4),
)
def test_a_name_in_any_script_is_kept_in_its_download(library, name, download):
    assert (
        download_name("game", library.entry(library.add(random_game(name=name))).about.name, ".ftgame")
        == download
    )


@pytest.mark.parametrize("game_id", ["../outside", "", "\0", "x" * 5000, "gone"], ids=range(5))
def test_an_id_reaches_nothing_outside_the_folder(library, game_id):
    library.add(random_game())
    (library.folder.parent / "outside.ftgame").write_bytes(encode(random_game()))
    with pytest.raises(NoSuchGameError):
        library.delete(game_id)


def test_files_copied_in_by_hand_show_and_a_damaged_one_is_named_and_left_alone(library):
    library.add(random_game())
    library.list()
    content = encode(random_game(name="By hand", day=9))
    for name in ("Cup final (1).FTGAME", "._hidden.ftgame", "list.txt"):
        (library.folder / name).write_bytes(content)
    (library.folder / "cut.ftgame").write_bytes(content[:500])
    copied, _ = library.list()
    library.put_note(copied.id, note())
    library.add(random_game())
    assert library.open(copied.id).notes == (note(),)
    [cut] = library.unreadable()
    assert (cut.file, "cut short" in cut.problem) == ("cut.ftgame", True)
    (library.folder / "cut.ftgame").write_bytes(content)  # the copy finishes
    assert (len(library.list()), library.unreadable()) == (4, [])


@pytest.mark.parametrize("made_at", ["0001-01-01T00:00:00+14:00", "9999-12-31T23:59:59-14:00"])
def test_a_date_that_has_no_local_time_is_refused(library, made_at):
    with pytest.raises(UserError, match="in the year"):
        library.add_file(with_head(encode(random_game()), "about.made_at", made_at))


def test_listing_again_opens_only_what_has_changed(library, monkeypatch):
    ids = [library.add(random_game()) for _ in range(3)]
    library.list()
    library.put_note(ids[0], note())
    monkeypatch.setattr(library_module, "opened", opened := Mock(wraps=game_file.opened))
    assert (sum(entry.notes for entry in library.list()), opened.call_count) == (1, 1)


@pytest.mark.parametrize(
    ("limit", "value"), [("MAX_GAMES", 1), ("MAX_LIBRARY_BYTES", 1.5 * len(encode(random_game())))]
)
def test_a_full_library_takes_no_game_but_still_takes_notes(library, monkeypatch, limit, value):
    monkeypatch.setattr(library_module, limit, value)
    game_id = library.add(random_game())
    with pytest.raises(UserError, match="delete some"):
        library.add(random_game())
    library.put_note(game_id, note())
    assert [entry.notes for entry in library.list()] == [1]


def test_a_full_disk_loses_nothing_and_a_game_can_still_be_deleted(library, monkeypatch):
    game_id = library.add(random_game(notes=(note(),)))
    before = files_of(library)
    monkeypatch.setattr(os, "fsync", Mock(side_effect=OSError(errno.ENOSPC, "No space left on device")))
    for change in (
        lambda: library.add(random_game()),
        lambda: library.put_note(game_id, note("b")),
        lambda: library.rename(game_id, "New"),
    ):
        with pytest.raises(UserError, match="No space left"):
            change()
    assert files_of(library) == before
    library.delete(game_id)
    assert files_of(library) == {}
