"""What the coach said of stored sessions."""

from collections import Counter
from collections.abc import Iterable
from datetime import UTC

from trainer.bus.messages import LookSource, PastHabit, PastSession, Report
from trainer.history.database.database import Database
from trainer.history.database.sessions import StoredSession, list_sessions, list_sessions_before

PAST_SESSIONS = 10  # by head, and as many again by glance buttons
SEARCHED_SESSIONS = 200


def read_report(database: Database, session_id: str) -> Report | None:
    """None for a session that did not finish, or was ridden before there were reports."""
    row = database.execute("SELECT report FROM sessions WHERE id = ?", (session_id,)).fetchone()
    return Report.model_validate_json(row["report"]) if row and row["report"] else None


def read_past(database: Database, rider: str) -> tuple[PastSession, ...]:
    """The rider's latest sessions in which a habit was measured, oldest first."""
    return _past(list_sessions(database, rider, SEARCHED_SESSIONS))


def read_past_before(database: Database, session: StoredSession) -> tuple[PastSession, ...]:
    """What `read_past` gave as that session began."""
    return _past(list_sessions_before(database, session, SEARCHED_SESSIONS))


def _past(sessions: Iterable[StoredSession]) -> tuple[PastSession, ...]:
    past = []
    found: Counter[LookSource] = Counter()
    for session in sessions:
        if (ratings := session.ratings) is None or session.false_start:
            continue
        source = ratings.look_source
        habits = {
            habit.id: PastHabit(value=habit.value, samples=habit.samples)
            for habit in ratings.habits
            if habit.value is not None
        }
        if habits and found[source] < PAST_SESSIONS:
            found[source] += 1
            past.append(
                PastSession(started_at=session.started_at.astimezone(UTC), look_source=source, habits=habits)
            )
    return tuple(reversed(past))
