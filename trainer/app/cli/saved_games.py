"""Finds the saved game that a command names, in the library or anywhere else."""

import os
from pathlib import Path
from typing import TYPE_CHECKING

from trainer.app.cli.station_options import given
from trainer.errors import UserError
from trainer.text import quoted

if TYPE_CHECKING:
    from trainer.review.library.library import Library


def library_at(data_dir: str | None, config: Path | None) -> "Library":
    from trainer.app.config.settings import load_settings
    from trainer.review.library.library import Library

    return Library(load_settings(given(data_dir=data_dir), config).data_dir)


def game_path(file: Path, data_dir: str | None, config: Path | None) -> Path:
    """A saved game may be given by its path or by its id."""
    from trainer.review.library.library import NoSuchGameError

    if str(file) != file.stem or os.path.lexists(file):
        return file
    library = library_at(data_dir, config)
    try:
        return library.path(file.name)
    except NoSuchGameError:
        raise UserError(
            f"{quoted(file.name)} is neither a file here nor a game in {library.folder}. "
            "`trainer review list` gives the ids."
        ) from None
