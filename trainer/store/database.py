"""Opens the database, brings it up to date, and refuses a file that is not ours to change."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from pydantic import ValidationError

from trainer.store.schema import APPLICATION_ID, MIGRATIONS, identity_by_name
from trainer.store.trouble import StoreError, damaged, explain, foreign

FILE_NAME = "history.sqlite3"
LOCK_WAIT_S = 5.0


class Database(sqlite3.Connection):
    folder: Path

    @property
    def path(self) -> Path:
        return self.folder / FILE_NAME

    def check(self, table: str | None = None) -> None:
        """Reads every page of a table, or of the whole file."""
        if self.execute(f"PRAGMA quick_check({table or 1})").fetchone()[0] != "ok":
            raise damaged(self.path)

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
    """Failures inside are `StoreError`s. Without `create`, a missing file reads as an empty one."""
    path = folder / FILE_NAME
    try:
        if create:
            folder.mkdir(parents=True, exist_ok=True)
        where = path.absolute() if create or path.exists() else ":memory:"
        with closing(
            sqlite3.connect(where, timeout=lock_wait_s, isolation_level=None, factory=Database)
        ) as database:
            database.folder = folder
            database.row_factory = sqlite3.Row
            _check(database, will_add=create)
            _prepare(database, lock_wait_s)
            yield database
    except (sqlite3.Error, OSError) as error:
        raise explain(error, path) from error
    except (ValidationError, UnicodeDecodeError) as error:  # something that we could not have written
        raise damaged(path) from error


def _check(database: Database, *, will_add: bool) -> None:
    """Sessions and rides are nearly all of the file, so a reader checks only those that it reads."""
    version = _version(database)
    if version:
        database.check("riders")
    if version and (will_add or version < len(MIGRATIONS)):
        database.check("sessions")


def _prepare(database: Database, lock_wait_s: float) -> None:
    _turn_on_the_log(database, lock_wait_s)
    for setting in ("synchronous = FULL", "secure_delete = ON", "foreign_keys = ON"):
        database.execute(f"PRAGMA {setting}")
    if _version(database) == len(MIGRATIONS):
        return
    database.create_function("identity_by_name", 1, identity_by_name)
    with database.writing():
        for migration in MIGRATIONS[_version(database) :]:  # another station may have got here first
            for statement in migration:
                database.execute(statement)
        database.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        database.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")


def _turn_on_the_log(database: Database, lock_wait_s: float) -> None:
    """SQLite does not wait for this one lock, which two stations making a new file both want."""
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
        raise foreign(database.path)
    if version > len(MIGRATIONS):
        raise StoreError(
            f"{database.path} is from a newer football-trainer (version {version}, not {len(MIGRATIONS)})",
            "Upgrade, or give --data-dir another folder",
        )
    if version < 0:
        raise damaged(database.path)
    return int(version)
