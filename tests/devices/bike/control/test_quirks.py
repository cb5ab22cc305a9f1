"""Trainers that refuse, hurry nobody, pause themselves, count differently or have a protocol of their own."""

import time
from dataclasses import replace
from itertools import pairwise

import pytest

from devices.bike import uuids
from devices.bike.codecs.control_point import Opcode, Result, StopKind
from devices.bike.codecs.features import LevelRange, Target
from devices.bike.interface import Load
from tests.rigs.controlled_ride import FE_C, WAHOO, ride_on, trainer
from tests.rigs.skipping_clock import on_a_skipping_clock

HARD, HELD = Load(300), Load(300, hold=True)
SIXTEEN, THIRTY_TWO = (LevelRange(min_level=1, max_level=top, step_level=1) for top in (16, 32))
NO_RANGE = (uuids.LEVEL_RANGE,)


def level_bike(levels=SIXTEEN, **firmware):
    return trainer(targets=(Target.RESISTANCE,), levels=levels, **firmware)


def level_of(machine):
    levels = machine.firmware.levels
    return round(1 + machine.brake.value * (levels.max_level - 1))


def refuse(machine, is_refused):
    perform = machine.ftms._perform
    machine.ftms._perform = lambda asked: Result.INVALID_PARAMETER if is_refused(asked) else perform(asked)


@pytest.mark.parametrize("mode", ["slope", "erg", "resistance"])
@pytest.mark.parametrize("nth", [1, 2, 3, 6])
@on_a_skipping_clock
async def test_one_refusal_is_no_ceiling(mode, nth):
    machine, seen = trainer(), []
    refuse(machine, lambda asked: asked.opcode not in (0, 7) and (seen.append(asked) or len(seen) == nth))
    async with ride_on(machine, mode) as ride:
        await ride.at(HARD, 9)
        assert (machine.brake.mode, machine.load_w, ride.problem) == (mode, pytest.approx(300, abs=8), "")


@on_a_skipping_clock
async def test_a_passing_refusal_of_the_light_slope_does_not_leave_a_flat_road():
    machine, refused = trainer(targets=(Target.SIMULATION,)), []
    refuse(
        machine, lambda asked: (asked.grade_percent or 0) < 0 and (refused.append(asked) or len(refused) <= 2)
    )
    async with ride_on(machine) as ride:
        await ride.at(HARD, 5)
        await ride.at(None, 10)
        assert machine.is_light


@on_a_skipping_clock
async def test_a_single_level_that_is_always_refused_is_passed():
    machine = level_bike()
    refuse(machine, lambda asked: asked.level == 4)
    async with ride_on(machine) as ride:
        await ride.at(HARD, 9)
        assert (level_of(machine), ride.problem) == (8, "")


@pytest.mark.parametrize("is_linked_again", [True, False], ids=["a new link", "a later try"])
@on_a_skipping_clock
async def test_a_lasting_ceiling_is_told_of_and_is_ended_without_a_jump_by(is_linked_again):
    machine = level_bike()
    refuse(machine, lambda asked: (asked.level or 0) > 4)
    async with ride_on(machine) as ride:
        await ride.at(Load(600), 130)
        assert ride.problem == "Simulated bike refuses more than level 4, so the load stops there"
        assert (level_of(machine), len(machine.written) < 20) == (4, True)
        del machine.ftms._perform
        if is_linked_again:
            machine.disconnect()
        await ride.at(Load(600), 8 if is_linked_again else 70)
        assert (level_of(machine), ride.problem) == (16, "")
        assert max(after - before for before, after in pairwise(machine.loads_w)) <= 120


@pytest.mark.parametrize("result", [Result.NOT_PERMITTED, Result.FAILED, Result.INVALID_PARAMETER])
@pytest.mark.parametrize(
    "firmware",
    [{}, {"targets": (Target.RESISTANCE,), "levels": SIXTEEN}, {"needs_start": True}],
    ids=["slope", "levels", "needs start"],
)
@on_a_skipping_clock
async def test_a_bike_that_wants_its_commands_spaced_out_gets_its_load_and_its_light(result, firmware):
    machine, fixes = trainer(least_gap_s=1.5, too_soon_result=result, **firmware), set()
    async with ride_on(machine) as ride:
        for _ in range(120):
            await ride.at(HELD, 0.25)
            fixes.add(ride.bike.status.fix or "")
        assert (machine.load_w, ride.problem) == (pytest.approx(290, abs=10), "")
        assert not any("other app" in fix for fix in fixes)
    assert machine.is_light


@on_a_skipping_clock
async def test_an_outage_or_the_odd_refusal_does_not_slow_a_quick_bike():
    machine = trainer()
    async with ride_on(machine) as ride:
        for _ in range(3):
            await ride.at(HARD, 2)
            machine.ftms._perform = lambda asked: Result.FAILED
            await ride.at(HARD, 4)
            del machine.ftms._perform
            await ride.at(None, 3)
        await ride.at(HARD, 3.5)
        assert machine.load_w == pytest.approx(300, abs=8)


