"""Gathers the settings: flags beat the environment, which beats the file."""

import math
import os
import re
import tomllib
from collections.abc import Callable, Mapping
from difflib import get_close_matches
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from platformdirs import user_config_path
from pydantic import TypeAdapter, ValidationError
from pydantic_core import ErrorDetails
from pydantic_settings import EnvSettingsSource

from profiles.file_reader import FileError, parse, read_text
from profiles.formations import format_with
from profiles.match import MAX_MINUTES
from profiles.scenario import SCENARIO, Scenario
from profiles.settings import (
    APP_NAME,
    ENV_PREFIX,
    FORMATION_SETTINGS,
    NO_PROGRAMME,
    DeviceChoice,
    Settings,
    as_choice,
)
from trainer.app.config import bike_settings
from trainer.bus.address import parse_broker_url
from trainer.bus.topics import check_station_name
from trainer.data_folder import make_private
from trainer.errors import UserError
from trainer.modes.choices import check_formation
from trainer.modes.registry import find_mode
from trainer.text import quoted

FILE_NAME = "settings.toml"
MAX_FILE_CHARACTERS = 65536

_MAY_BE_LISTS = ("sensor", "power_scale", "power_curve")
_SECRETS = ("monitor_token",)
_ESCAPED = re.compile(r"[\b\t\n\f\r]")  # what TOML makes of the backslashes in "D:\rides\tuesday.zwo"
_BACKSLASH_FIX = r"Put a Windows path in single quotes, like 'C:\rides'."
_TOML_FIX = 'Write one setting a line, with plain spaces and straight quotes, like level = "pro".'
_CAUSES = {
    "bool_parsing": "is not a yes or a no",
    "enum": "is not a choice",
    "finite_number": "is not a number",
    "float_parsing": "is not a number",
    "greater_than": "is too low",
    "greater_than_equal": "is too low",
    "int_parsing": "is not a whole number",
    "less_than_equal": "is too high",
    "string_too_long": "is too long",
    "string_too_short": "is empty",
    "too_long": "is too many",
}


class _Given(NamedTuple):
    text: str
    origin: str  # as the user would look for it: `--ftp`, `TRAINER_FTP`, `settings.toml: ftp`


_Layer = dict[str, _Given]


def load_settings(flags: Mapping[str, object], config: Path | None = None) -> Settings:
    from_flags = {key: _Given(_as_text(value), f"--{key.replace('_', '-')}") for key, value in flags.items()}
    from_environment = {
        key: _Given(str(value), f"{ENV_PREFIX}{key.upper()}")
        for key, value in EnvSettingsSource(Settings)().items()
    }
    path = _find_file(config, (from_environment | from_flags).get("data_dir"))
    given: _Layer = {}
    below_the_format: set[str] = set()
    for layer in (_read_file(path) if path else {}, from_environment, from_flags):
        below_the_format = (set(given) if "format" in layer else below_the_format) - set(layer)
        given |= _with_the_scenario_mode(_with_simulated_devices(layer))
    settings = _validate(given)
    _check_meaning(settings, given, below_the_format)
    make_private(settings.data_dir)  # here, since every command that uses the folder comes this way
    if "ftp" not in from_flags:
        settings.mark_ftp_as_standing()
    return _with_time_for_the_duration(settings)


def _find_file(config: Path | None, data_dir: _Given | None) -> Path | None:
    """A file that was named must exist; the usual one need not."""
    if named := config or os.environ.get(f"{ENV_PREFIX}CONFIG"):
        return Path(named)
    usual = (Path(data_dir.text) if data_dir else user_config_path(APP_NAME)) / FILE_NAME
    return usual if os.path.exists(usual) else None  # noqa: PTH110 - Path.exists can raise


def _read_file(path: Path) -> _Layer:
    layer: _Layer = {}
    for written, value in _parse_file(path).items():
        key = written.lower().replace("-", "_")
        origin = f"{path}: {written[:40]}"
        if isinstance(value, dict):
            raise UserError(f"{origin}: the file has no sections. Write each setting at the top: ftp = 220.")
        if key not in Settings.model_fields:
            raise UserError(f"{origin}: there is no such setting. {_suggest_key(key)}")
        if key in layer:
            raise UserError(f"{origin}: this setting is given twice. Remove one of them.")
        if isinstance(value, list) and key not in _MAY_BE_LISTS:
            raise UserError(
                f"{origin}: a list is not allowed. Give {Settings.model_fields[key].description}."
            )
        if _ESCAPED.search(_as_text(value)):
            raise UserError(f"{origin}: a backslash in it was read as a tab or line break. {_BACKSLASH_FIX}")
        # As text, like a flag's, so that `seed = true` is not 1 and `station = 3` is a name.
        layer[key] = _Given(_as_text(value), origin)
    return layer


