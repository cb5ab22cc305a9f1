import os
import random
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path

import pytest

from profiles.comfort import Comfort
from profiles.riders import RiderProfile
from tests.rigs.history import MORNING, REPORT, SCANNING, every_byte, look_up_rider, record, sessions, stored
from trainer.errors import UserError
from trainer.history.database import database as database_module
from trainer.history.database.bests import read_bests
from trainer.history.database.database import FILE_NAME, Database, open_database
from trainer.history.database.errors import StoreError
from trainer.history.database.past import read_past
from trainer.history.database.privacy import set_private
from trainer.history.database.repair import despite_damage
from trainer.history.database.reports import read_report
from trainer.history.database.ride import Sample
from trainer.history.database.riders import add_rider, list_riders
from trainer.history.database.schema import MIGRATIONS
from trainer.history.database.summary import summarise


def run_sql(folder, script):
    with closing(sqlite3.connect(folder / FILE_NAME)) as connection:
        connection.executescript(script)


def pragma(folder, name):
    with closing(sqlite3.connect(folder / FILE_NAME)) as connection:
        return connection.execute(f"PRAGMA {name}").fetchone()[0]


@pytest.fixture
def version_1(tmp_path):
    run_sql(tmp_path, Path(__file__).with_name("version_1.sql").read_text(encoding="utf-8"))
    return tmp_path


def test_version_1_opens_whole(version_1):
    with open_database(version_1) as database:
        assert [tuple(dict(rider).values()) for rider in list_riders(database)] == [
            ("Zoë O'Neil", 245, True, 61.5, "left", "striker", 400, Comfort()),
            ("李明", 200, False, None, "right", "centre-mid", None, Comfort()),
        ]
    assert look_up_rider(version_1, "ZOË o'neil").ftp_w == 245

    session, ride = stored(version_1, "a1")
    assert (
        session.model_dump(mode="json", exclude={"summary", "ratings"}).items()
        >= {
            "id": "a1" * 16,
            "rider": "Zoë O'Neil",
            "station": "home",
            "started_at": MORNING.isoformat(),
            "title": "Sweet spot",
            "state": "finished",
            "ftp_w": 200,
            "weight_kg": 70,
            "score": {"home": 2, "away": 1},
            "settings": {"mode": "outrider", "format": "8v8", "seed": 7},
        }.items()
    )
    assert session.ratings.habits == [SCANNING]
    assert ride == [
        *(Sample(second, 200, 90, 140, 180, 0) for second in range(30)),
        Sample(30, None, None, None, 180, 1),
        Sample(40, 320, 101.5, 165, 180, 1),
    ]
    assert session.summary == summarise(ride, 200)

    session, ride = stored(version_1, "b2")
    assert (session.state, session.ratings, session.summary.work_kj) == ("interrupted", None, None)
    assert ride == [Sample(0, None, None, 99, None, 0)]

    record(version_1, rider="李明")
    assert len(sessions(version_1)) == 3


def test_version_1_gives_a_trend_and_takes_reports(version_1):
    assert pragma(version_1, "user_version") == 1
    new = record(version_1, rider="Zoë O'Neil", report=REPORT)
    with open_database(version_1) as database:
        assert (read_report(database, "a1" * 16), read_report(database, new)) == (None, REPORT)
        assert [past.habits["scan_rate"].value for past in read_past(database, "Zoë O'Neil")] == [0.33, 0.33]


def test_an_old_file_ends_up_with_the_tables_of_a_new_one(version_1):
    """So a migration that has been released cannot be edited unnoticed."""
    schemas = []
    for folder in (version_1, version_1 / "new"):
        with open_database(folder, create=True) as database:
            schemas.append({row["sql"] for row in database.execute("SELECT sql FROM sqlite_master")})
        assert (pragma(folder, "user_version"), pragma(folder, "journal_mode")) == (len(MIGRATIONS), "wal")
    assert schemas[0] == schemas[1]


