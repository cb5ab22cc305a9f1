"""Each rider's connection to a service: their keys, and which rides it has had.

They are files of their own, so that no backup or export of the history holds a key.
"""

import secrets
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Literal, get_args

from pydantic import BaseModel, Field

from trainer import station_file
from trainer.atomic_write import cannot_write_in, delete, folder_lock, make_folder

FOLDER_NAME = "services"
VERSION = 1
MAX_BYTES = 1_000_000

ServiceName = Literal["intervals", "strava"]
SERVICE_NAMES: tuple[ServiceName, ...] = get_args(ServiceName)


class Keys(BaseModel):
    secret: str = Field(default="", repr=False)  # the API key, or the client secret of the rider's app
    client_id: str = ""
    code: str = Field(default="", repr=False)  # from the rider's consent, until it is exchanged
    access_token: str = Field(default="", repr=False)
    refresh_token: str = Field(default="", repr=False)
    expires_unix_s: float = 0


class PlannedWorkout(BaseModel):
    event: int
    name: str
    zwo: str


class WorkoutOfTheDay(BaseModel):
    day: str = ""  # the rider's own date
    read_unix_s: float | None = None  # None while it is wanted
    workout: PlannedWorkout | None = None
    problem: str | None = None


class Connection(BaseModel):
    id: str = ""  # new with each set of keys, so that an answer to the old ones changes nothing
    keys: Keys = Keys()
    is_checked: bool = False
    is_leaving: bool = False  # it goes once the service has been told
    since_unix_s: float = 0  # rides begun earlier are not sent
    sent: dict[str, int] = {}  # when each ride began, by its id
    queued: dict[str, int] = {}  # the service's id for each upload that it has yet to judge
    refused: dict[str, str] = {}  # why, in words
    last_sent: str | None = None
    problem: str | None = None
    needs_rider: bool = False  # waiting will not mend the problem
    failures: int = 0  # in a row
    retry_unix_s: float = 0
    today: WorkoutOfTheDay = WorkoutOfTheDay()

    def try_again(self) -> None:
        self.problem, self.needs_rider, self.failures, self.retry_unix_s = None, False, 0, 0


class Connections:
    """Every call blocks, and is safe beside other threads and processes."""

    def __init__(self, data_dir: Path) -> None:
        self.folder = data_dir / FOLDER_NAME

    def riders_of(self, service: ServiceName) -> list[str]:
        return [path.name.partition(".")[0] for path in sorted(self.folder.glob(f"*.{service}.json"))]

    def read(self, identity: str, service: ServiceName) -> Connection | None:
        found, _ = station_file.read(
            self._path(identity, service), Connection, VERSION, "connect again", MAX_BYTES
        )
        return found if found.id else None

    def connect(self, identity: str, service: ServiceName, keys: Keys, now_unix_s: float) -> None:
        """New keys take over the rides that were waiting for the old."""
        make_folder(self.folder)
        with self._locked():
            before = self.read(identity, service)
            kept = before if before and not before.is_leaving else Connection(since_unix_s=int(now_unix_s))
            kept.id, kept.keys, kept.is_checked = secrets.token_hex(8), keys, False
            kept.today = WorkoutOfTheDay()
            kept.try_again()
            station_file.write(self._path(identity, service), kept, VERSION, secret=True)

    @contextmanager
    def changing(self, identity: str, service: ServiceName, only: str | None = None) -> Iterator[Connection]:
        """Nothing is stored if there is no such connection, or its id is no longer `only`."""
        make_folder(self.folder)
        with self._locked():
            found = self.read(identity, service)
            changed = found.model_copy(deep=True) if found else Connection()
            yield changed
            if found and only in (None, found.id) and changed != found:
                station_file.write(self._path(identity, service), changed, VERSION, secret=True)

    def remove(self, identity: str, service: ServiceName) -> None:
        if (path := self._path(identity, service)).exists():
            with self._locked():
                delete(path, missing_ok=True)
                for file in self.folder.glob(self.file_of_ride(identity, service, "*").name):
                    delete(file, missing_ok=True)

    def remove_rider(self, identity: str) -> None:
        for service in SERVICE_NAMES:
            self.remove(identity, service)

    def file_of_ride(self, identity: str, service: ServiceName, ride: str) -> Path:
        return self.folder / f"{identity}.{service}.{ride}.fit"

    def remove_rides(self, rides: Collection[str]) -> None:
        for file in self.folder.glob("*.fit"):
            if file.stem.rpartition(".")[2] in rides:
                delete(file, missing_ok=True)

    def _path(self, identity: str, service: ServiceName) -> Path:
        return self.folder / f"{identity}.{service}.json"

    @contextmanager
    def _locked(self) -> Iterator[None]:
        try:
            with folder_lock(self.folder):
                yield
        except OSError as error:
            raise cannot_write_in(self.folder, error) from None
