"""Picture and Choice in `trainer history`: listed, shown, exported, trended and repaired."""

import csv
import io

import pytest

from tests.rigs.damage import zero_root
from tests.rigs.history import REPORT, SCANNING, moment, ratings_of, store

RATINGS = ratings_of((9, 10), (15, 20), habits=[SCANNING.model_copy(update={"formula": 2})])
SETTINGS = {"level": "pro", "intensity": "endurance", "questions": True}
TOLD = REPORT.model_copy(update={"reading_tip": "You look without seeing.", "moments": [moment()]})


@pytest.fixture(autouse=True)
def two_rides(data):
    store(data, settings={"level": "pro"})
    store(data, ratings=RATINGS, report=TOLD, settings=SETTINGS)


def words(text):
    return [" ".join(line.split()) for line in text.splitlines()]


def test_the_list_has_both_with_their_intervals(trainer):
    heading, new, old = words(trainer("history", "list"))
    assert "score picture choice" in heading
    assert "0-0 80 (60-100) 50 (30-70)" in new
    assert "0-0 -- --" in old


def test_show_leads_with_them_and_their_tip(trainer):
    lines = words(trainer("history", "show"))
    assert lines[lines.index("Final ratings") + 1 :][:2] == [
        "Picture 80 95% interval 60 to 100, 10 questions",
        "Choice 50 95% interval 30 to 70, 20 choices",
    ]
    assert lines[-4:-1] == [
        "Reading You look without seeing.",
        "Moment 01:12 You turned into your marker. He was tight on your left.",
        "Work on Scan rate",
    ]


def test_json_keeps_everything_through_a_repair(trainer, data):
    before = trainer("history", "show", "--json")
    assert (before["ratings"], before["report"]) == (
        RATINGS.model_dump(mode="json"),
        TOLD.model_dump(mode="json"),
    )
    assert before["settings"].items() >= SETTINGS.items()
    zero_root(data, "sessions_by_time")
    trainer("history", "repair")
    assert (data / "set-aside").exists()
    assert trainer("history", "show", "--json") == before


def test_the_csv_has_a_column_for_each_figure(trainer, tmp_path):
    trainer("history", "export", "all", "--out", tmp_path)
    text = (tmp_path / "sessions.csv").read_text()
    heading = text.splitlines()[0].split(",")
    assert len(heading) == len(set(heading))
    new, old = csv.DictReader(io.StringIO(text))
    wanted = {"intensity_setting": "endurance", "questions": "True", "look_source": "head"}
    wanted |= {"picture_score": "80", "picture_low": "60", "choice_high": "70", "choice_samples": "20"}
    assert new.items() >= (wanted | {"scan_rate_value": "0.33", "scan_rate_formula": "2"}).items()
    assert (old["picture_score"], old["questions"], old["scan_rate_formula"]) == ("", "", "1")


def test_trends_mark_a_change_of_formula(trainer, data):
    store(data, ratings=None, rider="Jo")
    assert words(trainer("history", "trends", "--rider", "sam")) == [
        "Sam: Matches, pro, headset. 2 sessions, by session.",
        "from sessions picture choice scan_rate",
        "2026-03-14 1 -- -- 0.33/s",
        "-- Measured in another way from here, so do not compare: scan_rate",
        "2026-03-14 1 80 (60-100) 50 (30-70) 0.33/s",
    ]
    (group,) = trainer("history", "trends", "--rider", "Sam", "--json")
    assert [group[key] for key in ("rider", "look_source", "family", "level")] == [
        "Sam",
        "head",
        "match",
        "pro",
    ]
    assert [point["values"]["scan_rate"]["formula"] for point in group["points"]] == [1, 2]
    assert "none of Jo's sessions" in trainer("history", "trends")
    assert trainer("history", "trends", "--json") == []
    assert "Kim" in trainer("history", "trends", "--rider", "Kim", code=2)
