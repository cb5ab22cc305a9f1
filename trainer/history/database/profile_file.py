"""A rider's profile as people type it: on the command line, or in a TOML or JSON file."""

import json
import re
import tomllib
from collections.abc import Iterable, Mapping
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import ValidationError

from profiles.comfort import Comfort
from profiles.file_reader import FileError, parse, read_text
from profiles.riders import RiderProfile, objection_to_name
from trainer.errors import UserError
from trainer.text import quoted

VERSION = 1
MAX_FILE_CHARACTERS = 65536

_FIX = "Use plain spaces, straight quotes and decimal points, like {}, in a .toml or .json file to match."
_UNITS = {"ftp_w": "w|watts?", "weight_kg": "kg", "load_cap_w": "w|watts?"} | {
    "eye_height_m": "m",
    "reach_deg": "°|deg|degrees",
    "yaw_gain": "x",
}
# Comfort is written flat, beside the rest.
_DESCRIBED = {
    key: field
    for key, field in (RiderProfile.model_fields | Comfort.model_fields).items()
    if key != "comfort"
}
_FIELDS = {field.replace("_", ""): field for field in (*_DESCRIBED, "v")} | {
    "ftp": "ftp_w",
    "weight": "weight_kg",
    "loadcap": "load_cap_w",
    "eyeheight": "eye_height_m",
    "reach": "reach_deg",
}


class Typed(NamedTuple):
    text: str
    origin: str  # as the user would look for it: `--ftp`, `me.toml: FTP`


def make_profile(typed: Mapping[str, Typed], base: RiderProfile | None = None) -> RiderProfile:
    """What was not typed comes from `base`, or is the default."""
    if (name := typed.get("name")) and (objection := objection_to_name(name.text)):
        raise UserError(f"{name.origin}: {objection}")
    values = (_flat(base) if base else {}) | ({"ftp_given": True} if "ftp_w" in typed else {})
    values |= {key: _value(key, text) for key, (text, _) in typed.items()}
    comfort = {key: values.pop(key) for key in Comfort.model_fields if key in values}
    try:
        return RiderProfile(**values, comfort=Comfort(**comfort))
    except ValidationError as error:
        key = str(error.errors()[0]["loc"][0])
        text, origin = typed[key]
        wanted = _DESCRIBED[key].description
        raise UserError(f"{origin}: {quoted(text)} is not allowed. Give {wanted}.") from None


def _value(key: str, text: str) -> str | None:
    if key not in _UNITS:
        return text
    # A comma cannot be misread here: taken the wrong way, 1,200 and 72,500 are out of every range.
    number = re.sub(f"({_UNITS[key]})$", "", text.strip().lower()).strip().replace(",", ".")
    return None if number in ("", "none") else number


def read_profile_file(path: Path) -> dict[str, Typed]:
    typed: dict[str, Typed] = {}
    for written, value in _parse(path):
        origin = f"{path}: {written[:40]}"
        key = _FIELDS.get(re.sub(r"[\s_()-]", "", written.lower()))
        if isinstance(value, dict | list | tuple):
            raise UserError(
                f"{origin}: a profile has no sections or lists. Write one rider's values at the top."
            )
        if key is None:
            raise UserError(f"{origin}: a profile has no such field. Use {', '.join(_DESCRIBED)}.")
        if key in typed:
            raise UserError(f"{origin}: this field is given twice. Remove one of them.")
        typed[key] = Typed("" if value is None else str(value), origin)
        if key == "v" and typed[key].text not in (f"{VERSION}", f"{VERSION}.0"):
            raise UserError(
                f"{origin}: this release reads version {VERSION} of a profile. Upgrade to read it."
            )
    typed.pop("v", None)
    return typed


def _parse(path: Path) -> Iterable[tuple[str, Any]]:
    try:
        text = read_text(path, MAX_FILE_CHARACTERS, "Is it a rider's profile?")
        if path.suffix.lower() != ".json":
            return tuple(parse(tomllib.loads, text, "TOML", _FIX.format('name = "Sam"')).items())
        as_pairs = partial(json.loads, object_pairs_hook=tuple)  # so that a field given twice is seen
        pairs = parse(as_pairs, text, "JSON", _FIX.format('{"name": "Sam"}'))
    except FileError as error:
        raise UserError(f"Cannot read {path}: {error}") from None
    if not isinstance(pairs, tuple):
        raise UserError(f'{path}: not one rider. Write one JSON object, like {{"name": "Sam"}}.')
    return pairs


def profile_fields(rider: RiderProfile) -> dict[str, Any]:
    return {"v": VERSION, **_flat(rider)}


def _flat(rider: RiderProfile) -> dict[str, Any]:
    return rider.model_dump(mode="json", exclude={"comfort"}) | rider.comfort.model_dump(mode="json")


def _file_fields(rider: RiderProfile) -> dict[str, Any]:
    """A file gives an FTP by holding one."""
    left_out = ("ftp_given",) if rider.ftp_given else ("ftp_given", "ftp_w")
    return {key: value for key, value in profile_fields(rider).items() if key not in left_out}


def profile_as_json(rider: RiderProfile) -> str:
    return json.dumps(_file_fields(rider), ensure_ascii=False, indent=2) + "\n"


def profile_as_toml(rider: RiderProfile) -> str:
    """JSON writes numbers and strings as TOML does, except that TOML escapes DEL too."""
    lines = (
        f"{key} = {json.dumps(value, ensure_ascii=False)}\n"
        for key, value in _file_fields(rider).items()
        if value is not None
    )
    return "".join(lines).replace("\x7f", r"\u007f")
