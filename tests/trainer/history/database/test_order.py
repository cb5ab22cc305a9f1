"""What is newest goes by the order stored, and a false start is in no trend or best."""

from datetime import timedelta

import pytest

from tests.rigs.history import MORNING, RATINGS, SCANNING, sessions, store
from trainer.bus.messages import DrillProgress, ModeResults, SituationsSummary
from trainer.history.database.bests import read_bests
from trainer.history.database.database import open_database
from trainer.history.database.past import read_past
from trainer.history.database.trends import read_year

A_YEAR_FAST = MORNING + timedelta(days=365)
FIXED_LEVEL = {"adapt": False, "level": "amateur", "legs": "pedals"}


def rated(value, samples=9):
    habit = SCANNING.model_copy(update={"value": value, "samples": samples, "score": round(100 * value)})
    return RATINGS.model_copy(update={"habits": [habit]})


def drill(played, reps=2):
    results = [True] * played
    return ModeResults(
        drill=DrillProgress(name="d", title="D", brief="", rep=1, reps=reps, won=played, results=results)
    )


def test_a_clock_that_was_fast_does_not_make_a_ride_the_newest(data, trainer):
    first = store(data, at=A_YEAR_FAST, ratings=rated(0.1), tally=drill(2), settings=FIXED_LEVEL)
    last = store(data, ratings=rated(0.2), tally=drill(2), settings=FIXED_LEVEL)
    with open_database(data) as database:
        assert [each.id for each in read_year(database, "Sam", MORNING.timestamp())] == [first, last]
        assert [past.habits["scan_rate"].value for past in read_past(database, "Sam")] == [0.1, 0.2]
        assert [best.session for best in read_bests(database)] == [first]
    assert [each["id"] for each in trainer("history", "list", "--rider", "Sam", "--json")] == [last, first]
    assert trainer("history", "delete", "last", "--yes", "--json") == {"deleted": [last]}


def test_a_false_start_is_listed_as_one_and_is_never_rated(data, trainer):
    ridden = store(data, 600, ratings=rated(0.2))
    store(data, 8, ratings=rated(0.99, samples=1), tally=drill(1), settings=FIXED_LEVEL)
    store(data, 8, rider="Kim", ratings=rated(0.99, samples=1))
    with open_database(data) as database:
        assert [each.id for each in read_year(database, "Sam", MORNING.timestamp())] == [ridden]
        assert [past.habits["scan_rate"].value for past in read_past(database, "Sam")] == [0.2]
        assert read_bests(database) == []
    assert trainer("history", "list").count("false start") == 2


@pytest.mark.parametrize(
    ("seconds", "more", "is_false"),
    [
        (59, {"settings": {"minutes": 10}}, True),
        (60, {}, False),
        (30, {"settings": {"minutes": 0.5}}, False),
        (30, {"ratings": rated(0.5, samples=4)}, True),
        (30, {"ratings": rated(0.5, samples=5)}, False),
        (20, {"tally": drill(1, reps=1)}, False),
        (20, {"tally": ModeResults(situations=SituationsSummary(good=4, bad=1))}, False),
        (20, {"tally": ModeResults(situations=SituationsSummary(missed=5))}, True),
    ],
)
def test_a_short_session_that_was_meant_or_played_is_no_false_start(data, seconds, more, is_false):
    store(data, seconds, **{"ratings": None} | more)
    assert sessions(data)[0].false_start == is_false
