"""The devices that a station remembers, in one file for each station under the data folder."""

import json
from pathlib import Path
from typing import Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

from profiles.file_reader import FileError, MissingFileError, parse, read_bytes
from trainer.atomic_write import make_folder, write_atomically
from trainer.errors import UserError

VERSION = 2
FOLDER = "pairings"
MAX_FILE_BYTES = 65536
MAX_SENSORS = 6
MIN_POWER_SCALE, MAX_POWER_SCALE = 0.25, 10.0

_FIX = "Mend it, or delete it and run `trainer bike pair`."


class _Stored(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)


class PairedDevice(_Stored):
    address: str = Field(min_length=1, max_length=300)  # Bluetooth, or tcp://HOST:PORT
    name: str = Field(max_length=300)
    power_scale: float = Field(1.0, ge=MIN_POWER_SCALE, le=MAX_POWER_SCALE)
    confirmed: bool = True  # By a person. Nothing is written to a bike without it.


class Pairing(_Stored):
    bike: PairedDevice | None = None
    sensors: tuple[PairedDevice, ...] = Field((), max_length=MAX_SENSORS)

    @property
    def devices(self) -> tuple[PairedDevice, ...]:
        return (self.bike, *self.sensors) if self.bike else self.sensors

    def at(self, address: str) -> PairedDevice | None:
        return next((d for d in self.devices if d.address.casefold() == address.casefold()), None)

    def role(self, device: PairedDevice) -> str:
        return "bike" if device == self.bike else "sensor"

    def without(self, device: PairedDevice | None) -> "Pairing":
        return Pairing(
            bike=None if self.bike == device else self.bike,
            sensors=tuple(sensor for sensor in self.sensors if sensor != device),
        )

    @model_validator(mode="after")
    def _each_device_once(self) -> Self:
        if len({device.address.casefold() for device in self.devices}) < len(self.devices):
            raise ValueError("an address is there twice")
        return self


def pairing_file(data_dir: Path, station: str) -> Path:
    return data_dir / FOLDER / f"{station}.json"


def load(data_dir: Path, station: str) -> Pairing:
    """Empty if there is no file. Raises UserError for one that is unreadable, damaged or too new."""
    path = pairing_file(data_dir, station)
    try:
        stored = parse(json.loads, read_bytes(path, MAX_FILE_BYTES, _FIX), "JSON", _FIX)
        return _validate(path, stored)
    except MissingFileError:
        return Pairing()
    except FileError as error:
        raise UserError(f"{path} is damaged or cannot be read: {error}") from None


def remember(
    data_dir: Path,
    station: str,
    address: str,
    name: str,
    *,
    as_sensor: bool = False,
    power_scale: float | None = None,
) -> PairedDevice:
    """A bike replaces the one before. A device that is known already keeps its scale unless given another."""
    pairing = load(data_dir, station)
    known = pairing.at(address)
    if power_scale is None:
        power_scale = known.power_scale if known else 1.0
    device = PairedDevice(address=address, name=name, power_scale=power_scale)
    others = pairing.without(known)
    if not as_sensor:
        changed = Pairing(bike=device, sensors=others.sensors)
    elif len(others.sensors) < MAX_SENSORS:
        changed = Pairing(bike=others.bike, sensors=(*others.sensors, device))
    else:
        raise UserError(f"A station takes {MAX_SENSORS} sensors. Drop one with `trainer bike forget NAME`.")
    if changed != pairing:
        _save(pairing_file(data_dir, station), changed)
    return device


def forget(data_dir: Path, station: str, address: str) -> None:
    pairing = load(data_dir, station)
    if known := pairing.at(address):
        _save(pairing_file(data_dir, station), pairing.without(known))


def _validate(path: Path, stored: object) -> Pairing:
    version = stored.pop("version", None) if isinstance(stored, dict) else None
    if type(version) is not int or version < 1:
        raise FileError(f"it has no version. {_FIX}")
    if version > VERSION:
        raise UserError(
            f"{path} was written by a newer football-trainer. Upgrade, or move it away and pair again."
        )
    try:
        pairing = Pairing.model_validate(stored)
    except ValidationError as error:
        first = error.errors()[0]
        raise FileError(
            f"{'.'.join(map(str, first['loc']))[:60] or 'devices'}: {first['msg']}. {_FIX}"
        ) from None
    return _from_version_1(pairing) if version == 1 else pairing


def _from_version_1(pairing: Pairing) -> Pairing:
    """That version also remembered bikes unasked, in the same form. Only a person could give one a scale."""
    if pairing.bike is None or pairing.bike.power_scale != 1:
        return pairing
    return pairing.model_copy(update={"bike": pairing.bike.model_copy(update={"confirmed": False})})


def _save(path: Path, pairing: Pairing) -> None:
    text = json.dumps({"version": VERSION, **pairing.model_dump()}, indent=2)
    make_folder(path.parent)
    write_atomically(path, f"{text}\n".encode())
