"""Finds and reads stored sessions. Reading changes nothing, so it works beside any number of stations."""

import json
import sqlite3
from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta, timezone
from typing import Any, Literal

from pydantic import Json, TypeAdapter

from profiles.riders import name_key
from trainer.bus.messages import Ratings, Score, Tally
from trainer.errors import UserError
from trainer.store.claims import is_claimed
from trainer.store.database import Database
from trainer.store.ride import Sample
from trainer.store.summary import Summary
from trainer.store.trouble import damaged
from trainer.words import one_line, quoted

LAST = "last"
SHORT_ID_LETTERS = 8

_SELECT = """SELECT id, name AS rider, station, started_unix_s, utc_offset_s, title, sessions.ftp_w,
    sessions.weight_kg, finished, score_home, score_away, summary, settings, ratings, tally
    FROM sessions JOIN riders ON riders.number = sessions.rider"""
_NEWEST_FIRST = "ORDER BY started_unix_s DESC, sessions.number DESC"

State = Literal["finished", "riding", "interrupted"]


class StoredSession(Tally):
    """Also what `--json` prints: fields may be added, and none is ever renamed or removed."""

    id: str
    rider: str
    station: str
    started_at: datetime  # in the zone where it was ridden
    title: str
    state: State
    ftp_w: float
    weight_kg: float | None
    score: Score
    settings: Json[dict[str, Any]]  # not checked against today's limits, which may have moved
    summary: Json[Summary]
    ratings: Json[Ratings] | None

    @property
    def short_id(self) -> str:
        return self.id[:SHORT_ID_LETTERS]

    @property
    def utc_offset_s(self) -> int:
        return int((self.started_at.utcoffset() or timedelta()).total_seconds())


def list_sessions(
    database: Database, rider: str | None = None, most: int | None = None, skip: int = 0
) -> Iterator[StoredSession]:
    """Newest first. Each is made as it is taken, so take them while the database is open."""
    where, keys = ridden_by(rider)
    query = f"{_SELECT} WHERE {where} {_NEWEST_FIRST} LIMIT ? OFFSET ?"
    rows = database.execute(query, (*keys, most or -1, skip))
    return _read(database, rows)


def list_unfinished(database: Database, rider: str) -> list[StoredSession]:
    where, keys = ridden_by(rider)
    return list(_read(database, database.execute(f"{_SELECT} WHERE {where} AND NOT finished", keys)))


def sessions_as_json(sessions: Iterable[StoredSession]) -> str:
    """One at a time: the garbage collector would go through a growing list again and again."""
    return f"[{', '.join(json.dumps(session.model_dump(mode='json')) for session in sessions)}]"


def count_sessions(database: Database, rider: str | None = None) -> int:
    where, keys = ridden_by(rider)
    return int(database.execute(f"SELECT count(*) FROM sessions WHERE {where}", keys).fetchone()[0])


def find_session(database: Database, typed: str, rider: str | None = None) -> StoredSession:
    """By `last`, its id, or as much of the start of its id as no other session shares."""
    prefix = name_key(typed)
    if prefix == LAST:
        found = list(list_sessions(database, rider, most=1))
    else:
        where, keys = ridden_by(rider)
        rows = database.execute(
            f"{_SELECT} WHERE id BETWEEN ? AND ? AND {where} ORDER BY id LIMIT 2",
            (prefix, prefix + "\U0010ffff" if prefix else "", *keys),
        )
        found = list(_read(database, rows))
    if not found:
        whose = "" if rider is None else f" of {quoted(rider)}"
        if prefix == LAST:
            raise UserError(
                f"There are no sessions{whose} in {database.folder}. "
                "A ride is kept only with `trainer run --rider NAME`."
            )
        raise UserError(
            f"There is no session {quoted(typed)}{whose} in {database.folder}. See `trainer history list`."
        )
    if len(found) > 1 and found[0].id != prefix:
        both = one_line(" and ".join(session.id for session in found))
        raise UserError(
            f"More than one session starts with {quoted(typed)}, such as {both}. Give more of the id."
        )
    return found[0]


def read_ride(database: Database, session_id: str) -> list[Sample]:
    rows = database.execute(
        f"SELECT {', '.join(Sample._fields)} FROM samples "
        "WHERE session = (SELECT number FROM sessions WHERE id = ?) ORDER BY second",
        (session_id,),
    )
    return TypeAdapter(list[Sample]).validate_python(map(tuple, rows))


def ridden_by(rider: str | None) -> tuple[str, tuple[str, ...]]:
    if rider is None:
        return "TRUE", ()
    return "sessions.rider = (SELECT number FROM riders WHERE name_key = ?)", (name_key(rider),)


def start_of(row: sqlite3.Row) -> datetime:
    """In the zone where it was ridden."""
    return datetime.fromtimestamp(row["started_unix_s"], timezone(timedelta(seconds=row["utc_offset_s"])))


def _read(database: Database, rows: sqlite3.Cursor) -> Iterator[StoredSession]:
    """One at a time, since thousands held at once are gone through again by each garbage collection.

    The rows are all fetched first: under an open cursor, `_with_state` would read the past again.
    """
    return (_session(database, *_with_state(database, row)) for row in rows.fetchall())


def _with_state(database: Database, row: sqlite3.Row) -> tuple[sqlite3.Row, State]:
    if not row["finished"]:
        if is_claimed(database.folder, row["id"]):
            return row, "riding"
        # It may have finished, and given up its claim, since the row was read.
        row = database.execute(f"{_SELECT} WHERE id = ?", (row["id"],)).fetchone() or row
    return row, "finished" if row["finished"] else "interrupted"


def _session(database: Database, row: sqlite3.Row, state: State) -> StoredSession:
    try:
        started_at = start_of(row)
    except (TypeError, ValueError, OverflowError):
        raise damaged(database.path) from None
    return StoredSession.model_validate(
        dict(row)
        | dict(Tally.model_validate_json(row["tally"] or "{}"))
        | {
            "started_at": started_at,
            "state": state,
            "score": {"home": row["score_home"], "away": row["score_away"]},
        }
    )
