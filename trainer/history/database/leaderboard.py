"""The day's best. It is read from the sessions, so it survives a restart and forgets whoever goes private."""

from collections.abc import Sequence
from datetime import date
from itertools import groupby
from statistics import fmean
from typing import get_args

from profiles.names import LevelName
from trainer.bus.messages import LookSource, Measure, Payload, Ratings
from trainer.history.database.conditions import MATCH, conditions_of, level_of
from trainer.history.database.database import Database
from trainer.history.database.false_starts import ran_its_time
from trainer.history.database.pooling import FULL_MARKS, has_samples, pool
from trainer.history.database.sessions import StoredSession, list_sessions_on

MAX_STANDINGS = 20  # for each look source

# A lower level gives more time and more help with the pass.
LEVEL_WEIGHTS: dict[str | None, float] = {
    LevelName.RECREATIONAL: 0.7,
    LevelName.AMATEUR: 0.8,
    LevelName.SEMI_PRO: 0.9,
    LevelName.PRO: 1.0,
}


class LeaderboardRow(Payload):
    rider: str
    look_source: LookSource
    rating: int | None
    picture: int | None
    choice: int | None
    work_kj: int  # all day
    sessions: int


def read_leaderboard(database: Database, day: date) -> list[LeaderboardRow]:
    """Heads, then glance buttons; each by rating, then by work. A session counts on the day it began."""
    by_rider = groupby(list_sessions_on(database, day), lambda session: session.rider)
    rows = [_standing(name, list(sessions)) for name, sessions in by_rider]
    rows.sort(key=lambda each: (each.rating is None, -(each.rating or 0), -each.work_kj))
    boards = ([row for row in rows if row.look_source == source] for source in get_args(LookSource))
    return [row for board in boards for row in board[:MAX_STANDINGS]]


def _standing(rider: str, sessions: Sequence[StoredSession]) -> LeaderboardRow:
    """Every match counts, however it ended and whatever did the looking, so an unlucky one cannot be shed."""
    matches = [(each, each.ratings) for each in sessions if each.ratings and _is_ranked(each, each.ratings)]
    picture, for_picture = _pooled([(each, ratings.reading.picture) for each, ratings in matches])
    choice, for_choice = _pooled([(each, ratings.reading.choice) for each, ratings in matches])
    sources = {ratings.look_source for _, ratings in matches}
    sources = sources or {each.ratings.look_source for each in sessions if each.ratings}
    return LeaderboardRow(
        rider=rider,
        look_source="head" if sources == {"head"} else "glance_buttons",
        rating=None if picture is None and choice is None else round((for_picture + for_choice) / 2),
        picture=picture,
        choice=choice,
        work_kj=round(sum(each.summary.work_kj or 0 for each in sessions)),
        sessions=len(sessions),
    )


def _is_ranked(session: StoredSession, ratings: Ratings) -> bool:
    return conditions_of(session.settings).family == MATCH and has_samples(ratings.reading)


def _pooled(measures: Sequence[tuple[StoredSession, Measure]]) -> tuple[int | None, float]:
    """The score, and what it adds to the rating: the low end of its interval, weighted for the level."""
    sampled = [(session, measure) for session, measure in measures if measure.samples > 0]
    whole = pool(_as_ranked(session, measure) for session, measure in sampled)
    if whole.low is None:
        return None, 0
    lowest = min(LEVEL_WEIGHTS.values())
    weights = [LEVEL_WEIGHTS.get(level_of(session.settings), lowest) for session, _ in sampled]
    return whole.score, whole.low * fmean(weights, [measure.samples for _, measure in sampled])


def _as_ranked(session: StoredSession, measure: Measure) -> Measure:
    """Stopping before there is enough to measure costs one wrong answer, or it would hide one."""
    is_unmeasured = measure.mean is None and measure.score is None
    if is_unmeasured and not ran_its_time(session.summary.ride_s, session.settings):
        return Measure(samples=measure.samples, mean=-FULL_MARKS / measure.samples)
    return measure
