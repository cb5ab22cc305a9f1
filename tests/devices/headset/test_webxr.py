"""A headset's browser as the station sees it, from the bytes that it sends."""

import json
import math
from random import Random

import pytest
from pydantic import ValidationError

from devices.headset import problems
from devices.headset.either import EitherHeadset
from devices.headset.interface import Buzz, Hand, HeadsetState
from devices.headset.webxr.headset import CONNECTED, KEPT_FOR_S, InUseError, WebXrHeadset
from devices.headset.webxr.reports import parse_report
from devices.status import DeviceState
from tests.rigs.station import HeldHeadset

FRAME_S, TICK_S = 1 / 72, 1 / 60


def pose(left_deg=0, position=(0, 0, 0)):
    half = math.radians(left_deg) / 2
    return {"position": position, "orientation": (0, math.sin(half), 0, math.cos(half))}


def text(time_s, left_deg=0, **hands):
    return json.dumps({"kind": "frame", "time_ms": 1000 * time_s, "head": pose(left_deg), **hands})


def frame(time_s, left_deg=0, **hands):
    return parse_report(text(time_s, left_deg, **hands))


@pytest.fixture
def headset():
    headset = WebXrHeadset()
    headset.is_expected = True
    return headset


@pytest.fixture
def browser(headset):
    with headset.connected("one", 0) as connection:
        yield connection


def test_webxrs_axes_become_the_riders(headset, browser):
    right = {"stick": (0.5, -1), "aim": pose(-90, (0.2, -0.3, -0.4)), "primary": True}
    browser.on_report(frame(5, left_deg=60, right=right), 100)
    state = headset.state(100)
    assert state.head_yaw_deg == pytest.approx(60)
    assert (state.right.stick_x, state.right.stick_y, state.right.primary) == (0.5, 1, True)
    assert state.right.aim.origin == pytest.approx((0.4, -0.2, -0.3))
    assert state.right.aim.direction == pytest.approx((0, -1, 0))
    assert state.left == HeadsetState().left


def test_two_taps_that_come_in_one_burst_are_both_seen_and_the_head_then_catches_up(headset, browser):
    browser.on_report(frame(0), 100)
    headset.state(100)
    for number in range(1, 15):
        browser.on_report(frame(number * FRAME_S, number, left={"primary": number in (3, 8, 9)}), 100.2)
    states = [headset.state(100.2 + tick * TICK_S) for tick in range(5)]
    assert [state.left.primary for state in states] == [True, False, True, False, False]
    assert states[-1].head_yaw_deg == pytest.approx(14)


def test_the_head_is_found_at_its_own_time_however_late_it_came(headset, browser):
    dice, arrived_s = Random(1), 0
    for number in range(300):
        sent_s = number * FRAME_S
        arrived_s = max(arrived_s, 100 + sent_s + dice.uniform(0, 0.05))
        browser.on_report(frame(7 + sent_s, 170 + 200 * sent_s), arrived_s)
    trail = headset.state(arrived_s).trail
    for time_s in (3.5, 3.77, 4.1):
        assert math.remainder(trail.yaw_deg_at(100 + time_s) - 170 - 200 * time_s, 360) == pytest.approx(
            0, abs=1
        )
    assert not trail.has_reached(arrived_s + 0.01)


def test_half_a_second_of_silence_loses_it_and_a_clock_that_slept_does_not_keep_it_lost(headset, browser):
    browser.on_report(frame(5), 100)
    assert headset.state(100.49)
    assert (headset.state(100.51), headset.status) == (None, problems.SILENT)
    browser.on_report(frame(5.01, 30), 400)
    assert headset.state(400).head_yaw_deg == pytest.approx(30)
    assert headset.status == CONNECTED


def test_frames_that_keep_coming_but_are_old_are_not_played_on(headset, browser):
    for number in range(100):
        browser.on_report(frame(number * FRAME_S), 100 + 2 * number * FRAME_S)
    assert headset.state(100 + 198 * FRAME_S) is None


@pytest.mark.parametrize(
    ("kind", "status"),
    [
        ("unfocused", problems.NO_FOCUS),
        ("untracked", problems.NO_TRACKING),
        ("out_of_contact", problems.SILENT),
    ],
)
def test_it_is_lost_at_once_when_the_browser_says_why(headset, browser, kind, status):
    browser.on_report(frame(5), 100)
    browser.on_report(parse_report(json.dumps({"kind": kind})), 100.01)
    assert (headset.state(100.02), headset.status) == (None, status)


def test_another_headset_waits_until_the_first_has_been_gone_a_while_but_the_first_never_waits(
    headset, browser
):
    browser.on_report(frame(5), 100)
    headset.state(100)
    with pytest.raises(InUseError), headset.connected("two", 101):
        pass
    with headset.connected("one", 102) as again:
        assert browser.is_replaced
        headset.show(b"the first's")
        with headset.connected("two", 102 + KEPT_FOR_S) as other:
            assert again.is_replaced
            assert other.take().scene is None


def test_a_slow_browser_is_kept_only_the_newest_scene_and_a_few_buzzes(headset, browser):
    for number in range(100):
        headset.show(b"%d" % number)
        headset.buzz(Buzz(Hand.LEFT, 1, number))
    scene, buzzes, _ = browser.take()
    assert (scene, [buzz.seconds for _, buzz in buzzes]) == (b"99", list(range(92, 100)))


def test_a_damaged_report_is_refused_or_gives_a_finite_state():
    dice, whole = (
        Random(2),
        text(5, 20, left={"stick": (0, 1), "trigger": 0.5, "aim": pose(), "grip": pose()}),
    )
    pieces = "NaN", "1e999", "-1", "null", '"', "{", "]", "9", "", "true", "1e300"
    taken = 0
    for _ in range(2000):
        start = dice.randrange(len(whole))
        try:
            report = parse_report(whole[:start] + dice.choice(pieces) + whole[start + dice.randrange(4) :])
        except ValidationError:
            continue
        state, taken = report.state(None), taken + 1
        assert math.isfinite(state.head_yaw_deg + state.left.stick_y + sum(state.left.aim.direction))
    assert 20 < taken < 1000


def test_openxr_is_reported_as_ever_until_a_browser_is_expected():
    native, browser = HeldHeadset(), WebXrHeadset()
    either, native.status = EitherHeadset(native, browser), problems.NO_RUNTIME
    assert either.status == problems.NO_RUNTIME
    browser.is_expected = True
    assert (either.status.state, either.status.problem) == (DeviceState.SEARCHING, None)
    native.status = problems.SERVICE_DOWN
    assert either.status == problems.SERVICE_DOWN


def test_whichever_headset_is_being_worn_keeps_the_game_and_its_buzzes(headset, browser):
    native = HeldHeadset(HeadsetState(head_yaw_deg=10))
    either, buzz = EitherHeadset(native, headset), Buzz(Hand.RIGHT, 1, 0.1)
    browser.on_report(frame(5, 20), 100)
    assert either.state(100).head_yaw_deg == 10
    worn, native.worn = native.worn, None
    assert either.state(100.1).head_yaw_deg == pytest.approx(20)
    native.worn = worn
    assert either.state(100.2).head_yaw_deg == pytest.approx(20)
    either.buzz(buzz)
    assert (native.buzzes, [sent for _, sent in browser.take().buzzes]) == ([], [buzz])
