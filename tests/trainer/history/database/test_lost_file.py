"""The file goes, or is changed for another, in the middle of a ride."""

import shutil
from contextlib import closing
from dataclasses import replace

import pytest

from tests.rigs.history import look_up_rider, sessions, start, steady, stored
from tests.rigs.processes import ON_WINDOWS
from tests.rigs.waiting import until
from tests.trainer.history.database.test_database import newer
from tests.trainer.history.database.test_ride_recorder import feed
from trainer.history.database import ride_recorder as recorder_module
from trainer.history.database.database import FILE_NAME, open_database
from trainer.history.database.privacy import read_privacy
from trainer.history.database.ride_recorder import RideRecorder

LOSSES = {
    "deleted": lambda file, older: file.unlink(),
    "moved": lambda file, older: file.rename(file.with_name("elsewhere")),
    "emptied": lambda file, older: file.write_bytes(b""),
    "copied over": lambda file, older: shutil.copyfile(older, file),
    "renamed over": lambda file, older: older.replace(file),
    "folder deleted": lambda file, older: shutil.rmtree(file.parent),
}


@pytest.fixture
async def riding(data, tmp_path):
    """Ten seconds in. `older` is a copy from five seconds in."""
    begun = replace(start(session_id="now"), private=True, locked=True)
    with closing(RideRecorder(data, retry_s=0.02)) as recorder:
        recorder.begin(begun, 0)
        for first in (0, 5):
            feed(recorder, steady(5, first))
            await until(lambda first=first: is_at_rest(data, first + 5))
            if not first:
                shutil.copyfile(data / FILE_NAME, tmp_path / "older")
                recorder.set_ftp(begun.rider, 263)
        yield recorder


def is_at_rest(folder, seconds):
    is_stored = [session.summary.ride_s for session in sessions(folder)] == [seconds]
    return is_stored and not list(folder.glob("*-wal"))


@pytest.mark.parametrize("how", LOSSES)
async def test_it_is_noticed_and_the_whole_ride_is_kept(data, tmp_path, riding, how):
    if ON_WINDOWS and how == "folder deleted":
        pytest.skip("Windows keeps a folder that has an open file")
    LOSSES[how](data / FILE_NAME, tmp_path / "older")
    feed(riding, steady(5, 10))
    await until(lambda: riding.notice and not riding.error and is_at_rest(data, 15))
    assert "moved, emptied or replaced" in riding.notice.problem
    assert sessions(data)[0].state == "riding"
    riding.finish()
    await until(lambda: riding.finished)
    session, ride = stored(data)
    assert (session.state, [sample.second for sample in ride]) == ("finished", list(range(15)))
    assert look_up_rider(data, "Sam").ftp_w == 263
    with open_database(data) as database:
        privacy = read_privacy(database, "Sam")
    assert (privacy.private, privacy.locked) == (True, True)
    riding.begin(start(), 0)
    assert riding.notice is None


async def test_it_is_noticed_in_a_pause(data, riding, monkeypatch):
    monkeypatch.setattr(recorder_module, "LOOK_EVERY_S", 0.02)
    feed(riding, steady(1, 10))
    await until(lambda: is_at_rest(data, 11))
    (data / FILE_NAME).unlink()
    await until(lambda: riding.notice and is_at_rest(data, 11))


@pytest.mark.parametrize("how", ["deleted", "emptied"])
async def test_a_station_that_stops_just_then_keeps_the_ride(data, riding, how):
    LOSSES[how](data / FILE_NAME, None)
    riding.close()
    assert (riding.error, len(stored(data)[1])) == (None, 10)


async def test_the_file_that_was_moved_is_whole_by_itself(data, tmp_path, riding):
    (data / FILE_NAME).rename(tmp_path / FILE_NAME)
    assert len(stored(tmp_path)[1]) == 10


def test_a_ride_that_cannot_go_into_the_history_is_kept_apart(data):
    newer(data)
    with closing(RideRecorder(data)) as recorder:
        recorder.begin(start(), 0)
        feed(recorder, steady(7))
    (aside,) = data.glob("set-aside/*-unstored")
    assert f"--data-dir {aside}" in recorder.error.fix
    assert len(stored(aside)[1]) == 7
