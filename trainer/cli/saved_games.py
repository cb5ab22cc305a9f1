"""Finds the saved game that a command names, in the library or anywhere else."""

import os
from pathlib import Path
from typing import TYPE_CHECKING

from trainer.cli.station_options import given

if TYPE_CHECKING:
    from trainer.review.library import Library


def library_at(data_dir: str | None, config: Path | None) -> "Library":
    from trainer.review.library import Library
    from trainer.settings import load_settings

    return Library(load_settings(given(data_dir=data_dir), config).data_dir)


def id_in(library: "Library", file: Path) -> str | None:
    """A saved game may be given by its id or by its path."""
    ids = [entry.id for entry in library.list()]
    if not os.path.lexists(file):
        return str(file) if str(file) in ids else None
    return next(
        (each for each in ids if os.path.realpath(library.path(each)) == os.path.realpath(file)), None
    )
