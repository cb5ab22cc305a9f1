"""Requests about a rider's history, with responses small enough for the broker."""

from itertools import accumulate, islice
from typing import TypeVar

from pydantic import BaseModel

from trainer.errors import UserError
from trainer.history.database.database import Database
from trainer.history.database.errors import StoreError
from trainer.history.database.past import SEARCHED_SESSIONS, mark_comparable, read_past
from trainer.history.database.reports import read_report
from trainer.history.database.sessions import (
    StoredSession,
    count_sessions,
    find_session,
    list_sessions,
    read_ride,
)
from trainer.history.records.requests import (
    ReadReport,
    ReadRide,
    ReportPage,
    RidePage,
    Sessions,
    TrendPoint,
    Trends,
)
from trainer.history.records.rider_handlers import latest_bests

SESSIONS_AT_ONCE = 20
ANSWER_BYTES = 56_000
TREND_SESSIONS = 60
SAMPLES_AT_ONCE = 1000

P = TypeVar("P", bound=BaseModel)


def page_of_sessions(database: Database, rider: str, skip: int) -> Sessions:
    sessions = list(list_sessions(database, rider, SESSIONS_AT_ONCE, skip))
    return Sessions(sessions=_fitting(sessions, ANSWER_BYTES), total=count_sessions(database, rider))


def read_trends(database: Database, rider: str) -> Trends:
    ridden = (each for each in list_sessions(database, rider, SEARCHED_SESSIONS) if not each.false_start)
    points = [_point(session) for session in islice(ridden, TREND_SESSIONS)]
    return Trends(points=points[::-1], bests=latest_bests(database, rider))


def page_of_ride(database: Database, rider: str, request: ReadRide) -> RidePage:
    session = _their_session(database, rider, request.session)
    samples = read_ride(database, session.id)[request.skip :]
    is_all = len(samples) <= SAMPLES_AT_ONCE
    return RidePage(session=session, samples=samples[:SAMPLES_AT_ONCE], is_all=is_all)


def page_of_report(database: Database, rider: str, request: ReadReport) -> ReportPage:
    """The first has the sessions before it, for its trends."""
    session = _their_session(database, rider, request.session)
    if (whole := read_report(database, session.id)) is None:
        return ReportPage(session=session, report=None, is_all=True)
    earlier = () if request.skip else read_past(database, rider, before=session.id)
    past = list(mark_comparable(earlier, session.settings))
    report = whole.model_copy(update={"past": past, "receptions": []})
    left = whole.receptions[request.skip :]
    sent = _fitting(left, ANSWER_BYTES - _size(session) - _size(report))
    report = report.model_copy(update={"receptions": sent})
    return ReportPage(session=session, report=report, is_all=len(sent) == len(left))


def _their_session(database: Database, rider: str, session_id: str) -> StoredSession:
    try:
        return find_session(database, session_id, rider)
    except StoreError:
        raise
    except UserError:  # its words are for the command line, and name the folder
        raise UserError("You have no such session.") from None


def _fitting(parts: list[P], most_bytes: int) -> list[P]:
    """The first always goes, so that asking for the rest comes to an end."""
    return parts[: max(1, sum(size <= most_bytes for size in accumulate(map(_size, parts))))]


def _size(part: BaseModel) -> int:
    return len(part.model_dump_json(round_trip=True).encode())


def _point(session: StoredSession) -> TrendPoint:
    ratings, summary, speed = session.ratings, session.summary, session.settings.get("speed")
    habits = ratings.habits if ratings else []
    return TrendPoint(
        session=session.id,
        started_at=session.started_at,
        ftp_w=session.ftp_w,
        ride_s=summary.ride_s,
        work_kj=summary.work_kj,
        average_power_w=summary.average_power_w,
        look_source=ratings.look_source if ratings else None,
        scores={habit.id: habit.score for habit in habits if habit.score is not None},
        speed=speed if session.situations and isinstance(speed, int) else None,
        situations=session.situations,
    )
