import pytest

from devices.bike import uuids
from devices.bike.codecs.cycling_power import CyclingPower
from devices.bike.interface import BikeReading
from devices.bike.meter import Meter
from devices.bike.simulated import SimulatedBike
from devices.bike.simulated.machine import Machine
from devices.status import DeviceState, DeviceStatus


async def test_pedalling_arrives_as_the_wire_carries_it(riding):
    bike = SimulatedBike()
    async with riding(bike) as ride:
        bike.pedal(215, 88.4, 141)
        await ride.until_power(215)
        assert ride.reading == BikeReading(215, 88.5, 141)
        assert bike.status == DeviceStatus(DeviceState.CONNECTED, "Simulated bike")
        bike.pedal(0, 0)
        await ride.until_power(0)
        assert ride.reading == BikeReading(0, 0, None)
    assert (ride.reading, bike.status.state) == (BikeReading(), DeviceState.OFF)


@pytest.mark.parametrize("cadence_rpm", [35, 60, 93.5, 140])
def test_crank_events_give_back_the_cadence_through_clock_rollovers(cadence_rpm):
    machine, meter, sent = Machine(), Meter(["crank"]), []
    machine.subscribers[uuids.CYCLING_POWER_MEASUREMENT] = sent.append
    machine.pedal(150, cadence_rpm)
    for now_s in range(140):
        machine.report(now_s)
        meter.feed("crank", CyclingPower.parse(sent.pop()).sample(), now_s)
        if now_s > 3:
            assert meter.reading(now_s).cadence_rpm == pytest.approx(cadence_rpm, abs=0.3)
