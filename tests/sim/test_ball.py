from math import hypot

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sim.ball import fly, roll_to, send_through_air
from sim.codes import TICKS_PER_S
from sim.state import Flight

seeded = settings(derandomize=True, max_examples=60, deadline=None)


def path(f, seconds):
    points = []
    for _ in range(round(seconds * TICKS_PER_S)):
        fly(f)
        points.append((f.x, f.y, f.z))
    return points


@seeded
@given(st.floats(12, 50), st.floats(-20, 20), st.floats(0.3, 2), st.integers(70, 150), st.floats(-2, 2))
def test_a_ball_sent_through_the_air_arrives_where_and_when_asked(x, y, z, ticks, bend_m):
    f = Flight()
    send_through_air(f, x, y, z, ticks / TICKS_PER_S, bend_m)
    assert path(f, ticks / TICKS_PER_S)[-1] == pytest.approx((x, y, z), abs=0.25)


@seeded
@given(st.floats(14, 35), st.floats(-1.3, 1.3))
def test_a_bent_ground_pass_swings_out_and_comes_back(length, bend_m):
    f = Flight()
    roll_to(f, length, 0.0, 1.8, bend_m)
    points = path(f, 1.8)
    assert points[-1][:2] == pytest.approx((length, 0), abs=0.45)
    assert max((y for _, y, _ in points), key=abs) == pytest.approx(bend_m, abs=0.25)


def test_a_ball_bounces_lower_each_time_then_rolls_and_stops():
    f = Flight()
    send_through_air(f, 25.0, 0.0, 0.0, 2.0, 0.0)
    heights = [z for _, _, z in path(f, 15)]
    peaks = [b for a, b, c in zip(heights, heights[1:], heights[2:], strict=False) if a < b >= c]
    assert len(peaks) >= 3
    assert peaks == sorted(peaks, reverse=True)
    assert min(heights) == 0
    assert hypot(f.vx, f.vy) == 0
