from datetime import timedelta

from profiles.settings import Settings
from tests.rigs.history import MORNING, RATINGS, SCANNING, ratings_of, record, store
from tests.trainer.history.database.test_database import run_sql
from trainer.bus.messages import SessionChoices
from trainer.history.database import past as past_module
from trainer.history.database.past import PAST_SESSIONS, PAST_TESTS
from trainer.station.planning.session_plan import make_plan


def ridden(folder, day, value, look_source="head", rider="Sam"):
    habits = [SCANNING.model_copy(update={"value": value})]
    ratings = RATINGS.model_copy(update={"look_source": look_source, "habits": habits})
    record(folder, ratings=ratings, rider=rider, at=MORNING + timedelta(days=day))


def past_of(folder, rider, **choices):
    return make_plan(Settings(data_dir=folder), SessionChoices(rider=rider, **choices), has_bike=True).past


def test_the_past_is_the_riders_own_latest_measured_sessions_of_each_kind(tmp_path):
    ridden(tmp_path, 0, 0.9, "glance_buttons")
    for day in range(1, PAST_SESSIONS + 2):
        ridden(tmp_path, day, day / 100)
    ridden(tmp_path, 20, None)
    ridden(tmp_path, 21, 0.5, rider="Alex")
    past = past_of(tmp_path, "sam")
    assert [(each.look_source, each.habits["scan_rate"].value) for each in past] == [
        ("glance_buttons", 0.9),
        *(("head", day / 100) for day in range(2, PAST_SESSIONS + 2)),
    ]
    assert past[0].started_at == MORNING
    assert past_of(tmp_path, "guest") == past_of(tmp_path, "Kim") == ()


def test_a_damaged_past_keeps_nobody_off_the_bike(tmp_path, caplog):
    ridden(tmp_path, 0, 0.3)
    run_sql(tmp_path, "UPDATE sessions SET ratings = 'not JSON'")
    assert past_of(tmp_path, "Sam") == ()
    assert "is damaged" in caplog.text


def test_the_past_carries_the_mode_the_reading_and_each_formula(tmp_path):
    ratings = ratings_of((9, 10), (15, 20), habits=[SCANNING.model_copy(update={"formula": 2})])
    store(tmp_path, ratings=ratings, settings={"level": "pro"})
    (past,) = past_of(tmp_path, "Sam")
    assert (past.mode, past.level, past.reading) == ("outrider", "pro", ratings.reading)
    assert past.habits["scan_rate"].formula == 2


def test_the_latest_measured_tests_of_each_look_source_are_kept_however_old(tmp_path, monkeypatch):
    def tested(picture, look_source="head"):
        store(tmp_path, ratings=ratings_of(picture, None, look_source, ()), settings={"mode": "test"})

    monkeypatch.setattr(past_module, "SEARCHED_SESSIONS", PAST_SESSIONS + 1)
    tested((30, 40), "glance_buttons")
    for questions in range(40, 41 + PAST_TESTS):
        tested((30, questions))
    tested((1, 2))
    for _ in range(PAST_SESSIONS + 2):
        store(tmp_path)
    past = past_of(tmp_path, "Sam")
    assert [(each.mode, each.look_source, each.reading.picture.samples) for each in past] == [
        ("test", "glance_buttons", 40),
        *(("test", "head", questions) for questions in range(41, 41 + PAST_TESTS)),
        *[("outrider", "head", 0)] * PAST_SESSIONS,
    ]


def test_only_sessions_of_the_same_family_and_level_are_comparable(tmp_path):
    played = [
        {"mode": "match", "level": "pro", "adapt": True},
        {"mode": "outrider", "level": "pro"},
        {"mode": "match", "level": "amateur"},
        {"mode": "get-open", "level": "pro"},
        {"mode": "get-open", "level": "pro", "adapt": True},
        {"mode": "3v2", "level": "pro"},
        {"mode": "test", "level": "pro"},
    ]
    for settings in played:
        store(tmp_path, ratings=ratings_of((9, 10)), settings=settings)

    def comparable(**choices):
        return [place for place, each in enumerate(past_of(tmp_path, "Sam", **choices)) if each.comparable]

    assert comparable(mode="match", level="pro") == [0, 1]
    assert comparable(mode="get-open", level="pro") == [3]
    assert comparable(mode="get-open", level="amateur", adapt=True) == [4]