def test_a_migration_is_all_or_nothing(version_1, monkeypatch):
    step = "ALTER TABLE riders ADD COLUMN pin TEXT"
    monkeypatch.setattr(database_module, "MIGRATIONS", (*MIGRATIONS, (step, "NOT SQL")))
    with pytest.raises(StoreError):
        sessions(version_1)
    assert pragma(version_1, "user_version") == 1

    monkeypatch.setattr(database_module, "MIGRATIONS", (*MIGRATIONS, (step,)))
    assert len(sessions(version_1)) == 2
    assert pragma(version_1, "user_version") == len(MIGRATIONS) + 1


def newer(folder):
    record(folder)
    run_sql(folder, "PRAGMA user_version = 99")


def another_programs(folder):
    run_sql(folder, "CREATE TABLE recipes (name)")


def not_sqlite(folder):
    (folder / FILE_NAME).write_text("name,ftp\n" * 200)


def emptied(folder):
    (folder / FILE_NAME).touch()


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (newer, "from a newer football-trainer .*Upgrade"),
        (another_programs, "not a football-trainer database.*Move it"),
        (not_sqlite, "not a football-trainer database.*Move it"),
        (emptied, "is empty.*Put back a backup"),
    ],
)
def test_a_file_that_is_not_ours_to_change_is_left_alone(tmp_path, make, cause):
    def join():
        with open_database(tmp_path, create=True) as database:
            add_rider(database, RiderProfile(name="Kim"))

    make(tmp_path)
    before = every_byte(tmp_path)
    with pytest.raises(StoreError, match=cause):
        despite_damage(join)
    assert every_byte(tmp_path) == before


def test_no_changed_byte_gives_a_traceback(tmp_path):
    record(tmp_path)
    whole, dice, read = every_byte(tmp_path), random.Random(1), 0
    for place in dice.sample([place for place, byte in enumerate(whole) if byte], 120):
        (tmp_path / FILE_NAME).write_bytes(whole[:place] + dice.randbytes(1) + whole[place + 1 :])
        with suppress(UserError):
            stored(tmp_path)
            read += 1
    assert 0 < read < 120


def test_reading_makes_no_file(tmp_path):
    assert look_up_rider(tmp_path / "data", "Sam") is None
    assert sessions(tmp_path) == []
    assert list(tmp_path.iterdir()) == []


def test_stations_may_make_the_file_together(tmp_path):
    def join(name):
        with open_database(tmp_path, create=True) as database:
            return add_rider(database, RiderProfile(name=name))

    with ThreadPoolExecutor(6) as pool:
        assert sum(pool.map(join, "abcABC")) == 3


def test_riders_are_checked_again_only_once_the_file_has_changed(tmp_path, monkeypatch):
    record(tmp_path)
    os.utime(tmp_path / FILE_NAME, (0, 0))
    checked = []
    monkeypatch.setattr(Database, "check", lambda _, table: checked.append(table))
    for _ in range(3):
        look_up_rider(tmp_path, "Sam")
    assert checked == ["riders"]
    run_sql(tmp_path, "UPDATE riders SET private = 1")
    look_up_rider(tmp_path, "Sam")
    assert checked == ["riders", "riders"]


def test_a_riders_bests_cost_the_same_however_much_others_ride(tmp_path):
    def steps():
        taken = []
        with open_database(tmp_path) as database:
            database.set_progress_handler(lambda: taken.append(1), 1)
            read_bests(database, "Sam")
        return len(taken)

    record(tmp_path)
    record(tmp_path, rider="Kim")
    before = steps()
    record(tmp_path, rider="Kim")
    assert steps() == before


def test_checking_and_changing_riders_does_not_go_through_them_all_for_each(tmp_path):
    def steps(work):
        taken = []
        database.set_progress_handler(lambda: taken.append(1), 10)
        work()
        return len(taken)

    def costs(names):
        for name in names:
            add_rider(database, RiderProfile(name=str(name)))
        return steps(database.check_riders), steps(lambda: set_private(database, "0", True))

    with open_database(tmp_path, create=True) as database, database.writing():
        few, many = costs(range(50)), costs(range(50, 500))
    assert many[0] < 12 * few[0]
    assert many[1] < 2 * few[1]
