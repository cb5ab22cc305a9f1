"""Reads a clip's CSV as people and spreadsheets save it, or says in one line what to change."""

import csv
import io
import re
from array import array
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from math import isfinite, nan
from operator import itemgetter
from pathlib import Path

import numpy as np

from trainer.errors import UserError
from trainer.realism.tracking.clip import BRIDGED, COLUMNS, KEEPER, TEAMS, Array
from trainer.realism.tracking.files import read_limited
from trainer.realism.tracking.raw_tracks import BALL, Label, RawTracks
from trainer.realism.tracking.validation import AXES, FURTHEST_M, MOST_A_SIDE, why_unplayable
from trainer.text import quoted

MOST_MB = 32
MOST_TITLE_LINES = 20
LONGEST_HEADER = 10_000
LONGEST_ID = 64
LATEST_S = 1e10  # Unix times fit
SEPARATORS = ",;\t| "
MARKS = dict.fromkeys(("1", "true", "yes"), True) | dict.fromkeys(("0", "false", "no", ""), False)
FORMULA = re.compile(r"[=@]|[+-](?!\d*$)")
HEADER_FIX = (
    f"Name the columns {', '.join(COLUMNS)}, or use `trainer convert` for a vendor's files "
    "(`trainer review import` takes them with --provider)."
)


@dataclass
class _ClipError(Exception):
    cause_and_fix: str
    line: int | None = None


def read_recording(path: Path, sent: bytes | None = None) -> RawTracks:
    try:
        text = read_limited(path, MOST_MB, sent).decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise UserError(f"{path}, line {line}: this is not UTF-8 text. Save it as CSV UTF-8.") from None
    try:
        return _recording(text)
    except _ClipError as error:
        place = path if error.line is None else f"{path}, line {error.line}"
        raise UserError(f"{place}: {error.cause_and_fix}") from None


def _recording(text: str) -> RawTracks:
    labels: list[Label] = []
    tracks: dict[tuple[str, str], int] = {}  # by each spelling met
    values = array("d")
    marks: list[bool] = []
    for line, (t, team, player, x, y, *mark) in _rows(text):
        marks.extend(_mark(cell, line) for cell in mark)
        if (team, player) not in tracks:
            tracks[team, player] = _track(labels, _label(team, player, line), line)
        numbers = _number("t", t, line), _number("x", x, line), _number("y", y, line)
        values.extend((line, tracks[team, player], *numbers))
    if not labels:
        raise _ClipError("there are no rows under the header. A clip needs at least one frame.")
    recording = _in_frames(tuple(labels), np.frombuffer(values).reshape(-1, 5), marks)
    if reason := why_unplayable(recording):
        raise _ClipError(reason)
    return recording


def _rows(text: str) -> Iterator[tuple[int, tuple[str, ...]]]:
    """Each row's line number, and its cells in the order of COLUMNS, then BRIDGED if there is one."""
    lines = io.StringIO(text, newline=None)
    header_line, separator, names = _header(lines)
    wanted = itemgetter(*(names.index(column) for column in (*COLUMNS, BRIDGED) if column in names))
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    line = header_line + 1
    try:
        for cells in reader:
            if "".join(cells[len(names) :]).strip():
                raise _ClipError(
                    f"there are {len(cells)} cells under {len(names)} columns. "
                    f"Put quotes round any value with {separator!r} in it.",
                    line,
                )
            if "".join(cells).strip():
                yield line, wanted(cells + [""] * (len(names) - len(cells)))
            line = header_line + reader.line_num + 1
    except csv.Error:
        raise _ClipError("a cell runs on and on. Close its quotes, or shorten it.", line) from None


def _header(lines: io.StringIO) -> tuple[int, str, list[str]]:
    """Reads up to the line that names the columns. That line also shows what separates them."""
    nearest = _ClipError(f"no header is in the first {MOST_TITLE_LINES} lines. {HEADER_FIX}")
    fewest_missing = len(COLUMNS) - 1
    for line, text in zip(range(1, MOST_TITLE_LINES + 1), lines, strict=False):
        for separator in SEPARATORS:
            cells = next(csv.reader([text[:LONGEST_HEADER]], delimiter=separator, skipinitialspace=True))
            names = [cell.strip().lower() for cell in cells]
            missing = [column for column in COLUMNS if column not in names]
            if not missing:
                if twice := [column for column in (*COLUMNS, BRIDGED) if names.count(column) > 1]:
                    raise _ClipError(f"two columns are named {twice[0]}. Rename or remove one.", line)
                return line, separator, names
            if len(missing) < fewest_missing:
                fewest_missing = len(missing)
                cause = f"the header {quoted(text.strip())} has no column {' or '.join(missing)}."
                nearest = _ClipError(f"{cause} {HEADER_FIX}", line)
    raise nearest


