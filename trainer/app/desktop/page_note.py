"""Where a running station's page is, so that a second `--open` can open that one."""

import logging
import time
from contextlib import suppress
from typing import Self

from filelock import FileLock, Timeout
from pydantic import BaseModel, Field

from profiles.settings import Settings
from trainer import station_file
from trainer.atomic_write import make_folder
from trainer.errors import UserError

VERSION = 1
FOLDER = "running"
PATIENCE_S = 60.0
LOOK_EVERY_S = 0.1

log = logging.getLogger(__name__)


class _Note(BaseModel):
    page: str | None = Field(None, pattern=r"^https?://(127\.0\.0\.1|localhost):\d+/$")


class PageNote:
    """The lock says whether the note is true: the system drops it however the station ends.

    A demo or a timed run neither leaves a note nor reads one.
    """

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._path = settings.data_dir / FOLDER / f"{settings.station}.json"
        self._lock = FileLock(self._path.with_suffix(".lock"), thread_local=False, blocking=False)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.withdraw()
        self._lock.release()

    def claim(self) -> str | None:
        """With `--open`, the page of this station if it is running already, once it has started or gone."""
        deadline_s = time.monotonic() + PATIENCE_S
        while not self._settings.starts_at_once and self._is_anothers() and self._settings.open:
            if page := self._read():
                return page
            if time.monotonic() > deadline_s:
                raise UserError(
                    f"The station {self._settings.station} is running, but has no page. "
                    "End it, or restart the computer."
                )
            time.sleep(LOOK_EVERY_S)
        return None

    def publish(self, page: str) -> None:
        if self._lock.is_locked:
            try:
                station_file.write(self._path, _Note.model_construct(page=page), VERSION)
            except UserError as error:
                log.warning("A second launch will not find this station. %s", error)

    def withdraw(self) -> None:
        if self._lock.is_locked:
            with suppress(OSError):
                self._path.unlink()

    def _is_anothers(self) -> bool:
        try:
            make_folder(self._path.parent)
            self._lock.acquire()
        except Timeout:
            return True
        except (OSError, UserError):  # A guest can ride with a folder that cannot be written.
            return False
        self.withdraw()  # of one that was killed
        return False

    def _read(self) -> str | None:
        with suppress(UserError):
            return station_file.read(self._path, _Note, VERSION, "start again")[0].page
        return None
