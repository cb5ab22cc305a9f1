"""The database's files, and the folder of those that have been set aside."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from itertools import count
from pathlib import Path
from typing import Literal, NamedTuple

from trainer.atomic_write import delete, folder_lock, move, put_in_place
from trainer.history.database.errors import explained

FILE_NAME = "history.sqlite3"
SET_ASIDE = "set-aside"
FOR_KIOSK = "for-kiosk"  # which has a store for each station of a gym
LOG, LOG_INDEX = "-wal", "-shm"

Reason = Literal["damaged", "replaced", "stale-log", "unstored"]


class Stamp(NamedTuple):
    """It changes whenever the file does."""

    inode: int
    size: int
    written_ns: int


def list_stores(data_dir: Path) -> list[Path]:
    return [data_dir, *sorted((data_dir / FOR_KIOSK).glob("*/"))]


def stamp_of(path: Path) -> Stamp | None:
    try:
        status = path.stat()
    except FileNotFoundError:
        return None
    return Stamp(status.st_ino, status.st_size, status.st_mtime_ns)


def beside(path: Path, ending: str) -> Path:
    return path.with_name(path.name + ending)


@contextmanager
def drafting(folder: Path) -> Iterator[Path]:
    """Takes the folder's lock, and yields where to make a new file. One that a crash left is cleared."""
    draft = folder / f".{FILE_NAME}.draft"
    with folder_lock(folder):
        remove_database(draft)
        try:
            yield draft
        finally:
            remove_database(draft)


def install(draft: Path, path: Path) -> None:
    set_log_aside(path)
    put_in_place(draft, path)


def remove_database(path: Path) -> None:
    for ending in ("", LOG, LOG_INDEX, "-journal"):
        delete(beside(path, ending), missing_ok=True)


def new_aside(folder: Path, reason: Reason) -> Path:
    """A folder of its own, so that --data-dir can be pointed at what is kept in it."""
    name = f"{datetime.now():%Y-%m-%d-%H%M%S}"
    places = (folder / SET_ASIDE / f"{name}.{number}-{reason}" for number in count(1))
    aside = next(place for place in places if not os.path.lexists(place))
    aside.mkdir(parents=True)
    return aside


def list_asides(folder: Path, *reasons: Reason) -> list[Path]:
    return sorted(aside for reason in reasons for aside in (folder / SET_ASIDE).glob(f"*-{reason}"))


def remove_asides(folder: Path, asides: list[Path]) -> None:
    for aside in asides:
        with explained(aside), folder_lock(folder), suppress(FileNotFoundError):  # a repair may be making it
            shutil.rmtree(aside)


def set_log_aside(path: Path) -> Path | None:
    """SQLite would apply it to whatever file has that name."""
    log, moved = beside(path, LOG), None
    if (stamp := stamp_of(log)) and stamp.size:
        move(log, moved := new_aside(path.parent, "stale-log") / log.name)
    for ending in (LOG, LOG_INDEX):
        delete(beside(path, ending), missing_ok=True)
    return moved
