"""Puts another database in the history's place, beside any running station, and keeps the one before."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from trainer.atomic_write import put_in_place
from trainer.history.database.database import LOCK_WAIT_S
from trainer.history.database.errors import DamagedError, StoreError, explain
from trainer.history.database.files import Reason, install, new_aside, stamp_of
from trainer.history.database.pages import PAGE_BYTES


@contextmanager
def replacing(path: Path, draft: Path, reason: Reason) -> Iterator[Path]:
    """Yields the copy that is kept, then puts in `draft`. It is all or nothing. Hold the folder's lock."""
    with ExitStack() as stack:
        held = _hold(stack, path)
        before, kept = stamp_of(path), new_aside(path.parent, reason) / path.name
        try:
            _keep(held, path, kept)
            yield kept
            if not held and stamp_of(path) != before:  # half of a copy looks like damage
                raise StoreError(f"{path} is being written by another program", "Let that program finish")
        except BaseException:
            shutil.rmtree(kept.parent, ignore_errors=True)
            with suppress(OSError):
                kept.parent.parent.rmdir()
            raise
        if held:
            # Into the same file: whoever is waiting for its lock already has it open.
            with closing(sqlite3.connect(draft)) as source:
                source.backup(held)
        else:
            install(draft, path)


def _keep(held: sqlite3.Connection | None, path: Path, kept: Path) -> None:
    if held:  # closing a plain handle on it would drop SQLite's lock
        with closing(sqlite3.connect(kept)) as copy:
            held.backup(copy)
    else:
        shutil.copyfile(path, part := kept.with_suffix(".part"))
        put_in_place(part, kept)


def _hold(stack: ExitStack, path: Path) -> sqlite3.Connection | None:
    """Once everyone else has closed it. None if SQLite cannot use it, and so nobody can."""
    if not path.stat().st_size:
        return None
    held = stack.enter_context(closing(sqlite3.connect(path, timeout=LOCK_WAIT_S, isolation_level=None)))
    try:
        held.execute("PRAGMA locking_mode = EXCLUSIVE")
        held.execute("BEGIN EXCLUSIVE")
        page_bytes, pages = held.execute("SELECT * FROM pragma_page_size, pragma_page_count").fetchone()
        held.execute("COMMIT")
        held.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    except sqlite3.Error as error:
        if not isinstance(explain(error, path), DamagedError):
            raise
    else:
        if (page_bytes, pages * page_bytes) == (PAGE_BYTES, path.stat().st_size):
            return held
    held.close()
    return None
