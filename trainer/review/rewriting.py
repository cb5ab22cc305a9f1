"""Changing a game file where it lies, beside other threads and processes that do the same."""

import fcntl
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from trainer.errors import UserError
from trainer.review.durable import opened_folder, write_durably
from trainer.review.game_file import opened
from trainer.review.notes import Note

NotesChange = Callable[[tuple[Note, ...]], Iterable[Note]]


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Hold it for any change. Readers need no lock, because a file is only ever replaced whole."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with opened_folder(folder) as handle:
            fcntl.flock(handle, fcntl.LOCK_EX)
            yield
    except OSError as error:
        raise UserError(f"Cannot write in {folder}: {error.strerror}.") from None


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
