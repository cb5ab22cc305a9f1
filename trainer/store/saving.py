"""Writes a session, or as much of it as there is so far."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta

from profiles.riders import name_key
from trainer.bus.messages import Ratings, Report, Score, Tally
from trainer.store.database import Database
from trainer.store.privacy import set_private
from trainer.store.ride import Sample, Start
from trainer.store.riders import add_rider
from trainer.store.summary import Summary


@dataclass(frozen=True, slots=True)
class Progress:
    samples: Sequence[Sample]  # those not stored yet
    summary: Summary
    score: Score
    ratings: Ratings | None
    finished: bool
    report: Report | None = None
    tally: Tally | None = None


def save_session(database: Database, start: Start, progress: Progress) -> None:
    """Call it in a transaction. A session is stored once by its id, so saving it again changes nothing."""
    stored = database.execute("SELECT number FROM sessions WHERE id = ?", (start.id,)).fetchone()
    number = stored["number"] if stored else _add_session(database, start)
    database.execute(
        "UPDATE sessions SET finished = ?, score_home = ?, score_away = ?, summary = ?, ratings = ?, "
        "report = ?, tally = ? WHERE number = ?",
        (
            progress.finished,
            progress.score.home,
            progress.score.away,
            progress.summary.model_dump_json(),
            progress.ratings and progress.ratings.model_dump_json(),
            progress.report and progress.report.model_dump_json(),
            progress.tally and progress.tally.model_dump_json(exclude_none=True),
            number,
        ),
    )
    database.executemany(
        f"INSERT INTO samples (session, {', '.join(Sample._fields)}) VALUES (?, ?, ?, ?, ?, ?, ?) "
        "ON CONFLICT DO NOTHING",
        ((number, *sample) for sample in progress.samples),
    )


def save_ftp(database: Database, session_id: str, ftp_w: float) -> None:
    """For that session's rider, whatever they are called by now, unless they have a later test."""
    values = {"ftp_w": ftp_w, "id": session_id}
    database.execute("UPDATE sessions SET measured_ftp_w = :ftp_w WHERE id = :id", values)
    database.execute(
        """UPDATE riders SET ftp_w = :ftp_w WHERE number = (
            SELECT rider FROM sessions AS test WHERE id = :id AND NOT EXISTS (
                SELECT 1 FROM sessions WHERE rider = test.rider AND measured_ftp_w IS NOT NULL
                    AND started_unix_s > test.started_unix_s))""",
        values,
    )


def _add_session(database: Database, start: Start) -> int | None:
    if add_rider(database, start.rider):
        set_private(database, start.rider.name, start.private)
    added = database.execute(
        """INSERT INTO sessions (id, rider, station, started_unix_s, utc_offset_s, title, ftp_w, weight_kg,
            settings, finished, score_home, score_away, summary)
        VALUES (?, (SELECT number FROM riders WHERE name_key = ?), ?, ?, ?, ?, ?, ?, ?, 0, 0, 0, '{}')""",
        (
            start.id,
            name_key(start.rider.name),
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
