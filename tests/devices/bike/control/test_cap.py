"""The cap, judged by what it takes a rider to keep their speed."""

import time

import pytest

from devices.bike.codecs.features import LevelRange, Target
from devices.bike.interface import Load
from tests.rigs.controlled_ride import ride_on, trainer
from tests.rigs.ridden_trainer import MODELS, RiddenTrainer, ridden
from tests.rigs.skipping_clock import on_a_skipping_clock

CAP_W = 150
AT_CAP, EASY = Load(CAP_W, cap_w=CAP_W), Load(100, cap_w=CAP_W)


@pytest.mark.parametrize(("model", "mode"), [*((model, "auto") for model in MODELS), ("ftms", "resistance")])
@pytest.mark.parametrize(("kmh", "cap_w"), [(35, 140), (45, 100)])
@on_a_skipping_clock
async def test_an_excess_ends_within_three_seconds_and_stays_ended_and_light_is_light(
    model, mode, kmh, cap_w
):
    machine, load = ridden(model), Load(cap_w, cap_w=cap_w)
    machine.ride_at(22)
    async with ride_on(machine, mode) as ride:
        await ride.at(load, 6.1)
        machine.ride_at(kmh)
        await ride.at(load, 20)
        settled_s = time.monotonic()
        await ride.at(load, 20)
        assert (machine.excesses(cap_w), machine.mode_changes(settled_s), ride.problem) == (1, 0, "")
        assert machine.longest_excess_s(cap_w) <= 3
        assert 0.7 * cap_w <= machine.true_w <= cap_w
        await ride.at(None, 2)
        paused_s = time.monotonic()
        await ride.at(None, 5)
        assert max(watts for _, watts, _ in machine.since(paused_s)) < 5
        await ride.at(load)
    assert machine.true_w < 5


@on_a_skipping_clock
async def test_in_place_of_the_slope_the_rider_can_still_push_and_ease_off():
    machine = ridden()
    machine.ride_at(35)
    async with ride_on(machine) as ride:
        await ride.at(EASY, 8)
        taken_w = []
        for rpm in (85, 70, 95, 120, 85):
            machine.rpm = rpm
            await ride.at(EASY, 4)
            taken_w.append(machine.true_w)
        assert (taken_w, machine.excesses(CAP_W)) == ([100, 67, 124, 150, 100], 1)


@on_a_skipping_clock
async def test_the_slope_comes_back_after_a_sprint_and_later_after_the_next():
    machine = ridden()
    async with ride_on(machine) as ride:
        await ride.at(EASY)
        for on_slope_after_20_s in (True, False):
            machine.rpm = 110
            await ride.at(EASY, 4)
            assert machine.brake.mode == "erg"
            machine.rpm = 85
            await ride.at(EASY, 20)
            assert (machine.brake.mode == "slope") is on_slope_after_20_s


@on_a_skipping_clock
async def test_one_wild_sample_or_a_wobble_around_the_target_changes_nothing():
    machine = ridden()
    async with ride_on(machine) as ride:
        await ride.at(EASY, 6.5)
        machine.reads = 9
        await ride.at(EASY, 1)
        machine.reads = 1
        await ride.at(EASY)
        assert (machine.brake.mode, machine.true_w) == ("slope", pytest.approx(100, abs=6))
        machine.wobble = 0.05
        await ride.at(Load(CAP_W, hold=True, cap_w=CAP_W), 60)
        assert (machine.true_w, max(machine.loads_w)) == (CAP_W, CAP_W)


@on_a_skipping_clock
async def test_an_erg_that_takes_more_than_its_target_is_trimmed():
    machine, load = ridden(), Load(CAP_W, hold=True, cap_w=CAP_W)
    machine.true_over_set = 1.3
    async with ride_on(machine) as ride:
        await ride.at(load, 40)
        assert (machine.excesses(CAP_W), machine.longest_excess_s(CAP_W) <= 3) == (1, True)
        assert 140 <= machine.true_w <= CAP_W


@pytest.mark.parametrize("mode", ["slope", "erg", "resistance"])
@on_a_skipping_clock
async def test_the_cap_is_in_true_watts_on_a_console_that_reads_a_tenth(mode):
    machine = ridden()
    machine.true_over_set, machine.reads = 10, 0.1
    machine.ride_at(28)
    async with ride_on(machine, mode, power_scales={machine.address: 10}) as ride:
        await ride.at(AT_CAP, 20)
        assert machine.longest_excess_s(CAP_W) <= 3
        assert ride.power_w == pytest.approx(machine.true_w, abs=5)
        assert 100 < machine.true_w <= CAP_W


@on_a_skipping_clock
async def test_a_bike_that_is_too_heavy_at_its_lightest_says_what_to_do():
    machine = ridden("16 levels")
    machine.brake.load_w = lambda rpm=85: 2.5 * rpm + 600 * machine.brake.value
    async with ride_on(machine) as ride:
        await ride.at(AT_CAP, 10)
        assert (machine.brake.value, "pedal more slowly" in ride.bike.status.fix) == (0, True)
        machine.rpm = 55
        await ride.at(AT_CAP, 2)
        assert ride.problem == ""


@pytest.mark.parametrize("other", [Target.RESISTANCE, Target.POWER])
@on_a_skipping_clock
async def test_light_keeps_under_the_cap_on_a_trainer_that_takes_every_descent_for_a_flat_road(other):
    levels = LevelRange(min_level=1, max_level=16, step_level=1)
    machine = trainer(kind=RiddenTrainer, targets=(Target.SIMULATION, other), levels=levels)
    set_brake = machine.brake.set
    machine.brake.set = lambda mode, value: set_brake(mode, max(value, 0))
    async with ride_on(machine) as ride:
        await ride.at(AT_CAP)
        await ride.at(None)
        machine.ride_at(35)
        await ride.at(None, 10)
        assert (machine.longest_excess_s(CAP_W) <= 3, machine.true_w) == (True, 0)