def _label(team: str, player: str, line: int) -> Label:
    side, name = team.strip().lower(), player.strip()
    if side not in (*TEAMS, BALL):
        raise _ClipError(f"the team is {quoted(team)}. Write home, away or ball.", line)
    if not name and side != BALL:
        raise _ClipError("the player has no id. Give each player one, such as his shirt number.", line)
    # Ids are written out again, where a spreadsheet would run a formula.
    if len(name) > LONGEST_ID or not name.isprintable() or FORMULA.match(name):
        raise _ClipError(
            f"{quoted(name)} cannot be an id. "
            f"Use up to {LONGEST_ID} printable characters that do not start with =, +, - or @.",
            line,
        )
    return Label(side, name.lower() if name.lower() in (KEEPER, BALL) else name)


def _track(labels: list[Label], label: Label, line: int) -> int:
    """Adds the label if it is new."""
    if label not in labels:
        so_far = Counter(known.team for known in labels)[label.team]
        if label.team == BALL and so_far:
            raise _ClipError(f"{quoted(label.player)} is a second ball. Give the ball one id.", line)
        if so_far == MOST_A_SIDE:
            raise _ClipError(
                f"{label} is one player too many: a team has at most {MOST_A_SIDE}. "
                "Check his id, leave out the bench, and split the clip at a substitution.",
                line,
            )
        labels.append(label)
    return labels.index(label)


def _number(column: str, cell: str, line: int) -> float:
    # No position reaches a thousand, so a comma is a decimal comma.
    try:
        number = nan if "_" in cell else float(cell.replace(",", ".").replace("\N{MINUS SIGN}", "-"))
    except ValueError:
        number = nan
    if not isfinite(number):
        unit = "seconds" if column == "t" else "metres"
        raise _ClipError(f"{column} is {quoted(cell)}, not a number. Write it in {unit}, like 12.4.", line)
    if column == "t":
        if abs(number) > LATEST_S:
            raise _ClipError(f"t is {quoted(cell)}, too large for a time. Give it in seconds.", line)
    elif abs(number) > FURTHEST_M[column == "y"]:
        raise _ClipError(f"{column} is {quoted(cell)}, far off the pitch. {AXES}", line)
    return number


def _mark(cell: str, line: int) -> bool:
    mark = MARKS.get(re.sub(r"[.,]0*$", "", cell.strip().lower()))
    if mark is None:
        raise _ClipError(
            f"{BRIDGED} is {quoted(cell)}. Write 1 for a position that was worked out, or 0.", line
        )
    return mark


def _in_frames(labels: tuple[Label, ...], rows: Array, marks: list[bool]) -> RawTracks:
    """From rows of line, track, t, x and y, in any order."""
    lines, tracks = rows[:, :2].astype(int).T
    times, frames = np.unique(rows[:, 2].round(3), return_inverse=True)
    slots = frames * len(labels) + tracks
    order = slots.argsort(kind="stable")
    repeats = np.flatnonzero(np.diff(slots[order]) == 0)
    if repeats.size:
        first, again = order[repeats[0] : repeats[0] + 2]
        raise _ClipError(
            f"{labels[tracks[again]]} already has a row for t = {times[frames[again]]:.10g}, on line "
            f"{lines[first]}. Remove one, or give t more decimals.",
            lines[again],
        )
    short = np.flatnonzero(np.bincount(frames) < len(labels))
    if short.size:
        in_frame = frames == short[0]
        absent = np.setdiff1d(np.arange(len(labels)), tracks[in_frame])[0]
        raise _ClipError(
            f"the frame at t = {times[short[0]]:.10g} has no row for {labels[absent]} (found in "
            f"{np.count_nonzero(tracks == absent)} of {len(times)} frames, first on line "
            f"{lines[tracks == absent][0]}). Add the row, or cut the clip to frames that have everyone.",
            lines[in_frame][0],
        )
    shape = len(times), len(labels)
    bridged = np.array(marks)[order].reshape(shape) if marks else None
    return RawTracks(labels, times, rows[order, 3:].reshape(*shape, 2), bridged)
