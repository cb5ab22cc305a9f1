"""Metrica's two CSVs, however a spreadsheet saved them, as Metrica writes them."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from trainer.errors import UserError
from trainer.realism.tracking.clip import TEAMS
from trainer.text import quoted

_FRAME = re.compile(r'^[ "]*\d[ "]*([,;\t])[ "]*\d', re.MULTILINE)  # its period, then its number
_HEADER_ROWS = 3  # the team's name, the shirts, and the names of the columns
_BEFORE_PLAYERS = 3  # period, frame and time
_ORDER_FIX = "Give the home CSV, then the away CSV"
_COLUMNS_FIX = "Keep the rows and columns as Metrica wrote them, with no thousands separators."


class _Table(NamedTuple):
    team: str
    frames: int
    content: bytes


def as_metrica_writes(contents: Sequence[bytes], paths: Sequence[Path]) -> list[bytes]:
    """kloppy takes the first for home whatever it says, and stops at the end of the shorter."""
    home, away = map(_table, contents, paths)
    if home.content == away.content:
        raise UserError(f"{paths[0]} and {paths[1]} hold the same team. {_ORDER_FIX}.")
    for table, path, opponent in zip((home, away), paths, reversed(TEAMS), strict=True):
        if table.team.lower() == opponent:
            raise UserError(f"{path} holds the {opponent} team. {_ORDER_FIX}.")
    if home.frames != away.frames:
        raise UserError(
            f"{paths[0]} has {home.frames} frames and {paths[1]} has {away.frames}. "
            "Copy the shorter one again, or cut both to the same frames."
        )
    return [home.content, away.content]


def _table(content: bytes, path: Path) -> _Table:
    """Three rows of header and then the frames: plain commas, decimal points, and the ball last in each."""
    text = io.TextIOWrapper(io.BytesIO(content), "ascii", "replace").read()  # only a team's name has more
    if not (start := _FRAME.search(text)):
        raise _unreadable(
            path, "no row starts with a period and a frame number", f"{_ORDER_FIX}, saved as UTF-8."
        )
    above, separator = text[: start.start()], start[1]
    header = [row for _, row in _rows(above, separator, 1)][-_HEADER_ROWS:]
    shirts = header[1][_BEFORE_PLAYERS::2] if len(header) == _HEADER_ROWS else []
    if not (shirts and all(map(str.isdecimal, shirts))):
        raise _unreadable(path, "there are no shirt numbers two rows above the first frame", _COLUMNS_FIX)
    width = _BEFORE_PLAYERS + 2 * (len(shirts) + 1)
    header = [row + [""] * (width - len(row)) for row in header]
    lines = list(map(",".join, header))
    for line, row in _rows(text[start.start() :], separator, above.count("\n") + 1):
        if fault := _fault_in_frame(row, width):
            raise _unreadable(path, f"line {line} {fault}", _COLUMNS_FIX)
        lines.append(",".join(row))
    team, frames = header[0][_BEFORE_PLAYERS], len(lines) - _HEADER_ROWS
    return _Table(team, frames, "\n".join(lines).encode("ascii", "replace"))


def _fault_in_frame(row: list[str], width: int) -> str | None:
    if len(row) != width:
        return f"has {len(row)} cells, where the header calls for {width}"
    if not (row[0].isdecimal() and row[1].isdecimal()):
        return f"has the period {quoted(row[0])} and the frame {quoted(row[1])}, which must be whole numbers"
    for cell in row[_BEFORE_PLAYERS:]:
        try:
            float(cell)
        except ValueError:
            return f"has {quoted(cell)} for a position, which must be a number or NaN"
    return None


def _rows(text: str, separator: str, first_line: int) -> Iterator[tuple[int, list[str]]]:
    """Each with its line. Without empty rows, or the empty cells that end a row."""
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    for cells in reader:
        row = [cell.strip().replace(",", ".") for cell in cells]
        while row and not row[-1]:
            row.pop()
        if row:
            yield first_line + reader.line_num - 1, row


def _unreadable(path: Path, cause: str, fix: str) -> UserError:
    return UserError(f"Cannot read {path} as metrica tracking ({cause}). {fix}")
