import pytest

from devices.bike.interface import BikeReading
from profiles.workouts.files import OUR_FOLDER, read_workout
from profiles.workouts.model import StepKind
from trainer.modes.workouts.plan import plan
from trainer.modes.workouts.runner import WorkoutRunner

RAMP = read_workout(OUR_FOLDER / "ramp-test.zwo")
# At an FTP of 200 W, the 15th stair asks for 260 W and ends at this second.
LIMIT_S = 20 * 60


def ride(power_w, ftp_w=200, cap_w=None, until_s=RAMP.seconds):
    """Until the verdict. `power_w` is given the second and the target."""
    runner = WorkoutRunner(RAMP, ftp_w, cap_w)
    for at_s in range(1, int(until_s)):
        runner.advance(at_s, BikeReading(power_w(at_s, round(RAMP.watts(at_s, ftp_w)))))
        if runner.verdict:
            break
    return runner, at_s


def until(limit_s, then):
    return lambda at_s, target_w: target_w if at_s < limit_s else then(at_s)


@pytest.mark.parametrize(
    ("then", "within_s"),
    [(lambda _: 0, 5), (lambda _: 220, 15), (lambda at_s: 30 if at_s == LIMIT_S else None, 9)],
    ids=["stops", "fades", "stops, and the sensor sleeps"],
)
def test_the_limit_sets_ftp_to_three_quarters_of_the_best_minute(then, within_s):
    runner, ended_s = ride(until(LIMIT_S, then))
    assert runner.verdict.ftp_w == 195
    assert "260 W" in runner.verdict.message
    assert ended_s < LIMIT_S + within_s


def test_fading_into_silence_is_the_limit_and_not_a_lost_link():
    assert ride(until(LIMIT_S, lambda at_s: 200 if at_s < LIMIT_S + 6 else None))[0].verdict.ftp_w == 195


def test_part_of_a_stair_counts():
    assert ride(until(LIMIT_S + 20, lambda _: 0))[0].verdict.ftp_w == 0.75 * (40 * 260 + 20 * 272) / 60


def test_the_cool_down_follows_at_once_and_the_verdict_stands():
    runner, ended_s = ride(until(LIMIT_S, lambda _: 0))
    assert (runner.progress().kind, runner.progress().left_s) == (StepKind.COOL_DOWN, 300)
    assert runner.load.watts == 70
    runner.pause()
    runner.advance(ended_s + 300, BikeReading(60))
    runner.stop()
    assert (runner.is_over, runner.verdict.ftp_w) == (True, 195)


@pytest.mark.parametrize(("ftp_w", "limit_w"), [(120, 160), (350, 470), (200, 470)])
def test_it_finds_any_rider_even_from_a_low_guess(ftp_w, limit_w):
    runner, _ = ride(lambda _, target_w: target_w if target_w <= limit_w else 0, ftp_w)
    assert runner.verdict.ftp_w == pytest.approx(0.75 * limit_w, rel=0.04)


def test_a_wobble_and_a_short_dropout_do_not_end_it():
    def power_w(at_s, target_w):
        return None if 700 <= at_s < 705 else 0 if 800 <= at_s < 803 or at_s >= LIMIT_S else target_w

    assert ride(power_w)[0].verdict.ftp_w == 195


@pytest.mark.parametrize(
    ("how", "says"),
    [
        ({"power_w": until(600, lambda _: 0)}, "too soon"),
        ({"power_w": until(LIMIT_S, lambda _: None)}, "lost the bike's power"),
        ({"power_w": lambda *_: None}, "lost the bike's power"),
        ({"power_w": lambda at_s, target_w: 2 * target_w * (at_s < LIMIT_S)}, "far above the top step"),
        ({"power_w": until(1500, lambda _: 0), "ftp_w": 700}, "outside 30 to 700 W"),
        ({"power_w": lambda _, target_w: min(target_w, 230), "cap_w": 230}, "load cap of 230 W"),
        ({"power_w": lambda _, target_w: target_w}, "ran out of steps"),
    ],
)
def test_a_doubtful_test_changes_nothing_and_says_why(how, says):
    runner, _ = ride(**how)
    assert runner.verdict.ftp_w is None
    assert says in runner.verdict.message
    assert "FTP is unchanged" in runner.verdict.message
    assert runner.progress().kind is StepKind.COOL_DOWN


@pytest.mark.parametrize("interrupt", [WorkoutRunner.pause, WorkoutRunner.stop])
def test_an_interrupted_test_changes_nothing_but_tells_what_it_saw(interrupt):
    runner, _ = ride(lambda _, target_w: target_w, until_s=LIMIT_S)
    interrupt(runner)
    assert runner.verdict.ftp_w is None
    assert "at least 195 W" in runner.verdict.message


def test_a_pause_in_the_warm_up_is_harmless():
    runner, _ = ride(lambda _, target_w: target_w, until_s=100)
    runner.pause()
    assert runner.verdict is None


@pytest.mark.parametrize("limit_w", [100, 140, 400])
def test_without_an_ftp_it_stays_gentle_stores_nothing_and_says_what_to_do(limit_w):
    runner, loads = WorkoutRunner(RAMP, 200, 150, gentle=True), [0]
    assert "cannot set your FTP" in runner.progress().text
    assert "Give your best guess" in runner.progress().text
    while not runner.is_over:
        runner.advance(len(loads), BikeReading(min(round(loads[-1]), limit_w)))
        loads.append(runner.load.watts if runner.load else 0)
    assert max(loads) <= 150
    assert limit_w == 100 or len(loads) == pytest.approx(plan(RAMP, 200, 150).length_s, abs=1)
    assert runner.verdict.ftp_w is None
    assert ("lower FTP" if limit_w == 100 else "Give your best guess at your FTP") in runner.verdict.message


def test_a_cap_that_leaves_room_for_a_result_draws_no_warning():
    assert "cannot" not in WorkoutRunner(RAMP, 200, 300).progress().text
