import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from devices.headset import poses


def head(yaw_deg, pitch_deg=0.0, position=(0, 0, 0)):
    yaw, pitch = math.radians(yaw_deg) / 2, math.radians(pitch_deg) / 2
    turned = poses.from_openxr((0, math.sin(yaw), 0, math.cos(yaw)), position)
    return turned @ poses.from_openxr((math.sin(pitch), 0, 0, math.cos(pitch)), (0, 0, 0))


def test_openxr_right_up_back_becomes_forward_left_up():
    assert head(0, position=(1, 2, 3))[:3, 3] == pytest.approx([-3, -1, 2])
    assert head(90)[:3, 0] == pytest.approx([0, 1, 0])


@settings(derandomize=True, max_examples=50)
@given(st.floats(-179, 179), st.floats(-90, 90))
def test_yaw_and_pitch_are_read_back_even_looking_straight_down(yaw_deg, pitch_deg):
    pose = head(yaw_deg, pitch_deg)
    assert (poses.yaw_deg(pose), poses.pitch_deg(pose)) == pytest.approx((yaw_deg, pitch_deg), abs=1e-6)


def test_recentring_on_a_tilted_head_keeps_the_horizon_level():
    tilted = head(70, -35, position=(0.3, 1.2, -2))
    recentred = poses.inverse(poses.levelled(tilted)) @ tilted
    assert recentred == pytest.approx(head(0, -35))


def test_the_edges_of_a_lopsided_field_of_view_are_the_edges_of_the_picture():
    lens = poses.projection(-0.9, 0.6, -0.8, 0.7)
    top_left = lens @ np.array([1, math.tan(0.9), math.tan(0.7), 1])
    bottom_right = lens @ np.array([1, -math.tan(0.6), -math.tan(0.8), 1])
    assert top_left[:2] / top_left[3] == pytest.approx([-1, 1])
    assert bottom_right[:2] / bottom_right[3] == pytest.approx([1, -1])
