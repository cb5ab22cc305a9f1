"""A file that says a trainer may be under load, so that a killed daemon's successor lifts it first."""

import logging
import os
import threading
import time
from pathlib import Path

RETRY_S = 1.0

log = logging.getLogger(__name__)


class LoadMarker:
    def __init__(self, data_dir: Path, station: str, retry_s: float = RETRY_S) -> None:
        self._path = data_dir / f"{station}.load-on"
        self._retry_s = retry_s
        self._lock = threading.Lock()
        self._wanted = self._is_writing = self._has_warned = False

    def is_set(self) -> bool:
        return os.path.exists(self._path)  # noqa: PTH110 (Path's would raise)

    def note(self, may_be_heavy: bool) -> None:
        """Never waits: the loop that would is the one that makes the bike light."""
        with self._lock:
            self._wanted, was_writing, self._is_writing = may_be_heavy, self._is_writing, True
        if not was_writing:
            threading.Thread(target=self._catch_up, name="load marker").start()

    def _catch_up(self) -> None:
        while True:
            wanted = self._wanted
            # A marker that stays too long costs one light setting, so only a missing one is tried again.
            if not self._write(wanted) and wanted and threading.main_thread().is_alive():
                time.sleep(self._retry_s)
                continue
            with self._lock:
                if wanted == self._wanted:
                    self._is_writing = False
                    return

    def _write(self, may_be_heavy: bool) -> bool:
        try:
            if may_be_heavy:
                self._path.parent.mkdir(parents=True, exist_ok=True)
                self._path.touch()
            else:
                self._path.unlink(missing_ok=True)
        except OSError as error:
            if may_be_heavy and not self._has_warned:
                self._has_warned = True
                log.warning(
                    "Cannot write %s: %s. Until it can be, a restart after a crash will not lighten the bike "
                    "at once. Give --data-dir a folder you can write to.",
                    *(self._path, error.strerror),
                )
            return False
        self._has_warned = False
        return True
