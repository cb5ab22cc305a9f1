"""One fault on top of another must not teach the controller something false for good."""

import pytest

from devices.bike.codecs.control_point import Result
from devices.bike.control.data_watchdog import MUTED_AFTER_S, DataWatchdog
from devices.bike.interface import BikeReading, Load
from tests.rigs.controlled_ride import FE_C, ride_on, trainer
from tests.rigs.skipping_clock import on_a_skipping_clock

HARD = Load(300)


@on_a_skipping_clock
async def test_a_control_point_that_hangs_on_each_new_link_is_not_given_up_with_a_load_on():
    machine = trainer()
    async with ride_on(machine) as ride:
        await ride.at(HARD)
        end_link = machine.ftms.end_link
        machine.ftms.answers, machine.ftms.end_link = False, lambda: None
        await ride.at(None, 40)
        assert (machine.links, machine.is_light) == (2, False)
        machine.ftms.end_link = end_link
        await ride.at(None, 40)
        assert (machine.links, machine.is_light) == (3, True)


@on_a_skipping_clock
async def test_pauses_do_not_put_off_the_cure_for_a_hung_control_point():
    machine = trainer()
    async with ride_on(machine) as ride:
        machine.ftms.answers = False
        for _ in range(2):
            await ride.at(None, 5)
            await ride.at(HARD, 20)
        assert (machine.links, machine.is_light) == (2, False)


@on_a_skipping_clock
async def test_light_stays_light_though_the_trainer_refuses_it_for_a_while():
    machine = trainer()
    async with ride_on(machine, "slope") as ride:
        await ride.at(HARD)
        machine.ftms._perform = lambda request: Result.INVALID_PARAMETER
        await ride.at(None, 3)
        del machine.ftms._perform
        await ride.at(None, 3)
        assert machine.is_light


def test_a_suspended_computer_does_not_take_the_bike_for_muted():
    data_watchdog = DataWatchdog()
    data_watchdog.on_reading(BikeReading(100), 1.0)
    data_watchdog.under_control(1.5)
    data_watchdog.under_control(600.0)
    assert not data_watchdog.is_muted()
    for second in range(round(MUTED_AFTER_S)):
        data_watchdog.under_control(601.0 + second)
    assert data_watchdog.is_muted()


@pytest.mark.parametrize("is_linked_again", [True, False], ids=["a new link", "an exit"])
@on_a_skipping_clock
async def test_a_light_page_that_fe_c_lost_is_made_good_by(is_linked_again):
    machine, notes = trainer(FE_C), []
    async with ride_on(machine, note_load=notes.append) as ride:
        await ride.at(HARD)
        machine.write = lambda uuid, data: None
        await ride.at(None, 1.5)
        del machine.write
        if is_linked_again:
            machine.disconnect()
            await ride.at(None, 5)
            assert machine.is_light
    assert machine.is_light
    assert all(notes)  # so that the next run sends light as well
