"""Deletes riders and sessions so that nothing of them can be read back from the files."""

import logging
import sqlite3
from collections.abc import Iterable, Sequence
from pathlib import Path

from profiles.riders import name_key
from trainer.errors import UserError
from trainer.history.database.database import Database, open_file
from trainer.history.database.errors import StoreError, UnusableFileError, explain
from trainer.history.database.files import FILE_NAME, drafting, list_asides, remove_asides
from trainer.history.database.identity import read_identity
from trainer.history.database.sessions import StoredSession, list_unfinished

log = logging.getLogger(__name__)


def refuse_if_riding(sessions: Iterable[StoredSession]) -> None:
    for session in sessions:
        if session.state == "riding":
            raise UserError(
                f"Session {session.short_id} is being ridden at station {session.station}. Stop it first."
            )


def erase_sessions(database: Database, sessions: Sequence[StoredSession]) -> None:
    refuse_if_riding(sessions)
    database.check()
    statement, ids = "DELETE FROM sessions WHERE id = ?", [session.id for session in sessions]
    _erase_from_copies(database.folder, statement, ids)
    with database.writing():
        database.executemany(statement, zip(ids))
    _scrub(database)


def erase_rider(database: Database, name: str) -> None:
    """With all their sessions."""
    database.check()
    refuse_if_riding(list_unfinished(database, name))
    _erase_from_copies(
        database.folder, "DELETE FROM riders WHERE identity = ?", [read_identity(database, name)]
    )
    with database.writing():
        refuse_if_riding(list_unfinished(database, name))
        database.execute("DELETE FROM riders WHERE name_key = ?", (name_key(name),))
    _scrub(database)


def _erase_from_copies(folder: Path, statement: str, keys: Sequence[str | None]) -> None:
    """First, as it could not be tried again afterwards. One that is damaged can only go whole."""
    with drafting(folder):  # for its lock, and to clear a draft that a crash left
        unusable = list_asides(folder, "damaged", "stale-log")
        for aside in list_asides(folder, "replaced", "unstored"):
            if not _erase_from_copy(aside / FILE_NAME, statement, keys):
                unusable.append(aside)
    remove_asides(folder, unusable)
    for aside in unusable:
        log.warning("Removed %s too, since it may have held what is being deleted.", aside)


def _erase_from_copy(path: Path, statement: str, keys: Sequence[str | None]) -> bool:
    """False if it is not a sound history."""
    if not path.exists():
        return False
    try:
        with open_file(path) as copy:
            copy.check()
            with copy.writing():
                copy.executemany(statement, zip(keys))
            _scrub(copy)
    except UnusableFileError:
        return False
    return True


def _scrub(database: Database) -> None:
    """`secure_delete` zeroes a row where it is, but not where it has been: a split page, or the log."""
    try:
        database.execute("VACUUM")
    except sqlite3.Error as error:
        cause = explain(error, database.path)
        raise StoreError(
            f"Deleted, but traces may stay until the next delete. {cause.problem}", cause.fix
        ) from error
    finally:
        is_in_use = database.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()["busy"]
    if is_in_use:
        raise StoreError(
            f"Deleted, but a copy stays in {database.folder} while another program is reading the history",
            "Close that program: the copy goes when the history is next closed",
        )
