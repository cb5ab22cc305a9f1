"""Finds a workout: one of ours, one in the data folder's `workouts`, or any file."""

import os
import re
import unicodedata
from difflib import get_close_matches
from pathlib import Path

from profiles.workouts.builder import WorkoutError
from profiles.workouts.files import OUR_FOLDER, SUFFIXES, read_workout
from profiles.workouts.model import Workout
from trainer.errors import UserError
from trainer.text import printable, quoted

FOLDER_NAME = "workouts"


def find_workout(name_or_path: str, data_dir: Path) -> Workout:
    """For the command line and the settings, whose author may read any file."""
    path = Path(name_or_path)
    is_bare = path.name == name_or_path
    # A bare `sprints.zwo` is the file here if there is one, and otherwise the one in the folder.
    if not is_bare or (path.suffix and os.path.isfile(path)):  # noqa: PTH113 - Path.is_file can raise
        return open_workout(path)
    return find_named_workout(name_or_path, data_dir)


def find_named_workout(name: str, data_dir: Path) -> Workout:
    """For a name from the network. It is only compared with what the folders hold, never made a path."""
    files = workout_files(data_dir)
    matches = files.get(_as_name(name)) or [
        path for paths in files.values() for path in paths if _as_name(path.name) == _as_name(name)
    ]
    if not matches:
        close = get_close_matches(_as_name(name[:80]), files, n=1)
        fix = f"Did you mean {printable(close[0])}?" if close else "See `trainer workout list`."
        raise UserError(f"There is no workout {quoted(name)}. {fix}")
    if exact := [path for path in matches if path.name == name]:
        matches = exact
    if len(matches) > 1:
        either = " or ".join(quoted(path.name) for path in matches)
        raise UserError(f"The workout {quoted(name)} could be {either}. Give the whole file name.")
    return open_workout(matches[0])


def workout_files(data_dir: Path) -> dict[str, list[Path]]:
    """By name, ours first. A rider's file takes the place of ours with the same name."""
    return _files_in(OUR_FOLDER) | _files_in(data_dir / FOLDER_NAME)


def open_workout(path: Path) -> Workout:
    try:
        return read_workout(path)
    except WorkoutError as error:
        line = f", line {error.line}" if error.line else ""
        raise UserError(printable(f"{path}{line}: {error}")) from None


def _files_in(folder: Path) -> dict[str, list[Path]]:
    try:
        paths = sorted(folder.iterdir())
    except (FileNotFoundError, NotADirectoryError):
        return {}
    except OSError as error:
        raise UserError(printable(f"{folder}: {error.strerror}. Make the folder readable.")) from None
    files: dict[str, list[Path]] = {}
    for path in paths:
        if path.suffix.lower() in SUFFIXES and not path.name.startswith("."):
            files.setdefault(_as_name(path.stem), []).append(path)
    return files


def _as_name(text: str) -> str:
    """`Ramp Test` and `ramp_test` mean what they look like."""
    return re.sub(r"[\s_-]+", "-", unicodedata.normalize("NFC", text.strip().casefold()))