def resumed(load):
    return replace(load, resumed_at_s=time.monotonic())


@pytest.mark.parametrize("goes_silent", [False, True])
@on_a_skipping_clock
async def test_the_riders_own_resume_restarts_a_bike_that_paused_itself(goes_silent):
    machine = trainer()
    async with ride_on(machine) as ride:
        await ride.at(load := resumed(HELD))
        machine.ftms.press_stop(StopKind.PAUSE)
        machine.reports = not goes_silent
        await ride.at(None, 2)
        await ride.at(load, 4)  # As when a headset comes back.
        assert (machine.is_light, "pause and resume" in ride.bike.status.fix) == (True, True)
        await ride.at(load := resumed(HELD), 1)
        assert machine.opcodes.count(Opcode.START) == 2
        machine.reports = True
        await ride.at(load)
        assert (machine.load_w, ride.problem) == (300, "")


@pytest.mark.parametrize("acts", [["pull_safety_key", "press_stop"], ["press_stop", "pull_safety_key"]])
@on_a_skipping_clock
async def test_no_resume_overrules_the_safety_key(acts):
    machine = trainer()
    async with ride_on(machine) as ride:
        await ride.at(HELD)
        for act in acts:
            getattr(machine.ftms, act)()
        await ride.at(None, 1)
        before = len(machine.written)
        await ride.at(resumed(HELD))
        assert (machine.is_light, machine.written[before:], "safety key" in ride.problem) == (True, [], True)


@pytest.mark.parametrize("one_byte", [True, False])
@pytest.mark.parametrize(
    ("missing", "reports", "level"), [(NO_RANGE, 1, 8), (NO_RANGE, 10, 8), (NO_RANGE, None, 8), ((), 1, 16)]
)
@on_a_skipping_clock
async def test_a_bike_that_counts_in_whole_levels_is_never_sent_tenths(one_byte, missing, reports, level):
    machine = level_bike(
        THIRTY_TWO, whole_levels=True, one_byte_level=one_byte, missing=missing, reports_level_times=reports
    )
    async with ride_on(machine) as ride:
        await ride.at(HARD, 20)
        assert (level_of(machine), max(machine.loads_w)) == (level, machine.load_w)
    assert level_of(machine) == 1


@pytest.mark.parametrize("missing", [NO_RANGE, ()], ids=["no range", "a range"])
@pytest.mark.parametrize(
    ("clamps", "reports"), [(False, None), (False, 1), (False, 10), (True, 1), (True, 10)]
)
@on_a_skipping_clock
async def test_a_bike_that_counts_in_tenths_still_gets_its_load(missing, clamps, reports):
    machine = level_bike(missing=missing, clamps_levels=clamps, reports_level_times=reports)
    async with ride_on(machine) as ride:
        await ride.at(Load(500), 20)
        assert (level_of(machine), max(machine.loads_w), ride.problem) == (13, machine.load_w, "")
    assert level_of(machine) == 1


@on_a_skipping_clock
async def test_whole_levels_are_found_out_from_the_reported_level_after_a_chance_refusal():
    machine, seen = level_bike(THIRTY_TWO, whole_levels=True, missing=NO_RANGE, reports_level_times=1), []
    refuse(machine, lambda asked: asked.level and (seen.append(asked) or len(seen) == 1))
    async with ride_on(machine) as ride:
        await ride.at(Load(30))
        assert level_of(machine) == 1


@pytest.mark.parametrize(("mode", "problem"), [("erg", "has no erg mode, so it is only read"), ("auto", "")])
@on_a_skipping_clock
async def test_a_bike_with_no_control_point_says_that_it_is_only_read_if_a_mode_was_chosen(mode, problem):
    async with ride_on(trainer(missing=(uuids.CONTROL_POINT,)), mode) as ride:
        assert (ride.problem.removeprefix("Simulated bike "), ride.power_w) == (problem, 100)


@on_a_skipping_clock
async def test_fe_c_is_told_the_weight_and_the_wind_on_each_link():
    machine = trainer(FE_C)
    async with ride_on(machine) as ride:
        for _ in range(2):
            machine.written.clear()
            await ride.at(HARD)
            # 75 kg on a 10 kg bike; 0.51 kg/m, still air and no draft.
            assert [data[4:12].hex() for data in machine.written[1:3]] == [
                "374c1dff8f0cff00",
                "32ffffffff337f64",
            ]
            machine.disconnect()


@on_a_skipping_clock
async def test_an_older_wahoo_is_unlocked_and_put_on_the_road_before_each_run_of_slopes():
    machine = trainer(WAHOO)
    async with ride_on(machine) as ride:
        await ride.at(Load(200, hold=True))
        sent = [data.hex() for data in machine.written]
        assert (sent[:2], sent[-1]) == (["20eefc", "43342100000000"], "42c800")
        await ride.at(Load(200), 1)
        assert [data.hex() for data in machine.written[len(sent) :]] == ["43342100000000", "466f82", "45fe01"]
    assert machine.written[-1].hex() == "40ff3f"
