"""Writes a session, or as much of it as there is so far."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from itertools import count

from profiles.settings import LONGEST_NAME
from trainer.bus.messages import ModeResults, Ratings, Report, Score
from trainer.history.database.database import Database
from trainer.history.database.identity import departed_among, name_of
from trainer.history.database.privacy import UNKNOWN_PIN, set_pin, set_private
from trainer.history.database.ride import Sample, Start
from trainer.history.database.riders import add_rider
from trainer.history.database.summary import Summary
from trainer.history.database.training import save_result


@dataclass(frozen=True, slots=True)
class SessionProgress:
    samples: Sequence[Sample]  # those not stored yet
    summary: Summary
    score: Score
    ratings: Ratings | None
    finished: bool
    report: Report | None = None
    tally: ModeResults | None = None


def save_session(database: Database, start: Start, progress: SessionProgress) -> None:
    """Call it in a transaction. A session is stored once by its id, so saving it again changes nothing.

    A deleted rider's is dropped, as their other sessions were.
    """
    stored = database.execute("SELECT number FROM sessions WHERE id = ?", (start.id,)).fetchone()
    if not stored and departed_among(database, [start.identity]):
        return
    number = stored["number"] if stored else _add_session(database, start)
    database.execute(
        "UPDATE sessions SET finished = ?, score_home = ?, score_away = ?, summary = ?, ratings = ?, "
        "report = ?, tally = ?, part = ? WHERE number = ?",
        (
            progress.finished,
            progress.score.home,
            progress.score.away,
            progress.summary.model_dump_json(),
            progress.ratings and progress.ratings.model_dump_json(),
            progress.report and progress.report.model_dump_json(),
            progress.tally and progress.tally.model_dump_json(exclude_none=True),
            start.part and start.part.model_dump_json(exclude_defaults=True),
            number,
        ),
    )
    if start.part and progress.finished and (rider := name_of(database, start.identity)):
        save_result(database, rider, start.part, progress.score)
    database.executemany(
        f"INSERT INTO samples (session, {', '.join(Sample._fields)}) VALUES (?, ?, ?, ?, ?, ?, ?) "
        "ON CONFLICT DO NOTHING",
        ((number, *sample) for sample in progress.samples),
    )


def save_ftp(database: Database, session_id: str, ftp_w: float) -> None:
    """For that session's rider, whatever they are called by now, unless a test was stored after it."""
    values = {"ftp_w": ftp_w, "id": session_id}
    database.execute("UPDATE sessions SET measured_ftp_w = :ftp_w WHERE id = :id", values)
    database.execute(
        """UPDATE riders SET ftp_w = :ftp_w, ftp_given = 1 WHERE number = (
            SELECT rider FROM sessions AS test WHERE id = :id AND NOT EXISTS (
                SELECT 1 FROM sessions WHERE rider = test.rider AND measured_ftp_w IS NOT NULL
                    AND number > test.number))""",
        values,
    )


def _add_session(database: Database, start: Start) -> int | None:
    if name_of(database, start.identity) is None:
        _add_rider_of(database, start)
    added = database.execute(
        """INSERT INTO sessions (id, rider, station, started_unix_s, utc_offset_s, title, ftp_w, weight_kg,
            settings, finished, score_home, score_away, summary, by_identity)
        VALUES (?, (SELECT number FROM riders WHERE identity = ?), ?, ?, ?, ?, ?, ?, ?, 0, 0, 0, '{}', 1)""",
        (
            start.id,
            start.identity,
            start.station,
            int(start.at.timestamp()),
            int((start.at.utcoffset() or timedelta()).total_seconds()),
            start.title.encode(errors="replace").decode(),  # it may come from a file name that is not Unicode
            start.ftp_w,
            start.rider.weight_kg,
            json.dumps(dict(start.settings)),
        ),
    )
    return added.lastrowid


def _add_rider_of(database: Database, start: Start) -> None:
    """They are new, or the file has been lost or restored. A namesake never gets their ride."""
    name = start.rider.name
    for number in count(2):
        if add_rider(database, start.rider.model_copy(update={"name": name}), start.identity):
            break
        suffix = f" ({number})"
        name = start.rider.name[: LONGEST_NAME - len(suffix)] + suffix
    set_private(database, name, start.private)
    set_pin(database, name, UNKNOWN_PIN if start.locked else None)
