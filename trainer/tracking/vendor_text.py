"""Undoes what editors and spreadsheets do to a vendor's file: kloppy takes it only as it was written."""

import codecs
import csv
import io
import re
from collections import deque
from collections.abc import Iterator, Sequence
from itertools import chain
from pathlib import Path

from trainer.errors import UserError
from trainer.tracking.files import read_limited
from trainer.tracking.providers import ProviderName

MOST_MB = 1000

_METRICA_HEADER_ROWS = 3
_METRICA_FRAME = re.compile(r'^[ "]*\d[ "]*([,;\t])[ "]*\d', re.MULTILINE)  # its period, then its number


def vendor_contents(name: ProviderName, paths: Sequence[Path]) -> list[bytes]:
    first, second = map(_content, paths)
    if name == ProviderName.METRICA:
        return [_as_metrica_writes(first, paths[0]), _as_metrica_writes(second, paths[1])]
    if name == ProviderName.SPORTEC:
        return [first, second]
    return [first, re.sub(rb"[\r\n]\s*", b"\n", second)]  # a frame to a line


def _content(path: Path) -> bytes:
    content = read_limited(path, MOST_MB).removeprefix(codecs.BOM_UTF8)
    if not content or content.isspace():
        raise UserError(f"{path} is empty. Copy or download it again.")
    return content


def _as_metrica_writes(content: bytes, path: Path) -> bytes:
    """Three rows of header and then the frames: plain commas, decimal points, and the ball last in each."""
    text = io.TextIOWrapper(io.BytesIO(content), "ascii", "replace").read()  # only a team's name has more
    if not (start := _METRICA_FRAME.search(text)):
        raise UserError(
            f"Cannot read {path} as metrica tracking (no row starts with a period and a frame number). "
            "Give the home CSV, then the away CSV, saved as UTF-8."
        )
    header = deque(_rows(text[: start.start()], start[1]), _METRICA_HEADER_ROWS)
    frames = _rows(text[start.start() :], start[1])
    first = next(frames)
    padded = (row + [""] * (len(first) - len(row)) for row in chain(header, [first], frames))
    return "\n".join(map(",".join, padded)).encode("ascii", "replace")


def _rows(text: str, separator: str) -> Iterator[list[str]]:
    """Without empty rows, or the empty cells that end a row."""
    for cells in csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True):
        row = [cell.strip().replace(",", ".") for cell in cells]
        while row and not row[-1]:
            row.pop()
        if row:
            yield row
