from dataclasses import astuple

import pytest

from devices.bike.control.governor import Governor
from devices.bike.interface import BikeReading, Load
from profiles.workouts.files import OUR_FOLDER, read_workout
from tests.rigs.workouts import steady, zwo
from trainer.modes.workouts.runner import WorkoutRunner

TICKS_PER_S = 10


def ride(runner, power_w, from_s, to_s):
    """The legs at each tick. `power_w` is a figure, or a function of the time."""
    legs = []
    for tick in range(round(from_s * TICKS_PER_S) + 1, round(to_s * TICKS_PER_S) + 1):
        at_s = tick / TICKS_PER_S
        runner.advance(at_s, BikeReading(power_w(at_s) if callable(power_w) else power_w))
        legs.append(runner.effort_pct)
    return legs


def test_the_workout_sets_the_load():
    workout = zwo(
        '<Ramp Duration="10" PowerLow="0.5" PowerHigh="1"/>',
        '<FreeRide Duration="10"/><MaxEffort Duration="10"/>',
    )
    runner, seen = WorkoutRunner(workout, 200), []
    for at_s in (0, 5, 10, 20, 30):
        runner.advance(at_s, BikeReading(150))
        seen.append((runner.step_index, runner.load, runner.is_over))
    assert seen == [
        (0, Load(100, hold=True), False),
        (0, Load(150, hold=True), False),
        (1, None, False),
        (2, Load(300), False),
        (2, None, True),
    ]


@pytest.mark.parametrize("ftp_w", [120, 350])
@pytest.mark.parametrize("share", [0.5, 1.2])
@pytest.mark.parametrize(("held", "legs"), [(1, 100), (0.96, 100), (1.5, 100), (0.475, 50), (0, 0)])
def test_legs_come_from_holding_the_target_however_easy(ftp_w, share, held, legs):
    runner = WorkoutRunner(zwo(steady(60, share)), ftp_w)
    assert ride(runner, round(held * share * ftp_w), 0, 40)[-1] == pytest.approx(legs, abs=legs == 50 and 3)


def test_a_silent_bike_gives_no_legs_and_a_stop_that_is_asked_for_does():
    assert set(ride(WorkoutRunner(zwo(steady(9, 0)), 200), None, 0, 5)) == {0}
    assert set(ride(WorkoutRunner(zwo(steady(9, 0)), 200), 0, 0, 5)) == {100}


def test_a_free_ride_and_the_time_after_the_end_go_by_ftp():
    runner = WorkoutRunner(zwo('<FreeRide Duration="5"/>', steady(5, 0.5)), 200)
    assert ride(runner, 260, 0, 4)[-1] == 130
    assert ride(runner, 100, 4, 12)[-1] == 50


@pytest.mark.parametrize("ftp_w", [120, 350])
def test_the_trainers_ramp_and_late_reports_never_cost_the_legs(ftp_w):
    runner, governor = WorkoutRunner(read_workout(OUR_FOLDER / "repeated-sprints.zwo"), ftp_w), Governor()
    felt_w, reports = 30.0, [30, 30]

    def reported_w(at_s):
        """A flywheel follows the load over a second or so, and each report is a second old."""
        nonlocal felt_w
        governor.ask(runner.load, at_s)
        governor.on_reading(BikeReading(reports[-2], 90), at_s)
        felt_w += (max(governor.step(at_s, in_erg=True), 30) - felt_w) / TICKS_PER_S
        if at_s.is_integer():
            reports.append(round(felt_w))
        return reports[-2]

    assert min(ride(runner, reported_w, 0, 700)) == 100


def test_ignoring_a_step_up_soon_costs_the_legs():
    runner = WorkoutRunner(zwo(steady(30, 0.5), steady(30, 1.25)), 200)
    ride(runner, 100, 0, 30)
    legs = ride(runner, 100, 30, 40)
    assert (legs[25], legs[-1]) == (100, 42)


def test_a_curve_of_one_second_steps_is_not_one_long_grace():
    runner = WorkoutRunner(zwo(*[steady(1, 1)] * 30), 200)
    assert ride(runner, 95, 0, 20)[-1] == 50


def test_the_load_is_built_up_again_after_a_pause():
    runner = WorkoutRunner(zwo(steady(90, 1)), 200)
    ride(runner, 200, 0, 30)
    runner.pause()
    assert set(ride(runner, lambda at_s: 40 if at_s < 33 else 200, 30, 45)) == {100}


def test_a_rider_at_their_own_cap_is_holding_the_target():
    runner = WorkoutRunner(zwo(steady(60, 1.5)), 200, cap_w=220)
    assert ride(runner, 220, 0, 30)[-1] == 100
    assert runner.load == Load(220, hold=True, cap_w=220)


def test_progress():
    first = '<SteadyState Duration="60" Power="0.5" Cadence="90"><textevent message="Go"/></SteadyState>'
    runner = WorkoutRunner(zwo(first, steady(30, 1.1), head="<name>Two</name>"), 200)
    runner.advance(5, BikeReading(100))
    assert astuple(runner.progress()) == ("Two", 1, 2, "steady", 55, 85, 100, 220, 1, (90, 90), "Go")
    assert runner.verdict is None


@pytest.mark.parametrize("block", ['<FreeRide Duration="9"/>', '<MaxEffort Duration="9"/>'])
def test_with_no_target_a_rider_at_a_cap_below_ftp_has_whole_legs(block):
    assert ride(WorkoutRunner(zwo(block), 200, cap_w=150), 150, 0, 5)[-1] == 100
