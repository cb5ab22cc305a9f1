"""The devices that the settings choose."""

import logging
import shlex
import threading
from functools import partial
from pathlib import Path

from devices.bike.factory import open_bike
from devices.bike.linked import LinkedBike
from devices.bike.options import BikeOptions, Remembered
from devices.bike.packet_log_reader import LogError
from devices.bike.simulated import SimulatedBike
from devices.bike.simulated.replay import ReplayedBike
from devices.headset.either import EitherHeadset
from devices.headset.interface import Headset
from devices.headset.openxr import OpenXrHeadset
from devices.headset.simulated import SimulatedHeadset
from devices.headset.webxr.headset import WebXrHeadset
from profiles.settings import DeviceChoice, Settings
from trainer.app.config import bike_settings, pairing
from trainer.app.config.device_selection import as_nearby
from trainer.app.daemon.load_marker import LoadMarker
from trainer.errors import UserError
from trainer.headset.renderer import RENDERER

log = logging.getLogger(__name__)


def choose_bike(settings: Settings) -> LinkedBike | None:
    if settings.bike == DeviceChoice.NONE:
        return None
    if settings.bike == DeviceChoice.SIM:
        return SimulatedBike(bike_settings.control_mode(settings.control))
    if file := bike_settings.replay_file(settings.bike):
        try:
            wheel_mm, curve = (
                bike_settings.wheel_mm(settings.wheel_mm),
                bike_settings.power_curve(settings.power_curve),
            )
            return ReplayedBike(Path(file), BikeOptions(wheel_mm=wheel_mm, curve=curve))
        except LogError as error:
            raise UserError(str(error)) from None
    return open_bike(settings.bike, settings.sensor, bike_options(settings))


def bike_options(settings: Settings) -> BikeOptions:
    paired = pairing.load(settings.data_dir, settings.station)
    marker = LoadMarker(settings.data_dir, settings.station)
    return BikeOptions(
        pair_command=_pair_command(settings),
        left_heavy=marker.is_set(),
        note_load=marker.note,
        control=bike_settings.control_mode(settings.control),
        remembered_bike=Remembered(**paired.bike.model_dump()) if paired.bike else None,
        remembered_sensors=tuple(Remembered(**sensor.model_dump()) for sensor in paired.sensors),
        remotes=tuple(map(as_nearby, paired.remotes)),
        remember=partial(_remember_off_the_loop, settings),
        power_scales=_power_scales(settings, paired),
        wheel_mm=bike_settings.wheel_mm(settings.wheel_mm),
        curve=bike_settings.power_curve(settings.power_curve),
    )


def choose_headset(settings: Settings, browser: WebXrHeadset) -> Headset | None:
    if settings.headset is DeviceChoice.NONE:
        return None
    if settings.headset is DeviceChoice.SIM:
        return SimulatedHeadset()
    return EitherHeadset(OpenXrHeadset(RENDERER, str(settings.data_dir)), browser, is_optional=settings.open)


def _pair_command(settings: Settings) -> str:
    words = ["trainer", "bike", "pair"]
    for name, option in (("station", "--station"), ("data_dir", "--data-dir")):
        if (value := getattr(settings, name)) != getattr(Settings.model_construct(), name):
            words += [option, str(value)]
    return shlex.join(words)


def _power_scales(settings: Settings, paired: pairing.Pairing) -> dict[str, float]:
    scales = bike_settings.power_scales(settings.power_scale)
    if (scale := scales.pop(bike_settings.THE_BIKE, None)) is None:
        return scales
    if settings.bike != DeviceChoice.AUTO:
        return scales | {settings.bike: scale}
    if paired.bike is None:
        raise UserError(
            "A power scale belongs to one bike, and none is paired. Name it with --bike, "
            "or run `trainer bike pair`."
        )
    return scales | {paired.bike.address: scale, paired.bike.name: scale}


def _remember_off_the_loop(settings: Settings, address: str, name: str) -> None:
    def remember() -> None:
        try:
            pairing.remember(settings.data_dir, settings.station, address, name)
        except UserError as error:
            log.warning("%s will not be remembered. %s", name, error)

    threading.Thread(target=remember, name="pairing").start()
