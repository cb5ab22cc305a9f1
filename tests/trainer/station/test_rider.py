import pytest

from devices.headset.interface import Controller, HeadsetState
from devices.status import DeviceState, DeviceStatus
from tests.rigs.station import HeldBike, HeldHeadset
from trainer.modes.controls import Source
from trainer.station.inputs.devices import MAX_EFFORT_PCT, RiderDevices


def effort(rider):
    rider.poll(0)
    return rider.effort_pct(200)


@pytest.mark.parametrize(("power_w", "percent"), [(0, 0), (300, 150), (-5, 0), (32767, MAX_EFFORT_PCT)])
def test_effort_is_power_over_ftp(power_w, percent):
    bike = HeldBike()
    bike.connect(power_w)
    assert effort(RiderDevices(bike, None)) == percent


def test_no_bike_is_not_a_silent_bike():
    assert effort(RiderDevices(None, None)) is None
    bike = HeldBike()
    rider = RiderDevices(bike, None)
    assert effort(rider) is None
    bike.connect(200)
    assert effort(rider) == 100
    bike.status, bike.power_w = DeviceStatus(DeviceState.SEARCHING), None
    assert effort(rider) == 0


def test_fresh_input_overrides_the_headset_until_it_lapses():
    rider = RiderDevices(None, HeldHeadset(HeadsetState(head_yaw_deg=30)))
    rider.remote.on_input(b'{"look_deg": -80}', 0)
    rider.poll(0.4)
    assert (rider.source, rider.controls.look_deg) == (Source.REMOTE, -80)
    rider.poll(0.6)
    assert (rider.source, rider.controls.look_deg) == (Source.HEADSET, 30)


def test_the_menu_button_counts_once_a_press_and_not_when_it_comes_back_held():
    headset = HeldHeadset()
    rider, held, presses = RiderDevices(None, headset), HeadsetState(left=Controller(menu=True)), []
    for headset.worn in (held, HeadsetState(), held, held, None, held):
        rider.poll(0)
        presses.append(rider.pressed_menu)
    assert presses == [False, False, True, False, False, False]
