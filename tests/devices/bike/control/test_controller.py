"""Whole rides on simulated trainers, judged by the load that the trainer is under."""

import asyncio
import time
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from devices.bike import uuids
from devices.bike.codecs.control_point import Opcode, Result
from devices.bike.codecs.features import LevelRange, PowerRange, Target
from devices.bike.control.controller import LAST_WORD_S
from devices.bike.interface import Load
from devices.bike.simulated.ftms import AttError
from devices.bike.simulated.machine import Machine
from tests.rigs.controlled_ride import FE_C, FTMS, WAHOO, ride_on, trainer
from tests.rigs.skipping_clock import on_a_skipping_clock

HARD, HELD = Load(300), Load(300, hold=True)
CONTROL, START, STOP, SLOPE = Opcode.REQUEST_CONTROL, Opcode.START, Opcode.STOP, Opcode.SIMULATION
TWENTY_FOUR_LEVELS = LevelRange(min_level=1, max_level=24, step_level=1)
DESCRIPTIONS = (uuids.MACHINE_FEATURE, uuids.LEVEL_RANGE, uuids.POWER_RANGE, uuids.MACHINE_STATUS)

each_protocol = pytest.mark.parametrize("services", [FTMS, FE_C, WAHOO], ids=["ftms", "fe-c", "wahoo"])
each_kind = pytest.mark.parametrize("mode", ["slope", "erg", "resistance"])


def about(watts, within=8):
    return pytest.approx(watts, abs=within)


@each_protocol
@each_kind
@pytest.mark.parametrize("watts", [50, 400])
@on_a_skipping_clock
async def test_a_load_is_ramped_to_and_then_lifted(services, mode, watts):
    machine = trainer(services)
    async with ride_on(machine, mode) as ride:
        await ride.at(Load(watts))
        assert (machine.brake.mode, machine.load_w, ride.problem) == (mode, about(watts), "")
        assert max(after - before for before, after in pairwise(machine.loads_w)) <= watts / 5
        await ride.at(None, 1.5)
        assert machine.is_light


@each_protocol
@on_a_skipping_clock
async def test_auto_holds_power_only_for_a_held_load(services):
    machine = trainer(services)
    async with ride_on(machine) as ride:
        await ride.at(HELD)
        assert (machine.brake.mode, ride.power_w) == ("erg", 300)
        await ride.at(HARD, 2)
        assert (machine.brake.mode, machine.load_w, ride.power_w) == ("slope", about(300), 100)


@on_a_skipping_clock
async def test_control_is_taken_when_a_load_is_first_needed_and_a_steady_one_is_sent_once():
    machine = trainer()
    async with ride_on(machine) as ride:
        await ride.at(None, 60)
        assert machine.written == []
        await ride.at(HARD)
        assert machine.opcodes[:3] == [CONTROL, START, SLOPE]
        sent = len(machine.written)
        await ride.at(HARD, 30)
        assert len(machine.written) == sent


@each_protocol
@on_a_skipping_clock
async def test_off_never_writes(services):
    machine = trainer(services)
    machine.pedal(0, 0)
    async with ride_on(machine, "off") as ride:
        await ride.at(HELD, 30)
        assert ride.power_w == 0
    assert machine.written == []


@pytest.mark.parametrize("missing", [(), DESCRIPTIONS], ids=["told", "found out"])
@pytest.mark.parametrize(
    ("targets", "load", "kind"),
    [
        ((Target.RESISTANCE, Target.POWER), HARD, "resistance"),
        ((Target.POWER,), HARD, "erg"),
        ((Target.RESISTANCE, Target.SIMULATION), HELD, "slope"),
        ((Target.RESISTANCE,), HELD, "resistance"),
    ],
)
@on_a_skipping_clock
async def test_auto_makes_do_with_what_the_bike_has(targets, load, kind, missing):
    machine = trainer(
        targets=targets, missing=missing, levels=LevelRange(min_level=1, max_level=16, step_level=1)
    )
    async with ride_on(machine) as ride:
        await ride.at(load)
        assert (machine.brake.mode, machine.load_w, ride.problem) == (kind, about(280, 20), "")
    assert machine.load_w == 0


@pytest.mark.parametrize(
    ("targets", "mode", "words"),
    [((Target.RESISTANCE,), "erg", "no erg mode, so resistance is used"), ((), "slope", "it is only read")],
)
@on_a_skipping_clock
async def test_a_chosen_mode_that_the_bike_lacks_is_reported(targets, mode, words):
    async with ride_on(trainer(targets=targets), mode) as ride:
        await ride.at(HARD)
        assert words in ride.problem


@on_a_skipping_clock
async def test_a_bike_with_only_a_knob_is_left_alone():
    machine = trainer(targets=())
    async with ride_on(machine) as ride:
        await ride.at(HARD, 20)
        assert (machine.written, ride.problem, ride.power_w) == ([], "", 100)


