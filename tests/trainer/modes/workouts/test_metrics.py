import math
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from trainer.modes.workouts.metrics import measure, zone_of


def test_an_hour_at_ftp_scores_100():
    ride = measure([250] * 3600, 250)
    assert (ride.normalised_power_w, ride.intensity, ride.training_stress) == pytest.approx((250, 1, 100))
    assert (ride.work_kj, ride.w_prime_balance_kj, ride.zones_s) == (900, 20, (0, 0, 0, 3600, 0, 0, 0))


def test_half_an_hour_at_80_percent_scores_32():
    assert measure([160] * 1800, 200).training_stress == pytest.approx(32)


def test_normalised_power_is_the_fourth_power_mean_of_whole_30_second_averages():
    ride = measure([100] * 30 + [400] * 2, 200)
    assert ride.normalised_power_w == pytest.approx(((100**4 + 110**4 + 120**4) / 3) ** 0.25)
    assert (ride.average_power_w, ride.max_power_w) == (118.75, 400)


def test_too_short_a_ride_has_no_scores():
    assert measure([200] * 29, 200).training_stress is None
    assert measure([None] * 60, 200).average_power_w is None


@pytest.mark.parametrize(("zone", "top_w"), list(enumerate([110, 150, 180, 210, 240, 300], 1)))
def test_a_zone_includes_its_top(zone, top_w):
    assert (zone_of(top_w, 200), zone_of(top_w + 1, 200)) == (zone, zone + 1)


@pytest.mark.parametrize(("easy_w", "time_constant_s"), [(0, 80), (150, 200)])
def test_w_prime_is_spent_above_ftp_and_returns_more_slowly_the_harder_you_ride(easy_w, time_constant_s):
    ride = measure([350] * 100 + [easy_w] * time_constant_s, 250)
    assert ride.lowest_w_prime_balance_kj == 10
    assert ride.w_prime_balance_kj == pytest.approx(20 - 10 / math.e)


def test_w_prime_goes_below_zero_rather_than_hide_a_low_ftp():
    assert measure([350] * 250, 250).w_prime_balance_kj == -5


@settings(derandomize=True, max_examples=50, deadline=None)
@given(st.lists(st.none() | st.integers(0, 2000), min_size=50, max_size=90))
def test_silence_is_counted_and_changes_nothing_else(powers_w):
    known = [power_w for power_w in powers_w if power_w is not None]
    ride, unbroken = measure(powers_w, 200), measure(known, 200)
    assert ride.missing_s == powers_w.count(None)
    assert replace(ride, missing_s=0) == unbroken
    assert ride.lowest_w_prime_balance_kj <= ride.w_prime_balance_kj + 1e-9 <= ride.w_prime_kj + 1e-6
