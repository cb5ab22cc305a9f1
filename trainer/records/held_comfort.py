"""Comfort that was changed with the kiosk away, kept on the station's disk until it is back."""

import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from pydantic import ValidationError

from trainer.durable import make_folder, write_durably
from trainer.errors import UserError
from trainer.records.questions import AwayError, KeepComfort, LookUp, Member, Personal

_SUFFIX = ".comfort-1"  # the format's version


class HeldComfort:
    """A file for each rider, named by their identity, with the question that is still to be asked."""

    def __init__(self, holding_folder: Path, ask: Callable[[Personal], Member | None]) -> None:
        self._folder = holding_folder
        self._ask = ask
        self._turn = threading.Lock()  # so that a held change cannot overtake a newer one

    def keep(self, change: KeepComfort, identity: str) -> bool:
        """False if there is no such rider. Without an identity, nothing is held."""
        file = self._folder / f"{identity}{_SUFFIX}"
        with self._turn:
            try:
                member = self._ask(change)
            except AwayError:
                if identity:
                    with suppress(UserError):  # the caller still has it, and tries again
                        make_folder(self._folder)
                        write_durably(file, change.model_dump_json().encode())
                raise
            with suppress(OSError):
                file.unlink()
        return member is not None

    def send(self) -> None:
        with self._turn:
            for file in list(self._folder.glob(f"*{_SUFFIX}")):
                try:
                    change = KeepComfort.model_validate_json(file.read_bytes())
                    member = self._ask(LookUp(rider=change.rider, ticket=change.ticket))
                    if member and member.known_as == file.stem:
                        self._ask(change)
                except AwayError:
                    raise
                except (UserError, ValidationError):  # a new PIN, or a damaged file: waiting mends neither
                    pass
                file.unlink()
