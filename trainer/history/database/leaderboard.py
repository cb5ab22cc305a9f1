"""The day's best. It is read from the sessions, so it survives a restart and forgets whoever goes private."""

from collections.abc import Sequence
from datetime import date
from itertools import groupby
from typing import get_args

from profiles.names import LevelName
from trainer.bus.messages import LookSource, Measure, Payload
from trainer.history.database.conditions import MATCH, conditions_of
from trainer.history.database.database import Database
from trainer.history.database.pooling import pool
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
    rated = [(conditions_of(each.settings), each.ratings) for each in sessions if each.ratings]
    matches = [
        (LEVEL_WEIGHTS.get(level, min(LEVEL_WEIGHTS.values())), ratings)
        for (family, level), ratings in rated
        if family == MATCH and (ratings.reading.picture.samples or ratings.reading.choice.samples)
    ]
    picture, for_picture = _pooled([(weight, each.reading.picture) for weight, each in matches])
    choice, for_choice = _pooled([(weight, each.reading.choice) for weight, each in matches])
    sources = {each.look_source for _, each in matches} or {each.look_source for _, each in rated}
    return LeaderboardRow(
        rider=rider,
        look_source="head" if sources == {"head"} else "glance_buttons",
        rating=None if picture is None and choice is None else round((for_picture + for_choice) / 2),
        picture=picture,
        choice=choice,
        work_kj=round(sum(each.summary.work_kj or 0 for each in sessions)),
        sessions=len(sessions),
    )


def _pooled(weighted: Sequence[tuple[float, Measure]]) -> tuple[int | None, float]:
    """The score, and what it adds to the rating: the low end of its interval, weighted for the level."""
    whole = pool(measure for _, measure in weighted)
    if whole.low is None:
        return None, 0
    samples = [max(0, measure.samples) for _, measure in weighted]
    weight = sum(count * each for count, (each, _) in zip(samples, weighted, strict=True)) / sum(samples)
    return whole.score, whole.low * weight
