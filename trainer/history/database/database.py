"""Opens the database, brings it up to date, and refuses a file that is not ours to change.

Keep it open only briefly. Whenever nobody has it open, the one file holds everything and can be replaced.
"""

import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from profiles.riders import identity_by_name
from trainer.history.database.errors import (
    DamagedError,
    EmptyFileError,
    ForeignFileError,
    NewerFileError,
    explained,
)
from trainer.history.database.files import FILE_NAME as FILE_NAME
from trainer.history.database.files import LOG, Stamp, beside, drafting, install, stamp_of
from trainer.history.database.schema import APPLICATION_ID, COPIED, MIGRATIONS
from trainer.history.database.stale_log import settle_log

LOCK_WAIT_S = 5.0
CHECK_LASTS_S = 60.0
FILE_CLOCK_NS = 50_000_000  # two writes this close may have the same time

# Without the plus, which drops the column's type, the copies' key cannot be used.
_RIDERS_DISAGREE = f"""SELECT 2 * (SELECT count(*) FROM riders) != (SELECT count(*) FROM rider_copies)
    OR EXISTS (SELECT 1 FROM riders WHERE 2 != (SELECT count(*) FROM rider_copies WHERE ({COPIED})
        IS ({", ".join(f"riders.{column}" for column in COPIED.split(", "))}) AND number = +riders.number))"""

_checked: dict[Path, tuple[list[Stamp | None], float]] = {}  # how each file was when last checked, and when


class Database(sqlite3.Connection):
    path: Path

    @property
    def folder(self) -> Path:
        return self.path.parent

    def check(self, table: str | None = None) -> None:
        """Reads every page of a table and its indexes, or of the whole file."""
        if self.execute(f"PRAGMA integrity_check({table or 1})").fetchone()[0] != "ok":
            raise DamagedError(self.path)

    def check_riders(self) -> None:
        self.check("riders")
        if self.execute(_RIDERS_DISAGREE).fetchone()[0]:
            raise DamagedError(self.path)

    @contextmanager
    def writing(self) -> Iterator[None]:
        """All or nothing. The lock is taken first, since SQLite will not wait for it after a read."""
        self.execute("BEGIN IMMEDIATE")
        with self:
            yield


@contextmanager
def open_database(
    folder: Path, *, create: bool = False, lock_wait_s: float = LOCK_WAIT_S
) -> Iterator[Database]:
    """Failures inside are `StoreError`s. Without `create`, a missing file reads as no history."""
    path = folder / FILE_NAME
    with explained(path):
        if create and not os.path.lexists(path):
            _create(path)
        if not (create or path.exists()):
            with new_database(path, in_memory=True) as database:
                yield database
            return
        settle_log(path, lock_wait_s)
        stamps = history_stamps(folder)
        with open_file(path, lock_wait_s) as database:
            _check_riders_if_changed(database, stamps)
            yield database


def history_stamps(folder: Path) -> list[Stamp | None]:
    """They change when anything is stored, and not when it is only read."""
    path = folder / FILE_NAME
    return [each if each and each.size else None for each in map(stamp_of, (path, beside(path, LOG)))]


@contextmanager
def open_file(path: Path, lock_wait_s: float = LOCK_WAIT_S) -> Iterator[Database]:
    """One that is there, under any name."""
    with explained(path):
        if not path.stat().st_size:  # SQLite would take it for a new one, and delete its log
            raise EmptyFileError(path)
        with _connect(path, f"{path.absolute().as_uri()}?mode=rw", lock_wait_s) as database:
            version = _version(database)
            if not version:
                raise EmptyFileError(path)
            if version < len(MIGRATIONS):
                database.check("riders")
                database.check("sessions")
            _prepare(database, lock_wait_s)
            yield database


@contextmanager
def new_database(path: Path, *, in_memory: bool = False) -> Iterator[Database]:
    """For a draft: it has no log, and is not synced."""
    with _connect(path, ":memory:" if in_memory else path.absolute().as_uri(), 0) as database:
        for setting in ("journal_mode = MEMORY", "synchronous = OFF", "secure_delete = ON"):
            database.execute(f"PRAGMA {setting}")
        _migrate(database)
        yield database


@contextmanager
def _connect(path: Path, address: str, lock_wait_s: float) -> Iterator[Database]:
    with closing(
        sqlite3.connect(address, timeout=lock_wait_s, isolation_level=None, factory=Database, uri=True)
    ) as database:
        database.path = path
        database.row_factory = sqlite3.Row
        yield database


def _create(path: Path) -> None:
    """Whole or not at all, so that an empty file is never a new one."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with drafting(path.parent) as draft:
        if not path.exists():
            with new_database(draft) as database:
                database.execute("PRAGMA journal_mode = WAL")
            install(draft, path)


def _check_riders_if_changed(database: Database, stamps: list[Stamp | None]) -> None:
    """They hold the PINs and caps, so all are checked. But a kiosk is asked a hundred times a second."""
    before, checked_s = _checked.get(database.path, (None, 0.0))
    if stamps == before and time.monotonic() - checked_s < CHECK_LASTS_S:
        return
    is_at_rest = all(abs(time.time_ns() - each.written_ns) > FILE_CLOCK_NS for each in stamps if each)
    database.check_riders()
    if is_at_rest:
        _checked[database.path] = stamps, time.monotonic()


def _prepare(database: Database, lock_wait_s: float) -> None:
    _turn_on_the_log(database, lock_wait_s)
    for setting in ("synchronous = FULL", "secure_delete = ON", "foreign_keys = ON"):
        database.execute(f"PRAGMA {setting}")
    if _version(database) < len(MIGRATIONS):
        _migrate(database)


def _migrate(database: Database) -> None:
    database.create_function("identity_by_name", 1, identity_by_name)
    with database.writing():
        for migration in MIGRATIONS[_version(database) :]:  # another station may have got here first
            for statement in migration:
                database.execute(statement)
        database.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        database.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")


def _turn_on_the_log(database: Database, lock_wait_s: float) -> None:
    """SQLite does not wait for this one lock, which two stations opening a restored file both want."""
    deadline_s = time.monotonic() + lock_wait_s
    while True:
        try:
            database.execute("PRAGMA journal_mode = WAL")
            return
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline_s:
                raise
            time.sleep(0.01)


def _version(database: Database) -> int:
    application, version, tables = database.execute(
        "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
    ).fetchone()
    if application != APPLICATION_ID and (application or version or tables):
        raise ForeignFileError(database.path)
    if version > len(MIGRATIONS):
        raise NewerFileError(database.path, version, len(MIGRATIONS))
    if version < 0 or (tables and not version):
        raise DamagedError(database.path)
    return int(version)
