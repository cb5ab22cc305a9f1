"""Comfort that was changed with the kiosk away, kept on the station's disk until it is back."""

import json
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from trainer.atomic_write import make_folder, write_atomically
from trainer.errors import UserError
from trainer.history.records.requests import KeepComfort, RecordsUnavailableError, RiderResponse

_SUFFIX = ".comfort-1"  # the format's version


class PendingComfort:
    """A file for each rider, named by their identity, with the question that is still to be asked."""

    def __init__(self, upload_queue_folder: Path, ask: Callable[[KeepComfort], RiderResponse]) -> None:
        self._folder = upload_queue_folder
        self._ask = ask
        self._turn = threading.Lock()  # so that a held change cannot overtake a newer one

    def keep(self, change: KeepComfort) -> RiderResponse:
        file = self._folder / f"{change.identity}{_SUFFIX}"
        with self._turn:
            try:
                found = self._ask(change)
            except RecordsUnavailableError:
                with suppress(UserError):  # the caller still has it, and tries again
                    make_folder(self._folder)
                    write_atomically(file, change.model_dump_json(exclude={"identity"}).encode())
                raise
            with suppress(OSError):
                file.unlink()
        return found

    def send(self) -> None:
        with self._turn:
            for file in list(self._folder.glob(f"*{_SUFFIX}")):
                try:
                    self._ask(KeepComfort(identity=file.stem, **json.loads(file.read_bytes())))
                except RecordsUnavailableError:
                    raise
                except (
                    UserError,
                    ValueError,
                    TypeError,
                ):  # a new PIN, or a damaged file: waiting mends neither
                    pass
                file.unlink()
