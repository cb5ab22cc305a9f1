"""The devices that a station remembers, in one file for each station under the data folder."""

from pathlib import Path
from typing import Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

from trainer import station_file
from trainer.errors import UserError

VERSION = 3
FOLDER = "pairings"
MAX_SENSORS = 6
MAX_REMOTES = 2  # one for each hand
MIN_POWER_SCALE, MAX_POWER_SCALE = 0.25, 10.0

_AFRESH = "run `trainer bike pair`"


class _Stored(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)


class PairedDevice(_Stored):
    address: str = Field(min_length=1, max_length=300)  # Bluetooth, or tcp://HOST:PORT
    name: str = Field(max_length=300)
    power_scale: float = Field(1.0, ge=MIN_POWER_SCALE, le=MAX_POWER_SCALE)
    confirmed: bool = True  # By a person. Nothing is written to a bike without it.


class PairedRemote(PairedDevice):
    id: str | None = Field(None, max_length=300)  # As it announces itself on the network


class Pairing(_Stored):
    bike: PairedDevice | None = None
    sensors: tuple[PairedDevice, ...] = Field((), max_length=MAX_SENSORS)
    remotes: tuple[PairedRemote, ...] = Field((), max_length=MAX_REMOTES)

    @property
    def devices(self) -> tuple[PairedDevice, ...]:
        return (*filter(None, [self.bike]), *self.sensors, *self.remotes)

    def at(self, address: str) -> PairedDevice | None:
        return next((d for d in self.devices if d.address.casefold() == address.casefold()), None)

    def role(self, device: PairedDevice) -> str:
        return "bike" if device == self.bike else "remote" if device in self.remotes else "sensor"

    def without(self, device: PairedDevice | None) -> "Pairing":
        return Pairing(
            bike=None if self.bike == device else self.bike,
            sensors=tuple(sensor for sensor in self.sensors if sensor != device),
            remotes=tuple(remote for remote in self.remotes if remote != device),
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
    pairing, version = station_file.read(pairing_file(data_dir, station), Pairing, VERSION, _AFRESH)
    return _from_version_1(pairing) if version == 1 else pairing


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
        changed = others.model_copy(update={"bike": device})
    elif len(others.sensors) < MAX_SENSORS:
        changed = others.model_copy(update={"sensors": (*others.sensors, device)})
    else:
        raise UserError(f"A station takes {MAX_SENSORS} sensors. Drop one with `trainer bike forget NAME`.")
    if changed != pairing:
        station_file.write(pairing_file(data_dir, station), changed, VERSION)
    return device


def remember_remote(data_dir: Path, station: str, remote: PairedRemote) -> None:
    """In place of itself, if a router has changed its address."""
    pairing = load(data_dir, station)
    others = pairing.without(pairing.at(remote.address))
    kept = [each for each in others.remotes if each.id is None or each.id != remote.id]
    if len(kept) >= MAX_REMOTES:
        raise UserError(f"A station takes {MAX_REMOTES} remotes. Forget one first.")
    changed = others.model_copy(update={"remotes": (*kept, remote)})
    station_file.write(pairing_file(data_dir, station), changed, VERSION)


def forget(data_dir: Path, station: str, address: str) -> None:
    pairing = load(data_dir, station)
    if known := pairing.at(address):
        station_file.write(pairing_file(data_dir, station), pairing.without(known), VERSION)


def _from_version_1(pairing: Pairing) -> Pairing:
    """That version also remembered bikes unasked, in the same form. Only a person could give one a scale."""
    if pairing.bike is None or pairing.bike.power_scale != 1:
        return pairing
    return pairing.model_copy(update={"bike": pairing.bike.model_copy(update={"confirmed": False})})
