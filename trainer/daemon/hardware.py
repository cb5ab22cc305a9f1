"""The devices that the settings choose."""

from devices.bike.choose import open_bike
from devices.bike.interface import Bike
from devices.bike.options import BikeOptions
from devices.bike.simulated import SimulatedBike
from devices.headset.interface import Headset
from devices.headset.openxr import OpenXrHeadset
from devices.headset.simulated import SimulatedHeadset
from profiles.settings import DeviceChoice
from trainer.scene import PAINTER


def choose_bike(choice: str) -> Bike | None:
    if choice == DeviceChoice.NONE:
        return None
    if choice == DeviceChoice.SIM:
        return SimulatedBike()
    return open_bike(choice, (), BikeOptions())


def choose_headset(choice: DeviceChoice) -> Headset | None:
    if choice is DeviceChoice.NONE:
        return None
    return SimulatedHeadset() if choice is DeviceChoice.SIM else OpenXrHeadset(PAINTER)
