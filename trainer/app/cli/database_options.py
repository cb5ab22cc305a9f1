"""What `trainer rider` and `trainer history` share."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from trainer.app.cli.station_options import given
from trainer.errors import UserError
from trainer.text import one_line

if TYPE_CHECKING:
    from trainer.history.database.database import Database
    from trainer.history.database.ride import Sample
    from trainer.history.database.sessions import StoredSession

Rider = Annotated[str | None, typer.Option(metavar="NAME", help="Only this rider's sessions.")]
Yes = Annotated[bool, typer.Option("--yes", "-y", help="Do not ask first.")]
Force = Annotated[bool, typer.Option("--force", help="Replace the file if it exists.")]


def data_folder(data_dir: str | None, config: Path | None) -> Path:
    from trainer.app.config.settings import load_settings

    return load_settings(given(data_dir=data_dir), config).data_dir


@contextmanager
def opened(
    data_dir: str | None, config: Path | None, rider: str | None = None, *, create: bool = False
) -> Iterator["Database"]:
    """A `rider` who is not stored is refused, so that a slip does not pass for an empty history."""
    from trainer.history.database.database import open_database
    from trainer.history.database.riders import need_rider

    with open_database(data_folder(data_dir, config), create=create) as database:
        database.check("sessions")
        if rider is not None:
            need_rider(database, rider)
        yield database


def whole_ride(database: "Database", session: "StoredSession") -> list["Sample"]:
    """Says so if damage has left a gap in it, which would otherwise pass for a pause."""
    from trainer.history.database.sessions import read_ride

    ride = read_ride(database, session.id)
    if (missing_s := session.summary.ride_s - len(ride)) > 0:
        typer.echo(f"The readings for {missing_s} s of this ride were lost to damage.", err=True)
    return ride


def confirm(question: str) -> None:
    try:
        agreed = typer.confirm(one_line(question), err=True)
    except typer.Abort:
        typer.echo(err=True)
        raise UserError(
            "Nothing was deleted: there was no answer. Add --yes to delete without asking."
        ) from None
    if not agreed:
        typer.echo("Nothing was deleted.", err=True)
        raise typer.Exit(1)


def answer(as_json: bool, result: object, sentence: str) -> None:
    print(json.dumps(result) if as_json else one_line(sentence))


def counted(sessions: int) -> str:
    return f"{sessions} session{'' if sessions == 1 else 's'}"
