"""Which device is taken, on the in-process bleak backend."""

import time
from contextlib import asynccontextmanager

import pytest

from devices.bike.bluetooth.connection import BluetoothTransport
from devices.bike.discovered import Ability, DiscoveredDevice, each_once
from devices.bike.factory import open_bike
from devices.bike.interface import Load
from devices.bike.options import BikeOptions, Remembered
from devices.bike.search import Search, Transports
from devices.bike.simulated.backend import in_process_backend
from devices.bike.simulated.machine import Machine
from devices.bike.transport import LinkError
from devices.status import DeviceState
from tests.rigs.sensors import TREADMILL, SpeedSensor, Strap

FTMS = frozenset({Ability.FTMS})
HARD = Load(400, hold=True)


def bike_among(*machines, wanted="auto", **options):
    return open_bike(wanted, (), BikeOptions(**options), in_process_backend(*machines))


@pytest.fixture
def near():
    return Machine("Bike 12", "F2:00:00:00:00:12", signal_dbm=-40)


@pytest.fixture
def far():
    return Machine("Bike 1", "F2:00:00:00:00:A1", signal_dbm=-80)


def in_session(ride, machine, until):
    return ride.under_load(HARD, lambda: machine.report(time.monotonic()) or until())


def a_session_of(readings, ride, machine):
    return in_session(ride, machine, lambda: len(ride.announced) >= readings)


async def test_auto_reads_the_only_bike_and_loads_it_only_once_that_one_is_confirmed(riding, near, far):
    strap, speed = Strap(150), SpeedSensor()
    near.pedal(200, 85)
    async with riding(bike := bike_among(strap, speed, near, remember=pytest.fail)) as ride:
        await ride.until_problem("only read until you confirm")
        bike.confirm(DiscoveredDevice(near.name, far.address))
        await a_session_of(60, ride, near)
        assert (ride.reading.power_w, near.brake.mode) == (200, Machine().brake.mode)
        bike.confirm(bike.unconfirmed)
        await in_session(ride, near, lambda: near.brake.mode == "erg")
        assert (strap.advertising, speed.advertising) == (True, True)


async def test_a_name_does_not_stand_for_a_namesake_that_was_remembered_unasked(riding, near, far):
    far.name = near.name
    theirs = Remembered(far.address, far.name, confirmed=False)
    async with riding(bike_among(near, far, wanted=near.name, remembered_bike=theirs)) as ride:
        await ride.until_problem("Several devices")


async def test_a_bike_that_was_named_is_loaded_and_remembered_however_far_off(riding, far):
    remembered = []
    bike = bike_among(far, wanted=far.name, remember=lambda *it: remembered.append(it))
    far.pedal(200, 85)
    async with riding(bike) as ride:
        await in_session(ride, far, lambda: far.brake.mode == "erg")
    assert remembered == [(far.address, far.name)]


async def test_auto_takes_neither_of_two_even_when_one_goes_quiet(riding, near, far):
    search = Search(None, Transports(BluetoothTransport(in_process_backend(near, far))), "bike")
    for _ in range(3):
        with pytest.raises(LinkError, match=r"Several bikes are near: Bike 1, Bike 12$") as doubt:
            await search.find(lambda _: False)
        near.switched_on = False
    assert (doubt.value.state, "trainer bike pair" in doubt.value.fix) == (DeviceState.SEARCHING, True)


async def test_auto_leaves_a_faint_bike_until_it_is_near(riding, far):
    far.signal_dbm = -92
    async with riding(bike_among(far)) as ride:
        await ride.until_problem("Bike 1, is so faint")
        assert far.advertising
        far.signal_dbm = -60
        await ride.until(lambda: far.subscribers)


async def test_auto_lets_go_of_a_treadmill(riding, near):
    treadmill = Machine("Treadmill", "F2:00:00:00:00:03", -30, TREADMILL)
    near.switched_on = False
    async with riding(bike := bike_among(treadmill, near)) as ride:
        await ride.until_problem("Treadmill is not a bike")
        near.switched_on = True
        await ride.until(lambda: bike.unconfirmed)
        assert (treadmill.advertising, bike.unconfirmed.address) == (True, near.address)