def _as_text(value: object) -> str:
    return ",".join(map(str, value)) if isinstance(value, list) else str(value)


def _parse_file(path: Path) -> dict[str, Any]:
    try:
        text = read_text(path, MAX_FILE_CHARACTERS, "Is it the settings file?")
        return dict(
            parse(tomllib.loads, text, "TOML", f"{_BACKSLASH_FIX} {_TOML_FIX}" if "\\" in text else _TOML_FIX)
        )
    except FileError as error:
        raise UserError(f"{path}: {error}") from None


def _suggest_key(key: str) -> str:
    if close := get_close_matches(key, Settings.model_fields, n=1):
        return f"Did you mean {close[0]}?"
    return f"Use one of {', '.join(Settings.model_fields)}."


def _with_simulated_devices(layer: _Layer) -> _Layer:
    """`simulate` chooses devices in its own layer, so the flag beats a real bike named in the file."""
    if not _is_on(layer, "simulate"):
        return layer
    simulated = _Given(DeviceChoice.SIM, layer["simulate"].origin)
    return dict.fromkeys(["bike"] if _is_on(layer, "webxr") else ["bike", "headset"], simulated) | layer


def _is_on(layer: _Layer, switch: str) -> bool:
    try:
        return switch in layer and TypeAdapter(bool).validate_python(layer[switch].text)
    except ValidationError:
        return False  # refused with the rest


def _with_the_scenario_mode(layer: _Layer) -> _Layer:
    """A scenario chooses the mode in its own layer, so the flag beats a mode or a programme in the file."""
    if (scenario := layer.get("scenario")) is None:
        return layer
    implied = {"mode": _Given(SCENARIO, scenario.origin), "programme": _Given(NO_PROGRAMME, scenario.origin)}
    for key, (text, _) in implied.items():
        if key in layer and as_choice(layer[key].text) != text:
            raise UserError(
                f"{layer[key].origin}: a scenario is a mode of its own. Leave this out. "
                "For Outrider's controls, give --legs pedals."
            )
    return layer | implied


def _scenario(given: _Layer) -> Scenario | None:
    at, player = (given[key].text if key in given else None for key in ("at", "player"))
    if "scenario" in given:
        from trainer.review.scenarios.source import scenario_from

        try:
            return scenario_from(Path(given["scenario"].text), at, player)
        except UserError as error:
            raise UserError(f"{given['scenario'].origin}: {error}") from None
    if stray := given.get("at") or given.get("player"):
        raise UserError(f"{stray.origin}: this goes with --scenario. Give that a file, or leave this out.")
    return None


def _validate(given: _Layer) -> Settings:
    values: dict[str, Any] = {key: value.text for key, value in given.items()}
    if scenario := _scenario(given):
        values["scenario"] = scenario
    try:
        return Settings(**values)
    except ValidationError as error:
        raise _bad_value(error.errors()[0], given) from None


def _bad_value(error: ErrorDetails, given: _Layer) -> UserError:
    key = str(error["loc"][0])
    text, origin = given[key]
    shown = "the value" if key in _SECRETS else quoted(text)
    cause = "is too short" if key in _SECRETS else _CAUSES.get(error["type"], "is not allowed")
    return UserError(f"{origin}: {shown} {cause}. Give {Settings.model_fields[key].description}.")


def _check_meaning(settings: Settings, given: _Layer, below_the_format: set[str]) -> None:
    """The checks that need more than the value's type.

    The file's formation may be for the file's format, where a flag has since chosen another.
    """
    checks: dict[str, Callable[[Any], object]] = {
        "mode": find_mode,
        "station": check_station_name,
        "broker": parse_broker_url,
        "bike": bike_settings.check_bike,
        "sensor": bike_settings.check_sensors,
        "control": bike_settings.control_mode,
        "power_scale": bike_settings.power_scales,
        "wheel_mm": bike_settings.wheel_mm,
        "power_curve": bike_settings.power_curve,
        "data_dir": _refuse_file_as_folder,
    }
    for key in FORMATION_SETTINGS:
        if not (key in below_the_format and format_with(getattr(settings, key))):
            checks[key] = partial(check_formation, game_format=settings.format, mode=settings.mode)
    for key, check in checks.items():
        try:
            if key in given:
                check(getattr(settings, key))
        except UserError as error:
            raise UserError(f"{given[key].origin}: {error}") from None


def _refuse_file_as_folder(folder: Path) -> None:
    if os.path.isfile(folder):  # noqa: PTH113 - Path.is_file can raise
        raise UserError(f"{folder} is a file. Give a folder.")


def _with_time_for_the_duration(settings: Settings) -> Settings:
    if settings.duration is None or "minutes" in settings.model_fields_set:
        return settings
    enough = min(math.floor(settings.duration / 60) + 1, MAX_MINUTES)
    return settings.model_copy(update={"minutes": max(settings.minutes, enough)})
