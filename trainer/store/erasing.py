"""Deletes riders and sessions so that nothing of them can be read back from the files."""

import sqlite3
from collections.abc import Iterable, Sequence

from profiles.riders import name_key
from trainer.errors import UserError
from trainer.store.database import Database
from trainer.store.sessions import StoredSession, list_unfinished
from trainer.store.trouble import StoreError, explain


def refuse_if_riding(sessions: Iterable[StoredSession]) -> None:
    for session in sessions:
        if session.state == "riding":
            raise UserError(
                f"Session {session.short_id} is being ridden at station {session.station}. Stop it first."
            )


def erase_sessions(database: Database, sessions: Sequence[StoredSession]) -> None:
    refuse_if_riding(sessions)
    database.check()
    with database.writing():
        database.executemany("DELETE FROM sessions WHERE id = ?", [(session.id,) for session in sessions])
    _scrub(database)


def erase_rider(database: Database, name: str) -> None:
    """With all their sessions."""
    database.check()
    with database.writing():
        refuse_if_riding(list_unfinished(database, name))
        database.execute("DELETE FROM riders WHERE name_key = ?", (name_key(name),))
    _scrub(database)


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
