"""The plan, the league and progress, as they are stored and read."""

import random
from datetime import timedelta

import pytest

from devices.bike.interface import BikeReading
from profiles.riders import RiderProfile
from tests.rigs.history import MORNING, ratings_of, record, steady, store
from tests.rigs.planned_station import enrol, league_of, training_of
from trainer.history.database.database import FILE_NAME, open_database
from trainer.history.database.progress import BEST_POWER_S, best_powers_w, read_progress
from trainer.history.database.repair import repair
from trainer.history.database.salvage import salvage


@pytest.mark.parametrize("seed", range(3))
def test_best_powers_are_the_best_means_with_a_pause_as_nothing(seed):
    luck = random.Random(seed)
    ride = {second: luck.randrange(500) for second in range(700) if not 300 < second < 300 + 40 * seed}
    expected = [
        round(max(sum(ride.get(at + each, 0) for each in range(length)) for at in ride) / length)
        for length in BEST_POWER_S[:3]
    ]
    assert best_powers_w(list(ride), list(ride.values())) == [*expected, 0]


def test_progress_sets_fitness_beside_reading_and_calls_only_a_real_change_one(tmp_path):
    for days, picture in ((41, (60, 100)), (0, (95, 100))):
        at = MORNING - timedelta(days)
        store(tmp_path, at=at, ratings=ratings_of(picture), settings={"mode": "test"})
        record(
            tmp_path,
            steady(360, reading=BikeReading(300 - days)),
            ratings_of((7, 10), (12 + days % 2, 20)),
            at=at,
        )
    with open_database(tmp_path) as database:
        progress = read_progress(database, RiderProfile(name="Sam", ftp_w=200), MORNING.date())
    assert [(best.recent_w, best.earlier_w) for best in progress.best_powers] == [(300, 259)] * 3 + [
        (None, None)
    ]
    assert [bool(week.load) for week in progress.weeks] == [False] * 5 + [True] + [False] * 5 + [True]
    assert (progress.test.changes, progress.matches.changes) == (
        {"picture": "improved"},
        {"picture": "same", "choice": "same"},
    )


def test_a_repair_keeps_the_plan_and_the_league_or_says_which_has_gone(tmp_path):
    enrol(tmp_path)
    before = training_of(tmp_path)
    (tmp_path / "sound").mkdir()
    assert salvage(tmp_path / FILE_NAME, tmp_path / "sound" / FILE_NAME) == []
    assert training_of(tmp_path / "sound") == before
    with open_database(tmp_path) as database:
        database.execute("UPDATE riders SET league = replace(league, 'amateur', 'amatXur')")
    assert repair(tmp_path).losses == ["Rider 'Sam' has lost their league."]
    assert (training_of(tmp_path).calendar, league_of(tmp_path)) == (before.calendar, None)


def test_the_commands(trainer):
    trainer("rider", "add", "Sam")
    make = ("plan", "make", "sam", "--days")
    assert "give one first" in trainer(*make, "mon=30,wed=30", code=2)
    trainer("rider", "set", "Sam", "--ftp", 200)
    for days in ("mon=30,mon=40", "t=30,sat=30", "mon=half"):
        assert "Give each day once" in trainer(*make, days, code=2)
    assert "4 to 12 weeks" in trainer(*make, "mon=30,wed=30", "--weeks", 2, code=2)
    made = trainer(*make, "Tuesday 45 min; SAT:60,", "--json")
    assert made["calendar"]["plan"]["minutes"] == [0, 45, 0, 0, 0, 60, 0]
    assert "Week 6, easier" in trainer("plan", "show", "Sam")
    assert "Outriders" in trainer("season", "start", "Sam", "--level", "Pro")
    assert "already" in trainer("season", "start", "Sam", code=2)
    trainer("plan", "end", "Sam"), trainer("season", "end", "Sam", "--yes")
    assert "no plan" in trainer("plan", "show", "Sam", code=2)
    assert "no league" in trainer("season", "show", "Sam", code=2)
