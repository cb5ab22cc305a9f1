"""Changing a game file where it lies, beside other threads and processes that do the same."""

import sqlite3
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from trainer.durable import FOLDERS_OPEN, cannot_write_in, opened_folder, write_durably
from trainer.errors import UserError
from trainer.review.file.game_file import opened
from trainer.review.notes import Note

NotesChange = Callable[[tuple[Note, ...]], Iterable[Note]]

LOCK_FILE = ".ftgame-lock"
LOCK_WAIT_S = 600


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Hold it for any change. Readers need no lock, because a file is only ever replaced whole."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with _folder_lock(folder) if FOLDERS_OPEN else _file_lock(folder / LOCK_FILE):
            yield
    except OSError as error:
        raise cannot_write_in(folder, error) from None
    except sqlite3.OperationalError as error:
        raise UserError(f"Cannot write in {folder}: {error}.") from None


@contextmanager
def _folder_lock(folder: Path) -> Iterator[None]:
    import fcntl

    with opened_folder(folder) as handle:
        fcntl.flock(handle, fcntl.LOCK_EX)
        yield


@contextmanager
def _file_lock(path: Path) -> Iterator[None]:
    with closing(sqlite3.connect(path, LOCK_WAIT_S, isolation_level=None)) as lock:
        lock.execute("BEGIN EXCLUSIVE")
        yield


def rewrite_notes(path: Path, change: NotesChange) -> None:
    with opened(path) as file:
        before = file.notes()
        if (after := tuple(change(before))) == before:
            return
        content = file.with_notes(after)
    write_durably(path, content)


def rewrite_name(path: Path, name: str) -> None:
    with opened(path) as file:
        content = file.with_name(name)
    write_durably(path, content)
