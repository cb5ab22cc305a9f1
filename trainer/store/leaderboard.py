"""The day's best. It is read from the sessions, so it survives a restart and forgets whoever goes private."""

from datetime import date
from itertools import groupby
from statistics import fmean

from trainer.bus.messages import Part, Ratings
from trainer.store.database import Database
from trainer.store.summary import Summary

MAX_STANDINGS = 50
DAY_S = 86_400

# The first range is only there to use the index: no zone is a whole day from UTC.
_RIDDEN = f"""SELECT name, summary, ratings, finished
    FROM sessions JOIN riders ON riders.number = sessions.rider
    WHERE started_unix_s BETWEEN :midnight - {DAY_S} AND :midnight + {2 * DAY_S}
        AND started_unix_s + utc_offset_s - :midnight BETWEEN 0 AND {DAY_S - 1} AND NOT private
    ORDER BY name_key"""


class Standing(Part):
    rider: str
    rating: int | None  # the mean of the habits' scores in their best finished session
    work_kj: int  # all day
    sessions: int


def read_leaderboard(database: Database, day: date) -> list[Standing]:
    """By rating, then by work. A session counts on the day it began, where it was ridden."""
    rows = database.execute(_RIDDEN, {"midnight": (day - date(1970, 1, 1)).days * DAY_S})
    standings = []
    for name, group in groupby(rows, lambda row: row["name"]):
        sessions = list(group)
        ratings = [_rating(row["ratings"]) for row in sessions if row["finished"] and row["ratings"]]
        best = max((rating for rating in ratings if rating is not None), default=None)
        work_kj = sum(Summary.model_validate_json(row["summary"]).work_kj or 0 for row in sessions)
        standings.append(Standing(rider=name, rating=best, work_kj=round(work_kj), sessions=len(sessions)))
    standings.sort(key=lambda each: (each.rating is None, -(each.rating or 0), -each.work_kj))
    return standings[:MAX_STANDINGS]


def _rating(stored: str) -> int | None:
    scores = [habit.score for habit in Ratings.model_validate_json(stored).habits if habit.score is not None]
    return round(fmean(scores)) if scores else None
