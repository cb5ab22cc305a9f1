"""The sessions of a damaged file. One that has lost its own row comes back as a ride, from its samples."""

import math
import secrets
from collections.abc import Callable, Iterator
from datetime import UTC, datetime
from functools import partial
from typing import Any

from pydantic import BaseModel, TypeAdapter

from profiles.riders import MAX_FTP_W, MIN_FTP_W
from profiles.settings import USUAL_FTP_W
from trainer.bus.messages import ModeResults, Ratings, Report
from trainer.history.database.database import Database
from trainer.history.database.files import FOR_KIOSK
from trainer.history.database.pages import LOST
from trainer.history.database.remains import Fields, Remains
from trainer.history.database.ride import Part
from trainer.history.database.sessions import DAY_S, SHORT_ID_LETTERS, read_ride
from trainer.history.database.summary import Summary, summarise
from trainer.text import one_line, quoted

RECOVERED = "recovered ride"
SETTINGS = TypeAdapter(dict[str, Any])
LATEST_UNIX_S = int(datetime(9999, 1, 1, tzinfo=UTC).timestamp())


def _whole(value: object, least: float = -math.inf, most: float = math.inf) -> bool:
    return isinstance(value, int) and least <= value <= most


def _number(value: object, least: float, most: float) -> bool:
    return isinstance(value, int | float) and least <= value <= most


def _json(parse: Callable[[str], object], value: object) -> bool:
    try:
        return isinstance(value, str) and parse(value) is not None
    except ValueError:
        return False


def _optional(model: type[BaseModel]) -> Callable[[object], bool]:
    return lambda value: value is None or _json(model.model_validate_json, value)


# What each column holds when it is sound, what stands in when it is not, and what a person calls it.
_COLUMNS: dict[str, tuple[Callable[[Any], bool], object, str | None]] = {
    "station": (lambda value: isinstance(value, str), "unknown", "station"),
    "started_unix_s": (partial(_whole, least=0, most=LATEST_UNIX_S), 0, "date"),
    "utc_offset_s": (partial(_whole, least=1 - DAY_S, most=DAY_S - 1), 0, "time zone"),
    "title": (lambda value: isinstance(value, str), RECOVERED, "title"),
    "ftp_w": (partial(_number, least=MIN_FTP_W, most=MAX_FTP_W), USUAL_FTP_W, "FTP"),
    "weight_kg": (lambda value: value is None or _number(value, 0, 1000), None, "weight"),
    "finished": (_whole, 0, None),
    "score_home": (_whole, 0, "score"),
    "score_away": (_whole, 0, "score"),
    "summary": (partial(_json, Summary.model_validate_json), "", None),  # it is worked out again
    "settings": (partial(_json, SETTINGS.validate_json), "{}", "settings"),
    "ratings": (_optional(Ratings), None, "ratings"),
    "report": (_optional(Report), None, "report"),
    "tally": (_optional(ModeResults), None, "results"),
    "measured_ftp_w": (lambda value: value is None or _number(value, MIN_FTP_W, MAX_FTP_W), None, "test"),
    "by_identity": (lambda value: value is None or _whole(value), 1, None),
    "part": (_optional(Part), None, "place in a programme"),
}


class SessionSalvage:
    """Their riders are stored afterwards, since a lost one is known only by their sessions."""

    def __init__(self, database: Database, remains: Remains) -> None:
        self._database, self._remains = database, remains
        self._numbers = {key: number for number, keys in remains.keys.items() for key in keys}
        self._lost: dict[int, list[str]] = {}

    def keep(self, row: Fields) -> None:
        row = self._as_the_indexes_say(row)
        lost, kept = [], {column: row[column] for column in ("number", "id", "rider")}
        for column, (is_sound, stand_in, word) in _COLUMNS.items():
            kept[column] = row.get(column)
            if not is_sound(kept[column]):
                kept[column] = stand_in
                lost += [word] if word and word not in lost else []
        if not isinstance(kept["id"], str):
            kept["id"] = secrets.token_hex(16)
        if "station" in lost and (store := self._database.folder).parent.name == FOR_KIOSK:
            kept["station"] = store.name  # or the kiosk would refuse it
        kept["by_identity"] = kept["by_identity"] or 0
        query = f"INSERT OR IGNORE INTO sessions ({', '.join(kept)}) VALUES ({', '.join('?' * len(kept))})"
        if self._database.execute(query, tuple(kept.values())).rowcount:
            self._lost[kept["number"]] = lost

    def keep_those_without_a_row(self, rider_keys: set[str]) -> None:
        """An index names each, but it may be the index that is damaged: something else must agree."""
        for number, (rider, started_unix_s) in self._remains.starts.items():
            if number not in self._lost and started_unix_s in self._remains.again[number]:
                ids = self._remains.keys[number] - rider_keys
                known = {"number": number, "rider": rider, "started_unix_s": started_unix_s}
                self.keep(dict.fromkeys(_COLUMNS, LOST) | known | {"id": min(ids) if len(ids) == 1 else LOST})
                self._lost[number] = ["title", "score", "settings", "ratings", "report"]

    def finish(self) -> Iterator[str]:
        """Yields what each has lost."""
        database = self._database
        query = """SELECT sessions.number, id, name, started_unix_s + utc_offset_s, sessions.ftp_w, summary,
            (SELECT count(*) FROM samples WHERE session = sessions.number)
            FROM sessions JOIN riders ON riders.number = sessions.rider ORDER BY sessions.number"""
        for number, session_id, name, local_s, ftp_w, summary, seconds in database.execute(query).fetchall():
            lost = self._lost[number]
            if not summary:
                summary = summarise(read_ride(database, session_id), ftp_w).model_dump_json()
                database.execute("UPDATE sessions SET summary = ? WHERE number = ?", (summary, number))
            if (missing_s := Summary.model_validate_json(summary).ride_s - seconds) > 0:
                lost.append(f"readings for {missing_s} s")
            if lost:
                day = datetime.fromtimestamp(max(local_s, 0), UTC).date()
                which = f"{one_line(session_id[:SHORT_ID_LETTERS])} of {quoted(name)}, on {day},"
                yield f"Session {which} has lost its {', '.join(lost)}."
        stray = "FROM samples WHERE session NOT IN (SELECT number FROM sessions)"
        if stray_s := database.execute(f"DELETE {stray}").rowcount:
            yield f"Readings for {stray_s} s belong to no session that is left."

    def _as_the_indexes_say(self, row: Fields) -> Fields:
        """Two of them outvote the row. A ride must never pass to another rider."""
        number: int = row["number"]
        starts, indexed = self._remains.starts, self._numbers.get(row["id"], number)
        if starts.get(indexed) == (row["rider"], row["started_unix_s"]):
            return row | {"number": indexed}
        if number in starts and self._remains.again[number] >= set(starts[number]):
            return row | dict(zip(("rider", "started_unix_s"), starts[number], strict=True))
        return row
