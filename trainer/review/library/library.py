"""The folder of saved games. Every call blocks, and is safe beside other threads and processes."""

import os
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from datetime import UTC
from pathlib import Path
from typing import Protocol

from pydantic import Field

from trainer.atomic_write import delete, make_folder, write_atomically
from trainer.bus.messages import Payload
from trainer.errors import UserError
from trainer.review.file.archive import MB
from trainer.review.file.game_file import decode, encode, opened, read_game
from trainer.review.library import folder
from trainer.review.library.editing import NotesChange, locked, rewrite_name, rewrite_notes
from trainer.review.library.owners import STATION, Owner, Owners
from trainer.review.library.quota import Allowance, Stored, make_room
from trainer.review.notes import Note
from trainer.review.saved_game import MAX_NAME, GameHeader, SavedGame
from trainer.text import printable, quoted, tidy_name

MAX_GAMES = 500  # for each owner, as are the bytes
MAX_LIBRARY_BYTES = 1000 * MB
MAX_DOWNLOAD_NAME_BYTES = 200  # file systems take 255

Notes = tuple[Note, ...]
Stamp = tuple[int, int, int]


class NoSuchGameError(UserError):
    pass


class Entry(Payload):
    id: str
    about: GameHeader
    notes: int = Field(description="How many.")
    size: int = Field(description="Of its file, in bytes.")
    is_shared: bool = Field(default=False, description="It is the station's, which every rider sees.")
    is_copy: bool = Field(default=False, description="Of a station's game, made by writing on it.")
    warning: str | None = Field(default=None, description="How a guest could lose it.")


class Unreadable(Payload):
    id: str
    file: str
    problem: str


Entries = list[Entry]
Unreadables = list[Unreadable]


class NoteStore(Protocol):
    def stamp(self, game_id: str) -> Stamp: ...

    def notes(self, game_id: str) -> Notes: ...

    def change_notes(self, game_id: str, change: NotesChange) -> None: ...


