"""The headsets that have been paired with a station, and when each may be used."""

import hashlib
from pathlib import Path
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

from trainer import station_file
from trainer.history.records.client import RecordsClient
from trainer.web.auth.tokens import new_token

VERSION = 1
FOLDER = "headsets"
MAX_HEADSETS = 100  # then the one paired longest ago is forgotten
MAX_RIDERS = 500  # of one headset, likewise
MAX_FILE_BYTES = 8_000_000


class _Stored(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class _Headset(_Stored):
    turn: str = Field(max_length=100)  # in which it was last paired
    riders: tuple[Annotated[str, Field(max_length=100)], ...] = Field(max_length=MAX_RIDERS)  # identities


class _File(_Stored):
    port: int | None = Field(default=None, ge=1, le=65535)  # so that a bookmark goes on working
    headsets: dict[str, _Headset] = Field(default={}, max_length=MAX_HEADSETS)  # by their secrets' hashes


class PairedHeadsets:
    """Whatever reads or writes the file is for a thread."""

    def __init__(self, data_dir: Path, station: str, records: RecordsClient) -> None:
        self._path = data_dir / FOLDER / f"{station}.json"
        self._records = records
        self._file = _File()

    def __len__(self) -> int:
        return len(self._file.headsets)

    @property
    def port(self) -> int | None:
        return self._file.port

    def admits(self, secret: str) -> bool:
        """Like a phone, a headset is shut out when the station passes to someone else, with two exceptions.

        It stays good for whoever it was paired for, and at home for anyone who has no PIN and is not private.
        """
        records, headset = self._records, self._file.headsets.get(_hashed(secret))
        if headset is None:
            return False
        member = records.expected
        if headset.turn == records.turn or (member and member.identity in headset.riders):
            return True
        return not records.in_gym and not (member and (member.locked or member.private))

    def load(self) -> None:
        """Raises UserError for a file that is unreadable, damaged or too new."""
        afresh = "pair each headset again"
        self._file, _ = station_file.read(self._path, _File, VERSION, afresh, MAX_FILE_BYTES)

    def pair(self, old_secret: str, turn: str, rider: str | None, port: int) -> str:
        """Gives its new secret. One that was paired before keeps its riders."""
        headsets, secret = dict(self._file.headsets), new_token()
        before = headsets.pop(_hashed(old_secret), None)
        riders = [each for each in (before.riders if before else ()) if each != rider]
        riders += [rider] if rider else []
        headsets[_hashed(secret)] = _Headset(turn=turn, riders=tuple(riders[-MAX_RIDERS:]))
        self._save(_File(port=port, headsets=dict(list(headsets.items())[-MAX_HEADSETS:])))
        return secret

    def forget_all(self) -> None:
        self._save(_File(port=self._file.port))

    def _save(self, file: _File) -> None:
        station_file.write(self._path, file, VERSION, secret=True)
        self._file = file


def _hashed(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
