"""What the coach said of stored sessions."""

from collections import Counter

from profiles.riders import name_key
from trainer.bus.messages import LookSource, PastHabit, PastSession, Ratings, Report
from trainer.store.database import Database

PAST_SESSIONS = 10  # by head, and as many again by glance buttons
SEARCHED_SESSIONS = 200


def read_report(database: Database, session_id: str) -> Report | None:
    """None for a session that did not finish, or was ridden before there were reports."""
    row = database.execute("SELECT report FROM sessions WHERE id = ?", (session_id,)).fetchone()
    return Report.model_validate_json(row["report"]) if row and row["report"] else None


def read_past(database: Database, rider: str) -> tuple[PastSession, ...]:
    """The rider's latest sessions in which a habit was measured, oldest first."""
    rows = database.execute(
        "SELECT started_unix_s, ratings FROM sessions "
        "WHERE rider = (SELECT number FROM riders WHERE name_key = ?) AND ratings IS NOT NULL "
        "ORDER BY started_unix_s DESC, number DESC LIMIT ?",
        (name_key(rider), SEARCHED_SESSIONS),
    )
    past = []
    found: Counter[LookSource] = Counter()
    for started_unix_s, stored in rows:
        ratings = Ratings.model_validate_json(stored)
        source = ratings.look_source
        habits = {
            habit.id: PastHabit(value=habit.value, samples=habit.samples)
            for habit in ratings.habits
            if habit.value is not None
        }
        if habits and found[source] < PAST_SESSIONS:
            found[source] += 1
            past.append(PastSession(started_at=started_unix_s, look_source=source, habits=habits))
    return tuple(reversed(past))
