"""Reads .erg and .mrc, which are one format: points of minutes against watts or percent, joined by lines."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from profiles.workouts import limits
from profiles.workouts.builder import WorkoutBuilder, WorkoutError, read_number
from profiles.workouts.course_header import COMMENT, SECONDS_IN, Header, Line, columns_in, read_header
from profiles.workouts.model import Step, StepKind, Target, Workout

_HEADER, _DATA, _TEXT = "header", "data", "text"
# TrainerRoad adds the last two, which only name and mark the steps.
_SECTION = re.compile(r"\[ ?(end )?(?:course (header|data|text)|(?:interval|mode) data) ?]")
_CELL_GAP = re.compile(r"[\s;]+")
# Minutes are written to two decimals, so 20 s is 0.33; and some programs draw a jump as 0.01 minutes.
_JUMP_S = 0.61


class _Point(NamedTuple):
    at_s: float
    power: float
    in_watts: bool
    line: int


def read_course(text: str, name: str, *, usually_watts: bool) -> Workout:
    """The header's column names say the unit. Without them, the suffix's `usually_watts` does."""
    sections = _sections(text)
    header = read_header(sections[_HEADER], usually_watts)
    points = list(_points(sections[_DATA], header))
    _refuse_shares(points)
    draft = WorkoutBuilder()
    _join(draft, points)
    for line in sections[_TEXT]:
        _add_cue(draft, line)
    return draft.finish(name, header.description)


def _sections(text: str) -> dict[str, list[Line]]:
    sections: dict[str, list[Line]] = defaultdict(list)
    inside, data_ended = _HEADER, None  # lines outside any section can only be settings or a title
    for number, written in enumerate(text.split("\n"), 1):
        line = written.strip()
        if marker := _SECTION.match(" ".join(line.lower().split()).lstrip('"')):
            ends, name = marker.groups()
            if name == _DATA and not ends and data_ended is not None:
                raise WorkoutError("there is a second [COURSE DATA]. Keep one workout to a file.", number)
            if name == _DATA or inside == _DATA:
                data_ended = bool(ends) or name != _DATA
            inside = _HEADER if ends else name
        elif inside == _DATA and columns_in(line):
            sections[_HEADER].append(Line(number, line))
        elif line.strip(",; \t"):
            sections[inside].append(Line(number, line))
    if not sections[_DATA]:
        raise WorkoutError("there are no points under [COURSE DATA]. Export it again as .erg or .mrc.")
    if not data_ended:
        raise WorkoutError(
            "the file stops before [END COURSE DATA], so it may be cut short. If it is whole, add that line.",
            sections[_DATA][-1].number,
        )
    return sections


def _points(lines: list[Line], header: Header) -> Iterator[_Point]:
    is_first = True
    if len(lines) > limits.MAX_POINTS:
        raise WorkoutError(
            f"there are over {limits.MAX_POINTS} points. Split the workout.", lines[limits.MAX_POINTS].number
        )
    for number, text in lines:
        cells = [] if text.startswith(";") else _cells(text, number)
        if not cells:
            continue
        unit_s = SECONDS_IN[header.time_unit]
        time = read_number(cells[0], "the time", number, 0, limits.MAX_SECONDS / unit_s, header.time_unit)
        point = _Point(time * unit_s, *_power(cells[1], number, header.in_watts, header.ftp_w), number)
        if is_first:  # its power holds from the start
            yield point._replace(at_s=0)
        is_first = False
        yield point


def _cells(text: str, line: int) -> list[str]:
    """Time and power, or nothing for a line that is no point."""
    bare = COMMENT.split(text, maxsplit=1)[0].replace('"', "").replace(" %", "%").strip(",; \t")
    cells = bare.partition(";")[0].split()  # after a whole point, any semicolon starts a comment
    if len(cells) < 2:
        cells = _CELL_GAP.split(bare)
    if len(cells) == 1:
        cells = bare.split(",")
        if len(cells) > 2:
            raise WorkoutError(
                f"the commas in {bare[:40]!r} could be decimals or columns. Part the columns with a tab.",
                line,
            )
    cells = [cell.strip(",") for cell in cells if cell.strip(",")]
    if not cells or "lap" in map(str.lower, cells[:2]):
        return []  # every step is a lap already
    if len(cells) < 2 or (len(cells) > 2 and not cells[2][0].isalpha()):  # words after a point label it
        raise WorkoutError(f"{text[:40]!r} is not a point. Give a time and a power, like 5.00 150.", line)
    return cells


def _power(cell: str, line: int, in_watts: bool, written_for_w: float | None) -> tuple[float, bool]:
    if cell.endswith("%") or not in_watts:
        most = 100 * limits.MAX_FTP_SHARE
        return read_number(cell.removesuffix("%"), "the power", line, 0, most, "percent of FTP") / 100, False
    most_w = min(limits.MAX_WATTS, limits.MAX_FTP_SHARE * (written_for_w or limits.MAX_WATTS))
    watts = read_number(cell.lower().removesuffix("w"), "the power", line, 0, most_w, "watts")
    return (watts, True) if written_for_w is None else (watts / written_for_w, False)


def _refuse_shares(points: list[_Point]) -> None:
    if points and all(p.power <= limits.MAX_FTP_SHARE / (1 if p.in_watts else 100) for p in points):
        raise WorkoutError(
            "every power is next to nothing, as if in shares of FTP. Write watts, or 75 for 75%.",
            points[0].line,
        )


def _join(draft: WorkoutBuilder, points: list[_Point]) -> None:
    """Steps end on whole seconds, so rounded minutes never add up to a drift."""
    reached_s = 0.0
    for start, end in pairwise(points):
        if end.at_s < start.at_s:
            raise WorkoutError(
                f"the time is earlier than on line {start.line}. Count each time from the workout's start.",
                end.line,
            )
        if end.at_s - reached_s <= _JUMP_S:
            continue
        if start.in_watts != end.in_watts:
            raise WorkoutError("a step runs between watts and a percentage. Use one at both ends.", end.line)
        kind = StepKind.STEADY if start.power == end.power else StepKind.RAMP
        target = Target(start.power, end.power, end.in_watts)
        draft.add_step(Step(kind, round(end.at_s) - draft.seconds, target), end.line)
        reached_s = end.at_s


def _add_cue(draft: WorkoutBuilder, line: Line) -> None:
    """Seconds from the start, the words, and perhaps the seconds to show them for."""
    if line.text.startswith((";", "#", "//")):
        return
    at, *rest = re.split(r"[\s;]+|,(?!\d)", line.text, maxsplit=1)
    words, shown_s = re.sub(r"(\t\d{1,4})\t.*", r"\1", "".join(rest)), None  # a font and colour may follow
    # After a single space, a number is part of the words: "Rep 3 of 5".
    if timed := re.search(r"(?:\t|  |;|,) ?(\d{1,4})$", words):
        words, shown_s = words[: timed.start()], float(timed[1])
    at_s = read_number(at, "the message's time", line.number, 0, limits.MAX_SECONDS, "seconds")
    draft.add_cue(at_s, shown_s, words, line.number)
