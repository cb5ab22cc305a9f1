"""Choosing, keeping and regaining a bike, on the in-process bleak backend."""

import asyncio

import pytest

from devices.bike import linked, uuids
from devices.bike.bluetooth.connection import BluetoothTransport
from devices.bike.codecs.cycling_power import CyclingPower
from devices.bike.interface import BikeReading
from devices.bike.linked import LinkedBike
from devices.bike.simulated.backend import in_process_backend
from devices.bike.simulated.machine import Machine
from devices.status import DeviceState

POWER_METER = {uuids.CYCLING_POWER_SERVICE: uuids.CYCLING_POWER_MEASUREMENT}
TREADMILL = {uuids.FITNESS_MACHINE_SERVICE: uuids.sig_uuid(0x2ACD)}
STRAP = {uuids.sig_uuid(0x180D): uuids.sig_uuid(0x2A37)}


def bike_among(*machines, wanted=None):
    return LinkedBike(BluetoothTransport(wanted, in_process_backend(*machines)))


@pytest.fixture
def near():
    return Machine("Bike 12", "F2:00:00:00:00:12", signal_dbm=-40)


@pytest.fixture
def far():
    return Machine("Bike 1", "F2:00:00:00:00:A1", signal_dbm=-80)


async def test_auto_takes_the_nearest_bike_and_passes_over_other_machines(riding, near, far):
    treadmill = Machine("Treadmill", "F2:00:00:00:00:03", -30, TREADMILL)
    strap = Machine("Strap", "F2:00:00:00:00:04", -20, STRAP)
    async with riding(bike_among(far, strap, treadmill, near)) as ride:
        await ride.until(lambda: near.subscribers)
        assert ride.bike.status.name == "Bike 12"
        assert treadmill.advertising


@pytest.mark.parametrize("wanted", ["Bike 1", " bike  1 ", "F2:00:00:00:00:A1", "f2-00-00-00-00-a1"])
async def test_a_name_or_address_beats_a_stronger_signal(riding, near, far, wanted):
    async with riding(bike_among(near, far, wanted=wanted)) as ride:
        await ride.until(lambda: far.subscribers)
        assert near.advertising


async def test_a_wrong_name_lists_the_bikes_in_range_on_one_clean_line(riding, near, far):
    near.name = "Bike\n\x1b12"
    async with riding(bike_among(near, far, wanted="Bike")) as ride:
        status = await ride.until_problem('"Bike" was not found')
    assert status.fix.endswith("--bike: Bike 1, Bike 12")


async def test_a_bike_held_by_another_app_is_taken_once_free(riding, near):
    near.connect(lambda: None)
    async with riding(bike_among(near)) as ride:
        status = await ride.until_problem("No bike was found")
        assert (status.state, "other app" in status.fix) == (DeviceState.SEARCHING, True)
        near.disconnect()
        await ride.until(lambda: near.subscribers)
        assert ride.bike.status.problem is None


async def test_a_chosen_device_that_is_no_bike_says_so(riding):
    async with riding(bike_among(Machine("Strap", characteristic_by_service=STRAP), wanted="strap")) as ride:
        assert (await ride.until_problem("Strap offers neither")).state is DeviceState.DOWN


async def test_a_drop_clears_the_reading_and_waits_for_the_same_bike(riding, near, far):
    async with riding(bike_among(near, far)) as ride:
        await ride.until(lambda: near.subscribers)
        near.pedal(300, 95)
        near.report(0)
        assert ride.announced[-1] == BikeReading(300, 95)
        near.switched_on = False
        near.disconnect()
        await ride.until(lambda: ride.announced[-1] == BikeReading())
        assert ride.bike.status.problem == "The link to Bike 12 dropped"
        await ride.until_problem('"Bike 12" was not found')
        assert far.advertising
        near.switched_on = True
        await ride.until(lambda: near.subscribers)
        near.report(1)
        assert ride.reading.power_w == 300


async def test_a_new_link_takes_a_new_crank_baseline_and_shrugs_off_junk(riding):
    pedals = Machine(characteristic_by_service=POWER_METER)

    def send(count):
        packet = CyclingPower(power_w=120, crank_revs=count, crank_event_s=count)
        pedals.subscribers[uuids.CYCLING_POWER_MEASUREMENT](packet.encode())
        return ride.reading.cadence_rpm

    async with riding(bike_among(pedals)) as ride:
        await ride.until(lambda: pedals.subscribers)
        assert [send(1), send(2)] == [None, 60]
        pedals.disconnect()
        await ride.until(lambda: pedals.subscribers)
        pedals.subscribers[uuids.CYCLING_POWER_MEASUREMENT](b"\x20")
        assert [send(9), send(10)] == [None, 60]


async def test_a_quiet_bike_is_named_until_it_speaks(riding, near, monkeypatch):
    monkeypatch.setattr(linked, "QUIET_LINK_S", 0.2)
    async with riding(bike_among(near)) as ride:
        assert (await ride.until_problem("Bike 12 sends no data")).state is DeviceState.CONNECTED
        reporting = asyncio.create_task(near.run())
        await ride.until(lambda: ride.bike.status.problem is None)
        reporting.cancel()
