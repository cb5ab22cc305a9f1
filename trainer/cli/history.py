"""`trainer history`: the sessions that have been kept."""

import json
import os
import re
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from trainer.cli.station_options import AsJson, Config, DataDir
from trainer.cli.stored import Force, Yes, answer, confirm, counted, opened
from trainer.errors import UserError
from trainer.words import quoted

if TYPE_CHECKING:
    from trainer.store.database import Database

ALL = "all"
TABLE_ROWS = 20

Id = Annotated[str, typer.Argument(metavar="ID", help="A session's id, the start of it, or `last`.")]
Rider = Annotated[str | None, typer.Option(metavar="NAME", help="Only this rider's sessions.")]


class FileFormat(StrEnum):
    FIT = "fit"
    CSV = "csv"


app = typer.Typer(no_args_is_help=True, help="List, show, export and delete past sessions.")


@app.command("list")
def list_all(
    rider: Rider = None,
    limit: Annotated[
        int | None,
        typer.Option(
            metavar="N",
            min=0,
            max=10**9,
            help=f"The newest N; 0 is all. The table shows {TABLE_ROWS}, JSON all.",
        ),
    ] = None,
    as_json: AsJson = False,
    data_dir: DataDir = None,
    config: Config = None,
) -> None:
    """List sessions, newest first."""
    from trainer.cli.stored_tables import sessions_table
    from trainer.store.sessions import count_sessions, list_sessions

    with opened(data_dir, config) as database:
        _check_rider(database, rider)
        sessions = list_sessions(database, rider, TABLE_ROWS if limit is None and not as_json else limit)
        older = count_sessions(database, rider) - len(sessions)
    if sessions and not as_json:
        print(sessions_table(sessions))
        if older > 0:
            print(f"And {older} older. See them all with --limit 0.")
    else:
        nothing = f"There are no sessions in {database.folder}. Ride one with `trainer run --rider NAME`."
        answer(as_json, [session.model_dump(mode="json") for session in sessions], nothing)


@app.command()
def show(
    session_id: Id = "last",
    rider: Rider = None,
    as_json: AsJson = False,
    data_dir: DataDir = None,
    config: Config = None,
) -> None:
    """Print a session: its score, ride, laps, ratings, and the habit to work on."""
    from trainer.cli.stored_tables import session_report
    from trainer.store.reports import read_report
    from trainer.store.sessions import find_session, read_ride
    from trainer.store.summary import split_laps, summarise

    with opened(data_dir, config) as database:
        _check_rider(database, rider)
        session = find_session(database, session_id, rider)
        laps = [summarise(lap, session.ftp_w) for lap in split_laps(read_ride(database, session.id))]
        report = read_report(database, session.id)
    if as_json:
        more = {
            "laps": [lap.model_dump() for lap in laps],
            "report": report and report.model_dump(mode="json"),
        }
        print(json.dumps(session.model_dump(mode="json") | more))
    else:
        print(session_report(session, laps, report))


@app.command()
def bests(
    rider: Rider = None, as_json: AsJson = False, data_dir: DataDir = None, config: Config = None
) -> None:
    """List personal bests in the drills."""
    from trainer.cli.stored_tables import bests_table
    from trainer.store.bests import read_bests

    with opened(data_dir, config) as database:
        _check_rider(database, rider)
        found = read_bests(database, rider)
    if found and not as_json:
        print(bests_table(found))
    else:
        nothing = (
            "There are no bests yet. Play a drill to its last rep, with --rider NAME and without --adapt."
        )
        answer(as_json, [best.model_dump(mode="json") for best in found], nothing)


@app.command()
def export(
    session_id: Annotated[
        str,
        typer.Argument(
            metavar="ID", help="An id, the start of it, `last`, or `all` for the list of sessions."
        ),
    ] = "last",
    out: Annotated[Path, typer.Option(metavar="PATH", help="A .fit or .csv file, or a folder.")] = Path(),
    file_format: Annotated[
        FileFormat | None, typer.Option("--format", case_sensitive=False, help="When --out does not say.")
    ] = None,
    rider: Rider = None,
    force: Force = False,
    as_json: AsJson = False,
    data_dir: DataDir = None,
    config: Config = None,
) -> None:
    """Write a ride as FIT or CSV, or the list of sessions as CSV."""
    from trainer.store.export_file import write_export

    is_folder = os.path.isdir(out)  # noqa: PTH112 - Path.is_dir can raise
    file_format = file_format if is_folder else _format_of(out, file_format)
    with opened(data_dir, config) as database:
        _check_rider(database, rider)
        if session_id.lower() == ALL:
            name, content = _list_file(database, rider, file_format)
        else:
            name, content = _ride_file(database, session_id, rider, file_format or FileFormat.FIT)
    path = out / name if is_folder else out
    write_export(path, content, overwrite=force)
    answer(as_json, {"file": str(path)}, f"Wrote {path}")


@app.command()
def delete(
    session_ids: Annotated[list[str], typer.Argument(metavar="ID...", help="Ids, their starts, or `last`.")],
    rider: Rider = None,
    yes: Yes = False,
    as_json: AsJson = False,
    data_dir: DataDir = None,
    config: Config = None,
) -> None:
    """Delete sessions, for good."""
    from trainer.cli.stored_tables import sessions_table
    from trainer.store.erasing import erase_sessions, refuse_if_riding
    from trainer.store.sessions import find_session

    with opened(data_dir, config) as database:
        _check_rider(database, rider)
        found = (find_session(database, typed, rider) for typed in session_ids)
        sessions = list({session.id: session for session in found}.values())
        if not yes:
            refuse_if_riding(sessions)
            typer.echo(sessions_table(sessions), err=True)
            confirm(f"Delete {counted(len(sessions))} for good?")
        erase_sessions(database, sessions)
    answer(as_json, {"deleted": [session.id for session in sessions]}, f"Deleted {counted(len(sessions))}.")


def _check_rider(database: "Database", rider: str | None) -> None:
    from trainer.store.riders import need_rider

    if rider is not None:
        need_rider(database, rider)


def _format_of(out: Path, asked: FileFormat | None) -> FileFormat:
    try:
        named = FileFormat(out.suffix.lower().removeprefix("."))
    except ValueError:
        raise UserError(
            f"--out: {quoted(str(out))} is not a folder and names no format. End it with .fit or .csv."
        ) from None
    if asked not in (None, named):
        raise UserError(f"--out ends with .{named} but --format is {asked}. Leave --format out.")
    return named


def _list_file(database: "Database", rider: str | None, file_format: FileFormat | None) -> tuple[str, bytes]:
    from trainer.store.csv_export import sessions_as_csv
    from trainer.store.sessions import list_sessions

    if file_format is FileFormat.FIT:
        raise UserError("A FIT file holds one ride. Give a session's id, or export `all` as CSV.")
    return "sessions.csv", sessions_as_csv(list_sessions(database, rider))


def _ride_file(
    database: "Database", typed: str, rider: str | None, file_format: FileFormat
) -> tuple[str, bytes]:
    from trainer.store.sessions import find_session, read_ride

    session = find_session(database, typed, rider)
    ride = read_ride(database, session.id)
    name = (
        f"ride-{session.started_at:%Y-%m-%d-%H%M}-{re.sub('[^0-9a-z]', '_', session.short_id)}.{file_format}"
    )
    if file_format is FileFormat.CSV:
        from trainer.store.csv_export import ride_as_csv

        return name, ride_as_csv(session, ride)
    from trainer.store.fit_export import ride_as_fit

    return name, ride_as_fit(session, ride)
