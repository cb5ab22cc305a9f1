import random

import pytest

from sim.codes import DT
from trainer.station.tick_clock import MAX_CATCH_UP_TICKS, TickClock


def test_lateness_does_not_add_up():
    tick_clock, lateness = TickClock(500.0), random.Random(1)
    ticks = 0
    while tick_clock.deadline_s < 560.0:
        ticks += tick_clock.take_due(tick_clock.deadline_s + lateness.uniform(0, 0.9 * DT))
    assert ticks == 3600


def test_waking_early_plays_nothing():
    tick_clock = TickClock(0.0)
    tick_clock.take_due(0.0)
    assert tick_clock.take_due(DT - 1e-4) == 0
    assert tick_clock.deadline_s == pytest.approx(DT)


def test_a_short_stall_is_caught_up():
    assert TickClock(0.0).take_due(5.5 * DT) == 6


def test_a_long_stall_is_lost_time():
    tick_clock = TickClock(0.0)
    assert tick_clock.take_due(3600.001) == MAX_CATCH_UP_TICKS
    assert 3600.001 < tick_clock.deadline_s <= 3600.001 + DT
