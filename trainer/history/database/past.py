"""A rider's earlier sessions, for the coach, the test and the report's trends."""

from collections import Counter
from collections.abc import Iterable, Mapping
from datetime import UTC
from typing import Any

from trainer.bus.messages import LookSource, PastHabit, PastSession, Ratings
from trainer.history.database.conditions import TEST, conditions, conditions_of, level_of, mode_of
from trainer.history.database.database import Database
from trainer.history.database.sessions import StoredSession, list_latest_and_tests

PAST_SESSIONS = 10  # by head, and as many again by glance buttons
PAST_TESTS = 5  # likewise, on top of those
SEARCHED_SESSIONS = 200


def read_past(database: Database, rider: str, before: str | None = None) -> tuple[PastSession, ...]:
    """The latest sessions in which something was measured, and the latest tests however old. Oldest first.

    With a session's id as `before`, it is what this gave as that session began.
    """
    past = []
    found: Counter[tuple[LookSource, bool]] = Counter()
    for session in list_latest_and_tests(database, rider, SEARCHED_SESSIONS, before):
        if (ratings := session.ratings) is None or session.false_start:
            continue
        is_test, each = mode_of(session.settings) == TEST, _as_past(session, ratings)
        has_picture = each.reading.picture.score is not None
        is_measured = has_picture or (not is_test and (each.habits or each.reading.choice.score is not None))
        if is_measured and found[each.look_source, is_test] < (PAST_TESTS if is_test else PAST_SESSIONS):
            found[each.look_source, is_test] += 1
            past.append(each)
    return tuple(reversed(past))


def mark_comparable(past: Iterable[PastSession], settings: Mapping[str, Any]) -> tuple[PastSession, ...]:
    """For a session with these settings. Its look source is not known until it ends."""
    now = conditions_of(settings)
    return tuple(
        each.model_copy(update={"comparable": conditions(each.mode, each.level) == now}) for each in past
    )


def _as_past(session: StoredSession, ratings: Ratings) -> PastSession:
    return PastSession(
        started_at=session.started_at.astimezone(UTC),
        look_source=ratings.look_source,
        habits={
            habit.id: PastHabit(value=habit.value, samples=habit.samples, formula=habit.formula)
            for habit in ratings.habits
            if habit.value is not None
        },
        mode=mode_of(session.settings),
        level=level_of(session.settings),
        reading=ratings.reading,
    )
