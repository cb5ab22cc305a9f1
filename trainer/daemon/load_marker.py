"""A file that says a trainer may be under load, so that a killed daemon's successor lifts it first."""

import logging
from pathlib import Path

log = logging.getLogger(__name__)


class LoadMarker:
    def __init__(self, data_dir: Path, station: str) -> None:
        self._path = data_dir / f"{station}.load-on"

    def is_set(self) -> bool:
        return self._path.exists()

    def note(self, may_be_heavy: bool) -> None:
        try:
            if may_be_heavy:
                self._path.parent.mkdir(parents=True, exist_ok=True)
                self._path.touch()
            else:
                self._path.unlink(missing_ok=True)
        except OSError as error:
            log.warning(
                "Cannot write %s: %s. After a crash, a restart will not lighten the bike at once. "
                "Give --data-dir a folder you can write to.",
                *(self._path, error.strerror),
            )
