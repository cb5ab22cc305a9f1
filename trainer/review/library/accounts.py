"""What a station keeps of each rider's account: its keys, and each game as the bucket last had it."""

import hashlib
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from pydantic import BaseModel, ConfigDict, Field

from trainer import station_file
from trainer.atomic_write import cannot_write_in, delete, make_folder
from trainer.errors import UserError
from trainer.review.file.archive import MB
from trainer.review.file.game_file import GameFile, opened
from trainer.review.notes import Note

FOLDER_NAME = "accounts"
VERSION = 1
MAX_GAME_STATE_BYTES = 32 * MB
_KEYS = "account.keys"


class Account(BaseModel):
    model_config = ConfigDict(str_strip_whitespace=True)

    endpoint: str = Field(default="", max_length=300)
    bucket: str = Field(default="", max_length=63)
    region: str = Field(default="", max_length=40)
    key_id: str = Field(default="", max_length=200, repr=False)
    secret: str = Field(default="", max_length=200, repr=False)

    def is_same_bucket(self, other: "Account | None") -> bool:
        return other is not None and (self.endpoint, self.bucket) == (other.endpoint, other.bucket)


class Edits(BaseModel):
    """All of a game that can change."""

    name: str
    notes: tuple[Note, ...]

    @property
    def digest(self) -> str:
        lines = sorted(note.model_dump_json() for note in self.notes)
        return hashlib.sha256("\n".join([self.name, *lines]).encode(errors="replace")).hexdigest()


def edits_in(file: GameFile) -> Edits:
    return Edits(name=file.about.name, notes=file.notes())


class Synced(BaseModel):
    edits: Edits | None = None  # what this station and the bucket last agreed on
    own_digest: str | None = None  # of the edits as this station last left them
    e_tag: str | None = None  # with the stamp of the station's file, set while neither has changed since
    stamp: tuple[int, int, int] | None = None
    is_deleted: bool = False  # here, and the bucket has yet to be told
    digest: str | None = None  # all that is kept of the edits then


class Accounts:
    """Every call blocks."""

    def __init__(self, data_dir: Path) -> None:
        self._folder = data_dir / FOLDER_NAME

    def riders(self) -> set[str]:
        return {path.parent.name for path in self._folder.glob(f"*/{_KEYS}")}

    def read(self, identity: str) -> Account | None:
        account, _ = station_file.read(self._folder / identity / _KEYS, Account, VERSION, "connect again")
        return account if account.bucket else None

    def connect(self, identity: str, account: Account) -> None:
        """New keys for the same bucket keep the deletions that are waiting."""
        with self.locked(identity):
            before = None
            with suppress(UserError):
                before = self.read(identity)
            if not account.is_same_bucket(before):
                self._clear(identity)
            station_file.write(self._folder / identity / _KEYS, account, VERSION, secret=True)

    def disconnect(self, identity: str) -> None:
        """No game goes, from here or from the bucket."""
        if (self._folder / identity).exists():
            with self.locked(identity):
                self._clear(identity)

    def games(self, identity: str) -> set[str]:
        return {path.stem for path in (self._folder / identity).glob("*.json")}

    def synced(self, identity: str, game_id: str) -> Synced:
        """If that is damaged, the two copies are simply joined."""
        try:
            return station_file.read(
                self._path(identity, game_id), Synced, VERSION, "", MAX_GAME_STATE_BYTES
            )[0]
        except UserError:
            return Synced()

    def note(self, identity: str, game_id: str, synced: Synced) -> None:
        station_file.write(self._path(identity, game_id), synced, VERSION)

    def forget(self, identity: str, game_id: str) -> None:
        delete(self._path(identity, game_id), missing_ok=True)

    @contextmanager
    def noting_edit(self, identity: str, game_id: str, path: Path) -> Iterator[None]:
        """With the games locked. A file changed otherwise may be a backup, whose gaps are no deletions."""

        def digest() -> str:
            with opened(path) as file:
                return edits_in(file).digest

        synced = self.synced(identity, game_id)
        is_as_left = synced.own_digest is not None and synced.own_digest == digest()
        yield
        if is_as_left:
            with suppress(UserError):  # the edit is stored, and will be joined to the bucket's
                self.note(identity, game_id, synced.model_copy(update={"own_digest": digest()}))

    def note_deletion(self, identity: str, game_id: str) -> None:
        """Only this takes a game out of the bucket. One that is merely missing here is fetched again."""
        if (self._folder / identity / _KEYS).exists():
            edits = self.synced(identity, game_id).edits
            self.note(identity, game_id, Synced(is_deleted=True, digest=edits.digest if edits else None))

    @contextmanager
    def locked(self, identity: str) -> Iterator[None]:
        """Against another station with this data folder. Take it before the games' own lock."""
        from filelock import FileLock

        make_folder(self._folder)
        try:
            with FileLock(self._folder / f"{identity}.lock"):
                yield
        except OSError as error:
            raise cannot_write_in(self._folder, error) from None

    def _clear(self, identity: str) -> None:
        delete(self._folder / identity / _KEYS, missing_ok=True)
        with suppress(FileNotFoundError):
            shutil.rmtree(self._folder / identity)

    def _path(self, identity: str, game_id: str) -> Path:
        return self._folder / identity / f"{game_id}.json"
