import sqlite3
from contextlib import closing
from datetime import date
from pathlib import Path

import pytest

from profiles.comfort import Comfort
from profiles.riders import identity_by_name
from trainer.bus.messages import Reading
from trainer.errors import UserError
from trainer.history.database.bests import read_bests
from trainer.history.database.database import FILE_NAME, open_database
from trainer.history.database.identity import departed_among, read_identity
from trainer.history.database.privacy import check_pin, read_privacy
from trainer.history.database.progress import read_progress
from trainer.history.database.repair import check_everything
from trainer.history.database.reports import read_report
from trainer.history.database.riders import find_rider, list_riders
from trainer.history.database.schema import MIGRATIONS
from trainer.history.database.sessions import list_sessions
from trainer.history.database.trends import ratings_trend, read_year
from trainer.history.database.whole_rides import parts_of
from trainer.history.plans.plan import Availability
from trainer.history.records.training_handlers import change_plan, read_training
from trainer.history.season.view import LeagueGame


def opened(folder, frozen, more=""):
    with closing(sqlite3.connect(folder / FILE_NAME)) as connection:
        connection.executescript(Path(__file__).with_name(frozen).read_text(encoding="utf-8") + more)
    return open_database(folder)


def test_every_version_has_a_frozen_file():
    frozen = {path.name for path in Path(__file__).parent.glob("version_*.sql")}
    assert frozen == {f"version_{version}.sql" for version in range(1, len(MIGRATIONS) + 1)}


def test_version_2_opens_whole(tmp_path):
    with opened(tmp_path, "version_2.sql") as database:
        (rider,) = list_riders(database)
        assert (rider.name, rider.load_cap_w) == ("Zoë", 300)
        assert rider.comfort == Comfort(layout="left-only", reach_deg=60)

        reports = {session.title: read_report(database, session.id) for session in list_sessions(database)}
        assert {title: len(each.receptions) for title, each in reports.items()} == {"get-open": 2, "match": 1}
        assert [(best.drill, best.won, best.reps) for best in read_bests(database)] == [("get-open", 2, 3)]

        locked = read_privacy(database, "Zoë")
        check_pin(database, locked, "2468", 0)
        with pytest.raises(UserError):
            check_pin(database, locked, "1357", 0)


def test_version_3_opens_whole(tmp_path):
    stays, left = "b5a84c7671f6285dab3cad00afefbc9e", "64cea63bd25b3696cc2faede084cd3d6"
    with opened(tmp_path, "version_3.sql") as database:
        caps = {rider.name: rider.load_cap_w for rider in list_riders(database)}
        assert caps == {"Stays": 280, "Zoë O'Neil": 400, "李明": None}
        assert len(list(list_sessions(database))) == 2
        assert read_identity(database, "Stays") == stays
        assert read_identity(database, "李明") == identity_by_name("李明")
        assert departed_among(database, [stays, left]) == [left]


def test_an_ftp_from_before_version_4_counts_as_given_unless_it_is_all_defaults(tmp_path):
    with opened(
        tmp_path,
        "version_3.sql",
        "INSERT INTO riders (name_key, name, ftp_w, foot, position) "
        "VALUES ('new', 'New', 200, 'right', 'striker')",
    ) as database:
        riders = {rider.name: rider for rider in list_riders(database)}
    assert (riders["New"].ftp_w, riders["New"].ftp_given) == (200, False)
    assert (riders["Stays"].ftp_given, riders["Zoë O'Neil"].ftp_given) == (True, True)


def test_version_4_opens_whole(tmp_path):
    with opened(tmp_path, "version_4.sql") as database:
        check_everything(database)
        riders = {rider.name: (rider.ftp_given, rider.load_cap_w) for rider in list_riders(database)}
        assert riders == {"Zoë": (True, 300), "李明": (False, None)}
        assert [session.rider for session in list_sessions(database)] == ["李明", "Zoë"]
        assert read_privacy(database, "Zoë").private
        check_pin(database, read_privacy(database, "Zoë"), "2468", 0)


@pytest.mark.parametrize(("stored_w", "opened_w"), [(260, 180), (230, 230)], ids=["tested", "set by hand"])
def test_a_ramp_test_that_a_fast_clock_had_outranked_counts_after_the_upgrade(tmp_path, stored_w, opened_w):
    two_tests = f"""
        UPDATE riders SET ftp_w = {stored_w};
        UPDATE sessions SET measured_ftp_w = 180;
        UPDATE sessions SET measured_ftp_w = 260, started_unix_s = started_unix_s + 365 * 86400
            WHERE number = (SELECT min(number) FROM sessions);
    """
    with opened(tmp_path, "version_2.sql", two_tests) as database:
        assert [rider.ftp_w for rider in list_riders(database)] == [opened_w]


@pytest.mark.parametrize("version", range(1, 5))
def test_sessions_from_before_picture_and_choice_keep_their_habits_under_the_first_formula(tmp_path, version):
    with opened(tmp_path, f"version_{version}.sql") as database:
        rated = [session.ratings for session in list_sessions(database) if session.ratings]
        years = [read_year(database, rider.name, 2e9) for rider in list_riders(database)]
    assert {ratings.reading for ratings in rated} == {Reading()}
    points = [point for year in years for point in ratings_trend(year).points]
    assert {value.formula for point in points for value in point.values.values()} == (
        {1} if version != 2 else set()
    ), "version 2's measured none"


def test_version_5_opens_whole(tmp_path):
    with opened(tmp_path, "version_5.sql") as database:
        check_everything(database)
        training = read_training(database, "Sam", date(2027, 1, 4))
        match, test = list_sessions(database)
    assert (training.today.title, training.calendar.plan.minutes[0]) == ("Today's ride is done", 25)
    assert training.league.season.rounds[0][0] == LeagueGame(clubs=("Outriders", match.club), goals=(2, 0))
    assert match.ride_id == test.ride_id is not None


@pytest.mark.parametrize("version", range(1, 5))
def test_no_stored_value_changes_on_the_way_to_today_and_a_plan_can_then_be_made(tmp_path, version):
    def rows(connection, table, columns="*"):
        found = connection.execute(f"SELECT {columns} FROM {table}")
        return [name for name, *_ in found.description], list(map(tuple, found))

    migrated = opened(tmp_path, f"version_{version}.sql")
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as old:
        before = {table: rows(old, table) for table in ("riders", "sessions", "samples")}
    with migrated as database:
        check_everything(database)
        for table, (columns, stored) in before.items():
            for was, now in zip(stored, rows(database, table, ", ".join(columns))[1], strict=True):
                assert all(one in (other, None) for one, other in zip(was, now, strict=True))
        session = next(each for each in list_sessions(database) if find_rider(database, each.rider).ftp_given)
        day, days = session.started_at.date(), Availability(weeks=4, minutes=(30, 0, 30, 0, 0, 0, 0))
        change_plan(database, session.rider, days, day, is_new=True)
        assert len(read_training(database, session.rider, day).calendar.weeks) == 4
        assert read_progress(database, find_rider(database, session.rider), day).ftp_w
        assert parts_of(database, session) == [session]
