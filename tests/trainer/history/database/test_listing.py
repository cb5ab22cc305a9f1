"""Sessions are made one at a time, and what happens meanwhile is seen."""

import weakref

from tests.rigs import history
from trainer.history.database.database import open_database
from trainer.history.database.sessions import list_sessions


def test_a_listing_does_not_hold_the_sessions_it_has_given(tmp_path):
    ids = [history.record(tmp_path) for _ in range(2)]
    with open_database(tmp_path) as database:
        listing = list_sessions(database)
        first = weakref.ref(next(listing))
        assert first() is None
        assert [session.id for session in listing] == ids[:1]


def test_a_session_that_finishes_during_a_listing_is_not_called_interrupted(tmp_path):
    for _ in range(3):
        history.record(tmp_path)
    with open_database(tmp_path) as database, open_database(tmp_path) as station:
        station.execute("UPDATE sessions SET finished = 0")
        listing = list_sessions(database)
        station.execute("UPDATE sessions SET finished = 1")
        assert [session.state for session in listing] == ["finished"] * 3
