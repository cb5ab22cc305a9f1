"""Changing a game file where it lies, beside other threads and processes that do the same."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from trainer.atomic_write import cannot_write_in, folder_lock, write_atomically
from trainer.review.file.game_file import opened
from trainer.review.notes import Note

NotesChange = Callable[[tuple[Note, ...]], Iterable[Note]]


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Hold it for any change. Readers need no lock, because a file is only ever replaced whole."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with folder_lock(folder):
            yield
    except OSError as error:
        raise cannot_write_in(folder, error) from None


def rewrite_notes(path: Path, change: NotesChange) -> None:
    with opened(path) as file:
        before = file.notes()
        if (after := tuple(change(before))) == before:
            return
        content = file.with_notes(after)
    write_atomically(path, content)


def rewrite_name(path: Path, name: str) -> None:
    with opened(path) as file:
        content = file.with_name(name)
    write_atomically(path, content)
