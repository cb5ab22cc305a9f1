from datetime import timedelta

from profiles.settings import Settings
from tests.rigs.history import MORNING, RATINGS, SCANNING, record
from tests.trainer.history.database.test_database import run_sql
from trainer.bus.messages import SessionChoices
from trainer.history.database.reports import PAST_SESSIONS
from trainer.station.planning.session_plan import make_plan


def ridden(folder, day, value, look_source="head", rider="Sam"):
    habits = [SCANNING.model_copy(update={"value": value})]
    ratings = RATINGS.model_copy(update={"look_source": look_source, "habits": habits})
    record(folder, ratings=ratings, rider=rider, at=MORNING + timedelta(days=day))


def past_of(folder, rider):
    return make_plan(Settings(data_dir=folder), SessionChoices(rider=rider), has_bike=True).past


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