@pytest.mark.parametrize(("one_byte", "sizes"), [(False, [3, 3, 3]), (True, [3, 2, 2])])
@on_a_skipping_clock
async def test_the_level_goes_in_the_form_that_the_bike_takes(one_byte, sizes):
    machine = trainer(targets=(Target.RESISTANCE,), levels=TWENTY_FOUR_LEVELS, one_byte_level=one_byte)
    async with ride_on(machine) as ride:
        await ride.at(Load(900), 10)
        assert machine.brake.value == 1
        machine.disconnect()
        await ride.at(HARD, 8)
    levels = [len(data) for data in machine.written if data[0] == Opcode.RESISTANCE]
    assert levels[:3] == sizes
    assert set(levels[1:]) == {sizes[-1]}


@pytest.mark.parametrize("missing", [(), DESCRIPTIONS], ids=["told", "found out"])
@on_a_skipping_clock
async def test_erg_keeps_within_the_bikes_range_and_never_rounds_up_to_it(missing):
    machine = trainer(powers=PowerRange(min_w=50, max_w=250, step_w=5), missing=missing)
    async with ride_on(machine) as ride:
        await ride.at(HELD)
        assert (machine.load_w, "refuses more than" in ride.problem) == (about(235, 15), bool(missing))
        await ride.at(Load(30, hold=True))
        assert machine.load_w <= 30
    assert machine.is_light


@on_a_skipping_clock
async def test_a_failed_zero_watt_target_does_not_stand_in_the_way_of_light():
    powers = PowerRange(min_w=20, max_w=800, step_w=1)
    machine = trainer(powers=powers, missing=DESCRIPTIONS, bad_value_result=Result.FAILED)
    async with ride_on(machine) as ride:
        await ride.at(HELD)
        assert machine.load_w == 300
    assert machine.is_light


@on_a_skipping_clock
async def test_a_trainer_that_will_not_go_downhill_is_set_by_level():
    machine = trainer(lowest_grade_percent=0)
    async with ride_on(machine) as ride:
        await ride.at(Load(50))
        assert (machine.brake.mode, machine.load_w) == ("resistance", about(50))
    assert machine.is_light


@each_kind
@on_a_skipping_clock
async def test_the_cap_holds_on_a_trainer_that_reads_low(mode):
    machine = trainer()
    async with ride_on(machine, mode, power_scales={machine.address: 1.25}) as ride:
        await ride.at(Load(400, cap_w=200))
    assert 190 < 1.25 * max(machine.loads_w) <= 200


@on_a_skipping_clock
async def test_a_bike_that_reads_high_is_not_given_heavier_levels():
    machine = trainer()
    async with ride_on(machine, "resistance", power_scales={machine.address: 0.7}) as ride:
        await ride.at(Load(200))
    assert 190 < max(machine.loads_w) <= 200


@on_a_skipping_clock
async def test_erg_lets_a_rider_who_grinds_to_a_halt_start_again():
    machine = trainer()
    async with ride_on(machine) as ride:
        await ride.at(HELD)
        machine.pedal(300, 40)
        await ride.at(HELD, 4)
        assert machine.load_w == 120
        machine.pedal(0, 0)
        await ride.at(HELD, 2)
        assert machine.is_light
        machine.pedal(100, 85)
        await ride.at(HELD, 6)
        assert 50 < machine.load_w < 160
        await ride.at(HELD, 8)
        assert machine.load_w == 300


@on_a_skipping_clock
async def test_a_slow_bike_gets_one_command_at_a_time_and_only_the_newest_load():
    machine = trainer(reply_after_s=(1.1,))
    async with ride_on(machine) as ride:
        await ride.at(HELD, 15)
        before = len(machine.written)
        for watts in range(299, 279, -1):
            await ride.at(Load(watts, hold=True), 0.1)
        await asyncio.sleep(1.5)
        assert (machine.load_w, ride.problem) == (280, "")
        assert len(machine.written) - before <= 3


@pytest.mark.parametrize("code", [0x80, 0x81, 0xFD, 0xFE])
@on_a_skipping_clock
async def test_a_bike_that_is_not_ready_is_tried_again(code):
    machine = trainer()
    async with ride_on(machine) as ride:
        machine.refusals = [AttError(code)] * 3
        await ride.at(HARD, 0.6)
        assert ride.problem == ""
        await ride.at(HARD)
        assert machine.load_w == about(300)


@on_a_skipping_clock
async def test_any_other_refusal_is_reported_and_followed_by_light():
    machine = trainer()
    async with ride_on(machine) as ride:
        await ride.at(HARD)
        machine.refusals, before = [AttError(0x0E)], len(machine.loads_w)
        await ride.at(Load(350), 0.6)
        assert "the resistance may still be on" in ride.problem
        await ride.at(Load(350))
        assert (machine.loads_w[before], machine.load_w, ride.problem) == (0, about(350), "")


