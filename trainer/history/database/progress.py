"""A rider's last twelve weeks: fitness beside reading."""

from collections.abc import Sequence
from datetime import date, timedelta

import numpy as np

from profiles.riders import RiderProfile
from trainer.bus.messages import Measure, Payload
from trainer.history.database.conditions import MATCH, TEST
from trainer.history.database.database import Database
from trainer.history.database.sessions import DAY_S, EPOCH, StoredSession, list_sessions_since, ridden_by
from trainer.history.database.training import read_log, read_plan
from trainer.history.database.trends import Trend, TrendGroup, group_rated, ratings_trend
from trainer.history.plans.plan import WEEK_DAYS
from trainer.modes.football.exam.change import Change, change

WEEKS = 12
RECENT_WEEKS = 4
BEST_POWER_S = (5, 60, 300, 1200)
MAX_TESTS = 12


class WeekLoad(Payload):
    first_day: date
    load: int
    minutes: int


class MeasuredFtp(Payload):
    day: date
    ftp_w: int


class BestPower(Payload):
    seconds: int
    recent_w: int | None  # in the last four weeks
    earlier_w: int | None  # in the eight before


class ReadingProgress(Payload):
    """Under the conditions last played, since others do not compare."""

    title: str
    trend: Trend
    changes: dict[
        str, Change
    ]  # from the first point to the last, of those of Picture and Choice that have both


class Progress(Payload):
    weeks: list[WeekLoad]  # oldest first. They are the plan's, if there is one
    ftp_w: int | None
    ramp_tests: list[MeasuredFtp]  # oldest first
    best_powers: list[BestPower]
    test: ReadingProgress | None
    matches: ReadingProgress | None


def read_progress(database: Database, rider: RiderProfile, today: date) -> Progress:
    plan = read_plan(database, rider.name)
    this_week = today - timedelta((today.weekday() - (plan.starts_on.weekday() if plan else 0)) % WEEK_DAYS)
    firsts = [this_week - timedelta(weeks=back) for back in reversed(range(WEEKS))]
    since = firsts[0] - timedelta(weeks=1)  # the longest plan's opening test may be this old at its close
    log = read_log(database, rider.name, firsts[0], today)
    weeks = []
    for first in firsts:
        days = [first + timedelta(each) for each in range(WEEK_DAYS)]
        seconds = sum(each.seconds for day in days for each in log.on(day))
        weeks.append(WeekLoad(first_day=first, load=round(log.load(days)), minutes=round(seconds / 60)))
    sessions = list_sessions_since(database, rider.name, _unix_s(since))
    groups = group_rated([each for each in sessions if not each.false_start][::-1])
    return Progress(
        weeks=weeks,
        ftp_w=round(rider.ftp_w) if rider.ftp_given else None,
        ramp_tests=_ramp_tests(database, rider.name),
        best_powers=_best_powers(database, rider.name, today),
        test=_reading(groups, TEST),
        matches=_reading(groups, MATCH),
    )


def best_powers_w(seconds: Sequence[int], powers_w: Sequence[int]) -> list[int]:
    """For each of `BEST_POWER_S`, or 0 if the ride was shorter. A gap counts as 0 W."""
    at_s, work_j = np.asarray(seconds), np.concatenate([[0], np.cumsum(powers_w)])
    best = []
    for length_s in BEST_POWER_S:
        spells_j = work_j[np.searchsorted(at_s, at_s + length_s)] - work_j[:-1]
        best.append(round(int(spells_j.max()) / length_s) if len(at_s) >= length_s else 0)
    return best


def _unix_s(day: date) -> int:
    return DAY_S * (day - EPOCH).days


def _ramp_tests(database: Database, rider: str) -> list[MeasuredFtp]:
    where, keys = ridden_by(rider)
    rows = database.execute(
        f"""SELECT (started_unix_s + utc_offset_s) / {DAY_S}, measured_ftp_w FROM sessions
        WHERE {where} AND measured_ftp_w IS NOT NULL ORDER BY number DESC LIMIT {MAX_TESTS}""",
        keys,
    )
    return [MeasuredFtp(day=EPOCH + timedelta(days), ftp_w=round(ftp_w)) for days, ftp_w in rows][::-1]


def _best_powers(database: Database, rider: str, today: date) -> list[BestPower]:
    where, keys = ridden_by(rider)
    recent_s, earliest_s = (
        _unix_s(today + timedelta(1 - WEEK_DAYS * weeks)) for weeks in (RECENT_WEEKS, WEEKS)
    )
    rows = database.execute(  # as text, which is many times quicker than a row for each second
        f"""SELECT started_unix_s + utc_offset_s >= ?, (SELECT group_concat(second || ',' || power_w)
            FROM samples WHERE session = number AND power_w IS NOT NULL)
        FROM sessions WHERE {where} AND started_unix_s >= ?""",
        (recent_s, *keys, earliest_s),
    )
    best = np.zeros((2, len(BEST_POWER_S)), dtype=int)
    for is_recent, samples in rows:
        if samples:
            ride = np.fromstring(samples, dtype=np.int64, sep=",").reshape(-1, 2)
            seconds, powers_w = ride[ride[:, 0].argsort(kind="stable")].T
            best[is_recent] = np.maximum(best[is_recent], best_powers_w(seconds, powers_w))
    return [
        BestPower(seconds=length_s, recent_w=recent_w or None, earlier_w=earlier_w or None)
        for length_s, earlier_w, recent_w in zip(BEST_POWER_S, *best.tolist(), strict=True)
    ]


def _reading(groups: dict[TrendGroup, list[StoredSession]], family: str) -> ReadingProgress | None:
    if (group := next((each for each in groups if each.family == family), None)) is None:
        return None
    trend, changes = ratings_trend(groups[group], "session" if family == TEST else "week"), {}
    for name in ("picture", "choice"):
        values = [point.values[name] for point in trend.points if name in point.values]
        if len(values) > 1:
            first, last = (
                Measure(score=round(v.value), low=v.low, high=v.high) for v in (values[0], values[-1])
            )
            changes[name] = change(first, last)
    return ReadingProgress(title=group.title, trend=trend, changes=changes)
