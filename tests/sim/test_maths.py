import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sim import maths
from sim.chance import scatter, uniform
from sim.state import Match

seeded = settings(derandomize=True, max_examples=400, deadline=None)
lengths = st.floats(-1e3, 1e3).filter(lambda value: value == 0 or abs(value) > 1e-100)


@seeded
@given(st.floats(-1e3, 1e3))
def test_sine_and_cosine(angle):
    assert maths.sin(angle) == pytest.approx(math.sin(angle), abs=1e-15, rel=0)
    assert maths.cos(angle) == pytest.approx(math.cos(angle), abs=1e-15, rel=0)


@seeded
@given(lengths, lengths)
def test_atan2_and_hypot(y, x):
    assert maths.atan2(y, x) == pytest.approx(math.atan2(y + 0.0, x + 0.0), abs=1e-15, rel=0)
    assert maths.hypot(x, y) == pytest.approx(math.hypot(x, y), rel=1e-15, abs=0)


@seeded
@given(st.floats(-1, 1))
def test_acos(x):
    assert maths.acos(x) == pytest.approx(math.acos(x), abs=1e-15, rel=0)


@seeded
@given(st.floats(-700, 700))
def test_exp(x):
    assert maths.exp(x) == pytest.approx(math.exp(x), rel=1e-15, abs=0)


@seeded
@given(st.floats(-100, 100))
def test_a_wrapped_angle_points_the_same_way(angle):
    wrapped = maths.wrapped(angle)
    assert abs(wrapped) <= math.pi + 1e-12
    assert (math.cos(wrapped), math.sin(wrapped)) == pytest.approx(
        (math.cos(angle), math.sin(angle)), abs=1e-12
    )


def test_the_generator_is_mulberry32():
    m = Match()
    m.random_state = 1
    assert [uniform(m) for _ in range(3)] == [0.6270739405881613, 0.002735721180215478, 0.5274470399599522]


def test_scatter_has_the_deviation_asked_for():
    m = Match()
    draws = [scatter(m, 2.0) for _ in range(4000)]
    assert sum(draws) / len(draws) == pytest.approx(0, abs=0.1)
    assert math.sqrt(sum(draw * draw for draw in draws) / len(draws)) == pytest.approx(2, rel=0.05)
