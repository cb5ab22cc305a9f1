"""Notices a backup that was copied over the database while a crash's log lay beside it.

SQLite cannot tell whose a log is. It would mix the two, and write the mixture into the backup.
"""

import logging
import os
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

from trainer.atomic_write import folder_lock
from trainer.history.database.errors import DamagedError, explain
from trainer.history.database.files import LOG, Stamp, beside, set_log_aside, stamp_of

log = logging.getLogger(__name__)


def settle_log(path: Path, lock_wait_s: float) -> None:
    """Call it before the file is opened."""
    if not _log_from_before(path):
        return
    with folder_lock(path.parent):
        if not (suspect := _log_from_before(path)):
            return
        # Read-only, so that closing it writes nothing into the file.
        with closing(_connect(path, "mode=ro", lock_wait_s)) as with_log:
            _rows(with_log, path, "PRAGMA user_version")  # waits for a writer that is closing, log and all
            if stamp_of(beside(path, LOG)) != suspect:
                return
            mixed = _contents(with_log, path)
        with closing(_connect(path, "immutable=1", lock_wait_s)) as without_log:
            alone = _contents(without_log, path)
        if stamp_of(beside(path, LOG)) != suspect:
            return
        if alone is not None and (mixed is None or alone - mixed):
            log.warning(
                "%s was replaced, so the log of the file before it is now %s.", path, set_log_aside(path)
            )
        else:
            os.utime(beside(path, LOG))  # it fits, and need not be tried again


def _log_from_before(path: Path) -> Stamp | None:
    """A copy may keep an old time of writing, but not an old time of change."""
    stamp = stamp_of(beside(path, LOG))
    if not (stamp and stamp.size):
        return None
    if sys.platform == "win32":  # there a copy keeps both, so any log that a crash left is suspect
        return None if _is_in_use(beside(path, LOG)) else stamp
    status = path.stat()
    return stamp if max(status.st_ctime_ns, status.st_mtime_ns) > stamp.written_ns else None


def _is_in_use(path: Path) -> bool:
    """Windows renames no open file, even to the name that it has."""
    try:
        path.rename(path)
    except OSError:
        return True
    return False


def _connect(path: Path, how: str, lock_wait_s: float) -> sqlite3.Connection:
    return sqlite3.connect(f"{path.absolute().as_uri()}?{how}", timeout=lock_wait_s, uri=True)


def _contents(connection: sqlite3.Connection, path: Path) -> set[tuple[object, ...]] | None:
    """None unless it is sound."""
    if _rows(connection, path, "PRAGMA integrity_check(1)") != {("ok",)}:
        return None
    if _rows(connection, path, "SELECT 1 FROM pragma_foreign_key_check LIMIT 1") != set():
        return None
    return _rows(connection, path, "SELECT id FROM sessions UNION SELECT number FROM riders")


def _rows(connection: sqlite3.Connection, path: Path, query: str) -> set[tuple[object, ...]] | None:
    try:
        return set(connection.execute(query))
    except sqlite3.Error as error:
        if isinstance(explain(error, path), DamagedError):
            return None
        raise
