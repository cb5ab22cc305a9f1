"""Whose each saved game is. It is noted beside the games, so that a file passed on names nobody."""

import hashlib
import logging
from pathlib import Path
from typing import NamedTuple

from profiles.riders import name_key
from trainer.bus.records import Seat
from trainer.errors import UserError
from trainer.review.library import NoSuchGameError
from trainer.words import quoted

_GUEST = b"guest "
_NOBODY = _GUEST + b"gone"  # no turn is called that

log = logging.getLogger(__name__)


class NotYoursError(UserError):
    pass


class Asker(NamedTuple):
    seat: Seat | None
    is_own_screen: bool


class Owners:
    """A rider's game is theirs alone, and a guest's is for that turn and the own screen.

    One that was put there by a command is the station's: anyone may watch it. Every call blocks.
    """

    def __init__(self, data_dir: Path) -> None:
        self._folder = data_dir / "game-owners"

    def claim(self, game_id: str, seat: Seat | None) -> None:
        """The first claim stands."""
        try:
            if self._owner(game_id) is None:
                self._folder.mkdir(parents=True, exist_ok=True)
                self._note(game_id).write_bytes(_mark(seat))
        except OSError as error:
            log.warning("Cannot note whose a saved game is, so any rider can watch it: %s.", error.strerror)

    def forget(self, game_id: str) -> None:
        self._note(game_id).unlink(missing_ok=True)

    def pass_on(self, rider: str, new_name: str | None) -> None:
        """Games follow a new name. A deleted rider's become a past guest's, so no namesake gets them."""
        try:
            for note in self._folder.glob("*"):
                if note.read_bytes() == _rider_mark(rider):
                    note.write_bytes(_rider_mark(new_name) if new_name else _NOBODY)
        except OSError as error:
            raise UserError(f"Cannot change whose games are in {self._folder}: {error.strerror}.") from None

    def shows(self, game_id: str, asker: Asker) -> bool:
        owner = self._owner(game_id)
        return (
            owner is None or owner == _mark(asker.seat) or (asker.is_own_screen and owner.startswith(_GUEST))
        )

    def check(self, game_id: str, asker: Asker, *, changes: bool) -> None:
        if not self.shows(game_id, asker):
            raise NoSuchGameError(f"You have no saved game {quoted(game_id)}. If it is yours, sign in.")
        if changes and not asker.is_own_screen and self._owner(game_id) is None:
            raise NotYoursError("That game is the station's, and can be changed only on its own screen.")

    def _owner(self, game_id: str) -> bytes | None:
        try:
            return self._note(game_id).read_bytes()
        except (FileNotFoundError, NotADirectoryError):
            return None

    def _note(self, game_id: str) -> Path:
        # The id comes from outside. Some file systems would find the game under any case of it.
        return self._folder / hashlib.sha256(game_id.lower().encode(errors="replace")).hexdigest()[:32]


def _rider_mark(name: str) -> bytes:
    return f"rider {name_key(name)}".encode()


def _mark(seat: Seat | None) -> bytes:
    if seat and seat.rider:
        return _rider_mark(seat.rider)
    return _GUEST + (seat.turn.encode() if seat else b"")
