"""What went wrong with the database, and what to do about it."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from pydantic_core import ValidationError

from trainer.errors import UserError

# A full disk also shows as these, when it is the log's index that cannot be made.
_VAGUE = (sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN)
NO_SPACE_BYTES = 65536
_DAMAGE = (
    sqlite3.SQLITE_CORRUPT,
    sqlite3.SQLITE_NOTADB,  # its first page has gone, or it is something else: a repair finds out
    sqlite3.SQLITE_ERROR,  # a table or column has gone
    sqlite3.SQLITE_CONSTRAINT,  # rows disagree
    0,  # text is not text
)


class StoreError(UserError):
    def __init__(self, problem: str, fix: str) -> None:
        super().__init__(f"{problem}. {fix}.")
        self.problem, self.fix = problem, fix


class UnusableFileError(StoreError):
    """The fault is in the file, not the disk."""


class DamagedError(UnusableFileError):
    """`despite_damage` answers it."""

    def __init__(self, path: Path) -> None:
        super().__init__(f"{path} is damaged", "Run `trainer history repair`")
        self.path = path


class EmptyFileError(UnusableFileError):
    """A history is made whole or not at all, so an empty one has lost what it held."""

    def __init__(self, path: Path) -> None:
        super().__init__(
            f"{path} is empty, so the history that it held is gone",
            "Put back a backup with `trainer history restore FILE`, or delete the file to start anew",
        )


class ForeignFileError(UnusableFileError):
    def __init__(self, path: Path) -> None:
        super().__init__(
            f"{path} is not a football-trainer database", "Move it away, or give --data-dir another folder"
        )


class NewerFileError(UnusableFileError):
    def __init__(self, path: Path, version: int, ours: int) -> None:
        super().__init__(
            f"{path} is from a newer football-trainer (version {version}, not {ours})",
            "Upgrade, or give --data-dir another folder",
        )


@contextmanager
def explained(path: Path) -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, OSError) as error:
        raise explain(error, path) from error
    except (ValidationError, UnicodeDecodeError) as error:  # something that we could not have written
        raise DamagedError(path) from error


def explain(error: sqlite3.Error | OSError, path: Path) -> StoreError:
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF  # without its extended part
    if code == sqlite3.SQLITE_FULL or (code in _VAGUE and _has_no_space(path.parent)):
        return StoreError(f"The disk that holds {path} is full", "Free some space on it")
    if code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
        return StoreError(f"{path} is locked by another program", "Close that program, or let it finish")
    if code in _DAMAGE and isinstance(error, sqlite3.Error):
        return DamagedError(path)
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