class Library:
    """Every game, whoever's it is."""

    def __init__(self, data_dir: Path, owners: Owners | None = None) -> None:
        self.folder = data_dir / folder.FOLDER_NAME
        self.owners = owners or Owners(data_dir)
        self._seen: dict[str, tuple[Stamp, Entry | Unreadable]] = {}

    def list(self, only: Callable[[str], bool] | None = None) -> Entries:
        """Newest first. Only a file that has changed is opened, and its frames never."""
        entries = [each for each in self._survey(only) if isinstance(each, Entry)]
        return sorted(entries, key=_made_at, reverse=True)

    def unreadable(self, only: Callable[[str], bool] | None = None) -> Unreadables:
        return [each for each in self._survey(only) if isinstance(each, Unreadable)]

    def has(self, game_id: str) -> bool:
        with suppress(NoSuchGameError):
            return bool(self.path(game_id))
        return False

    def entry(self, game_id: str) -> Entry:
        return _entry(game_id, self.path(game_id))

    def path(self, game_id: str) -> Path:
        plain = folder.file_of(self.folder, game_id)
        if folder.PLAIN_ID.fullmatch(game_id) and os.path.isfile(plain):  # noqa: PTH113 (Path's would raise)
            return plain
        if path := folder.files_in(self.folder).get(game_id):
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

    def add(self, game: SavedGame, owner: Owner = STATION) -> str:
        return self._add(encode(game), owner)

    def add_file(self, content: bytes, owner: Owner = STATION) -> str:
        """Checked whole, and then kept as it came."""
        decode(content)
        return self._add(content, owner)

    def copy(self, game_id: str, owner: Owner) -> str:
        """The id of that owner's one copy, which is made if they have none."""
        copy_id = folder.id_of_copy(game_id, owner.id)
        with locked(self.folder):
            if not self.has(copy_id):
                content = self.path(game_id).read_bytes()
                self._store(copy_id, content, owner.model_copy(update={"copy_of": game_id}))
        return copy_id

    def share(self, game_id: str) -> None:
        """A file that was copied into the folder by hand becomes the station's."""
        self.owners.upgrade()
        with locked(self.folder):
            if self.owners.is_noted(game_id) and not STATION.is_same(self.owners.of(game_id)):
                raise UserError(
                    f"Game {game_id} was stored as a rider's or a guest's, and is not for everyone to see."
                )
            self.owners.note(game_id, STATION)

    def put_note(self, game_id: str, note: Note) -> None:
        self.change_notes(game_id, lambda notes: ({n.id: n for n in notes} | {note.id: note}).values())

    def change_notes(self, game_id: str, change: NotesChange) -> None:
        """Nobody else writes between the notes being read and their change being stored."""
        with self._editing(game_id) as path:
            rewrite_notes(path, change)

    def rename(self, game_id: str, name: str) -> None:
        name = tidy_name(name)
        if not 1 <= len(name) <= MAX_NAME:
            raise UserError(f"Give the game a name of 1 to {MAX_NAME} characters.")
        with self._editing(game_id) as path:
            rewrite_name(path, name)

    def delete(self, game_id: str) -> None:
        with locked(self.folder):
            if self.has(game_id) and (owner := self.owners.of(game_id)) and owner.kind == "rider":
                self.owners.accounts.note_deletion(owner.id, game_id)
            self.remove(game_id)

    def receive(self, game_id: str, content: bytes, owner: Owner) -> None:
        """With the games locked: one from the owner's account, under the id that it has there."""
        if self.has(game_id) or (
            self.owners.is_noted(game_id) and not owner.is_same(self.owners.of(game_id))
        ):
            raise UserError("Someone else's game here has that id.")
        decode(content)
        self._store(game_id, content, owner)

    def remove(self, game_id: str) -> None:
        """With the games locked, and from this station alone."""
        delete(self.path(game_id))
        with suppress(OSError):  # a note with no game does no harm
            self.owners.forget(game_id)

    @contextmanager
    def _editing(self, game_id: str) -> Iterator[Path]:
        with locked(self.folder), ExitStack() as noting:
            path, owner = self.path(game_id), self.owners.of(game_id)
            if owner and owner.kind == "rider":
                noting.enter_context(self.owners.accounts.noting_edit(owner.id, game_id, path))
            yield path

    def _add(self, content: bytes, owner: Owner) -> str:
        make_folder(self.folder)
        self.owners.upgrade()
        with locked(self.folder):
            self._store(game_id := folder.new_id(), content, owner)
        return game_id

    def _store(self, game_id: str, content: bytes, owner: Owner) -> None:
        """The owner first, so that however this ends there is no game without one."""
        folder.remove_drafts(self.folder)
        statuses = {each: path.stat() for each, path in folder.files_in(self.folder).items()}
        games = [Stored(s.st_mtime_ns, each, s.st_size, self.owners.of(each)) for each, s in statuses.items()]
        make_room(
            self.folder, games, owner, len(content), Allowance(MAX_GAMES, MAX_LIBRARY_BYTES), self.remove
        )
        self.owners.note(game_id, owner)
        try:
            write_atomically(folder.file_of(self.folder, game_id), content)
        except UserError:
            if not self.has(game_id):
                self.owners.forget(game_id)
            raise

    def _survey(self, only: Callable[[str], bool] | None) -> Iterable[Entry | Unreadable]:
        files, seen = folder.files_in(self.folder), {}
        for game_id in filter(only, files):
            with suppress(NoSuchGameError):
                stamp, before = _stamp(files[game_id]), self._seen.get(game_id)
                is_same = before and before[0] == stamp
                seen[game_id] = before if before and is_same else (stamp, _look_at(game_id, files[game_id]))
        self._seen = seen
        return [found for _, found in seen.values()]


def download_name(kind: str, name: str, suffix: str, *, ascii_only: bool = False) -> str:
    """Its words in any script, and nothing that means something to a file system or a header."""
    letters = (_for_a_file_name(letter, ascii_only) for letter in unicodedata.normalize("NFKC", name).lower())
    stem = "-".join([kind, *"".join(letters).split()])
    return stem.encode()[:MAX_DOWNLOAD_NAME_BYTES].decode(errors="ignore") + suffix


def _for_a_file_name(letter: str, ascii_only: bool) -> str:
    if unicodedata.category(letter)[0] not in "LMN":
        return " "
    unaccented = unicodedata.normalize("NFD", letter)[0]
    return unaccented if unaccented.isascii() else "" if ascii_only else letter


def _stamp(path: Path) -> Stamp:
    try:
        status = path.stat()
    except OSError:
        raise NoSuchGameError("That game has just been deleted.") from None
    # On Windows the first is when the file was made.
    return status.st_ino, max(status.st_ctime_ns, status.st_mtime_ns), status.st_size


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
