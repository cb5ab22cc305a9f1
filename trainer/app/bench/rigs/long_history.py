"""A history of any length: one rider's match and drill, stored as a station would, and then copied."""

import math
from datetime import UTC, datetime
from pathlib import Path

from profiles.riders import RiderProfile
from profiles.settings import SessionSettings
from trainer.app.script.bot_match import play
from trainer.bus.messages import DrillProgress, ModeResults, Pitch, Ratings, Score
from trainer.coach.report import full_report
from trainer.history.database.database import open_database
from trainer.history.database.ride import Sample, Start
from trainer.history.database.save_session import SessionProgress, save_session
from trainer.history.database.summary import summarise

RIDER = "Rider"
FIRST_DAY = datetime(2020, 1, 6, 7, tzinfo=UTC)
RIDE_S = 20 * 60
FTP_W = 200
APART_S = 6 * 3600
MODES = ("match", "match", "match", "last-man")

_KEPT = "rider, station, utc_offset_s, title, ftp_w, finished, score_home, score_away, summary, settings"
_KEPT += ", ratings, report, tally"


def begin_history(folder: Path) -> None:
    coach = play(1, 1, RIDE_S, "11v11", keep_ticks=False).coach
    ride = [Sample(s, round(180 + 60 * math.sin(s / 20)), 88.5, 140, 180, 0) for s in range(RIDE_S)]
    ratings = Ratings(session="bench", final=True, look_source="head", habits=coach.habits())
    report = full_report("bench", coach, Pitch(length_m=105, width_m=68))
    drill = DrillProgress(name="last-man", title="Last man", brief="", rep=8, reps=8, results=[False] * 8)
    with open_database(folder, create=True) as database, database.writing():
        for number, mode in enumerate(MODES):
            settings = SessionSettings(mode=mode).model_dump(mode="json")
            start = Start(
                f"{number:032x}",
                RiderProfile(name=RIDER),
                "0" * 32,
                "bench",
                FIRST_DAY,
                mode,
                FTP_W,
                settings,
            )
            tally = ModeResults(drill=None if mode == "match" else drill)
            progress = SessionProgress(ride, summarise(ride, FTP_W), Score(), ratings, True, report, tally)
            save_session(database, start, progress)


def grow_history(folder: Path, sessions: int) -> None:
    with open_database(folder) as database:
        database.execute("PRAGMA journal_mode = OFF")  # it is thrown away, and this halves the writing
        with database.writing():
            stored, last = database.execute("SELECT count(*), max(number) FROM sessions").fetchone()
            for number in range(last + 1, last + 1 + sessions - stored):
                copied = {"number": number, "of": number % len(MODES) + 1}
                database.execute(
                    f"INSERT INTO sessions (number, id, started_unix_s, {_KEPT}) "
                    f"SELECT :number, lower(hex(randomblob(16))), started_unix_s + :number * {APART_S}, "
                    f"{_KEPT} FROM sessions WHERE number = :of",
                    copied,
                )
                database.execute(
                    f"INSERT INTO samples SELECT :number, {', '.join(Sample._fields)} "
                    "FROM samples WHERE session = :of",
                    copied,
                )
