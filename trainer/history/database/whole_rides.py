"""A ride is one session, or all the parts of a programme."""

from typing import NamedTuple

from trainer.history.database.database import Database
from trainer.history.database.ride import Part
from trainer.history.database.sessions import DAY_S, StoredSession, find_session


class WholeRide(NamedTuple):
    id: str
    title: str
    sessions: list[str]  # in order
    started_unix_s: int
    seconds: int
    has_power: bool
    is_simulated: bool
    is_played_out: bool
    more_to_come: bool  # from a gym's station
    event: int | None  # the planned workout that it was, at intervals.icu


def parts_of(database: Database, session: StoredSession) -> list[StoredSession]:
    """In order."""
    if session.ride_id is None:
        return [session]
    rows = database.execute(
        """SELECT id FROM sessions WHERE rider = (SELECT rider FROM sessions WHERE id = ?)
            AND json_extract(part, '$.ride') = ? ORDER BY number""",
        (session.id, session.ride_id),
    )
    return [find_session(database, part_id) for (part_id,) in rows.fetchall()]


def read_part(database: Database, session_id: str) -> Part | None:
    row = database.execute("SELECT part FROM sessions WHERE id = ?", (session_id,)).fetchone()
    return Part.model_validate_json(row["part"]) if row and row["part"] else None


def list_rides_since(database: Database, identity: str, since_unix_s: float) -> list[WholeRide]:
    """Oldest first."""
    rows = database.execute(
        """SELECT id, title, started_unix_s, finished, part, json_extract(summary, '$.ride_s') AS seconds,
            json_extract(summary, '$.work_kj') > 0 AS has_power,
            json_extract(settings, '$.simulated') AS is_simulated
        FROM sessions WHERE rider = (SELECT number FROM riders WHERE identity = ?) AND started_unix_s >= ?
        ORDER BY number""",
        (identity, since_unix_s - DAY_S),  # or a programme's later parts would pass for the whole
    )
    rides: dict[str, WholeRide] = {}
    for row in rows.fetchall():
        part = Part.model_validate_json(row["part"]) if row["part"] else None
        ride_id, title = (part.ride, part.ride_title) if part else (row["id"], row["title"])
        before = rides.get(ride_id)
        rides[ride_id] = WholeRide(
            id=ride_id,
            title=title,
            sessions=[*(before.sessions if before else ()), row["id"]],
            started_unix_s=before.started_unix_s if before else row["started_unix_s"],
            seconds=row["seconds"] + (before.seconds if before else 0),
            has_power=bool(row["has_power"] or (before and before.has_power)),
            is_simulated=bool(row["is_simulated"]),
            is_played_out=bool(part and part.is_played_out),
            event=part.event if part else None,
            more_to_come=bool(part and part.more_to_come),
        )
    return [ride for ride in rides.values() if ride.started_unix_s >= since_unix_s]