@on_a_skipping_clock
async def test_a_hung_control_point_is_reported_and_cured_by_a_new_link():
    machine = trainer()
    async with ride_on(machine) as ride:
        await ride.at(HELD)
        machine.ftms.answers = False
        await ride.at(None, 3.5)
        assert ride.problem == "Simulated bike does not answer commands; the resistance may still be on"
        await ride.at(None, 32)
        assert (machine.links, machine.is_light, ride.problem) == (2, True, "")


@on_a_skipping_clock
async def test_a_bike_that_never_answers_in_time_is_never_loaded_and_still_read():
    machine = trainer(reply_after_s=(5,))
    async with ride_on(machine) as ride:
        await ride.at(HARD, 120)
        assert (machine.links, max(machine.loads_w), ride.power_w) == (2, 0, 100)
        assert ride.problem


@pytest.mark.parametrize("missing", [(), (uuids.MACHINE_STATUS,)], ids=["told", "found out"])
@on_a_skipping_clock
async def test_lost_control_is_regained_from_light(missing):
    machine = trainer(missing=missing)
    async with ride_on(machine) as ride:
        await ride.at(HARD)
        machine.ftms.lose_control()
        await ride.at(Load(250))
        regained = machine.opcodes.index(CONTROL, 1)
        assert (machine.loads_w[regained + 1], machine.load_w, ride.problem) == (0, about(250), "")


@pytest.mark.parametrize(("act", "words"), [("pull_safety_key", "safety key"), ("press_stop", "console")])
@on_a_skipping_clock
async def test_a_stop_on_the_machine_is_never_fought(act, words):
    machine = trainer()
    async with ride_on(machine) as ride:
        await ride.at(HELD)
        getattr(machine.ftms, act)()
        await ride.at(HELD, 0.5)
        assert machine.is_light
        before = len(machine.written)
        machine.ftms.lose_control()
        await ride.at(None)
        machine.pedal(0, 0)
        machine.disconnect()
        await ride.at(HELD, 25)
        assert (machine.links, machine.written[before:]) == (2, [])
        assert words in ride.problem
        machine.ftms.key_is_in = True
        machine.ftms.press_start()
        machine.pedal(100, 85)
        await ride.at(HELD, 15)
        assert (machine.load_w, ride.problem) == (300, "")


@pytest.mark.parametrize("zeros", [False, True], ids=["silent", "zeros"])
@pytest.mark.parametrize(
    ("woken_by", "sent"),
    [
        ((CONTROL, START), [CONTROL, START, SLOPE]),
        ((STOP, START), [CONTROL, START, SLOPE, STOP, START, SLOPE]),
    ],
)
@on_a_skipping_clock
async def test_a_bike_that_measures_nothing_until_started_is_woken(woken_by, sent, zeros):
    machine = trainer(woken_by=woken_by, zeros_while_asleep=zeros)
    async with ride_on(machine) as ride:
        assert not ride.power_w
        await ride.at(None, 20)
        assert (ride.power_w, machine.opcodes, ride.problem) == (100, sent, "")
        await ride.at(HARD)
        assert machine.load_w == about(300)


def cadence_sensor():
    sensor = Machine(
        "Cranks", "F2:00:00:00:00:07", -50, {uuids.CYCLING_POWER_SERVICE: uuids.CYCLING_POWER_MEASUREMENT}
    )
    sensor.pedal(0, 85)
    return sensor


@on_a_skipping_clock
async def test_another_sensors_data_does_not_hide_a_sleeping_bike():
    machine = trainer(woken_by=(CONTROL, START))
    async with ride_on(machine, sensors=[cadence_sensor()]) as ride:
        await ride.at(None, 10)
        assert ride.power_w == 100


@pytest.mark.parametrize("sensors", [0, 1])
@on_a_skipping_clock
async def test_a_bike_that_control_silences_is_only_read_from_then_on(sensors):
    machine = trainer(muted_by_control=True)
    async with ride_on(machine, sensors=[cadence_sensor()] * sensors) as ride:
        await ride.at(HARD, 30)
        assert (ride.power_w, machine.is_light) == (100, True)
        assert "so it is now only read" in ride.problem
        before = len(machine.written)
        await ride.at(HARD, 40)
        assert (ride.power_w, machine.links, len(machine.written)) == (100, 3, before)


@on_a_skipping_clock
async def test_one_silence_just_as_control_is_taken_does_not_end_control():
    machine = trainer()
    async with ride_on(machine) as ride:
        await ride.at(HELD, 2)
        machine.reports = False
        await ride.at(HELD, 12)
        machine.reports = True
        await ride.at(HELD, 15)
        assert (machine.load_w, ride.problem) == (300, "")


