"""Tells a ride in progress from one whose station died.

A station holds a lock for as long as it records, and the system drops that lock however the process ends.
Unlike a process id or a heartbeat, that survives a reboot, a suspend and a step of the clock.
The lock is SQLite's, on an empty file, because that works on every platform and within one process.
"""

import hashlib
import sqlite3
from contextlib import closing, suppress
from pathlib import Path


class SessionLock:
    """Take it before the session is first stored, and release it after the session is last stored."""

    def __init__(self, folder: Path, session_id: str) -> None:
        self._path = _path(folder, session_id)
        self._lock = sqlite3.connect(self._path, isolation_level=None)
        self._lock.execute("PRAGMA journal_mode = OFF")
        self._lock.execute("BEGIN EXCLUSIVE")

    @property
    def stands(self) -> bool:
        """Not once its file has been moved or deleted, along with the history."""
        return self._path.exists()

    def release(self) -> None:
        self._lock.close()
        _remove(self._path)


def is_claimed(folder: Path, session_id: str) -> bool:
    """Ask only about a stored session. A dead station's lock file is cleared away."""
    path = _path(folder, session_id)
    try:
        with closing(sqlite3.connect(f"{path.as_uri()}?mode=ro", timeout=0, uri=True)) as lock:
            lock.execute("PRAGMA user_version")
    except sqlite3.Error as error:
        return error.sqlite_errorcode == sqlite3.SQLITE_BUSY
    _remove(path)
    return False


def _path(folder: Path, session_id: str) -> Path:
    """Hashed, so that no id can shape a path."""
    return folder.absolute() / f"riding-{hashlib.sha256(session_id.encode()).hexdigest()[:32]}.lock"


def _remove(path: Path) -> None:
    with suppress(OSError):
        path.unlink()
