"""A copy of the whole history in one file, and putting such a copy back."""

import os
import secrets
import shutil
import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from trainer.atomic_write import put_in_place
from trainer.errors import UserError
from trainer.history.database.database import LOCK_WAIT_S, open_database, open_file
from trainer.history.database.errors import EmptyFileError, NewerFileError, explained
from trainer.history.database.files import (
    FILE_NAME,
    LOG,
    LOG_INDEX,
    beside,
    drafting,
    install,
    remove_database,
)
from trainer.history.database.repair import check_everything, is_sound
from trainer.history.database.replacing import replacing
from trainer.history.database.salvage import salvage
from trainer.history.database.stale_log import settle_log


class Contents(NamedTuple):
    riders: int
    sessions: int


class Restored(NamedTuple):
    contents: Contents
    kept: Path | None  # the history that was there
    losses: list[str]  # if the backup was damaged


def back_up(folder: Path, file: Path, *, overwrite: bool) -> Contents:
    """As it is at one moment, whatever is being stored meanwhile."""
    path = folder / FILE_NAME
    if not os.path.lexists(path):
        raise UserError(
            f"There is no history in {folder} to back up. Give --data-dir the folder that has it."
        )
    _refuse_the_history_itself(path, file)
    if os.path.isdir(file):  # noqa: PTH112 - Path.is_dir can raise
        raise UserError(f"{file} is a folder. Give the name of a file, such as {file / 'backup.sqlite3'}.")
    if os.path.lexists(file) and not overwrite:
        raise UserError(f"{file} already exists. Give another name, or add --force to replace it.")
    draft = file.with_name(f".{secrets.token_hex(8)}.part")
    with open_database(folder) as database:
        check_everything(database)  # so that a damaged backup never takes a sound one's place
        try:
            draft.touch()
            with closing(sqlite3.connect(draft)) as copy:
                database.backup(copy)
                copy.execute("PRAGMA journal_mode = DELETE")  # so that reading it makes no files beside it
                contents = _contents(copy)
            for ending in (LOG, LOG_INDEX):
                beside(file, ending).unlink(missing_ok=True)
            put_in_place(draft, file)
        except (OSError, sqlite3.Error) as error:
            cause = error.strerror if isinstance(error, OSError) else error
            raise UserError(f"Cannot write {file}: {cause}. Give another path.") from None
        finally:
            with suppress(OSError):
                remove_database(draft)
    return contents


def restore(folder: Path, file: Path) -> Restored:
    """`file` is only read, and nothing changes unless it can be used."""
    path, kept = folder / FILE_NAME, None
    _refuse_the_history_itself(path, file)
    try:
        file.open("rb").close()
    except OSError as error:
        raise UserError(f"Cannot read {file}: {error.strerror}.") from None
    with explained(path):
        folder.mkdir(parents=True, exist_ok=True)
        if path.exists():
            settle_log(path, LOCK_WAIT_S)
        with drafting(folder) as draft:
            losses = _copy_soundly(file, draft)
            with open_file(draft) as database:
                contents = _contents(database)
            if path.exists():
                with replacing(path, draft, "replaced") as kept:
                    pass
            else:
                install(draft, path)
    return Restored(contents, kept, losses)


def _copy_soundly(file: Path, draft: Path) -> list[str]:
    shutil.copyfile(file, draft)
    if beside(file, LOG).exists():  # it was copied by hand, after a crash
        shutil.copyfile(beside(file, LOG), beside(draft, LOG))
    try:
        if is_sound(draft):
            return []
    except EmptyFileError:
        raise UserError(f"{file} is empty. Give another backup.") from None
    except NewerFileError:
        raise UserError(
            f"{file} is from a newer football-trainer. Upgrade, or give another backup."
        ) from None
    remove_database(draft)
    if (losses := salvage(file, draft)) is None:
        raise UserError(f"{file} is not a football-trainer history. Give another backup.")
    return ["The backup is damaged, so what could be read of it was used.", *losses]


def _refuse_the_history_itself(path: Path, file: Path) -> None:
    if os.path.realpath(file) in {os.path.realpath(beside(path, ending)) for ending in ("", LOG, LOG_INDEX)}:
        raise UserError(f"{file} is the history itself. Give a file somewhere else.")


def _contents(database: sqlite3.Connection) -> Contents:
    query = "SELECT (SELECT count(*) FROM riders), (SELECT count(*) FROM sessions)"
    return Contents(*database.execute(query).fetchone())
