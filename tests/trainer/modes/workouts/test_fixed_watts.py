import pytest

from devices.bike.interface import BikeReading
from profiles.workouts.course import read_course
from profiles.workouts.fit import read_fit
from tests.rigs.workouts import fit_bytes, fit_step, steady, zwo
from trainer.modes.workouts.plan import plan
from trainer.modes.workouts.runner import WorkoutRunner

OVERRIDE = "<ftpOverride>100</ftpOverride>"


def as_erg(steps):
    points, at_s = [], 0
    for seconds, watts in steps:
        points += [f"{at_s} {watts}", f"{at_s + seconds} {watts}"]
        at_s += seconds
    text = "\n".join(["SECONDS WATTS", "[COURSE DATA]", *points, "[END COURSE DATA]"])
    return read_course(text, "", usually_watts=True)


def as_zwo(steps):
    return zwo(*(steady(seconds, watts / 100) for seconds, watts in steps), head=OVERRIDE)


def as_fit(steps):
    return read_fit(fit_bytes(*(fit_step(seconds, 1000 + watts) for seconds, watts in steps)), "")


def stairs(*steps):
    blocks = (steady(seconds, watts / 100).replace("/>", ' ramptest="1"/>') for seconds, watts in steps)
    return zwo(*blocks, head=OVERRIDE)


def sent_w(workout, ftp_w, cap_w=None):
    """The load at the start of each step."""
    runner, loads = WorkoutRunner(workout, ftp_w, cap_w), []
    for at_s in workout.starts_s[:-1]:
        runner.advance(at_s, BikeReading(round(loads[-1]) if loads else 0))
        loads.append(round(runner.load.watts))
    return loads


@pytest.mark.parametrize("written", [as_erg, as_zwo, as_fit])
@pytest.mark.parametrize(
    ("steps", "ftp_w", "watts"),
    [
        ([(300, 150), (300, 360), (300, 150)], 300, [150, 360, 150]),
        ([(300, 150), (300, 360), (300, 150)], 120, [72, 144, 72]),
        ([(300, 120), (120, 250)], 200, [120, 250]),
        ([(60, 2000)], 100, [160]),
        ([(300, 120), (10, 1000), (60, 120)], 200, [120, 500, 120]),
        ([(1, 360)] * 300, 120, [144] * 300),
        ([(30, 360), (30, 150)] * 5, 120, [192, 96] * 5),
        ([(1800, 290)], 200, [210]),
    ],
    ids=["own", "stronger's", "hard", "absurd", "one sprint", "cut fine", "intervals", "long"],
)
def test_fixed_watts_far_above_the_riders_ftp_are_neither_sent_nor_shown(written, steps, ftp_w, watts):
    workout = written(steps)
    planned = plan(workout, ftp_w)
    assert sent_w(workout, ftp_w) == [round(step.start_w) for step in planned.steps] == watts
    is_lowered = watts != [written_w for _, written_w in steps]
    assert any("lowered" in note for note in planned.notes) == is_lowered
    assert ("lowered" in (WorkoutRunner(workout, ftp_w).progress().text or "")) == is_lowered


def test_the_top_of_a_long_ramp_counts():
    workout = zwo('<Ramp Duration="1200" PowerLow="0" PowerHigh="2.4"/>', head=OVERRIDE)
    assert plan(workout, 100).steps[0].end_w == pytest.approx(137, abs=1)


def test_shares_of_ftp_beside_fixed_watts_are_left_alone():
    workout = read_fit(fit_bytes(fit_step(300, 60), fit_step(300, 1400)), "")
    assert sent_w(workout, 100) == [60, 120]


@pytest.mark.parametrize(
    ("steps", "watts"),
    [
        ([(60, watts) for watts in range(100, 700, 100)], [100, 200, 300, 400, 500, 600]),
        ([(600, 1000)], [300]),
        ([(60, 280), (60, 1000)], [280, 420]),
        ([(1, 300), (1, 450), (60, 670)], [300, 300, 300]),
    ],
)
def test_a_ramp_test_climbs_only_from_stairs_that_were_held(steps, watts):
    assert sent_w(stairs(*steps), 200) == watts


def test_a_rider_who_fails_a_stair_never_meets_those_above():
    runner, loads = WorkoutRunner(stairs(*((60, watts) for watts in range(100, 700, 100))), 120), []
    for at_s in range(360):
        runner.advance(at_s, BikeReading(min(loads[-1], 150) if loads else 100))
        loads.append(runner.load.watts if runner.load else 0)
    assert max(loads) == 180


def test_the_plan_has_the_cap_too():
    workout = as_erg([(300, 100), (300, 220)])
    planned = plan(workout, 200, 150, gentle=True)
    assert [step.start_w for step in planned.steps] == sent_w(workout, 200, 150) == [100, 150]
    assert planned.metrics.max_power_w == 150
    assert planned.notes == ("Until you give an FTP, no step asks for more than 150 W.",)
