"""Trends give values, keep unlike sessions apart, reach back a year and never pool across a formula."""

from datetime import timedelta

from tests.rigs.history import MORNING, SCANNING, ratings_of, store, store_a_year
from trainer.bus.topics import MAX_BYTES_FROM_STATION
from trainer.history.database import trends
from trainer.history.database.database import open_database
from trainer.history.database.trends import TrendValue, group_rated, ratings_trend, read_year, riding_trend
from trainer.history.records.history_handlers import read_ratings_trend, read_trends

NOW_S = (MORNING + timedelta(days=1)).timestamp()


def year_of(folder, now_s=NOW_S):
    with open_database(folder) as database:
        return read_year(database, "Sam", now_s)


def trends_of(folder):
    return {group.title: ratings_trend(alike) for group, alike in group_rated(year_of(folder)).items()}


def scanning(value, samples=9, formula=1):
    return [
        SCANNING.model_copy(update={"value": value, "score": 100, "samples": samples, "formula": formula})
    ]


def test_a_point_has_values_past_the_reference_and_the_reports_own_interval(tmp_path):
    store(tmp_path, ratings=ratings_of((9, 10), (1, 2), habits=scanning(0.8)))
    ((point,),) = (trend.points for trend in trends_of(tmp_path).values())
    assert point.values == {
        "picture": TrendValue(value=80, low=60, high=100, samples=10),
        "scan_rate": TrendValue(value=0.8, samples=9),
    }


def test_only_like_is_grouped_with_like_and_picture_and_choice_lead(tmp_path):
    def play(mode, level, look_source="head", picture=(9, 10)):
        store(
            tmp_path, ratings=ratings_of(picture, None, look_source), settings={"mode": mode, "level": level}
        )

    play("test", "pro")
    play("test", "amateur")
    play("match", "pro")
    play("match", "amateur")
    play("match", "pro", "glance_buttons")
    play("outrider", "pro")
    play("get-open", "pro", picture=None)
    store(tmp_path, 5, ratings_of((1, 1), habits=()), settings={"mode": "match", "level": "pro"})
    store(tmp_path, ratings=ratings_of(habits=()), settings={"mode": "last-man"})
    store(tmp_path, rider="Jo")
    assert [(title, trend.sessions) for title, trend in trends_of(tmp_path).items()] == [
        ("Matches, pro, headset", 2),
        ("Matches, pro, glance buttons", 1),
        ("Matches, amateur, headset", 1),
        ("The test, headset", 2),
        ("Get open, pro, headset", 1),
    ]


def test_a_day_is_pooled_by_samples_but_never_across_a_formula(tmp_path, monkeypatch):
    monkeypatch.setattr(trends, "MAX_POINTS", 2)
    for picture, habits in (
        ((0, 10), scanning(0.2, 10)),
        ((30, 30), scanning(0.6, 30)),
        ((9, 10), scanning(0.1, formula=2)),
    ):
        store(tmp_path, ratings=ratings_of(picture, habits=habits))
    (trend,) = trends_of(tmp_path).values()
    assert (trend.period, [point.sessions for point in trend.points]) == ("day", [2, 1])
    assert [point.values["scan_rate"] for point in trend.points] == [
        TrendValue(value=0.5, samples=40),
        TrendValue(value=0.1, samples=9, formula=2),
    ]
    assert trend.points[0].values["picture"] == TrendValue(value=50, low=19, high=72, samples=40)


def test_the_year_ends_at_the_latest_ride_whatever_a_wrong_clock_has_stored(tmp_path):
    ids = [store(tmp_path, at=MORNING + timedelta(days=day)) for day in (-370, -365, 0, 4000, -20_000)]
    assert [session.id for session in year_of(tmp_path)] == ids[1:4]
    assert [session.id for session in year_of(tmp_path, NOW_S + 900 * 86_400)] == ids[1:4]


def test_a_year_of_riding_is_all_there_in_answers_that_fit(tmp_path):
    store_a_year(tmp_path, every_days=2)
    with open_database(tmp_path) as database:
        listed = read_trends(database, "Sam", NOW_S)
        trend = read_ratings_trend(database, "Sam", listed.groups[0].key, NOW_S)
        assert read_ratings_trend(database, "Sam", "gone", NOW_S).points == []
    assert (trend.period, trend.sessions, listed.riding.sessions) == ("month", 183, 183)
    assert trend.points[0].day == (MORNING - timedelta(days=364)).date()
    assert len(trend.points[0].values) == 9
    fullest = trend.model_copy(update={"points": trend.points[:1] * trends.MAX_POINTS})
    assert len(fullest.model_dump_json()) < MAX_BYTES_FROM_STATION / 2


def test_power_is_pooled_by_time(tmp_path, monkeypatch):
    monkeypatch.setattr(trends, "MAX_POINTS", 1)
    for seconds in (61, 180):
        store(tmp_path, seconds)
    (point,) = riding_trend(year_of(tmp_path)).points
    assert {name: round(each.value) for name, each in point.values.items()} == {
        "average_power_w": 190,
        "work_kj": 23,
        "ftp_w": 200,
    }
