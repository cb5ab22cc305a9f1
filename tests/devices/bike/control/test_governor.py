import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from devices.bike.control.governor import Governor
from devices.bike.interface import BikeReading, Load

STEP_S = 0.25
HELD = Load(300, hold=True)
SPINNING = BikeReading(200, 85)


class Ride:
    def __init__(self, in_erg=True):
        self.governor, self.now_s, self.in_erg = Governor(), 0.0, in_erg
        self.at(None, SPINNING, 1)

    def at(self, load, reading, for_s):
        """The watts at each step."""
        loads_w = []
        for _ in range(round(for_s / STEP_S)):
            self.now_s += STEP_S
            self.governor.ask(load, self.now_s)
            self.governor.on_reading(reading, self.now_s)
            loads_w.append(self.governor.step(self.now_s, self.in_erg))
        return loads_w


@pytest.fixture
def holding():
    ride = Ride()
    assert ride.at(HELD, SPINNING, 4)[-1] == 300
    return ride


@pytest.mark.parametrize("watts", [50, 150, 360])
def test_small_and_big_loads_take_the_same_time_to_build(watts):
    loads_w = Ride().at(Load(watts), SPINNING, 3)
    assert (loads_w[5], loads_w[-1]) == pytest.approx((watts / 2, watts))


def test_light_comes_quicker_than_a_lower_load(holding):
    assert holding.at(Load(200), SPINNING, 0.5) == [262.5, 225]
    assert holding.at(None, SPINNING, 0.75) == [125, 25, 0]


def test_a_lowered_cap_acts_at_once_and_on_the_way_down(holding):
    holding.governor.ask(Load(300, cap_w=120), holding.now_s)
    assert holding.at(None, SPINNING, 0.25) == [120]


def test_one_wild_cadence_sample_changes_nothing(holding):
    assert set(holding.at(HELD, BikeReading(300, 16), 1) + holding.at(HELD, SPINNING, 3)) == {300}


@pytest.mark.parametrize("cadence_rpm", [None, 0], ids=["missing", "frozen"])
def test_power_without_cadence_keeps_the_load(holding, cadence_rpm):
    assert set(holding.at(HELD, BikeReading(290, cadence_rpm), 20)) == {300}


def test_a_stop_is_seen_from_power_alone(holding):
    assert holding.at(HELD, BikeReading(0, None), 3)[-1] == 0
    assert holding.at(HELD, BikeReading(40, None), 12)[-1] == 300


def test_a_collapse_eases_the_load_until_cadence_is_well_back(holding):
    assert holding.at(HELD, BikeReading(300, 45), 2.5)[-1] == 120
    assert set(holding.at(HELD, BikeReading(120, 55), 10)) == {120}
    back_w = holding.at(HELD, SPINNING, 8)
    assert (back_w[13], back_w[-1]) == (180, 300)


def test_a_slow_grind_up_a_slope_is_the_riders_own_choice():
    assert Ride(in_erg=False).at(Load(300), BikeReading(200, 40), 10)[-1] == 300


def test_a_reading_that_is_never_renewed_does_not_hold_the_load(holding):
    holding.governor.ask(HELD, holding.now_s + 7)
    assert holding.governor.step(holding.now_s + 7, in_erg=True) == 0


odd_numbers = st.floats(-100, 3000) | st.sampled_from([math.nan, math.inf, -math.inf, 0])
loads = st.none() | st.builds(Load, odd_numbers, st.booleans(), st.none() | odd_numbers)
readings = st.builds(BikeReading, st.none() | st.integers(0, 3000), st.none() | st.floats(0, 250))
spells = st.tuples(loads, readings, st.booleans(), st.floats(0, 3), st.integers(1, 12))


@settings(derandomize=True, max_examples=120, deadline=None, database=None)
@given(st.lists(spells, max_size=12))
def test_no_sequence_passes_the_cap_or_the_ramp(sequence):
    governor, now_s, before_w, cap_w = Governor(), 0.0, 0.0, 1000
    governor.step(now_s, in_erg=False)
    for load, reading, in_erg, gap_s, steps in sequence:
        if load:
            cap_w = 1000 if load.cap_w is None else min(load.cap_w, 1000) if load.cap_w > 0 else 0
        for _ in range(steps):
            now_s += gap_s
            governor.ask(load, now_s)
            governor.on_reading(reading, now_s)
            watts = governor.step(now_s, in_erg)
            assert 0 <= watts <= cap_w
            assert watts <= before_w + 120 * min(gap_s, 0.5) + 1e-6
            assert watts >= min(before_w - 400 * gap_s, cap_w) - 1e-6
            assert watts <= before_w or watts <= load.watts
            before_w = watts
    assert governor.step(now_s + 3, in_erg=True) == 0
