"""The settings of a real bike, from text to what the devices take. Each raises `UserError` for a bad one."""

import math
from collections.abc import Sequence

from devices.bike.control import ControlMode
from devices.bike.direct_connect.address import host_and_port
from devices.bike.virtual_power import DEFAULT_WHEEL_MM, MAX_WHEEL_MM, MIN_WHEEL_MM, PowerCurve
from profiles.settings import REPLAY_PREFIX
from trainer.app.config.pairing import MAX_POWER_SCALE, MIN_POWER_SCALE
from trainer.errors import UserError
from trainer.text import quoted

THE_BIKE = ""  # in place of a device's name
MAX_NAME_LETTERS = 300


def replay_file(bike: str) -> str | None:
    if not bike.lower().startswith(REPLAY_PREFIX):
        return None
    if file := bike[len(REPLAY_PREFIX) :]:
        return file
    raise UserError("No file is named. Give replay:FILE, with a log from `trainer bike record`.")


def check_bike(bike: str) -> None:
    if replay_file(bike) is None:
        _check_device(bike)


def check_sensors(sensors: Sequence[str]) -> None:
    for sensor in sensors:
        _check_device(sensor)


def _check_device(device: str) -> None:
    if len(device) > MAX_NAME_LETTERS:
        raise UserError(f"{quoted(device)} is too long. Give a name that `trainer bike scan` lists.")
    if "://" in device or device.lower().startswith("tcp:"):
        try:
            host_and_port(device)
        except ValueError as error:
            raise UserError(str(error)) from None


def control_mode(name: str) -> ControlMode:
    if name not in set(ControlMode):
        raise UserError(f"{quoted(name)} is not a choice. Give one of {', '.join(ControlMode)}.")
    return ControlMode(name)


def power_scales(entries: Sequence[str]) -> dict[str, float]:
    scales = {}
    for entry in entries:
        device, _, factor = entry.rpartition("=")
        try:
            scale = float(factor)
        except ValueError:
            scale = math.nan
        if not MIN_POWER_SCALE <= scale <= MAX_POWER_SCALE or device.strip() in scales:
            raise UserError(
                f"{quoted(','.join(entries))} is not allowed. Give each device one factor from "
                f"{MIN_POWER_SCALE} to {MAX_POWER_SCALE:g}, with a decimal point: 1.03 for the bike, "
                "or DEVICE=1.03."
            )
        scales[device.strip()] = scale
    return scales


def wheel_mm(given: float | None) -> float:
    if given is not None and not MIN_WHEEL_MM <= given <= MAX_WHEEL_MM:
        raise UserError(
            f"{given:g} is no wheel. Give its circumference, from {MIN_WHEEL_MM} to {MAX_WHEEL_MM} mm."
        )
    return given or DEFAULT_WHEEL_MM


def power_curve(text: str | None) -> PowerCurve | None:
    try:
        return None if text is None else PowerCurve.parse(text)
    except ValueError as error:
        raise UserError(str(error)) from None
