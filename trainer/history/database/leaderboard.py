"""The day's best. It is read from the sessions, so it survives a restart and forgets whoever goes private."""

from datetime import date
from itertools import groupby
from statistics import fmean

from trainer.bus.messages import Payload, Ratings
from trainer.history.database.database import Database
from trainer.history.database.sessions import list_sessions_on

MAX_STANDINGS = 50


class LeaderboardRow(Payload):
    rider: str
    rating: int | None  # the mean of the habits' scores in their best finished session
    work_kj: int  # all day
    sessions: int


def read_leaderboard(database: Database, day: date) -> list[LeaderboardRow]:
    """By rating, then by work. A session counts on the day it began, where it was ridden."""
    standings = []
    for name, group in groupby(list_sessions_on(database, day), lambda session: session.rider):
        sessions = list(group)
        played = (each for each in sessions if each.state == "finished" and not each.false_start)
        ratings = [_rating(each.ratings) for each in played if each.ratings]
        best = max((rating for rating in ratings if rating is not None), default=None)
        work_kj = sum(each.summary.work_kj or 0 for each in sessions)
        standings.append(
            LeaderboardRow(rider=name, rating=best, work_kj=round(work_kj), sessions=len(sessions))
        )
    standings.sort(key=lambda each: (each.rating is None, -(each.rating or 0), -each.work_kj))
    return standings[:MAX_STANDINGS]


def _rating(ratings: Ratings) -> int | None:
    scores = [habit.score for habit in ratings.habits if habit.score is not None]
    return round(fmean(scores)) if scores else None
