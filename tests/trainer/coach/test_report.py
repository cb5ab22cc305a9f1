import math
from typing import get_args

import pytest

from profiles.habits import HABITS
from sim.codes import AWAY, EventKind
from tests.rigs.reports import PITCH, past_session
from tests.rigs.scenes import Scene, at
from trainer.app.script.bot_match import play
from trainer.bus.messages import HabitId, Report, ReportPoint
from trainer.bus.topics import REPORT
from trainer.coach.coach import Coach
from trainer.coach.focus import ALL_MET, LESSONS, TOO_FEW, choose_focus
from trainer.coach.habits import rate
from trainer.coach.report import MAX_BYTES, full_report, in_brief
from trainer.history.database.past import PAST_SESSIONS


def report(session, coach, pitch):
    return in_brief(full_report(session, coach, pitch), coach)


@pytest.fixture(scope="module")
def coach():
    return play(0.5, 3, 180, keep_ticks=False, team="away").coach


def rated(habit, share_of_reference, samples=20):
    value = share_of_reference * HABITS.references[habit].value
    return rate(habit, []).model_copy(update={"value": value, "samples": samples})


def test_the_receptions_add_up_to_each_figure(coach):
    published = Report.model_validate_json(report("s", coach, PITCH).model_dump_json())
    assert published.left_out == 0
    for habit in coach.habits():
        marks = [each.marks[habit.id] for each in published.receptions if habit.id in each.marks]
        assert len(marks) == habit.samples
        value = sum(mark.credit for mark in marks) / sum(mark.out_of for mark in marks)
        if habit.id in ("scan_rate", "scan_timing", "shoulder_check"):
            assert value == pytest.approx(habit.value, abs=0.001)
        else:
            assert (habit.value or 0) <= value, "chance is taken off"
        assert all(mark.good == (mark.credit / mark.out_of >= habit.reference) for mark in marks)


def test_a_long_match_keeps_the_latest_receptions_that_fit_and_stores_them_all(coach):
    everything = dict.fromkeys(get_args(HabitId), 0.333)
    long = Coach(past=[past_session("glance_buttons", **everything)] * 2 * PAST_SESSIONS)
    long.reviews = coach.reviews * 60
    published = report("s", long, PITCH)
    assert MAX_BYTES - 2000 < len(published.model_dump_json().encode()) <= MAX_BYTES < REPORT.max_bytes
    assert published.receptions == long.reviews[published.left_out :]
    assert published.past == long.past
    stored = full_report("s", long, PITCH)
    assert (stored.receptions, stored.past) == (long.reviews, [])


def test_a_reception_is_told_in_pitch_axes():
    scene = Scene(team=AWAY, mate=(10, 0), opponents=[(-3, -4)])
    scene.play(2)
    scene.glance(70)
    scene.torso_deg = 20
    scene.receive()
    scene.finish()
    (told,) = report("s", scene.coach, PITCH).receptions
    assert (told.passed_from, told.behind) == (ReportPoint(x_m=-10, y_m=0), ReportPoint(x_m=3, y_m=4))
    assert (abs(told.attack_deg), told.torso_deg, told.opponent_m) == (180, -160, 5)
    assert not told.behind_seen
    assert not told.marks["shoulder_check"].good
    assert "body_shape" not in told.marks
    assert (told.marks["first_touch"].done, told.marks["first_touch"].good) == (False, False)
    (scan,) = told.scans
    assert (scan.before_s, scan.gaze_deg, scan.further_deg) == (0.6, -110, 110)


def test_a_scan_keeps_its_direction_when_the_view_turns_afterwards():
    scene = Scene()
    scene.play(2)
    scene.glance(70)
    scene.tick += 1
    scene.owner = 0
    scene.coach.observe(scene.snapshot(), [scene.event(EventKind.RECEPTION, 0, 1)], None, math.pi / 2)
    assert [scan.gaze_deg for scan in scene.finish().contact.scans] == [70]


@pytest.mark.parametrize(
    ("habits", "focus"),
    [
        ([rated("scan_rate", 0.4), rated("release", 0.2)], "scan_rate"),  # looking comes first
        ([rated("scan_rate", 0.9), rated("release", 0.2)], "release"),
        ([rated("back_foot", 0, samples=4), rated("first_touch", 0.9)], "first_touch"),
        ([rated("back_foot", 0.3, samples=5), rated("first_touch", 0.4, samples=30)], "first_touch"),
    ],
)
def test_the_focus_is_the_surest_shortfall_that_matters_most(habits, focus):
    assert choose_focus(habits, []) == (focus, LESSONS[focus].tip)


def test_a_rider_who_meets_every_reference_is_told_so():
    focus, tip = choose_focus([rated("scan_rate", 1.5), rated("release", 1.1)], [])
    assert (focus, tip) == ("release", f"{ALL_MET} {LESSONS['release'].tip}")


def test_with_no_receptions_there_is_no_focus():
    assert report("s", Coach(), PITCH) == Report(session="s", tip=TOO_FEW, pitch=PITCH)


def test_the_tip_names_a_blind_side():
    scene = Scene(team=AWAY, opponents=[at(-150, 4)])
    for _ in range(5):
        scene.receive()
        scene.finish()
    _, tip = choose_focus([scene.habit("shoulder_check")], scene.coach.receptions)
    assert "Of the 5 you missed, 5 were on your right" in tip
