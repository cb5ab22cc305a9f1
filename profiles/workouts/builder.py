"""What the readers share: numbers as people write them, and a workout growing within its limits."""

import re
import unicodedata
from itertools import groupby
from operator import attrgetter

from profiles.riders import MAX_FTP_W, MIN_FTP_W
from profiles.workouts import limits
from profiles.workouts.model import Step, TextCue, Workout

CUE_S = 10
JOINERS_AND_MARKS = "\u200c\u200d\u200e\u200f"  # invisible, but part of emoji and of some scripts

_NUMBER = re.compile(r"[+-]?(\d+[.,]?\d*|[.,]\d+)(e[+-]?\d{1,2})?", re.ASCII | re.IGNORECASE)
_GROUPED = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
_MAX_NUMBER_CHARACTERS = 40
_AT = attrgetter("at_s")


class WorkoutError(Exception):
    """The cause and the fix. Whoever opened the file adds its name."""

    def __init__(self, message: str, line: int | None = None) -> None:
        super().__init__(message)
        self.line = line


def read_number(text: str, what: str, line: int, lowest: float, highest: float, unit: str) -> float:
    """A comma is a decimal point, unless it could as well be marking thousands."""
    text = text.strip()
    fix = f"Give {unit} from {lowest:g} to {highest:g}."
    if len(text) > _MAX_NUMBER_CHARACTERS or not _NUMBER.fullmatch(text):
        raise WorkoutError(f"{what} {text[:_MAX_NUMBER_CHARACTERS]!r} is not a number. {fix}", line)
    value = float(text.replace(",", "."))
    if _GROUPED.fullmatch(text) and 1000 * value <= highest:
        raise WorkoutError(
            f"{what} {text!r} could be {value:g} or {1000 * value:g} {unit}. "
            "Write it with no thousands separator and at most two decimals.",
            line,
        )
    if not lowest <= value <= highest:
        raise WorkoutError(f"{what} {text!r} is too {'low' if value < lowest else 'high'}. {fix}", line)
    return value


def read_ftp(text: str, what: str, line: int) -> float | None:
    """Programs write nothing or 0 for an FTP that they do not know."""
    if not text.strip("0., "):
        return None
    return read_number(text, what, line, MIN_FTP_W, MAX_FTP_W, "watts")


def plain(text: str, most: int) -> str:
    """One line with no terminal control in it, wherever it is shown later."""
    spaced = unicodedata.normalize("NFC", " ".join(text.split())[: 3 * most])
    kept = "".join(letter for letter in spaced if letter.isprintable() or letter in JOINERS_AND_MARKS)
    return kept if len(kept) <= most else f"{kept[: most - 3]}..."


class WorkoutBuilder:
    def __init__(self) -> None:
        self.seconds = 0.0
        self._steps: list[Step] = []
        self._cues: list[TextCue] = []
        self._notes: list[str] = []

    def add_step(self, step: Step, line: int | None) -> None:
        if step.seconds == 0:
            return
        self._steps.append(step)
        self.seconds = round(self.seconds + step.seconds, 3)
        if len(self._steps) > limits.MAX_STEPS:
            raise WorkoutError(f"the workout has over {limits.MAX_STEPS} steps. Split it in two.", line)
        if self.seconds > limits.MAX_SECONDS:
            raise WorkoutError(f"the workout runs past {limits.MAX_HOURS} hours. Shorten it.", line)

    def add_cue(self, at_s: float, seconds: float | None, text: str, line: int | None) -> None:
        if shown := plain(text, limits.MAX_CUE_CHARACTERS):
            self._cues.append(TextCue(at_s, seconds or CUE_S, shown))
        if len(self._cues) > limits.MAX_CUES:
            raise WorkoutError(f"the workout has over {limits.MAX_CUES} messages. Remove some.", line)

    def add_note(self, note: str) -> None:
        self._notes.append(note)

    def finish(self, name: str, description: str) -> Workout:
        if self.seconds < 1:
            raise WorkoutError("the workout has nothing to ride. Add a step that lasts a second or more.")
        return Workout(
            plain(name, limits.MAX_NAME_CHARACTERS),
            plain(description, limits.MAX_DESCRIPTION_CHARACTERS),
            tuple(self._steps),
            tuple(_as_one(list(cues)) for _, cues in groupby(sorted(self._cues, key=_AT), _AT)),
            tuple(self._notes),
        )


def _as_one(cues: list[TextCue]) -> TextCue:
    """Zwift writes a message of two lines as two, at the same moment."""
    text = plain(" ".join(dict.fromkeys(cue.text for cue in cues)), limits.MAX_CUE_CHARACTERS)
    return TextCue(cues[0].at_s, max(cue.seconds for cue in cues), text)
