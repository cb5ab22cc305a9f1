"""Requests about a rider's history, with responses small enough for the broker."""

from itertools import accumulate
from typing import TypeVar

from pydantic import BaseModel

from trainer.bus.messages import Moment
from trainer.errors import UserError
from trainer.history.database.database import Database
from trainer.history.database.errors import StoreError
from trainer.history.database.past import mark_comparable, read_past
from trainer.history.database.reports import read_report
from trainer.history.database.sessions import (
    StoredSession,
    count_sessions,
    find_session,
    list_sessions,
    read_ride,
)
from trainer.history.database.trends import (
    Trend,
    TrendGroup,
    group_rated,
    ratings_trend,
    read_year,
    riding_trend,
    situations_trend,
)
from trainer.history.database.whole_rides import parts_of
from trainer.history.records.requests import (
    NamedGroup,
    ReadReport,
    ReadRide,
    ReportPage,
    RidePage,
    Sessions,
    Trends,
)
from trainer.history.records.rider_handlers import latest_bests

SESSIONS_AT_ONCE = 20
ANSWER_BYTES = 56_000
SAMPLES_AT_ONCE = 1000

P = TypeVar("P", bound=BaseModel)


def page_of_sessions(database: Database, rider: str, skip: int) -> Sessions:
    sessions = list(list_sessions(database, rider, SESSIONS_AT_ONCE, skip))
    return Sessions(sessions=_fitting(sessions, ANSWER_BYTES), total=count_sessions(database, rider))


def read_trends(database: Database, rider: str, now_unix_s: float) -> Trends:
    """Each group's own trend is asked for apart, since together they would not fit an answer."""
    year = read_year(database, rider, now_unix_s)
    groups = [
        NamedGroup(key=_key(group), title=group.title, sessions=len(sessions))
        for group, sessions in group_rated(year).items()
    ]
    bests = latest_bests(database, rider)
    return Trends(groups=groups, riding=riding_trend(year), situations=situations_trend(year), bests=bests)


def read_ratings_trend(database: Database, rider: str, key: str, now_unix_s: float) -> Trend:
    """Empty for a group whose sessions have been deleted since it was listed."""
    groups = group_rated(read_year(database, rider, now_unix_s))
    return ratings_trend(next((sessions for group, sessions in groups.items() if _key(group) == key), []))


def _key(group: TrendGroup) -> str:
    return f"{group.look_source}/{group.family}/{group.level or ''}"


def page_of_ride(database: Database, rider: str, request: ReadRide) -> RidePage:
    session = _their_session(database, rider, request.session)
    samples = read_ride(database, session.id)[request.skip :]
    is_all = len(samples) <= SAMPLES_AT_ONCE
    parts = [part.id for part in parts_of(database, session)]
    return RidePage(session=session, parts=parts, samples=samples[:SAMPLES_AT_ONCE], is_all=is_all)


def page_of_report(database: Database, rider: str, request: ReadReport) -> ReportPage:
    """With the sessions before it, for its trends, if they are asked for."""
    session = _their_session(database, rider, request.session)
    if (whole := read_report(database, session.id)) is None:
        return ReportPage(session=session, report=None, is_all=True)
    earlier = read_past(database, rider, before=session.id) if request.with_past else ()
    past = list(mark_comparable(earlier, session.settings))
    report = whole.model_copy(update={"past": past, "moments": [], "receptions": []})
    left = [*whole.moments, *whole.receptions][request.skip :]
    room = ANSWER_BYTES - _size(session) - _size(report)
    # A moment may not fit beside the past, and then the first answer has only that.
    sent = [] if past and left and _size(left[0]) > room else _fitting(left, room)
    moments = [part for part in sent if isinstance(part, Moment)]
    report = report.model_copy(update={"moments": moments, "receptions": sent[len(moments) :]})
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
