"""`trainer history export`: a ride, or the list of sessions, as a file."""

import os
import re
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from trainer.app.cli.database_options import Force, Rider, answer, opened, whole_ride
from trainer.app.cli.station_options import AsJson, Config, DataDir
from trainer.errors import UserError
from trainer.text import quoted

if TYPE_CHECKING:
    from trainer.history.database.database import Database

ALL = "all"


class FileFormat(StrEnum):
    FIT = "fit"
    CSV = "csv"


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
    part: Annotated[
        bool, typer.Option("--part", help="In FIT, only this session, not all of its programme.")
    ] = False,
    force: Force = False,
    as_json: AsJson = False,
    data_dir: DataDir = None,
    config: Config = None,
) -> None:
    """Write a ride as FIT or CSV, or the list of sessions as CSV."""
    from trainer.atomic_write import write_export

    is_folder = os.path.isdir(out)  # noqa: PTH112 - Path.is_dir can raise
    file_format = file_format if is_folder else _format_of(out, file_format)
    with opened(data_dir, config, rider) as database:
        if session_id.lower() == ALL:
            name, content = _list_file(database, rider, file_format)
        else:
            name, content = _ride_file(database, session_id, rider, file_format or FileFormat.FIT, part)
    path = out / name if is_folder else out
    write_export(path, content, overwrite=force)
    answer(as_json, {"file": str(path)}, f"Wrote {path}")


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
    from trainer.history.database.csv_export import sessions_as_csv
    from trainer.history.database.sessions import list_sessions

    if file_format is FileFormat.FIT:
        raise UserError("A FIT file holds one ride. Give a session's id, or export `all` as CSV.")
    return "sessions.csv", sessions_as_csv(list_sessions(database, rider))


def _ride_file(
    database: "Database", typed: str, rider: str | None, file_format: FileFormat, is_alone: bool
) -> tuple[str, bytes]:
    from trainer.history.database.sessions import find_session
    from trainer.history.database.whole_rides import parts_of

    session = find_session(database, typed, rider)
    sessions = [session] if is_alone or file_format is FileFormat.CSV else parts_of(database, session)
    parts, first = [(each, whole_ride(database, each)) for each in sessions], sessions[0]
    name = f"ride-{first.started_at:%Y-%m-%d-%H%M}-{re.sub('[^0-9a-z]', '_', first.short_id)}.{file_format}"
    if file_format is FileFormat.CSV:
        from trainer.history.database.csv_export import ride_as_csv

        return name, ride_as_csv(*parts[0])
    from trainer.history.database.fit_export import ride_as_fit

    return name, ride_as_fit(parts)
