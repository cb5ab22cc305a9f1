"""What went wrong with the database, and what to do about it."""

import shutil
import sqlite3
from pathlib import Path

from trainer.errors import UserError

# A full disk also shows as these, when it is the log's index that cannot be made.
_VAGUE = (sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN)
NO_SPACE_BYTES = 65536
# After the first: a table or column has gone, rows disagree, or (no code) text is not text.
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_ERROR, sqlite3.SQLITE_CONSTRAINT, 0)


class StoreError(UserError):
    def __init__(self, problem: str, fix: str) -> None:
        super().__init__(f"{problem}. {fix}.")
        self.problem, self.fix = problem, fix


def damaged(path: Path) -> StoreError:
    return StoreError(f"{path} is damaged", "Put back a copy of it, or move it away to start a new history")


def foreign(path: Path) -> StoreError:
    return StoreError(
        f"{path} is not a football-trainer database", "Move it away, or give --data-dir another folder"
    )


def explain(error: sqlite3.Error | OSError, path: Path) -> StoreError:
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF  # without its extended part
    if code == sqlite3.SQLITE_FULL or (code in _VAGUE and _has_no_space(path.parent)):
        return StoreError(f"The disk that holds {path} is full", "Free some space on it")
    if code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
        return StoreError(f"{path} is locked by another program", "Close that program, or let it finish")
    if code == sqlite3.SQLITE_NOTADB:
        return foreign(path)
    if code in _DAMAGE and isinstance(error, sqlite3.Error):
        return damaged(path)
    cause = error.strerror if isinstance(error, OSError) else error
    return StoreError(
        f"Cannot use {path}: {cause}",
        "Check that its disk has space and that you may write to its folder, or give --data-dir another",
    )


def _has_no_space(folder: Path) -> bool:
    try:
        return shutil.disk_usage(folder).free < NO_SPACE_BYTES
    except OSError:
        return False