@each_protocol
@on_a_skipping_clock
async def test_silence_makes_it_light_until_the_data_is_back(services):
    machine = trainer(services)
    async with ride_on(machine) as ride:
        await ride.at(HELD, 12)
        machine.reports = False
        await ride.at(HELD, 4.5)
        assert machine.is_light
        await ride.at(HELD, 10)
        machine.reports = True
        await ride.at(HELD)
        assert (machine.load_w, machine.links) == (300, 1)


@on_a_skipping_clock
async def test_a_load_lapses_when_the_station_stops_asking():
    machine = trainer()
    async with ride_on(machine) as ride:
        await ride.at(HELD)
        ride.asking = False
        await asyncio.sleep(2.2)
        assert machine.is_light


@each_protocol
@each_kind
@pytest.mark.parametrize("still_asked", [None, HARD])
@on_a_skipping_clock
async def test_light_is_the_first_setting_after_a_drop(services, mode, still_asked):
    machine = trainer(services)
    async with ride_on(machine, mode) as ride:
        await ride.at(HARD)
        machine.switched_on = False
        machine.disconnect()
        await ride.at(still_asked, 3)
        assert machine.load_w == about(300)
        assert ride.problem.endswith("the resistance may still be on")
        machine.switched_on, before = True, len(machine.written)
        await ride.at(still_asked, 8)
        assert machine.loads_w[before + (services is not FE_C)] == 0  # The others ask for control first.
        assert machine.load_w == about(300 if still_asked else 0)


@on_a_skipping_clock
async def test_a_bike_that_takes_no_setting_until_started_is_still_made_light_after_a_drop():
    machine = trainer(needs_start=True)
    async with ride_on(machine) as ride:
        await ride.at(HARD)
        assert machine.load_w == about(300)
        machine.disconnect()
        await ride.at(None, 3)
        assert machine.is_light


@each_protocol
@each_kind
@on_a_skipping_clock
async def test_shutdown_leaves_it_light(services, mode):
    machine = trainer(services)
    async with ride_on(machine, mode) as ride:
        await ride.at(HARD)
    assert (machine.is_light, machine.advertising) == (True, True)


@pytest.mark.parametrize("into_ramp_s", [0.3, 0.9, 1.5, 2.1, 2.7, 3.3, 3.9])
@on_a_skipping_clock
async def test_shutdown_with_a_command_in_flight_leaves_it_light(into_ramp_s):
    machine = trainer(reply_after_s=(0.5,))
    async with ride_on(machine) as ride:
        await ride.at(HELD, into_ramp_s)
    assert machine.load_w == 0


@on_a_skipping_clock
async def test_a_hung_bike_cannot_hold_up_a_shutdown(caplog):
    machine = trainer()
    async with ride_on(machine) as ride:
        await ride.at(HELD)
        machine.ftms.answers = False
        stopped_at_s = time.monotonic()
    assert time.monotonic() - stopped_at_s <= LAST_WORD_S + 0.1
    assert "did not confirm a light load" in caplog.text


MISHAPS = {
    "none": lambda machine: None,
    "drop": lambda machine: machine.disconnect(),
    "control lost": lambda machine: machine.ftms.lose_control(),
    "stop": lambda machine: machine.ftms.press_stop(),
    "start": lambda machine: machine.ftms.press_start(),
    "hang": lambda machine: setattr(machine.ftms, "answers", not machine.ftms.answers),
    "silence": lambda machine: setattr(machine, "reports", not machine.reports),
    "refusal": lambda machine: machine.refusals.append(AttError(0x0E)),
}


@settings(derandomize=True, max_examples=25, deadline=None, database=None)
@given(
    mode=st.sampled_from(["auto", "slope", "erg", "resistance"]),
    reply_after_s=st.sampled_from([0, 0.2, 1.1]),
    spells=st.lists(
        st.tuples(st.sampled_from(list(MISHAPS)), st.integers(0, 600), st.booleans(), st.floats(0.05, 6)),
        min_size=4,
        max_size=10,
    ),
)
@on_a_skipping_clock
async def test_no_run_of_faults_passes_the_cap_or_leaves_a_load_on(mode, reply_after_s, spells):
    machine = trainer(reply_after_s=(reply_after_s,))
    async with ride_on(machine, mode) as ride:
        for mishap, watts, hold, for_s in spells:
            MISHAPS[mishap](machine)
            await ride.at(Load(watts, hold, cap_w=250), for_s)
        machine.ftms.answers, machine.refusals = True, []
        await ride.at(None, 10)
        assert machine.is_light
    assert max(machine.loads_w, default=0) <= 250
