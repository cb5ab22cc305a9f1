import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from devices.headset.interface import Controller, HeadsetState
from sim.codes import AWAY, HOME, Request
from sim.inputs import NO_BIKE, EngineInput
from tests.rigs.scenes import YOU, Scene, at
from trainer.angles import wrap_deg
from trainer.bus.messages import ControlsMessage, Stick
from trainer.modes.controls import from_headset
from trainer.modes.football.controls import hands_on, to_engine_input

either_way = pytest.mark.parametrize("team", [HOME, AWAY])


def heard(scene=None, **state):
    return to_engine_input(from_headset(HeadsetState(**state)), (scene or Scene()).snapshot(), NO_BIKE)


@either_way
def test_sticks_are_relative_to_the_way_you_attack(team):
    scene = Scene(team)
    inputs = heard(scene, left=Controller(stick_y=1), right=Controller(stick_x=-1))
    assert (inputs.move_x, inputs.move_y) == scene.on_pitch((100, 0))
    assert (inputs.body_x, inputs.body_y) == scene.on_pitch((0, 100))


@pytest.mark.parametrize(("team", "opponent_y", "gaze_deg"), [(HOME, 4, 90), (AWAY, -4, -90)])
def test_left_is_the_same_side_for_head_stick_arrow_and_buzz(team, opponent_y, gaze_deg):
    scene = Scene(team, opponents=[(0, 4)])
    assert scene.snapshot().players[-1].y == opponent_y
    inputs = heard(scene, head_yaw_deg=90, left=Controller(stick_x=-1))
    assert (inputs.gaze_deg, inputs.move_y) == (gaze_deg, 25 * opponent_y)
    assert scene.play(3, look=0).arrow == "left"
    assert scene.pass_to_you(look=0).buzz == "left"
    assert scene.step(from_headset(HeadsetState(head_yaw_deg=90)).look_deg).arrow is None


@pytest.mark.parametrize(
    ("state", "expected"),
    [
        ({"right": Controller(primary=True)}, EngineInput(request=Request.PASS)),
        ({"right": Controller(secondary=True)}, EngineInput(request=Request.SHOOT)),
        ({"left": Controller(primary=True)}, EngineInput(request=Request.TACKLE)),
        ({"left": Controller(secondary=True)}, EngineInput(request=Request.LOFT)),
        ({"left": Controller(trigger=0.6)}, EngineInput(sprint=True)),
        ({"right": Controller(trigger=0.6)}, EngineInput(sprint=True)),
    ],
)
def test_the_buttons(state, expected):
    assert heard(**state) == expected
    assert hands_on(expected)


def test_drifting_sticks_and_resting_fingers_do_nothing():
    resting = Controller(stick_x=0.1, stick_y=-0.1, trigger=0.3, squeeze=0.3)
    inputs = heard(head_yaw_deg=20, left=resting, right=resting)
    assert inputs == EngineInput(gaze_deg=20)
    assert not hands_on(inputs)


def test_just_past_the_dead_zone_is_a_creep():
    assert heard(left=Controller(stick_y=0.2)).move_x == 6


def test_two_keys_are_no_faster_than_one():
    inputs = to_engine_input(ControlsMessage(move=Stick(forward=1, left=1)), Scene().snapshot(), 85)
    assert (inputs.move_x, inputs.move_y, inputs.effort_pct) == (71, 71, 85)


@pytest.mark.parametrize(("team", "gaze_deg"), [(HOME, 120), (AWAY, -60)])
def test_with_no_look_the_head_rests_on_the_ball(team, gaze_deg):
    assert (
        to_engine_input(ControlsMessage(), Scene(team, mate=at(120, 9)).snapshot(), NO_BIKE).gaze_deg
        == gaze_deg
    )


def torso_deg(scene, **state):
    inputs = heard(scene, **state)
    forward, left = scene.on_pitch((inputs.body_x, inputs.body_y))
    return wrap_deg(math.degrees(math.atan2(left, forward)))


@either_way
@pytest.mark.parametrize(("ball_deg", "expected"), [(140, 70), (-140, -70), (60, 15), (10, -35)])
def test_a_squeeze_turns_you_side_on(team, ball_deg, expected):
    scene = Scene(team, mate=at(ball_deg, 15))
    assert torso_deg(scene, right=Controller(squeeze=1)) == pytest.approx(expected, abs=1)


@either_way
def test_side_on_holds_as_the_ball_runs_across_you_and_then_faces_upfield(team):
    scene = Scene(team)
    scene.owner, scene.receiver, scene.ball, scene.ball_velocity = None, YOU, (0.5, -0.2), at(140 + 180, 9)
    assert torso_deg(scene, left=Controller(squeeze=1)) == pytest.approx(70, abs=1)
    scene.owner, scene.receiver = YOU, None
    assert torso_deg(scene, left=Controller(squeeze=1)) == 0


def test_the_body_stick_overrides_a_squeeze():
    assert torso_deg(Scene(), right=Controller(stick_x=1, squeeze=1)) == -90


@settings(derandomize=True, max_examples=60)
@given(st.floats(-1.5, 1.5), st.floats(-1.5, 1.5), st.floats(-1000, 1000))
def test_any_reading_gives_whole_numbers_in_range(x, y, yaw):
    inputs = heard(Scene(AWAY), head_yaw_deg=yaw, left=Controller(stick_x=x, stick_y=y))
    assert all(isinstance(value, int) for value in inputs)
    assert math.hypot(inputs.move_x, inputs.move_y) < 101
    assert abs(inputs.gaze_deg) <= 180
