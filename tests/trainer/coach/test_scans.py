import math
from random import Random

import pytest

from sim.codes import DT, TICKS_PER_S
from tests.rigs import heads
from tests.rigs.scenes import Scene, at
from trainer.angles import wrap_deg


def glide(*legs):
    """Angles tick by tick, from a start and then (angle, seconds) legs."""
    angles = [legs[0]] * 30
    for end, seconds in legs[1:]:
        start, ticks = angles[-1], max(1, round(seconds * TICKS_PER_S))
        angles += [start + (end - start) * (i + 1) / ticks for i in range(ticks)]
    return [wrap_deg(angle) for angle in angles + angles[-1:] * 60]


def passing_move(seed, seconds, nearest_m):
    """The ball's bearing as it is knocked about on every side of the rider, with rests at players' feet."""
    random, (x, y), bearings = Random(seed), (10, 0), []
    while len(bearings) < seconds * TICKS_PER_S:
        to_x, to_y = at(random.uniform(-180, 180), random.uniform(nearest_m, 25))
        ticks = 1 + int(math.hypot(to_x - x, to_y - y) / random.uniform(6, 25) / DT)
        for i in range(ticks + random.choice((0, 20, 60, 150))):
            done = min(1, i / ticks)
            bearings.append(math.degrees(math.atan2(y + (to_y - y) * done, x + (to_x - x) * done)))
        x, y = to_x, to_y
    return bearings[: seconds * TICKS_PER_S]


@pytest.mark.parametrize(
    ("ball", "head", "expected"),
    [
        pytest.param(0, glide(0, (70, 0.2), (0, 0.2)), 1, id="out and back is one scan"),
        pytest.param(0, glide(0, (50, 0.2), (0, 0.2)), 1, id="past 45 degrees"),
        pytest.param(0, glide(0, (40, 0.1), (0, 0.1)), 0, id="short of 45 degrees"),
        pytest.param(0, glide(0, (70, 70 / 140), (0, 0.5)), 1, id="140 degrees a second"),
        pytest.param(0, glide(0, (70, 70 / 110), (0, 0.2)), 0, id="110 degrees a second"),
        pytest.param(0, glide(0, (70, 0.2), (70, 3), (0, 0.2)), 1, id="a stare is one scan"),
        pytest.param(0, glide(0, (90, 0.2), (50, 0.1), (90, 0.1), (0, 0.2)), 1, id="a double take is one"),
        pytest.param(0, glide(0, (70, 0.2), (-70, 0.3), (0, 0.2)), 2, id="both shoulders, by the ball"),
        pytest.param(0, glide(0, (110, 0), (110, 0.3), (-110, 0), (-110, 0.3)), 2, id="button to button"),
        pytest.param(150, glide(70, (0, 0.2), (70, 0.2)), 1, id="upfield from a ball behind"),
        pytest.param(150, glide(70, (55, 0.05), (70, 0.05)), 0, id="a twitch with the ball behind"),
        pytest.param(150, glide(0, (70, 0.2)), 0, id="turning to the ball"),
        pytest.param(35, glide(35, (70, 0.15), (35, 0.15)), 1, id="comfortable reach is a full check"),
        pytest.param(60, glide(60, (70, 0.05), (60, 0.05)), 0, id="but not when the ball is there"),
        pytest.param(170, glide(170, (260, 0.3), (170, 0.3)), 1, id="across straight behind"),
    ],
)
def test_what_counts_as_a_scan(ball, head, expected):
    assert len(heads.detected([ball] * len(head), head)) == expected
    assert len(heads.detected([-ball] * len(head), [-yaw for yaw in head])) == expected


def test_a_stiff_neck_scans_at_its_own_reach():
    head = glide(0, (40, 0.15), (0, 0.15))
    assert len(heads.detected([0] * len(head), head, reach=40)) == 1


@pytest.mark.parametrize("hz", heads.LINKS_HZ)
def test_held_samples_do_not_make_a_slow_turn_fast(hz):
    head = glide(0, *[(70, 0.75), (0, 0.75)] * 20)
    assert heads.detected([0] * len(head), heads.delivered(head, hz)) == []


AWKWARD_BALLS = {
    "whips past in front": glide(85, (-85, 0.15)),
    "whips past and away behind": glide(5, (175, 0.12)),
    "crosses behind": glide(120, (240, 1)),
    "dithers straight behind": glide(175, *[(185, 0.2), (175, 0.25)] * 6),
    "creeps across straight behind": glide(179, (181, 2), (179, 2)),
    "crosses behind and runs on": glide(140, (320, 0.4)),
    "spins at his feet and back": glide(70, (310, 0.25), (70, 0.15)),
    "rebounds": glide(0, (120, 0.15), (0, 0.15)),
    "circles him": glide(0, (720, 2)),
    "is placed for a restart": glide(40, (-150, 0)),
    "is knocked about close by": passing_move(seed=1, seconds=60, nearest_m=0.5),
}


@pytest.mark.parametrize("follower", heads.FOLLOWERS)
@pytest.mark.parametrize("ball", AWKWARD_BALLS)
def test_following_the_ball_is_never_a_scan(ball, follower):
    bearings = AWKWARD_BALLS[ball]
    yaws = heads.FOLLOWERS[follower](bearings)
    assert heads.detected(bearings, yaws) == []
    for hz in (20, 90):
        assert heads.detected(bearings, heads.delivered(yaws, hz)) == []


@pytest.mark.parametrize("hz", [20, 90])
@pytest.mark.parametrize("per_s", heads.RATES_PER_S)
@pytest.mark.parametrize("scanner", heads.SCANNERS)
def test_scans_are_counted_within_a_tenth_while_the_ball_goes_all_round(scanner, per_s, hz):
    ball = passing_move(seed=2, seconds=100, nearest_m=6)
    assert len(heads.detected(ball, heads.delivered(scanner(ball, per_s), hz))) / 100 == pytest.approx(
        per_s, rel=0.1
    )


@pytest.mark.parametrize("per_s", heads.RATES_PER_S)
def test_the_rating_reports_the_scripted_rate(per_s):
    scene = Scene(mate=at(140, 15))
    yaws = heads.quick_flick([140] * 33 * TICKS_PER_S, per_s)
    for tick, yaw in enumerate(heads.delivered(yaws, 20), start=1):
        scene.step(yaw)
        if tick % (11 * TICKS_PER_S) == 0:
            scene.receive(look=yaw)
            scene.finish()
    assert scene.habit("scan_rate").value == pytest.approx(per_s, rel=0.1)
