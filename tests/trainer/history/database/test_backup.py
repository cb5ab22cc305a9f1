"""Backups, putting them back by command or by hand, and a file that has been emptied."""

import shutil

import pytest

from tests.rigs.damage import crashing, zero_root
from tests.rigs.history import record, sessions, start, steady, store, stored
from tests.rigs.waiting import until
from tests.trainer.history.database.test_database import newer, not_sqlite, run_sql
from trainer.history.database.database import FILE_NAME
from trainer.history.database.repair import is_sound
from trainer.history.database.ride_recorder import RideRecorder


@pytest.fixture
def file(tmp_path):
    return tmp_path / "backup.sqlite3"


def ids(folder):
    return [session.id for session in reversed(sessions(folder))]


def test_a_backup_after_a_crash_has_every_ride(data, trainer, file, tmp_path):
    first = store(data)
    with crashing(data):
        second = store(data, 900)
    assert trainer("history", "backup", file) == f"Wrote {file}: 1 rider and 2 sessions.\n"
    trainer("history", "restore", file, folder=tmp_path / "new")
    assert ids(tmp_path / "new") == [first, second]
    assert stored(tmp_path / "new") == stored(data)
    assert {path.name for path in tmp_path.iterdir()} == {"data", "new", file.name}


async def test_a_station_goes_on_through_a_backup_and_a_restore(data, trainer, file, tmp_path):
    first, recorder = store(data), RideRecorder(data, retry_s=0.02)
    trainer("history", "backup", tmp_path / "before")
    recorder.begin(start(session_id="now"), 0)
    for second in steady(50):
        recorder.sample(*second)
    await until(lambda: sessions(data)[0].summary.ride_s == 50)
    trainer("history", "backup", file)
    trainer("history", "restore", tmp_path / "before")
    recorder.finish()
    recorder.close()
    assert (ids(data), len(stored(data)[1])) == ([first, "now"], 50)
    trainer("history", "restore", file)
    assert (sessions(data)[0].state, len(stored(data)[1])) == ("interrupted", 50)


def test_a_backup_replaces_nothing_unasked_and_never_the_history(data, trainer, file):
    assert "no history" in trainer("history", "backup", file, code=2)
    store(data)
    file.write_text("mine")
    assert "--force" in trainer("history", "backup", file, code=2)
    assert "history itself" in trainer("history", "backup", data / FILE_NAME, "--force", code=2)
    assert "is a folder" in trainer("history", "backup", data, "--force", code=2)
    assert "Cannot write" in trainer("history", "backup", data / "nowhere" / "a", code=2)
    assert file.read_text() == "mine"
    assert trainer("history", "backup", file, "--force", "--json")["sessions"] == 1


def test_a_backup_of_a_damaged_history_is_sound(data, trainer, file):
    store(data, 900)
    zero_root(data, "samples")
    trainer("history", "backup", file)
    assert is_sound(file)


@pytest.mark.parametrize("is_by_command", [True, False])
@pytest.mark.parametrize("copy", [shutil.copyfile, shutil.copy2, shutil.move])
def test_a_restore_beside_a_crashs_log_gives_the_backup(data, trainer, file, is_by_command, copy):
    backed_up = [store(data, 900), store(data, 900, rider="Kim")]
    shutil.copy2(data / FILE_NAME, file)
    store(data, 2000, rider="Jo")
    with crashing(data):
        store(data, 900)
    if is_by_command:
        kept = trainer("history", "restore", file, "--json")["set_aside"]
        assert len(trainer("history", "list", "--json", folder=kept.removesuffix(FILE_NAME))) == 4
    else:
        copy(file, data / FILE_NAME)
    assert ids(data) == backed_up
    assert is_sound(data / FILE_NAME)


def test_a_crashs_log_does_not_delete_again_what_a_backup_brings_back(data, file):
    backed_up = [store(data, 3), store(data, 3)]
    shutil.copy2(data / FILE_NAME, file)
    run_sql(data, "PRAGMA foreign_keys = ON; DELETE FROM sessions WHERE number = 1")
    with crashing(data):
        store(data, 3)
    shutil.copyfile(file, data / FILE_NAME)
    assert ids(data) == backed_up


def test_a_crashed_folder_that_is_copied_whole_keeps_its_log(data, tmp_path):
    first = store(data)
    with crashing(data):
        second = store(data, 900)
    assert ids(shutil.copytree(data, tmp_path / "moved")) == [first, second]


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda folder: None, "Cannot read"),
        (lambda folder: (folder / FILE_NAME).touch(), "is empty"),
        (not_sqlite, "not a football-trainer history"),
        (lambda folder: run_sql(folder, "CREATE TABLE recipes (name)"), "not a football-trainer history"),
        (newer, "from a newer football-trainer"),
    ],
)
def test_what_is_no_backup_changes_nothing(data, trainer, tmp_path, make, cause):
    before = store(data)
    make(tmp_path)
    assert cause in trainer("history", "restore", tmp_path / FILE_NAME, code=2)
    assert (ids(data), [path.name for path in data.iterdir()]) == ([before], [FILE_NAME])


def test_a_damaged_backup_gives_what_it_can(data, trainer, tmp_path):
    backed_up = store(tmp_path, 900)
    zero_root(tmp_path, "samples")
    assert "The backup is damaged" in trainer("history", "restore", tmp_path / FILE_NAME)
    assert len(stored(data, backed_up)[1]) > 890


def test_an_empty_file_is_not_taken_for_no_history(data, trainer, file):
    before = record(data)
    trainer("history", "backup", file)
    (data / FILE_NAME).write_bytes(b"")
    backup = "history", "backup", file, "--force"
    for command in (("history", "list"), ("history", "repair"), ("rider", "add", "Kim"), backup):
        assert "is empty" in trainer(*command, code=2)
    trainer("history", "restore", file)
    assert ids(data) == [before]


def test_a_delete_reaches_the_history_that_a_restore_set_aside_and_spares_the_rest(data, trainer, file):
    store(data, rider="Wilhelmina")
    trainer("history", "backup", file)
    since = store(data)
    trainer("history", "restore", file)
    trainer("rider", "delete", "Wilhelmina", "--yes")
    assert not any(b"wilhelmina" in path.read_bytes().lower() for path in data.rglob("*") if path.is_file())
    (aside,) = data.glob("set-aside/*")
    assert ids(aside) == [since]
