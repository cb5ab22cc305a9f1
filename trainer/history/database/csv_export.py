"""A ride, and a list of sessions, as CSV that a spreadsheet opens safely."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from datetime import timedelta
from itertools import chain, product
from typing import get_args

from trainer.bus.messages import HabitId, Reading, SituationsSummary
from trainer.history.database.ride import Sample
from trainer.history.database.sessions import StoredSession
from trainer.history.database.summary import Summary

_SETTINGS = ("mode", "format", "level", "opponent", "position", "team", "seed")
_SET_UP = ("formation", "opponent_formation", "offside")
_FIGURES = tuple(name for name in Summary.model_fields if name != "zones_s")
_HABITS = get_args(HabitId)
_READING = tuple(product(Reading.model_fields, ("score", "low", "high", "samples")))
_HABIT_FIGURES = tuple(product(_HABITS, ("value", "formula")))
_SITUATIONS = tuple(name for name in SituationsSummary.model_fields if name != "streak")

# Where semicolons part the cells, a spreadsheet starts a new one in the middle of ours.
_FORMULA = re.compile(r"""(^|[;\t\r\n])(?=[\s"]*[=+\-@\uff1d\uff0b\uff0d\uff20])""")
_NUMBER_OR_DATE = re.compile(r"[\d\s.,:/%e]*\d[\d\s.,:/%e+-]*|true|false", re.IGNORECASE)


def ride_as_csv(session: StoredSession, ride: Sequence[Sample]) -> bytes:
    rows = (((session.started_at + timedelta(seconds=each.second)).isoformat(), *each) for each in ride)
    return _table(("time", *Sample._fields), rows)


def sessions_as_csv(sessions: Iterable[StoredSession]) -> bytes:
    heading = (
        *("id", "started_at", "rider", "station", "title", "state", "ftp_w", "weight_kg"),
        *("score_home", "score_away", *_SETTINGS, *_FIGURES, *(f"{habit}_score" for habit in _HABITS)),
        *(f"situations_{name}" for name in _SITUATIONS),
        *("drill_legs", "drill_adapt", "drill_reps", "drill_played", "drill_won"),
        *("intensity_setting", "questions", "look_source"),  # `intensity` is the ride's
        *(f"{rated}_{figure}" for rated, figure in (*_READING, *_HABIT_FIGURES)),
        *_SET_UP,
    )
    return _table(heading, map(_session_row, sessions))


def _session_row(session: StoredSession) -> Sequence[object]:
    scores = {habit.id: habit.score for habit in session.ratings.habits} if session.ratings else {}
    cells = (
        *(session.id, session.started_at.isoformat(), session.rider, session.station, session.title),
        *(session.state, session.ftp_w, session.weight_kg, session.score.home, session.score.away),
        *(session.settings.get(name) for name in _SETTINGS),
        *(getattr(session.summary, name) for name in _FIGURES),
        *(scores.get(habit) for habit in _HABITS),
        *(getattr(session.situations, name, None) for name in _SITUATIONS),
        *_drill_cells(session),
        *(session.settings.get(name) for name in ("intensity", "questions")),
        *_rating_cells(session),
        *(session.settings.get(name) for name in _SET_UP),
    )
    return [_as_text(cell) if isinstance(cell, str) else cell for cell in cells]


def _drill_cells(session: StoredSession) -> Sequence[object]:
    drill, settings = session.drill, session.settings
    if drill is None:
        return (None,) * 5
    return settings.get("legs"), settings.get("adapt"), drill.reps, len(drill.results), drill.won


def _rating_cells(session: StoredSession) -> Sequence[object]:
    ratings, rated = session.ratings, dict[str, object]()
    if ratings:
        rated = dict(ratings.reading) | {habit.id: habit for habit in ratings.habits}
    figures = (getattr(rated.get(name), figure, None) for name, figure in (*_READING, *_HABIT_FIGURES))
    return ratings and ratings.look_source, *figures


def _as_text(cell: str) -> str:
    """An apostrophe stops a spreadsheet from running a name, or from reading 007 or 3/4 as a number."""
    return f"'{cell}" if _NUMBER_OR_DATE.fullmatch(cell) else _FORMULA.sub(r"\1'", cell)


def _table(heading: Sequence[str], rows: Iterable[Sequence[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(chain([heading], rows))
    # Excel needs the byte-order mark to read other alphabets; some cycling programs trip over it.
    return text.getvalue().encode("utf-8" if text.getvalue().isascii() else "utf-8-sig")
