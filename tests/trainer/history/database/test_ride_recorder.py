import asyncio
import signal
import sqlite3
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from functools import partial

import pytest

from devices.bike.interface import BikeReading
from profiles.riders import RiderProfile
from tests.rigs.history import (
    MORNING,
    RATINGS,
    STEADY,
    look_up_rider,
    record,
    sessions,
    start,
    steady,
    stored,
)
from tests.rigs.processes import posix_only
from tests.rigs.waiting import until
from trainer.bus.messages import Score
from trainer.history.database import database as database_module
from trainer.history.database import write_buffer
from trainer.history.database.database import FILE_NAME, open_database
from trainer.history.database.ride import Sample
from trainer.history.database.ride_recorder import RideRecorder
from trainer.history.database.riders import change_rider, list_riders
from trainer.history.database.session_lock import SessionLock, is_locked
from trainer.modes.workouts.metrics import measure

# Each second of the ride takes a tenth of one, which asks ten times as much of the writer.
STATION = """
import itertools, pathlib, sys, time
from tests.rigs.history import STEADY, RideRecorder, start
recorder = RideRecorder(pathlib.Path(sys.argv[1]))
recorder.begin(start(session_id="killed"), 0)
for second in itertools.count(1):
    recorder.sample(second, STEADY)
    print(second, flush=True)
    time.sleep(0.1)
"""


@pytest.fixture
def recorder(tmp_path):
    with closing(RideRecorder(tmp_path, retry_s=0.02)) as recorder:
        yield recorder


def feed(recorder, seconds):
    for second in seconds:
        recorder.sample(*second)


def seconds_stored(folder):
    return sum(session.summary.ride_s for session in sessions(folder))


@contextmanager
def locked(folder):
    with closing(sqlite3.connect(folder / FILE_NAME)) as other_program:
        other_program.execute("BEGIN IMMEDIATE")
        yield


def test_a_session_comes_back_as_it_was_ridden(tmp_path):
    record(tmp_path, [*steady(1), (2, BikeReading(), None, 0), (13, BikeReading(0, 0, 120), 99.6, 1)])
    session, ride = stored(tmp_path)
    assert ride == [
        Sample(0, 200, 90, 140, 180, 0),
        Sample(1, None, None, None, None, 0),
        Sample(12, 0, 0, 120, 100, 1),
    ]
    assert (session.state, session.started_at, session.ratings) == ("finished", MORNING, RATINGS)
    assert (session.score, session.settings["seed"]) == (Score(home=2, away=1), 7)
    summary = session.summary
    assert (summary.ride_s, summary.elapsed_s, summary.average_power_w) == (3, 13, 100)
    assert (summary.average_cadence_rpm, summary.average_heart_rate_bpm) == (90, 130)
    assert [path.name for path in tmp_path.iterdir()] == [FILE_NAME]


def test_the_summary_is_the_ride_meters(tmp_path):
    powers_w = [100] * 60 + [320] * 60
    record(tmp_path, [(second, BikeReading(power_w)) for second, power_w in enumerate(powers_w, 1)])
    summary, expected = stored(tmp_path)[0].summary, measure(powers_w, 200)
    assert (summary.normalised_power_w, summary.zones_s) == (
        round(expected.normalised_power_w),
        expected.zones_s,
    )
    assert summary.stress == pytest.approx(expected.training_stress, abs=0.05)


def test_a_late_or_early_tick_neither_skips_nor_repeats_a_second(tmp_path):
    record(tmp_path, [(now_s, STEADY) for now_s in (1.49, 2.51, 3.49, 4.9, 4.95, 6)])
    assert [sample.second for sample in stored(tmp_path)[1]] == list(range(6))


def test_a_session_is_stored_once_by_its_id(tmp_path):
    for _ in range(2):
        record(tmp_path, session_id="abc")
    assert (len(sessions(tmp_path)), len(stored(tmp_path)[1])) == (1, 3)


def test_a_guest_leaves_nothing(tmp_path, recorder):
    feed(recorder, steady(5))
    recorder.update_result(Score(home=1), RATINGS)
    recorder.set_ftp(RiderProfile(name="Rider"), 250)
    recorder.finish()
    recorder.close()
    assert list(tmp_path.iterdir()) == []


def test_a_guest_adds_nothing_to_the_rider_before(tmp_path, recorder):
    recorder.begin(start(), 0)
    feed(recorder, steady(2))
    recorder.finish()
    feed(recorder, steady(5, first=10))
    recorder.set_ftp(RiderProfile(name="Rider"), 300)
    recorder.close()
    assert (seconds_stored(tmp_path), look_up_rider(tmp_path, "Sam").ftp_w) == (2, 200)


@pytest.mark.parametrize(("measured_w", "kept_w"), [(243, 243), (12, 30), (900, 700)])
async def test_a_new_ftp_reaches_a_rider_renamed_meanwhile(tmp_path, recorder, measured_w, kept_w):
    begun = start()
    recorder.begin(begun, 0)
    await until(lambda: sessions(tmp_path))
    with open_database(tmp_path) as database:
        change_rider(database, "Sam", RiderProfile(name="Samira"))
        recorder.finish()
        recorder.set_ftp(begun.rider, measured_w)
        recorder.close()
        assert list_riders(database) == [RiderProfile(name="Samira", ftp_w=kept_w)]
    assert stored(tmp_path)[0].ftp_w == 200


