"""Opens a workout file of any kind."""

import io
import os
from collections.abc import Callable
from functools import partial
from pathlib import Path

from profiles.file_reader import FileError, read_bytes
from profiles.workouts.builder import WorkoutError
from profiles.workouts.course import read_course
from profiles.workouts.fit import read_fit
from profiles.workouts.limits import MAX_FILE_BYTES
from profiles.workouts.model import Workout
from profiles.workouts.zwo import read_zwo

OUR_FOLDER = Path(__file__).with_name("library")
READERS: dict[str, Callable[[str, str], Workout]] = {
    ".zwo": read_zwo,
    ".erg": partial(read_course, usually_watts=True),
    ".mrc": partial(read_course, usually_watts=False),
}
FIT = ".fit"  # the one kind that is not text
SUFFIXES = (*READERS, FIT)
KINDS = f"{', '.join(READERS)} or {FIT}"


def read_workout(path: Path) -> Workout:
    if (suffix := path.suffix.lower()) not in SUFFIXES:
        raise WorkoutError(f"this is not a kind of workout file. Give a {KINDS}.")
    if not os.path.isfile(path):  # noqa: PTH113 - Path.is_file can raise. Opening a pipe would wait for ever
        raise WorkoutError("there is no such file. Check the path.")
    try:
        content = read_bytes(path, MAX_FILE_BYTES, "Check that it is a workout.")
    except FileError as error:
        raise WorkoutError(str(error)) from None
    if suffix == FIT:
        return read_fit(content, path.stem)
    # A stray byte can only spoil a letter: in a number, it is refused.
    text = io.TextIOWrapper(io.BytesIO(content), "utf-8-sig", "replace").read()
    if not text.strip():
        raise WorkoutError("the file is empty. Save or download it again.")
    if "\0" in text:
        raise WorkoutError("the text is not UTF-8. Save it again with the UTF-8 encoding.")
    return READERS[suffix](text, path.stem)
