"""Tells a ride in progress from one whose station died.

A station holds a lock for as long as it records, and the system drops that lock however the process ends.
A programme has a lock of its own, by its ride's id, which is held through its breaks.
Unlike a process id or a heartbeat, that survives a reboot, a suspend and a step of the clock.
"""

import hashlib
import threading
from contextlib import suppress
from pathlib import Path

from filelock import FileLock, lock_descriptor

LOCK_WAIT_S = 5

_probing = threading.Lock()  # a probe holds a dead station's lock, which another would take for a ride


class SessionLock:
    """Take it before the session is first stored, and release it after the session is last stored."""

    def __init__(self, folder: Path, session_id: str) -> None:
        self.path = _path(folder, session_id)
        self._lock = FileLock(self.path, LOCK_WAIT_S, fallback_to_soft=False)
        self._lock.acquire()

    def release(self) -> None:
        self._lock.release()
        with suppress(OSError):
            self.path.unlink()


def is_locked(folder: Path, session_id: str) -> bool:
    """Ask only about a stored session. A dead station's lock file is cleared away, and none is made."""
    path = _path(folder, session_id)
    with suppress(OSError):
        with path.open("rb") as file, _probing, file:  # it is closed before the next probe
            if not lock_descriptor(file.fileno(), blocking=False):
                return True
        path.unlink()
    return False


def _path(folder: Path, session_id: str) -> Path:
    """Hashed, so that no id can shape a path."""
    return folder.absolute() / f"riding-{hashlib.sha256(session_id.encode()).hexdigest()[:32]}.lock"
