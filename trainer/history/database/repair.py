"""Damage stops nobody: whoever meets it has the file repaired, and goes on."""

import logging
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, TypeVar

from trainer.history.database.bests import read_bests
from trainer.history.database.database import LOCK_WAIT_S, Database, new_database, open_file
from trainer.history.database.errors import DamagedError, ForeignFileError, explained
from trainer.history.database.files import FILE_NAME, drafting, list_asides
from trainer.history.database.replacing import replacing
from trainer.history.database.reports import read_report
from trainer.history.database.riders import list_riders
from trainer.history.database.salvage import salvage
from trainer.history.database.sessions import list_sessions, read_ride
from trainer.history.database.stale_log import settle_log
from trainer.history.database.training import read_league, read_plan

LOSSES_FILE = "what-was-lost.txt"
MOST_LOSSES_LOGGED = 10
NOTHING_LOST = "No rider or session has lost anything."

T = TypeVar("T")

log = logging.getLogger(__name__)


class Repair(NamedTuple):
    kept: Path  # the damaged file
    losses: list[str]


def despite_damage(work: Callable[[], T]) -> T:
    """`work` opens the database itself, and must be safe to begin again."""
    try:
        return work()
    except DamagedError as error:
        path = error.path
    repair_and_say(path)  # out here, where the error no longer keeps its cursors, and with them their locks
    return work()


def repair_and_say(path: Path) -> None:
    if done := repair(path.parent):
        log.warning("%s was damaged, and has been repaired. The damaged file is now %s.", path, done.kept)
        for loss in done.losses[:MOST_LOSSES_LOGGED] or [NOTHING_LOST]:
            log.warning("%s", loss)
        if len(done.losses) > MOST_LOSSES_LOGGED:
            log.warning("There is more in %s.", done.kept.with_name(LOSSES_FILE))


def repair(folder: Path) -> Repair | None:
    """None if it is sound, as it is when someone else has just repaired it."""
    path = folder / FILE_NAME
    with explained(path):
        settle_log(path, LOCK_WAIT_S)
        with drafting(folder) as draft:
            if is_sound(path):
                return None
            with replacing(path, draft, "damaged") as kept:
                if (losses := salvage(kept, draft)) is None:
                    raise ForeignFileError(path)
                kept.with_name(LOSSES_FILE).write_text("".join(f"{loss}\n" for loss in losses), "utf-8")
    return Repair(kept, losses)


def earlier_repairs(folder: Path) -> list[Repair]:
    """Those whose damaged file is still kept, oldest first."""
    repairs = []
    for aside in list_asides(folder, "damaged"):
        with suppress(OSError, UnicodeError):
            losses = (aside / LOSSES_FILE).read_text(encoding="utf-8").splitlines()
            repairs.append(Repair(aside / FILE_NAME, losses))
    return repairs


def is_sound(path: Path) -> bool:
    try:
        with open_file(path) as database:
            check_everything(database)
    except (DamagedError, ForeignFileError):  # the mark that it is ours may be what is damaged
        return False
    return True


def check_everything(database: Database) -> None:
    """Reads it all as the product does."""
    with new_database(database.path, in_memory=True) as new:
        if not _schema(new) <= _schema(database):
            raise DamagedError(database.path)
    database.check()
    database.check_riders()
    if database.execute("SELECT 1 FROM pragma_foreign_key_check LIMIT 1").fetchall():
        raise DamagedError(database.path)
    for rider in list_riders(database):
        read_plan(database, rider.name)
        read_league(database, rider.name)
    read_bests(database)
    for session in list_sessions(database):
        read_report(database, session.id)
        read_ride(database, session.id)


def _schema(database: Database) -> set[tuple[str, ...]]:
    return set(map(tuple, database.execute("SELECT type, name, tbl_name, sql FROM sqlite_master")))
