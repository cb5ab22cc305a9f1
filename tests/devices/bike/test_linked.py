"""Reading a bike and its sensors, and regaining them, on the in-process bleak backend."""

import asyncio
from contextlib import asynccontextmanager

import pytest

from devices.bike import source, uuids
from devices.bike.codecs.cycling_power import CyclingPower
from devices.bike.codecs.indoor_bike import IndoorBikeData
from devices.bike.factory import open_bike
from devices.bike.interface import BikeReading, Load
from devices.bike.options import BikeOptions, Remembered
from devices.bike.simulated.backend import in_process_backend
from devices.bike.simulated.ftms import Firmware
from devices.bike.simulated.machine import Machine
from devices.bike.virtual_power import PowerCurve
from devices.status import DeviceState, DeviceStatus
from tests.rigs.controlled_ride import ride_on
from tests.rigs.sensors import FE_C_TRAINER, POWER_METER, SpeedSensor, Strap
from tests.rigs.skipping_clock import on_a_skipping_clock


def bike_among(*machines, wanted="auto", sensors=(), **options):
    return open_bike(wanted, sensors, BikeOptions(**options), in_process_backend(*machines))


@pytest.fixture
def ride_among(riding):
    """A ride with every machine reporting."""

    @asynccontextmanager
    async def ride(*machines, **options):
        async with asyncio.TaskGroup() as tasks, riding(bike_among(*machines, **options)) as ride:
            reporting = [tasks.create_task(machine.run()) for machine in machines]
            yield ride
            for task in reporting:
                task.cancel()

    return ride


@pytest.fixture
def near():
    machine = Machine("Bike 12", "F2:00:00:00:00:12", signal_dbm=-40)
    machine.pedal(200, 90, 100)
    return machine


async def test_an_fe_c_trainer_is_found_and_read(ride_among):
    tacx = Machine(characteristic_by_service=FE_C_TRAINER)
    tacx.pedal(310, 97)
    async with ride_among(tacx) as ride:
        await ride.until(lambda: ride.reading == BikeReading(310, 97))


async def test_a_bike_with_nothing_but_its_data_rides(ride_among):
    optional = (uuids.MACHINE_FEATURE, uuids.LEVEL_RANGE, uuids.POWER_RANGE, uuids.MACHINE_STATUS)
    bare = Machine(firmware=Firmware(missing=(*optional, uuids.CONTROL_POINT)))
    bare.pedal(150, 80)
    async with ride_among(bare) as ride:
        await ride.under_load(Load(200), lambda: ride.reading.power_w == 150)
        assert ride.bike.status == DeviceStatus(DeviceState.CONNECTED, bare.name)


async def test_a_strap_beats_the_trainer_and_its_loss_does_not_stop_the_ride(ride_among, near):
    strap, neighbours = Strap(150), Strap(70, address="F2:00:00:00:5A:02")
    async with ride_among(
        neighbours, strap, near, remembered_sensors=(Remembered(strap.address, "Strap"),)
    ) as ride:
        await ride.until(lambda: ride.reading == BikeReading(200, 90, 150))
        strap.switched_on = False
        strap.disconnect()
        assert (await ride.until_problem('The sensor "Strap" was not found')).state is DeviceState.CONNECTED
        assert (ride.reading, neighbours.advertising) == (BikeReading(200, 90, 100), True)
        strap.switched_on = True
        await ride.until(lambda: ride.reading.heart_rate_bpm == 150)


async def test_a_chosen_power_meter_is_no_rival_bike_has_its_own_scale_and_its_zero_does_not_win(
    ride_among, near
):
    pedal = Machine("Left pedal", characteristic_by_service=POWER_METER)
    async with ride_among(pedal, near, sensors=["Left pedal"], power_scales={"left pedal": 2}) as ride:
        await ride.until(lambda: pedal.subscribers and ride.reading.power_w == 200)
        pedal.report(0)
        assert ride.reading == BikeReading(200, 90, 100)
        pedal.pedal(105, 0)
        await ride.until_power(210)


@pytest.mark.parametrize("sensor", ["Bike 12", "f2-00-00-00-00-12"])
@on_a_skipping_clock
async def test_a_trainer_listed_twice_is_one_trainer(ride_among, near, sensor):
    async with ride_among(near, wanted=near.address, sensors=[sensor]) as ride:
        await ride.until_power(200)
        await asyncio.sleep(2)  # Far longer than a search, after which a second source would complain.
        assert ride.bike.status == DeviceStatus(DeviceState.CONNECTED, near.name)


async def test_a_scale_corrects_the_reading_and_the_load(ride_among, near):
    async with ride_among(near, remembered_bike=Remembered(near.address, near.name, power_scale=0.5)) as ride:
        await ride.until_power(100)
        await ride.under_load(Load(10, hold=True), lambda: near.brake.value == 20)


async def test_a_speed_sensor_gives_power_only_with_a_curve(ride_among):
    async with ride_among(SpeedSensor(), wanted="speed sensor") as ride:
        assert "curve" in (await ride.until_problem("Speed is measured, but not power")).fix
        assert ride.reading == BikeReading(None, 60)
    curve = PowerCurve.parse("0,5")
    async with ride_among(SpeedSensor(), wanted="speed sensor", curve=curve, wheel_mm=2500) as ride:
        await ride.until(lambda: ride.reading == BikeReading(5 * 36, 60))
        assert ride.bike.status.problem is None


async def test_a_chosen_device_that_measures_nothing_says_so(riding):
    lamp = Machine("Lamp", characteristic_by_service={uuids.sig_uuid(0x180F): uuids.sig_uuid(0x2A19)})
    async with riding(bike_among(lamp, wanted="lamp")) as ride:
        assert (await ride.until_problem("Lamp offers no power")).state is DeviceState.DOWN


async def test_a_drop_clears_the_reading_and_waits_for_the_same_bike(ride_among, near):
    other = Machine("Bike 1", "F2:00:00:00:00:A1")
    other.switched_on = False
    async with ride_among(near, other, wanted=near.name) as ride:
        await ride.under_load(Load(200, hold=True), lambda: near.brake.load_w() > 15)
        near.switched_on, other.switched_on = False, True
        near.disconnect()
        await ride.until(lambda: ride.announced[-1] == BikeReading())
        assert ride.bike.status.problem.startswith("The link to Bike 12 dropped")
        assert "may still be on" in (await ride.until_problem('"Bike 12" was not found')).problem
        assert other.advertising
        ride.bike.ask(None, 0)
        near.switched_on = True
        await ride.until(lambda: near.brake.load_w() < 10 and ride.reading.power_w == 200)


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
    monkeypatch.setattr(source, "QUIET_LINK_S", 0.2)
    async with riding(bike_among(near, wanted=near.name)) as ride:
        assert (await ride.until_problem("Bike 12 sends no data")).state is DeviceState.CONNECTED
        reporting = asyncio.create_task(near.run())
        await ride.until(lambda: ride.bike.status.problem is None)
        reporting.cancel()


@on_a_skipping_clock
async def test_a_bike_whose_power_is_always_0_gets_the_hint_about_a_curve(near):
    packet = IndoorBikeData(speed_mps=8, cadence_rpm=80, power_w=0)
    near._measurements = lambda: {uuids.INDOOR_BIKE_DATA: packet}
    async with ride_on(near) as ride:
        assert ride.problem == ""
        await asyncio.sleep(6)
        assert "--power-curve" in ride.bike.status.fix
    async with ride_on(near, curve=PowerCurve.parse("0,5")) as ride:
        await asyncio.sleep(6)
        assert (ride.problem, ride.power_w) == ("", 144)
