"""Whose each saved game is. It is noted beside the games, so that a file passed on names nobody."""

import hashlib
import os
from collections.abc import Collection
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ConfigDict

from profiles.riders import identity_by_name
from trainer.atomic_write import delete, make_folder, move, write_atomically
from trainer.errors import UserError
from trainer.review.library import folder
from trainer.review.library.accounts import Accounts
from trainer.review.library.editing import locked

UPGRADED = b'{"v": 3}\n'


class Owner(BaseModel):
    model_config = ConfigDict(frozen=True)

    v: Literal[2, 3] = 3
    kind: Literal["rider", "guest", "gym_guest", "station"]
    id: str  # a rider's identity, or a guest's turn
    turn: str | None = None  # in which a rider's game is shown although they have not signed in
    copy_of: str | None = None  # the station's game that they wrote on

    def is_same(self, other: "Owner | None") -> bool:
        return other is not None and (self.kind, self.id) == (other.kind, other.id)

    def is_guest_in(self, turn: str) -> bool:
        return self.kind in ("guest", "gym_guest") and self.id == turn


STATION = Owner(kind="station", id="")
_DELETED_RIDER = Owner(kind="guest", id="gone")  # what version 2 made of their games


class Owners:
    """Every call blocks."""

    def __init__(self, data_dir: Path) -> None:
        self._games = data_dir / folder.FOLDER_NAME
        self._folder = data_dir / "game-owners"
        self._upgraded = data_dir / "game-owners.version"  # outside both, so that it outlasts losing one
        self._began_empty = False
        self.accounts = Accounts(data_dir)
        self.last_joined: tuple[str, str] | None = None  # a turn, and the identity that its guest took

    def of(self, game_id: str) -> Owner | None:
        """None if it is not known: the note is missing, damaged or a later release's."""
        if self._is_old_stations(game_id):
            return STATION
        owner = _read(self._note(game_id))
        return None if _DELETED_RIDER.is_same(owner) else owner

    def is_noted(self, game_id: str) -> bool:
        """Even if the note cannot be read."""
        return not _is_missing(self._note(game_id))

    def note(self, game_id: str, owner: Owner) -> None:
        """With the games locked, and before the game is stored."""
        make_folder(self._folder)
        write_atomically(self._note(game_id), owner.model_dump_json(exclude_none=True).encode())

    def forget(self, game_id: str) -> None:
        """With the games locked, and after the game has gone."""
        delete(self._note(game_id), missing_ok=True)

    def upgrade(self) -> None:
        """Before version 3 a game with no note was the station's. Once, each such game gets one that says so.

        The mark that it is done is written last, so after a crash it is simply done again.
        """
        if os.path.lexists(self._upgraded):
            return
        if not os.path.lexists(self._games):
            self._began_empty = True  # nothing is written yet: a guest who saves nothing leaves nothing
            return
        with locked(self._games):
            for game_id in filter(self._is_old_stations, folder.files_in(self._games)):
                self.note(game_id, STATION)
            write_atomically(self._upgraded, UPGRADED)

    def riders(self) -> set[str]:
        """The identities of all who have a game or an account here."""
        return {
            owner.id for owner in self._notes().values() if owner.kind == "rider"
        } | self.accounts.riders()

    def delete_games_of(self, identities: Collection[str]) -> None:
        """Cut short, it leaves notes, so that `riders` still names them and it is tried again."""
        for identity in identities:  # first, or the games would be fetched again. The bucket keeps them
            self.accounts.disconnect(identity)
        if not self.riders().intersection(identities):
            return
        with locked(self._games):
            theirs = {note for note, o in self._notes().items() if o.kind == "rider" and o.id in identities}
            folder.remove_drafts(self._games)
            for game_id, path in folder.files_in(self._games).items():
                if self._note(game_id) in theirs:
                    delete(path)
            for note in theirs:
                delete(note)

    def pass_to_rider(self, turn: str, identity: str) -> None:
        """The guest of that turn has joined. They go on seeing their games until they have signed in."""
        self.last_joined = turn, identity
        if not any(owner.is_guest_in(turn) for owner in self._notes().values()):
            return
        try:
            with locked(self._games):
                for game_id in folder.files_in(self._games):
                    if (guest := self.of(game_id)) and guest.is_guest_in(turn):
                        self._pass(
                            game_id, Owner(kind="rider", id=identity, turn=turn, copy_of=guest.copy_of)
                        )
        except UserError as error:
            raise UserError(
                "You have joined, but your saved games are still a guest's. "
                f"Download them before you sign in. {error}"
            ) from None

    def _pass(self, game_id: str, rider: Owner) -> None:
        self.note(game_id, rider)
        if rider.copy_of:  # a copy's id follows from its owner
            new_id = folder.id_of_copy(rider.copy_of, rider.id)
            if not (moved := folder.file_of(self._games, new_id)).exists():
                self.note(new_id, rider)
                move(folder.file_of(self._games, game_id), moved)
                self.forget(game_id)

    def _is_old_stations(self, game_id: str) -> bool:
        if self._began_empty or folder.OWNED_ID.fullmatch(game_id) or not _is_missing(self._upgraded):
            return False
        return not self.is_noted(game_id)

    def _notes(self) -> dict[Path, Owner]:
        try:
            owners = {note: _read(note) for note in self._folder.glob("[!.]*")}
        except OSError as error:
            raise UserError(f"Cannot read whose games are in {self._folder}: {error.strerror}.") from None
        return {note: owner for note, owner in owners.items() if owner}

    def _note(self, game_id: str) -> Path:
        # The id comes from outside. Some file systems would find the game under any case of it.
        return self._folder / hashlib.sha256(game_id.lower().encode(errors="replace")).hexdigest()[:32]


def _is_missing(path: Path) -> bool:
    """Not merely out of reach."""
    try:
        path.lstat()
    except OSError as error:
        return isinstance(error, FileNotFoundError)
    return False


def _read(note: Path) -> Owner | None:
    try:
        text = note.read_bytes().decode()
        match text.split(" ", 1):  # version 1 was two words
            case ["rider", name]:
                return Owner(kind="rider", id=identity_by_name(name))
            case ["guest", turn]:
                return Owner(kind="guest", id=turn)
        return Owner.model_validate_json(text)
    except (OSError, ValueError):
        return None
