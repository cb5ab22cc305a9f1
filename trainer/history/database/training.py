"""A rider's plan and league, and their sessions as a plan reads them."""

from datetime import date, timedelta

from profiles.riders import name_key
from trainer.bus.messages import Score
from trainer.history.database.conditions import TEST
from trainer.history.database.database import Database
from trainer.history.database.ride import Part
from trainer.history.database.sessions import DAY_S, EPOCH, ridden_by
from trainer.history.plans.plan import Plan
from trainer.history.plans.training_log import Ridden, Test, TrainingLog
from trainer.history.season.league import League

RAMP_TEST_TITLE = "Ramp test"


def read_plan(database: Database, rider: str) -> Plan | None:
    stored = _read(database, "plan", rider)
    return Plan.model_validate_json(stored) if stored else None


def read_league(database: Database, rider: str) -> League | None:
    stored = _read(database, "league", rider)
    return League.model_validate_json(stored) if stored else None


def save_plan(database: Database, rider: str, plan: Plan | None) -> None:
    _save(database, "plan", rider, plan)


def save_league(database: Database, rider: str, league: League | None) -> None:
    _save(database, "league", rider, league)


def save_result(database: Database, rider: str, part: Part, score: Score) -> None:
    """Call it in a transaction. A fixture takes one result, so saving it again changes nothing."""
    if part.fixture and (league := read_league(database, rider)):
        goals = score.home, score.away
        save_league(
            database, rider, league.with_result(part.fixture, goals, is_played_out=part.is_played_out)
        )


def leagues_awaiting_games(database: Database) -> dict[str, League]:
    """By their riders' identities."""
    query = "SELECT identity, league FROM riders WHERE json_array_length(league, '$.season.others') = 0"
    return {identity: League.model_validate_json(league) for identity, league in database.execute(query)}


def read_log(database: Database, rider: str, first: date, last: date) -> TrainingLog:
    where, keys = ridden_by(rider)
    # No zone is a whole day from UTC.
    start_s, end_s = (DAY_S * (day - EPOCH).days for day in (first - timedelta(1), last + timedelta(2)))
    rows = database.execute(
        f"""SELECT (started_unix_s + utc_offset_s) / {DAY_S} AS days, ftp_w, finished, part,
            json_extract(summary, '$.ride_s') AS seconds, json_extract(summary, '$.stress') AS stress,
            title = ? OR measured_ftp_w IS NOT NULL AS is_ramp_test, measured_ftp_w,
            json_extract(settings, '$.mode') = ?
                AND json_extract(ratings, '$.reading.picture.score') IS NOT NULL AS is_reading_test
        FROM sessions WHERE {where} AND started_unix_s BETWEEN ? AND ? ORDER BY number""",
        (RAMP_TEST_TITLE, TEST, *keys, start_s, end_s),
    )
    sessions = []
    for row in rows:
        part = Part.model_validate_json(row["part"]) if row["part"] else None
        planned = part.planned if part else None
        is_played_out = bool(row["is_reading_test"] or (part and planned and part.is_played_out))
        test: Test | None = None
        if row["is_ramp_test"] or (planned and planned.name == "ramp-test"):
            test = "ramp-test"
        elif row["is_reading_test"] or (planned and planned.name == "reading-test" and is_played_out):
            test = "reading-test"
        sessions.append(
            Ridden(
                day=(part and part.day) or EPOCH + timedelta(row["days"]),
                seconds=row["seconds"],
                stress=row["stress"] or 0,
                ftp_w=row["ftp_w"],
                test=test,
                planned=planned,
                is_played_out=is_played_out,
                is_interrupted=not row["finished"],
                is_measured=test != "ramp-test" or row["measured_ftp_w"] is not None,
                title=part.ride_title if part else "",
            )
        )
    return TrainingLog(each for each in sessions if first <= each.day <= last)


def _read(database: Database, column: str, rider: str) -> str | None:
    row = database.execute(f"SELECT {column} FROM riders WHERE name_key = ?", (name_key(rider),)).fetchone()
    return row[0] if row else None


def _save(database: Database, column: str, rider: str, value: Plan | League | None) -> None:
    stored = value.model_dump_json() if value else None
    database.execute(f"UPDATE riders SET {column} = ? WHERE name_key = ?", (stored, name_key(rider)))
