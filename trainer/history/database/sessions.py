"""Finds and reads stored sessions. Reading changes nothing, so it works beside any number of stations."""

import json
import sqlite3
from collections.abc import Iterable, Iterator
from datetime import date, datetime, timedelta, timezone
from typing import Annotated, Any, Literal

from pydantic import Field, Json, Strict, TypeAdapter

from profiles.clubs import CLUBS
from profiles.riders import name_key
from trainer.bus.messages import ModeResults, Ratings, Score
from trainer.errors import UserError
from trainer.history.database.conditions import TEST
from trainer.history.database.database import Database
from trainer.history.database.errors import DamagedError
from trainer.history.database.false_starts import is_false_start
from trainer.history.database.ride import Part, Sample
from trainer.history.database.session_lock import is_locked
from trainer.history.database.summary import Summary
from trainer.text import one_line, quoted

LAST = "last"
SHORT_ID_LETTERS = 8
DAY_S = 86_400
EPOCH = date(1970, 1, 1)
YEAR_S = 366 * DAY_S

_SELECT = """SELECT id, name AS rider, station, started_unix_s, utc_offset_s, title, sessions.ftp_w,
    sessions.weight_kg, finished, score_home, score_away, summary, settings, ratings, tally, part
    FROM sessions JOIN riders ON riders.number = sessions.rider"""
_NEWEST_FIRST = "ORDER BY sessions.number DESC"  # as they were stored, since a clock can be wrong

_Whole = Annotated[int, Strict()]
_Second = Annotated[_Whole, Field(gt=-(2**31), lt=2**31)]
_Rate = Annotated[float, Strict(), Field(gt=-(2**63), lt=2**63)]
SAMPLES = TypeAdapter(list[tuple[_Second, _Whole | None, _Rate | None, _Whole | None, _Whole | None, _Whole]])

State = Literal["finished", "riding", "interrupted"]


class StoredSession(ModeResults):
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
    false_start: bool = False
    ride_id: str | None = None  # which the parts of a programme share
    club: str | None = None  # the opponent, in a league match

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
    return _newest(database, *ridden_by(rider), most, skip)


def list_latest_and_tests(
    database: Database, rider: str, most: int, before: str | None = None
) -> Iterator[StoredSession]:
    """The rider's newest, then their older tests. Newest first, of those stored before that id."""
    where, keys = ridden_by(rider)
    if before is not None:
        where += " AND sessions.number < (SELECT number FROM sessions WHERE id = ?)"
        keys += (before,)
    latest = f"SELECT number FROM sessions WHERE {where} {_NEWEST_FIRST} LIMIT {most:d}"
    where += f" AND (sessions.number IN ({latest}) OR json_extract(settings, '$.mode') = ?)"
    return _newest(database, where, (*keys, *keys, TEST), None, 0)


def list_sessions_of_a_year(database: Database, rider: str, now_unix_s: float) -> Iterator[StoredSession]:
    """Newest first, from a year before the rider's latest. One that a fast clock dated does not move that."""
    where, keys = ridden_by(rider)
    latest = f"SELECT max(started_unix_s) FROM sessions WHERE {where} AND started_unix_s <= {now_unix_s:.0f}"
    where += f" AND started_unix_s >= coalesce(({latest}), 0) - {YEAR_S}"
    return _newest(database, where, (*keys, *keys), None, 0)


def list_sessions_since(database: Database, rider: str, since_unix_s: int) -> Iterator[StoredSession]:
    """Newest first."""
    where, keys = ridden_by(rider)
    return _newest(database, f"{where} AND started_unix_s >= {since_unix_s:d}", keys, None, 0)


def _newest(
    database: Database, where: str, keys: tuple[str, ...], most: int | None, skip: int
) -> Iterator[StoredSession]:
    query = f"{_SELECT} WHERE {where} {_NEWEST_FIRST} LIMIT ? OFFSET ?"
    return _read(database, database.execute(query, (*keys, most or -1, skip)))


def list_sessions_on(database: Database, day: date) -> Iterator[StoredSession]:
    """Those that began that day where they were ridden, but for private riders'."""
    midnight = (day - EPOCH).days * DAY_S
    # The first range is only there to use the index: no zone is a whole day from UTC.
    query = f"""{_SELECT} WHERE started_unix_s BETWEEN :midnight - {DAY_S} AND :midnight + {2 * DAY_S}
        AND started_unix_s + utc_offset_s - :midnight BETWEEN 0 AND {DAY_S - 1} AND NOT private
        ORDER BY name_key"""
    return _read(database, database.execute(query, {"midnight": midnight}))


def check_sessions_of(database: Database, rider: str) -> None:
    """A damaged index would quietly hide one of theirs, or show them another's. Two seldom agree in that."""
    where, keys = ridden_by(rider)
    query = "SELECT number FROM sessions INDEXED BY {} WHERE {} ORDER BY number DESC"
    one, other = (
        database.execute(query.format(index, where), keys).fetchall()
        for index in ("sessions_in_order", "sessions_by_rider")
    )
    if one != other:
        raise DamagedError(database.path)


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
    return list(map(Sample._make, SAMPLES.validate_python(list(map(tuple, rows)))))


def ridden_by(rider: str | None) -> tuple[str, tuple[str, ...]]:
    if rider is None:
        return "TRUE", ()
    return "sessions.rider = (SELECT number FROM riders WHERE name_key = ?)", (name_key(rider),)


def start_of(database: Database, row: sqlite3.Row) -> datetime:
    """In the zone where it was ridden."""
    try:
        zone = timezone(timedelta(seconds=row["utc_offset_s"]))
        return datetime.fromtimestamp(row["started_unix_s"], zone)
    except (TypeError, ValueError, OverflowError):
        raise DamagedError(database.path) from None


def _read(database: Database, rows: sqlite3.Cursor) -> Iterator[StoredSession]:
    """One at a time, since thousands held at once are gone through again by each garbage collection.

    The rows are all fetched first: under an open cursor, `_with_state` would read the past again.
    """
    return (_session(database, *_with_state(database, row)) for row in rows.fetchall())


def _with_state(database: Database, row: sqlite3.Row) -> tuple[sqlite3.Row, State]:
    if not row["finished"]:
        if is_locked(database.folder, row["id"]):
            return row, "riding"
        # It may have finished, and released its lock, since the row was read.
        row = database.execute(f"{_SELECT} WHERE id = ?", (row["id"],)).fetchone() or row
    return row, "finished" if row["finished"] else "interrupted"


def _session(database: Database, row: sqlite3.Row, state: State) -> StoredSession:
    part = Part.model_validate_json(row["part"]) if row["part"] else None
    session = StoredSession.model_validate(
        dict(row)
        | dict(ModeResults.model_validate_json(row["tally"] or "{}"))
        | {
            "started_at": start_of(database, row),
            "state": state,
            "score": {"home": row["score_home"], "away": row["score_away"]},
            "ride_id": part.ride if part else None,
            "club": CLUBS[part.fixture.club].name if part and part.fixture else None,
        }
    )
    if "rider" in session.settings:  # they may have been renamed since
        session.settings["rider"] = session.rider
    if state != "riding" and is_false_start(
        session.summary.ride_s, session.settings, session.ratings, session
    ):
        return session.model_copy(update={"false_start": True})
    return session
