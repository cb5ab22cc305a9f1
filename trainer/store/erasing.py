"""Deletes riders and sessions so that nothing of them can be read back from the files."""

from collections.abc import Sequence

from profiles.riders import name_key
from trainer.errors import UserError
from trainer.store.database import Database
from trainer.store.sessions import StoredSession, list_sessions
from trainer.store.trouble import StoreError


def refuse_if_riding(sessions: Sequence[StoredSession]) -> None:
    for session in sessions:
        if session.state == "riding":
            raise UserError(
                f"Session {session.short_id} is being ridden at station {session.station}. Stop it first."
            )


def erase_sessions(database: Database, sessions: Sequence[StoredSession]) -> None:
    refuse_if_riding(sessions)
    with database.writing():
        database.executemany("DELETE FROM sessions WHERE id = ?", [(session.id,) for session in sessions])
    _empty_the_log(database)


def erase_rider(database: Database, name: str) -> None:
    """With all their sessions."""
    with database.writing():
        refuse_if_riding(list_sessions(database, name))
        database.execute("DELETE FROM riders WHERE name_key = ?", (name_key(name),))
    _empty_the_log(database)


def _empty_the_log(database: Database) -> None:
    """`secure_delete` zeroes the rows, but their old pages stay on the disk until the log is emptied."""
    if database.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()["busy"]:
        raise StoreError(
            f"Deleted, but a copy stays in {database.folder} while another program is reading the history",
            "Close that program: the copy goes when the history is next closed",
        )