@posix_only
async def test_a_killed_station_keeps_its_ride_and_a_live_one_is_not_taken_for_dead(tmp_path, recorder):
    def states():
        return {session.id: session.state for session in sessions(tmp_path)}

    recorder.begin(start("Kim", "alive"), 0)
    station = await asyncio.create_subprocess_exec(
        sys.executable, "-c", STATION, tmp_path, stdout=asyncio.subprocess.PIPE
    )
    try:
        await until(lambda: seconds_stored(tmp_path) >= 3)
        with open_database(tmp_path):  # or it may be stopped with the file locked, as it closes it
            station.send_signal(signal.SIGSTOP)
            assert states() == {"alive": "riding", "killed": "riding"}
    finally:
        station.kill()
        printed, _ = await station.communicate()

    assert states() == {"alive": "riding", "killed": "interrupted"}
    session, ride = stored(tmp_path, "killed")
    assert session.summary.ride_s == len(ride) >= int(printed.split()[-1]) - 2
    recorder.finish()
    recorder.close()
    assert states() == {"alive": "finished", "killed": "interrupted"}
    assert not list(tmp_path.glob("*.lock"))


async def test_a_lock_is_reported_and_outlasted(tmp_path, recorder):
    recorder.begin(start(), 0)
    feed(recorder, steady(2))
    await until(lambda: seconds_stored(tmp_path) == 2)
    with locked(tmp_path):
        feed(recorder, steady(3, first=2))
        recorder.begin(start("Kim"), 0)
        feed(recorder, steady(4))
        recorder.finish()
        await until(lambda: recorder.error)
        assert "locked" in recorder.error.problem
        assert "Close that program" in recorder.error.fix
        assert [(each.state, each.summary.ride_s) for each in sessions(tmp_path)] == [("riding", 2)]
    await until(lambda: seconds_stored(tmp_path) == 9 and not recorder.error)
    assert [(each.state, each.summary.ride_s) for each in sessions(tmp_path)] == [
        ("finished", 4),
        ("finished", 5),
    ]


async def test_a_full_disk_is_reported_and_outlasted(tmp_path, recorder, monkeypatch):
    def prepare_with_no_room(database, lock_wait_s):
        prepare(database, lock_wait_s)
        database.execute("PRAGMA max_page_count = 1")

    before = stored(tmp_path, record(tmp_path))
    prepare = database_module._prepare
    with monkeypatch.context() as full:
        full.setattr(database_module, "_prepare", prepare_with_no_room)
        recorder.begin(start(session_id="long"), 0)
        feed(recorder, steady(600))
        recorder.finish()
        await until(lambda: recorder.error)
        assert str(recorder.error).endswith("is full. Free some space on it.")
        assert stored(tmp_path, before[0].id) == before
    await until(lambda: seconds_stored(tmp_path) == 603 and not recorder.error)
    assert len(stored(tmp_path, "long")[1]) == 600


async def test_the_backlog_is_bounded_and_says_when_it_is_full(tmp_path, recorder, monkeypatch):
    monkeypatch.setattr(write_buffer, "MAX_WAITING_SAMPLES", 10)
    monkeypatch.setattr(write_buffer, "MAX_WAITING_SESSIONS", 2)
    record(tmp_path, [])
    with locked(tmp_path):
        for _ in range(5):
            recorder.begin(start(), 0)
            feed(recorder, steady(8))
        assert "no longer being kept" in recorder.error.problem
    await until(lambda: seconds_stored(tmp_path) == 10 and not recorder.error)
    assert [session.summary.ride_s for session in sessions(tmp_path)] == [2, 8, 0]


async def test_moving_a_foreign_file_away_saves_the_ride(tmp_path, recorder):
    (tmp_path / FILE_NAME).write_text("not a database\n" * 100)
    recorder.begin(start(), 0)
    feed(recorder, steady(4))
    await until(lambda: recorder.error)
    (tmp_path / FILE_NAME).rename(tmp_path / "aside")
    await until(lambda: seconds_stored(tmp_path) == 4 and not recorder.error)
    assert (tmp_path / "aside").read_text() == "not a database\n" * 100


def test_closing_gives_up_on_a_lock_and_says_so(tmp_path, recorder):
    record(tmp_path)
    with locked(tmp_path):
        recorder.begin(start(), 0)
        recorder.close()
    assert "locked" in recorder.error.problem


def test_readers_at_once_take_no_dead_stations_lock_for_a_ride(tmp_path):
    live, dead = SessionLock(tmp_path, "live"), SessionLock(tmp_path, "dead")
    dead.release()
    with ThreadPoolExecutor(4) as readers:
        for _ in range(50):
            dead.path.touch()
            assert list(readers.map(partial(is_locked, tmp_path), ["dead", "live"] * 4)) == [False, True] * 4
    assert list(tmp_path.iterdir()) == [live.path]
