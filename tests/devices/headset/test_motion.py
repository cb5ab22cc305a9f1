import math
import random
from dataclasses import replace

import pytest

from devices.headset import poses
from devices.headset.interface import Controller, HeadsetState, Pose
from devices.headset.motion import completed


def test_angles_keep_any_orientation_and_give_the_matrixs_yaw_and_pitch():
    chance = random.Random(0)
    for pitch_deg in (90, -90, *(chance.uniform(-180, 180) for _ in range(200))):
        matrix = poses.to_matrix(
            Pose(0, (1, 2, 3), chance.uniform(-180, 180), pitch_deg, chance.uniform(-180, 180))
        )
        state = HeadsetState(head=poses.from_matrix(matrix, 0))
        assert poses.to_matrix(state.head) == pytest.approx(matrix, abs=1e-9)
        assert state.head_yaw_deg == pytest.approx(poses.yaw_deg(matrix))
        assert state.head_pitch_deg == pytest.approx(poses.pitch_deg(matrix))


def test_a_scripted_yaw_and_pitch_come_back_exactly():
    state = replace(HeadsetState(0.1 + 0.2, -1 / 3), left=Controller(trigger=1))
    assert (state.head_yaw_deg, state.head_pitch_deg) == (0.1 + 0.2, -1 / 3)


def test_only_a_velocity_that_is_missing_or_not_finite_is_worked_out():
    before, now = Pose(1, yaw_deg=90, roll_deg=170), Pose(1.1, (0.5, 0, 0), yaw_deg=90, roll_deg=-170)
    assert completed(now, before).angular_velocity_radps == pytest.approx((0, math.radians(200), 0))
    given = completed(replace(now, velocity_mps=(math.nan, 0, 0), angular_velocity_radps=(0, 0, 0)), before)
    assert given.velocity_mps == pytest.approx((5, 0, 0))
    assert given.angular_velocity_radps == (0, 0, 0)


@pytest.mark.parametrize("before", [None, Pose(0), Pose(1), Pose(1.1), Pose(0.99, (2, 0, 0))])
def test_no_velocity_comes_of_a_first_pose_a_gap_a_stopped_clock_or_a_jump(before):
    assert completed(Pose(1), before) == Pose(1)
