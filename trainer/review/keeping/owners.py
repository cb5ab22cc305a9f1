"""Whose each saved game is. It is noted beside the games, so that a file passed on names nobody."""

import hashlib
import logging
from collections.abc import Callable, Collection
from pathlib import Path
from typing import Literal, NamedTuple

from pydantic import BaseModel

from trainer.bus.records import Seat
from trainer.durable import write_durably
from trainer.errors import UserError
from trainer.review.keeping.library import NoSuchGameError
from trainer.store.identity import identity_by_name
from trainer.words import quoted

Identify = Callable[[str], str]  # from a rider's name to their identity, which is empty if unknown

log = logging.getLogger(__name__)


class NotYoursError(UserError):
    pass


class Asker(NamedTuple):
    seat: Seat | None
    is_own_screen: bool


class _Owner(BaseModel):
    v: Literal[2] = 2
    kind: Literal["rider", "guest", "unreadable"]
    id: str  # a rider's identity, or a guest's turn


_PAST_GUEST = _Owner(kind="guest", id="gone")  # no turn is called that
_UNREADABLE = _Owner(kind="unreadable", id="")  # damaged, or a later release's: shown to nobody


class Owners:
    """A rider's game is theirs alone, and a guest's is for that turn and the own screen.

    One that was put there by a command is the station's: anyone may watch it. Every call blocks.
    """

    def __init__(self, data_dir: Path, identify: Identify = identity_by_name) -> None:
        self._folder = data_dir / "game-owners"
        self._identify = identify

    def claim(self, game_id: str, seat: Seat | None) -> None:
        """The first claim stands."""
        try:
            if self._owner(game_id) is None:
                self._folder.mkdir(parents=True, exist_ok=True)
                _write(self._note(game_id), self._seated(seat))
        except (OSError, UserError) as error:
            log.warning("Cannot note whose a saved game is, so any rider can watch it. %s", error)

    def forget(self, game_id: str) -> None:
        self._note(game_id).unlink(missing_ok=True)

    def riders(self) -> set[str]:
        """The identities of all who have a game here."""
        return set(self._riders_notes().values())

    def disown(self, identities: Collection[str]) -> None:
        """Deleted riders' games become a past guest's."""
        for note, identity in self._riders_notes().items():
            if identity in identities:
                _write(note, _PAST_GUEST)

    def shows(self, game_id: str, asker: Asker) -> bool:
        owner = self._owner(game_id)
        return (
            owner is None
            or owner == self._seated(asker.seat)
            or (asker.is_own_screen and owner.kind == "guest")
        )

    def check(self, game_id: str, asker: Asker, *, changes: bool) -> None:
        if not self.shows(game_id, asker):
            raise NoSuchGameError(f"You have no saved game {quoted(game_id)}. If it is yours, sign in.")
        if changes and not asker.is_own_screen and self._owner(game_id) is None:
            raise NotYoursError("That game is the station's, and can be changed only on its own screen.")

    def _seated(self, seat: Seat | None) -> _Owner:
        if seat and seat.rider:
            # Two riders of unknown identity must not pass for one.
            return _Owner(kind="rider", id=self._identify(seat.rider) or identity_by_name(seat.rider))
        return _Owner(kind="guest", id=seat.turn if seat else "")

    def _riders_notes(self) -> dict[Path, str]:
        try:
            owners = {note: _read(note) for note in self._folder.glob("[!.]*")}
        except OSError as error:
            raise UserError(f"Cannot read whose games are in {self._folder}: {error.strerror}.") from None
        return {note: owner.id for note, owner in owners.items() if owner and owner.kind == "rider"}

    def _owner(self, game_id: str) -> _Owner | None:
        return _read(self._note(game_id))

    def _note(self, game_id: str) -> Path:
        # The id comes from outside. Some file systems would find the game under any case of it.
        return self._folder / hashlib.sha256(game_id.lower().encode(errors="replace")).hexdigest()[:32]


def _write(note: Path, owner: _Owner) -> None:
    write_durably(note, owner.model_dump_json().encode())


def _read(note: Path) -> _Owner | None:
    try:
        text = note.read_bytes().decode()
        match text.split(" ", 1):  # version 1 was two words
            case ["rider", name]:
                return _Owner(kind="rider", id=identity_by_name(name))
            case ["guest", turn]:
                return _Owner(kind="guest", id=turn)
        return _Owner.model_validate_json(text)
    except (FileNotFoundError, NotADirectoryError):
        return None
    except ValueError:
        return _UNREADABLE