@pytest.mark.parametrize("wanted", ["auto", "bike 1"])
async def test_a_remembered_bike_is_waited_for_beside_its_namesake(riding, near, far, wanted):
    near.name, far.switched_on = far.name, False
    mine = Remembered(far.address.lower(), far.name)
    async with riding(
        bike_among(near, far, wanted=wanted, remembered_bike=mine, remember=pytest.fail)
    ) as ride:
        await ride.until_problem('The bike "Bike 1" was not found')
        far.switched_on = True
        await ride.until(lambda: far.subscribers)
        assert near.advertising


@pytest.mark.parametrize("wanted", ["Bike 1", " bike  1 ", "F2:00:00:00:00:A1", "f2-00-00-00-00-a1"])
async def test_a_name_or_address_beats_a_stronger_signal_and_the_remembered_bike(riding, near, far, wanted):
    remembered = Remembered(near.address, near.name)
    async with riding(bike_among(near, far, wanted=wanted, remembered_bike=remembered)) as ride:
        await ride.until(lambda: far.subscribers)
        assert near.advertising


async def test_a_name_that_two_share_lists_their_addresses(riding, near, far):
    near.name = far.name
    async with riding(bike_among(near, far, wanted=far.name)) as ride:
        await ride.until_problem(f"Bike 1 ({near.address}), Bike 1 ({far.address})")


async def test_a_wrong_name_lists_the_bikes_in_range_on_one_clean_line(riding, near, far):
    near.name = "Bike\n\x1b12"
    async with riding(bike_among(near, far, Strap(90), wanted="Bike")) as ride:
        status = await ride.until_problem('"Bike" was not found')
    assert status.fix.endswith("pair`: Bike 1, Bike 12")


async def test_a_bike_held_by_another_app_is_taken_once_free(riding, near):
    near.connect(lambda: None)
    async with riding(bike_among(near)) as ride:
        status = await ride.until_problem("No bike was found")
        assert (status.state, "other app" in status.fix) == (DeviceState.SEARCHING, True)
        near.disconnect()
        await ride.until(lambda: ride.bike.status.state is DeviceState.CONNECTED)
        assert ride.bike.status.problem.startswith("Bike 12 is only read")


class Network:
    def __init__(self, *devices):
        self._devices = devices

    @asynccontextmanager
    async def looking(self):
        async def look():
            return list(self._devices)

        yield look


async def test_a_trainer_on_both_transports_is_no_rival_to_itself(riding, near):
    wired = DiscoveredDevice("Wahoo Bike 12", "tcp://192.0.2.1:36866", None, FTMS)
    transports = Transports(BluetoothTransport(in_process_backend(near)), Network(wired))
    found = await Search(None, transports, "bike").find(lambda _: False)
    assert (found.address, found.other_address) == (wired.address, near.address)


async def test_a_remembered_address_that_a_neighbour_now_has_is_left_alone(riding):
    mine, theirs = (
        DiscoveredDevice(name, "tcp://192.0.2.1:36866", None, FTMS) for name in ("Mine", "Theirs")
    )
    with pytest.raises(LinkError, match='"Mine" was not found'):
        await Search(mine, Transports(Network(), Network(theirs)), "bike").find(lambda _: False)


def test_twins_are_matched_by_address_and_never_by_a_name_that_several_have():
    one, two = (
        DiscoveredDevice("Bike", "F2:00:00:00:00:01", -70),
        DiscoveredDevice("Bike", "F2:00:00:00:00:02", -50),
    )
    unknown = DiscoveredDevice("Bike", "tcp://192.0.2.1:1")
    assert each_once([one, two, unknown]) == [unknown, two, one]
    known = DiscoveredDevice("Bike", "tcp://192.0.2.1:1", other_address="f2-00-00-00-00-01")
    assert each_once([one, two, known]) == [
        two,
        DiscoveredDevice("Bike", known.address, -70, other_address=one.address),
    ]
