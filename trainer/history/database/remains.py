"""Sorts the rows found in a damaged file by their shape, since the pages that name them may have gone."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, BinaryIO

from pydantic import ValidationError

from trainer.history.database.database import Database
from trainer.history.database.pages import Row, read_pages
from trainer.history.database.ride import Sample
from trainer.history.database.schema import COPIED
from trainer.history.database.sessions import SAMPLES

Fields = dict[str, Any]  # a row from an earlier version lacks the later columns

IDENTITY = re.compile(r"[0-9a-f]{32}")
_DIGEST = re.compile(r"[0-9a-f]{64}")
_COPY_COLUMNS = COPIED.split(", ")
_FIRST_RIDER_WIDTH, _FIRST_SESSION_WIDTH = 8, 15


@dataclass
class Remains:
    riders: list[Fields] = field(default_factory=list)  # with their copies
    sessions: int = 0
    departed: set[str] = field(default_factory=set)
    receipts: set[str] = field(default_factory=set)
    # What the indexes say, by a row's number: a rider's name or identity, or a session's id...
    keys: defaultdict[int, set[str]] = field(default_factory=lambda: defaultdict(set))
    # ...a session's rider and start, and each of those again.
    starts: dict[int, tuple[int, int]] = field(default_factory=dict)
    again: defaultdict[int, set[int]] = field(default_factory=lambda: defaultdict(set))


def gather(file: BinaryIO, database: Database) -> Remains:
    """Samples are too many to hold, so they go straight into `database`. Sessions are only counted."""
    remains, rider_columns = Remains(), _columns(database, "riders")
    for rows in read_pages(file):
        samples = []
        for rowid, values in rows:
            if rowid is None and len(values) == 1 + len(Sample._fields):
                samples.append(values)
            elif rowid is None:
                _note_entry(remains, values)
            elif _is_session(Row(rowid, values)):
                remains.sessions += 1
            elif _FIRST_RIDER_WIDTH <= len(values) <= len(rider_columns):
                remains.riders.append(dict(zip(rider_columns, values, strict=False)) | {"number": rowid})
        database.executemany("INSERT OR IGNORE INTO samples VALUES (?, ?, ?, ?, ?, ?, ?)", _sound(samples))
    return remains


def read_sessions(file: BinaryIO, database: Database) -> Iterator[Fields]:
    columns = _columns(database, "sessions")
    for rows in read_pages(file, tables_only=True):
        for rowid, values in filter(_is_session, rows):
            yield dict(zip(columns, values, strict=False)) | {"number": rowid}


def _columns(database: Database, table: str) -> list[str]:
    return [row["name"] for row in database.execute(f"PRAGMA table_info({table})")]


def _is_session(row: Row) -> bool:
    """Its third column is its rider's number, where a rider's is their name."""
    return (
        row.rowid is not None and len(row.values) >= _FIRST_SESSION_WIDTH and isinstance(row.values[2], int)
    )


def _note_entry(remains: Remains, values: list[Any]) -> None:
    match values:
        case [str(identity)] if IDENTITY.fullmatch(identity):
            remains.departed.add(identity)
        case [str(digest)] if _DIGEST.fullmatch(digest):
            remains.receipts.add(digest)
        case [str(key), int(number)]:
            remains.keys[number].add(key)
        case [int(rider_or_start), int(number)]:
            remains.again[number].add(rider_or_start)
        case [int(rider), int(start), int(number)]:
            remains.starts[number] = rider, start
        case [int(number), _, *copied] if len(values) == len(_COPY_COLUMNS) + 1:  # its key comes first
            remains.riders.append(dict(zip(_COPY_COLUMNS, [number, *copied], strict=True)))


def _sound(samples: list[list[Any]]) -> list[list[Any]]:
    """A page is in order, so a sample out of place has a damaged key, and could pass for another ride's."""
    try:
        SAMPLES.validate_python([each[1:] for each in samples])
    except ValidationError as error:
        odd = {fault["loc"][0] for fault in error.errors()}
        samples = [each for place, each in enumerate(samples) if place not in odd]
    samples = [each for each in samples if isinstance(each[0], int)]
    keys = [each[:2] for each in samples]
    astray = {
        place
        for place in range(1, len(keys) - 1)
        if keys[place - 1] < keys[place + 1] and not keys[place - 1] <= keys[place] <= keys[place + 1]
    }
    return [each for place, each in enumerate(samples) if place not in astray]
