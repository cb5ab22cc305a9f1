"""`trainer history backup`, `restore` and `repair`: looking after the file itself."""

import json
import os
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from trainer.app.cli.database_options import Force, answer, counted, data_folder
from trainer.app.cli.station_options import AsJson, Config, DataDir
from trainer.errors import UserError
from trainer.text import one_line

if TYPE_CHECKING:
    from trainer.history.database.backup import Contents
    from trainer.history.database.repair import Repair


def backup(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="The file to write.")],
    force: Force = False,
    as_json: AsJson = False,
    data_dir: DataDir = None,
    config: Config = None,
) -> None:
    """Copy all riders and sessions into one file. A station may be running."""
    from trainer.history.database.backup import back_up

    contents = back_up(data_folder(data_dir, config), file, overwrite=force)
    answer(as_json, {"file": str(file), **contents._asdict()}, f"Wrote {file}: {_in_words(contents)}.")


def restore(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A backup.")],
    as_json: AsJson = False,
    data_dir: DataDir = None,
    config: Config = None,
) -> None:
    """Put a backup in the history's place. The history that is there now is set aside."""
    from trainer.history.database import backup

    contents, kept, losses = backup.restore(data_folder(data_dir, config), file)
    lines = [f"Restored {_in_words(contents)} from {file}.", *losses]
    lines += [f"The history before it is now {kept}."] if kept else []
    _print(as_json, {**contents._asdict(), "lost": losses, "set_aside": kept and str(kept)}, lines)


def repair(as_json: AsJson = False, data_dir: DataDir = None, config: Config = None) -> None:
    """Check the whole history. If it is damaged, keep all that can be read, and say what was lost."""
    from trainer.history.database import repair
    from trainer.history.database.files import FILE_NAME, list_stores

    folder = data_folder(data_dir, config)
    stores = [store for store in list_stores(folder) if os.path.lexists(store / FILE_NAME)]
    if not stores:
        raise UserError(f"There is no history in {folder} to repair. Give --data-dir the folder that has it.")
    lines, results = [], []
    for store in stores:
        path, done = store / FILE_NAME, repair.repair(store)
        if done:
            lines += [f"Repaired {path}.", *_account_of(done)]
        else:
            lines.append(f"{path} is sound.")
            for earlier in repair.earlier_repairs(store):
                lines += ["It was repaired earlier.", *_account_of(earlier)]
        lost, kept = (done.losses, str(done.kept)) if done else ([], None)
        results.append({"file": str(path), "repaired": done is not None, "lost": lost, "set_aside": kept})
    _print(as_json, results, lines)


def _account_of(done: "Repair") -> list[str]:
    from trainer.history.database.repair import NOTHING_LOST

    return [*(done.losses or [NOTHING_LOST]), f"The damaged file is kept as {done.kept}."]


def _in_words(contents: "Contents") -> str:
    return f"{contents.riders} rider{'' if contents.riders == 1 else 's'} and {counted(contents.sessions)}"


def _print(as_json: bool, result: object, lines: list[str]) -> None:
    print(json.dumps(result) if as_json else "\n".join(map(one_line, lines)))
