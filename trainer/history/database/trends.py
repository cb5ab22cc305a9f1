"""A rider's year as series of values, in which only like is compared with like."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from datetime import date
from itertools import dropwhile
from typing import Literal, get_args

from trainer.bus.messages import HabitId, LookSource, Measure, Payload, Ratings
from trainer.history.database.conditions import MATCH, TEST, conditions_of
from trainer.history.database.database import Database
from trainer.history.database.pooling import has_samples, pool
from trainer.history.database.sessions import StoredSession, list_sessions_of_a_year

MAX_POINTS = 30
MAX_GROUPS = 40

Period = Literal["session", "day", "week", "month"]

_PERIODS: dict[Period, Callable[[StoredSession], Hashable]] = {
    "session": lambda session: session.id,
    "day": lambda session: session.started_at.date(),
    "week": lambda session: session.started_at.isocalendar()[:2],
    "month": lambda session: (session.started_at.year, session.started_at.month),
}


class TrendValue(Payload):
    value: float
    low: int | None = None  # with `high`, the 95% interval of Picture or Choice
    high: int | None = None
    samples: int | None = None
    formula: int = 1  # values of two formulas do not compare


Values = dict[str, TrendValue]


class TrendPoint(Payload):
    day: date  # of its first session
    sessions: int
    values: Values  # those that were measured


class Trend(Payload):
    """Also what `--json` prints: fields may be added, and none is ever renamed or removed."""

    period: Period  # what a point pools
    sessions: int
    points: list[TrendPoint]  # oldest first


class TrendGroup(Payload):
    """Sessions whose ratings compare."""

    look_source: LookSource
    family: str
    level: str | None

    @property
    def title(self) -> str:
        modes = {MATCH: "Matches", TEST: "The test"}
        looks = "headset" if self.look_source == "head" else "glance buttons"
        mode = modes.get(self.family, self.family.replace("-", " ").capitalize())
        return ", ".join(filter(None, (mode, self.level, looks)))


def read_year(database: Database, rider: str, now_unix_s: float) -> list[StoredSession]:
    """Oldest first, without false starts."""
    return [each for each in list_sessions_of_a_year(database, rider, now_unix_s) if not each.false_start][
        ::-1
    ]


def group_rated(year: Sequence[StoredSession]) -> dict[TrendGroup, list[StoredSession]]:
    """The group last played comes first, but those with Picture or Choice go before those without."""
    groups = defaultdict(list)
    for session in reversed(year):
        if (ratings := session.ratings) and (has_samples(ratings.reading) or _has_habits(ratings)):
            family, level = conditions_of(session.settings)
            groups[TrendGroup(look_source=ratings.look_source, family=family, level=level)].append(session)
    ordered = sorted(
        groups, key=lambda group: not any(has_samples(each.reading) for each in _ratings(groups[group]))
    )
    return {group: groups[group][::-1] for group in ordered[:MAX_GROUPS]}


def ratings_trend(alike: Sequence[StoredSession], shortest: Period = "session") -> Trend:
    """`picture`, `choice` and the habits' values."""
    return _trend(alike, _rated, _formulas, shortest)


def riding_trend(year: Sequence[StoredSession]) -> Trend:
    """`average_power_w`, `work_kj` a session, and `ftp_w`."""
    return _trend(year, _ridden)


def situations_trend(year: Sequence[StoredSession]) -> Trend:
    """`best_or_good` as a share, `speed` and `answer_s`."""
    return _trend([session for session in year if _answers(session)], _answered)


def _trend(
    sessions: Sequence[StoredSession],
    values_of: Callable[[Sequence[StoredSession]], Values],
    kept_apart_by: Callable[[StoredSession], Hashable] = lambda _: None,
    shortest: Period = "session",
) -> Trend:
    """By the shortest period that leaves few enough points to read."""
    for period in dropwhile(lambda each: each != shortest, _PERIODS):
        pooled = defaultdict(list)
        for session in sessions:
            pooled[_PERIODS[period](session), kept_apart_by(session)].append(session)
        if len(pooled) <= MAX_POINTS:
            break
    points = [
        TrendPoint(day=each[0].started_at.date(), sessions=len(each), values=values_of(each))
        for each in list(pooled.values())[-MAX_POINTS:]
    ]
    return Trend(period=period, sessions=sum(point.sessions for point in points), points=points)


def _ratings(sessions: Iterable[StoredSession]) -> list[Ratings]:
    return [session.ratings for session in sessions if session.ratings]


def _has_habits(ratings: Ratings) -> bool:
    return any(habit.value is not None for habit in ratings.habits)


def _formulas(session: StoredSession) -> Hashable:
    return frozenset((habit.id, habit.formula) for each in _ratings([session]) for habit in each.habits)


def _rated(sessions: Sequence[StoredSession]) -> Values:
    ratings = _ratings(sessions)
    values = {
        "picture": _measured([each.reading.picture for each in ratings]),
        "choice": _measured([each.reading.choice for each in ratings]),
    }
    return _known(values | {habit: _habit(habit, ratings) for habit in get_args(HabitId)})


def _measured(measures: Sequence[Measure]) -> TrendValue | None:
    """A lone session's is shown as its report showed it."""
    sampled = [each for each in measures if each.samples]
    whole = sampled[0] if len(sampled) == 1 else pool(sampled)
    if whole.score is None:
        return None
    return TrendValue(value=whole.score, low=whole.low, high=whole.high, samples=whole.samples)


def _habit(habit_id: HabitId, ratings: Sequence[Ratings]) -> TrendValue | None:
    seen = [habit for each in ratings for habit in each.habits if habit.id == habit_id]
    seen = [habit for habit in seen if habit.value is not None]
    mean = _mean((habit.value, habit.samples) for habit in seen)
    return mean and TrendValue(
        value=mean.value, samples=sum(habit.samples for habit in seen), formula=seen[0].formula
    )


def _ridden(sessions: Sequence[StoredSession]) -> Values:
    rides = [session.summary for session in sessions]
    values = {
        "average_power_w": _mean((ride.average_power_w, ride.ride_s) for ride in rides),
        "work_kj": _mean((ride.work_kj, 1) for ride in rides),
        "ftp_w": TrendValue(value=sessions[-1].ftp_w),
    }
    return _known(values)


def _answers(session: StoredSession) -> int:
    summary = session.situations
    return summary.best + summary.good + summary.bad + summary.missed if summary else 0


def _answered(sessions: Sequence[StoredSession]) -> Values:
    played = [(each.situations, _answers(each)) for each in sessions if each.situations]
    speeds = ((each.settings.get("speed"), _answers(each)) for each in sessions)
    values = {
        "best_or_good": _mean(((each.best + each.good) / count, count) for each, count in played),
        "speed": _mean((speed, count) for speed, count in speeds if isinstance(speed, int)),
        "answer_s": _mean((each.answer_s, count) for each, count in played),
    }
    return _known(values)


def _mean(weighted: Iterable[tuple[float | None, int]]) -> TrendValue | None:
    known = [(value, weight) for value, weight in weighted if value is not None and weight > 0]
    if not known:
        return None
    total = sum(value * weight for value, weight in known)
    return TrendValue(value=round(total / sum(weight for _, weight in known), 3))


def _known(values: dict[str, TrendValue | None]) -> Values:
    return {name: value for name, value in values.items() if value}
