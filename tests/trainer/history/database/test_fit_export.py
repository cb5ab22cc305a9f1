import io
import subprocess
import sys
from collections import defaultdict
from datetime import UTC, datetime, timedelta

import fitdecode
import pytest
from fit_tool import FitFile, validate_fit_file

from devices.bike.interface import BikeReading
from tests.rigs.history import MORNING, record, sessions, steady, stored
from tests.rigs.planned_station import enrol, pedal, station_on
from trainer.errors import UserError
from trainer.history.database.fit_export import ride_as_fit


def decode(content):
    messages = defaultdict(list)
    strict = {"check_crc": fitdecode.CrcCheck.RAISE, "error_handling": fitdecode.ErrorHandling.RAISE}
    for frame in fitdecode.FitReader(io.BytesIO(content), **strict):
        if frame.frame_type == fitdecode.FIT_FRAME_DATA:
            messages[frame.name].append({field.name: field.value for field in frame.fields})
    return messages


def exported(folder, ride, **choices):
    record(folder, ride, **choices)
    content = ride_as_fit([stored(folder)])
    validate_fit_file(FitFile.from_bytes(content).records, raise_on_error=True)
    return decode(content)


def at(second):
    return MORNING + timedelta(seconds=second)


def test_an_indoor_ride_with_laps_and_pauses(tmp_path):
    hard = BikeReading(300, 99.6, 170)
    ride = [*steady(20), *steady(20, 25), *steady(19, 55, hard, 1), *steady(1, 74, BikeReading(), 1)]
    fit = exported(tmp_path, ride)
    summary = stored(tmp_path)[0].summary

    assert next(iter(fit)) == "file_id"
    assert fit["file_id"][0].items() >= {"type": "activity", "time_created": MORNING}.items()
    assert [(event["event"], event["event_type"], event["timestamp"]) for event in fit["event"]] == [
        ("timer", kind, at(second))
        for kind, second in zip(["start", "stop_all"] * 3, (0, 20, 25, 45, 55, 75), strict=True)
    ]
    assert len(fit["record"]) == 60
    assert fit["record"][-2:] == [
        {"timestamp": at(73), "power": 300, "cadence": 100, "heart_rate": 170},
        {"timestamp": at(74)},
    ]
    lap_figures = ("start_time", "total_elapsed_time", "total_timer_time", "avg_power", "max_heart_rate")
    assert [[lap[name] for name in lap_figures] for lap in fit["lap"]] == [
        [at(0), 55, 40, 200, 140],
        [at(55), 20, 20, 300, 170],
    ]
    [session], [activity] = fit["session"], fit["activity"]
    assert (
        session.items()
        >= {
            "sport": "cycling",
            "sub_sport": "indoor_cycling",
            "start_time": MORNING,
            "total_elapsed_time": 75,
            "total_timer_time": 60,
            "total_work": 40 * 200 + 19 * 300,
            "num_laps": 2,
            "threshold_power": 200,
            "normalized_power": summary.normalised_power_w,
            "intensity_factor": summary.intensity,
            "training_stress_score": summary.stress,
        }.items()
    )
    assert (activity["timestamp"], activity["num_sessions"], activity["total_timer_time"]) == (at(75), 1, 60)
    assert activity["local_timestamp"].replace(tzinfo=None) == at(75).replace(tzinfo=None)


def test_a_ride_with_no_power_claims_none(tmp_path):
    fit = exported(tmp_path, steady(40, reading=BikeReading(heart_rate_bpm=120)))
    assert fit["session"][0]["avg_heart_rate"] == 120
    assert not fit["session"][0].keys() & {"avg_power", "total_work", "normalized_power", "avg_cadence"}


def test_a_ride_of_one_second(tmp_path):
    fit = exported(tmp_path, steady(1))
    assert [len(fit[name]) for name in ("record", "lap", "event")] == [1, 1, 2]
    assert fit["session"][0]["total_timer_time"] == 1


def test_a_figure_too_big_for_its_field_is_left_out(tmp_path):
    fit = exported(tmp_path, steady(1, reading=BikeReading(200, 300)))
    assert fit["record"] == [{"timestamp": MORNING, "power": 200}]


@pytest.mark.parametrize(
    ("choices", "cause"),
    [({"ride": []}, "no ride"), ({"at": datetime(1970, 1, 2, tzinfo=UTC)}, "clock was not set")],
)
def test_what_fit_cannot_hold_is_refused(tmp_path, choices, cause):
    with pytest.raises(UserError, match=cause):
        ride_as_fit([stored(tmp_path, record(tmp_path, **choices))])


def test_loading_the_library_leaves_our_logging_alone():
    check = "import logging, trainer.history.database.fit_export; assert not logging.root.handlers"
    subprocess.run([sys.executable, "-c", check], check=True)


@pytest.mark.engine
def test_a_programme_is_one_activity_with_a_lap_for_each_part_and_their_totals(tmp_path, trainer):
    enrol(tmp_path, None)
    rig = station_on(tmp_path, legs="pedals")
    assert rig.command("start", programme="quick").ok
    for seconds in (40, 35, 45):
        pedal(rig, seconds)
        assert rig.command("skip" if seconds != 45 else "stop").ok
        rig.play(3)
        rig.command("skip")
    rig.close()
    parts = [each.summary for each in reversed(sessions(tmp_path))]

    def export(*words):
        trainer("history", "export", *words, "--out", tmp_path / "ride.fit", "--force", folder=tmp_path)
        return (tmp_path / "ride.fit").read_bytes()

    content = export("last")
    validate_fit_file(FitFile.from_bytes(content).records, raise_on_error=True)
    fit = decode(content)
    (session,), laps = fit["session"], fit["lap"]
    assert [(lap["total_timer_time"], lap["total_work"], lap["avg_power"]) for lap in laps] == [
        (part.ride_s, round(1000 * part.work_kj), part.average_power_w) for part in parts
    ]
    for total in ("total_timer_time", "total_elapsed_time", "total_work"):
        assert session[total] == sum(lap[total] for lap in laps)
    assert session["training_stress_score"] == pytest.approx(sum(part.stress for part in parts))
    assert (len(laps), len(fit["record"])) == (3, session["total_timer_time"])
    assert session["total_elapsed_time"] == pytest.approx(session["total_timer_time"] + 6, abs=2)
    assert export(sessions(tmp_path)[1].id) == content
    assert decode(export("last", "--part"))["session"][0]["total_timer_time"] == parts[-1].ride_s


def test_parts_whose_clock_went_back_do_not_overlap(tmp_path):
    parts = [stored(tmp_path, record(tmp_path, steady(5), at=at(second))) for second in (0, -3600)]
    times = [each["timestamp"] for each in decode(ride_as_fit(parts))["record"]]
    assert times == [at(second) for second in range(10)]
