"""The desk's work on a rider's history, in answers small enough for the broker."""

from itertools import accumulate

from trainer.errors import UserError
from trainer.records.members import latest_bests
from trainer.records.questions import ReadRide, RidePage, Sessions, TrendPoint, Trends
from trainer.store.database import Database
from trainer.store.sessions import StoredSession, count_sessions, find_session, list_sessions, read_ride
from trainer.store.trouble import StoreError

SESSIONS_AT_ONCE = 20
SESSIONS_BYTES = 56_000
TREND_SESSIONS = 60
SAMPLES_AT_ONCE = 1000


def page_of_sessions(database: Database, rider: str, skip: int) -> Sessions:
    sessions = list(list_sessions(database, rider, SESSIONS_AT_ONCE, skip))
    sizes = accumulate(len(session.model_dump_json(round_trip=True).encode()) for session in sessions)
    fitting = sum(size <= SESSIONS_BYTES for size in sizes)
    return Sessions(sessions=sessions[: max(fitting, 1)], total=count_sessions(database, rider))


def read_trends(database: Database, rider: str) -> Trends:
    sessions = reversed(list(list_sessions(database, rider, TREND_SESSIONS)))
    return Trends(points=[_point(session) for session in sessions], bests=latest_bests(database, rider))


def page_of_ride(database: Database, rider: str, asked: ReadRide) -> RidePage:
    try:
        session = find_session(database, asked.session, rider)
    except StoreError:
        raise
    except UserError:  # its words are for the command line, and name the folder
        raise UserError("You have no such session.") from None
    samples = read_ride(database, session.id)[asked.skip :]
    is_all = len(samples) <= SAMPLES_AT_ONCE
    return RidePage(session=session, samples=samples[:SAMPLES_AT_ONCE], is_all=is_all)


def _point(session: StoredSession) -> TrendPoint:
    ratings, summary = session.ratings, session.summary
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
    )
