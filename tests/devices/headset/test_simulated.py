from math import inf, nan

import pytest

from devices.headset.interface import Buzz, Controller, Hand, HeadsetState, Pose
from devices.headset.simulated import MAX_KEPT_BUZZES, SimulatedHeadset


def test_it_holds_what_it_was_told_to_play():
    headset = SimulatedHeadset()
    glance = HeadsetState(head_yaw_deg=80, left=Controller(stick_y=1))
    headset.play(glance)
    assert headset.state(0) == headset.state(60) == glance


def test_buzzes_are_taken_once_and_only_the_newest_are_kept():
    headset = SimulatedHeadset()
    buzzes = [Buzz(Hand.LEFT, 1, seconds) for seconds in range(MAX_KEPT_BUZZES + 5)]
    for buzz in buzzes:
        headset.buzz(buzz)
    assert headset.take_buzzes() == buzzes[5:]
    assert headset.take_buzzes() == []


def test_recentring_takes_forward_from_where_the_head_is():
    headset = SimulatedHeadset()
    headset.play(HeadsetState(head_yaw_deg=120))
    headset.recentre()
    assert headset.state(0).head_yaw_deg == 0
    headset.play(HeadsetState(head_yaw_deg=-150))
    assert headset.state(0).head_yaw_deg == 90


def test_a_punch_gets_its_velocity_from_its_stamps_and_turns_with_forward():
    headset = SimulatedHeadset()
    for time_s, y_m in ((1, 1.2), (1.02, 1.3)):
        fist = Controller(grip=Pose(time_s, (0, y_m, 0)))
        headset.play(HeadsetState(head=Pose(time_s, (0, 1, 0.5), yaw_deg=90), left=fist))
        headset.recentre()
    state = headset.state(0)
    assert state.head == Pose(1.02, velocity_mps=(0, 0, 0), angular_velocity_radps=(0, 0, 0))
    assert state.left.grip.position == pytest.approx((0.3, 0, -0.5))
    assert state.left.grip.velocity_mps == pytest.approx((5, 0, 0))
    assert state.right.grip is None


@pytest.mark.parametrize(
    "lost", [Pose(nan), Pose(position=(0, inf, 0)), Pose(yaw_deg=inf), Pose(roll_deg=nan)]
)
def test_a_pose_that_is_not_finite_is_no_pose_and_spoils_nothing(lost):
    headset = SimulatedHeadset()
    headset.play(HeadsetState(head=lost))
    headset.recentre()
    assert headset.state(0) is None
    headset.play(HeadsetState(30, left=Controller(trigger=1, grip=lost)))
    assert headset.state(0) == HeadsetState(30, left=Controller(trigger=1))
