"""Everything that opens the history, with 10,000 sessions beside 1,000."""

import shutil
import time
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

from trainer.app.bench.figures import CannotRunError, Figure
from trainer.app.bench.rigs.growth import Cost, Growth, cost, cpu_ms
from trainer.app.bench.rigs.long_history import FIRST_DAY, RIDER, begin_history, grow_history
from trainer.app.bench.rigs.processes import MB, scratch
from trainer.history.database.csv_export import sessions_as_csv
from trainer.history.database.database import FILE_NAME, Database, open_database
from trainer.history.database.delete import erase_sessions
from trainer.history.database.leaderboard import read_leaderboard
from trainer.history.database.reports import read_report
from trainer.history.database.sessions import find_session, list_sessions, read_ride, sessions_as_json
from trainer.history.records.history_handlers import page_of_sessions, read_trends
from trainer.history.records.rider_handlers import look_up

Query = Callable[[Database], object]

FEW, MANY = 1000, 10_000
ROOM_MB = 3000  # a delete copies the file twice


def _show(database: Database) -> object:
    session = find_session(database, "last")
    return read_ride(database, session.id), read_report(database, session.id)


def _delete(database: Database) -> None:
    erase_sessions(database, [find_session(database, "last")])


ONE_PAGE: dict[str, Query] = {
    "list a page": lambda database: page_of_sessions(database, RIDER, 0),
    "show one": _show,
    "leaderboard": lambda database: read_leaderboard(database, FIRST_DAY.date()),
}
# A rider's personal bests are over all their drills.
EVERY_SESSION: dict[str, Query] = {
    "sign in": lambda database: look_up(database, RIDER),
    "trends and bests": lambda database: read_trends(database, RIDER, time.time()),
    "list all as JSON": lambda database: sessions_as_json(list_sessions(database)),
    "export all": lambda database: sessions_as_csv(list_sessions(database)),
}


def measure() -> list[Figure]:
    with scratch() as folder:
        if shutil.disk_usage(folder).free < ROOM_MB * MB:
            raise CannotRunError(
                f"It needs {ROOM_MB} MB free in {folder.parent}. TMPDIR can name another folder."
            )
        begin_history(folder)
        (few, few_delete_ms, few_mb), (many, delete_ms, size_mb) = (costs(folder, n) for n in (FEW, MANY))
    linear, flat = Growth(f"with {FEW:,}", MANY / FEW), Growth(f"with {FEW:,}", 1)
    figures = [linear.memory(f"{MANY:,} sessions: the file", few_mb, size_mb)]
    for name in few:
        figures += (flat if name in ONE_PAGE else linear).both(
            name[0].upper() + name[1:], few[name], many[name]
        )
    return [*figures, linear.time("Delete one", few_delete_ms, delete_ms)]


def costs(folder: Path, sessions: int) -> tuple[Mapping[str, Cost], float, float]:
    """Each query's, a delete's milliseconds, and the file's megabytes."""
    grow_history(folder, sessions)
    queries = {name: cost(partial(_ask, folder, query)) for name, query in (ONE_PAGE | EVERY_SESSION).items()}
    return queries, cpu_ms(partial(_ask, folder, _delete)), (folder / FILE_NAME).stat().st_size / MB


def _ask(folder: Path, query: Query) -> None:
    with open_database(folder) as database:
        query(database)
