"""The folder of saved games. Every call blocks, and is safe beside other threads and processes."""

import hashlib
import os
import re
import secrets
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC
from pathlib import Path

from pydantic import Field

from trainer.bus.messages import Part
from trainer.durable import DRAFTS, write_durably
from trainer.errors import UserError
from trainer.review.file.archive import MB
from trainer.review.file.game_file import SUFFIX, decode, encode, opened, read_game
from trainer.review.keeping.rewriting import NotesChange, locked, rewrite_name, rewrite_notes
from trainer.review.notes import Note
from trainer.review.saved_game import MAX_NAME, About, SavedGame
from trainer.words import one_line, printable, quoted

MAX_GAMES = 500
MAX_LIBRARY_BYTES = 1000 * MB

_PLAIN_ID = re.compile(r"[A-Za-z0-9_-]{1,40}")
Notes = tuple[Note, ...]
Stamp = tuple[int, int, int]


class NoSuchGameError(UserError):
    pass


class Entry(Part):
    id: str
    about: About
    notes: int = Field(description="How many.")
    size: int = Field(description="Of its file, in bytes.")


class Unreadable(Part):
    id: str
    file: str
    problem: str


Entries = list[Entry]
Unreadables = list[Unreadable]


class Library:
    def __init__(self, data_dir: Path) -> None:
        self.folder = data_dir / "games"
        self._seen: dict[str, tuple[Stamp, Entry | Unreadable]] = {}

    def list(self) -> Entries:
        """Newest first. Only a file that has changed is opened, and its frames never."""
        entries = [each for each in self._survey() if isinstance(each, Entry)]
        return sorted(entries, key=_made_at, reverse=True)

    def unreadable(self) -> Unreadables:
        return [each for each in self._survey() if isinstance(each, Unreadable)]

    def entry(self, game_id: str) -> Entry:
        return _entry(game_id, self.path(game_id))

    def path(self, game_id: str) -> Path:
        plain = self.folder / f"{game_id}{SUFFIX}"
        if _PLAIN_ID.fullmatch(game_id) and os.path.isfile(plain):  # noqa: PTH113 (Path's would raise)
            return plain
        if path := self._files().get(game_id):
            return path
        raise NoSuchGameError(f"There is no saved game {quoted(game_id)}. It may have been deleted.")

    def stamp(self, game_id: str) -> Stamp:
        """It changes whenever the file does."""
        return _stamp(self.path(game_id))

    def open(self, game_id: str) -> SavedGame:
        return read_game(self.path(game_id))

    def notes(self, game_id: str) -> Notes:
        with opened(self.path(game_id)) as file:
            return file.notes()

    def add(self, game: SavedGame) -> str:
        return self._store(encode(game))

    def add_file(self, content: bytes) -> str:
        """Checked whole, and then kept as it came."""
        decode(content)
        return self._store(content)

    def put_note(self, game_id: str, note: Note) -> None:
        self.change_notes(game_id, lambda notes: ({n.id: n for n in notes} | {note.id: note}).values())

    def remove_note(self, game_id: str, note_id: str) -> None:
        self.change_notes(game_id, lambda notes: (note for note in notes if note.id != note_id))

    def change_notes(self, game_id: str, change: NotesChange) -> None:
        """Nobody else writes between the notes being read and their change being stored."""
        with locked(self.folder):
            rewrite_notes(self.path(game_id), change)

    def rename(self, game_id: str, name: str) -> None:
        name = one_line(name)
        if not 1 <= len(name) <= MAX_NAME:
            raise UserError(f"Give the game a name of 1 to {MAX_NAME} characters.")
        with locked(self.folder):
            rewrite_name(self.path(game_id), name)

    def delete(self, game_id: str) -> None:
        with locked(self.folder):
            self.path(game_id).unlink()

    def _store(self, content: bytes) -> str:
        with locked(self.folder):
            sizes = [path.stat().st_size for path in self._files().values()]
            if len(sizes) >= MAX_GAMES or sum(sizes) + len(content) > MAX_LIBRARY_BYTES:
                raise UserError(
                    f"There is room for {MAX_GAMES} saved games and {MAX_LIBRARY_BYTES // MB} MB, "
                    "and it is used up. Download and delete some."
                )
            for left_by_a_crash in self.folder.glob(DRAFTS):
                left_by_a_crash.unlink()
            game_id = secrets.token_hex(6)
            write_durably(self.folder / f"{game_id}{SUFFIX}", content)
        return game_id

    def _files(self) -> dict[str, Path]:
        try:
            paths = (path for path in sorted(self.folder.iterdir()) if path.suffix.lower() == SUFFIX)
            return {_id_of(path): path for path in paths if not path.name.startswith(".") and path.is_file()}
        except FileNotFoundError:
            return {}
        except OSError as error:
            raise UserError(f"Cannot read {self.folder}: {error.strerror}.") from None

    def _survey(self) -> Iterable[Entry | Unreadable]:
        seen = {}
        for game_id, path in self._files().items():
            with suppress(NoSuchGameError):
                stamp, before = _stamp(path), self._seen.get(game_id)
                seen[game_id] = before if before and before[0] == stamp else (stamp, _look_at(game_id, path))
        self._seen = seen
        return [found for _, found in seen.values()]


def download_name(about: About) -> str:
    """Plain letters and digits only, which every file system and header takes."""
    plain = unicodedata.normalize("NFKD", about.name).encode("ascii", "ignore").decode()
    return f"game-{'-'.join(re.findall('[a-z0-9]+', plain.lower()))}".rstrip("-") + SUFFIX


def _id_of(path: Path) -> str:
    """A file copied in by hand may be called anything."""
    if path.suffix == SUFFIX and _PLAIN_ID.fullmatch(path.stem):
        return path.stem
    return hashlib.sha256(os.fsencode(path.name)).hexdigest()[:16]


def _stamp(path: Path) -> Stamp:
    try:
        status = path.stat()
    except OSError:
        raise NoSuchGameError("That game has just been deleted.") from None
    return status.st_ino, status.st_ctime_ns, status.st_size


def _entry(game_id: str, path: Path) -> Entry:
    with opened(path) as file:
        return Entry(id=game_id, about=file.about, notes=len(file.note_lines()), size=path.stat().st_size)


def _look_at(game_id: str, path: Path) -> Entry | Unreadable:
    try:
        return _entry(game_id, path)
    except UserError as error:
        return Unreadable(id=game_id, file=printable(path.name), problem=printable(str(error)))


def _made_at(entry: Entry) -> float:
    made_at = entry.about.made_at
    return made_at.replace(tzinfo=made_at.tzinfo or UTC).timestamp()
