"""The `trainer` command. Each command imports its heavy parts itself, so that `--help` answers at once."""

import io
import sys
from functools import partial
from typing import Annotated, Any

import typer

from profiles.errors import TableError
from trainer.app.cli import bike, history, kiosk, motion, pairing, review, rider, training, workout
from trainer.app.cli.bench import bench
from trainer.app.cli.doctor import doctor
from trainer.app.cli.harness import harness
from trainer.app.cli.match import match
from trainer.app.cli.run import run
from trainer.app.cli.script import script
from trainer.app.cli.tracking import compare, convert, stage
from trainer.data_folder import private_files
from trainer.errors import UserError
from trainer.history.database.errors import DamagedError
from trainer.text import one_line

USAGE_EXIT_CODE = 2

# Plain help: importing rich would triple the time it takes.
app = typer.Typer(add_completion=False, rich_markup_mode=None, pretty_exceptions_enable=False)
app.command()(run)
app.command()(script)
app.command()(doctor)
app.command()(match)
app.command()(harness)
app.command()(bench)
app.command()(stage)
app.command()(compare)
app.command()(convert)
for command in (pairing.scan, pairing.pair, pairing.forget, pairing.record):
    bike.app.command()(command)
app.add_typer(bike.app, name="bike")
app.add_typer(kiosk.app, name="kiosk")
app.add_typer(workout.app, name="workout")
app.add_typer(rider.app, name="rider")
app.add_typer(training.plan, name="plan")
app.add_typer(training.season, name="season")
app.add_typer(history.app, name="history")
app.add_typer(review.app, name="review")
app.add_typer(motion.app, name="motion")


@app.callback(invoke_without_command=True)
def _overview(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Print the version and exit.")] = False,
) -> None:
    """Ride an indoor bike inside a live football match while a coach watches where you look."""
    if version:
        from importlib import metadata

        typer.echo(f"football-trainer {metadata.version('football-trainer')}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        typer.echo(context.get_help())


def main(arguments: list[str] | None = None) -> None:
    # Windows would write to a file or a pipe in an old code page, which cannot hold most names.
    encoding = "utf-8" if sys.platform == "win32" else None
    # A name may have letters that the locale lacks.
    for stream, errors in ((sys.stdout, "replace"), (sys.stderr, "backslashreplace")):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=encoding, errors=errors)
    try:
        with private_files():
            sys.exit(_run(arguments))
    except (UserError, TableError) as error:
        _refuse(str(error))
    except typer.TyperException as error:
        if type(error).__name__ == "NoArgsIsHelpError":  # typer does not export it
            typer.echo(error.format_message())
            sys.exit()
        context = getattr(error, "ctx", None)
        cause = error.format_message().replace("Value error, ", "")
        stop = "" if cause.endswith((".", "?")) else "."
        hint = " Put a name that has spaces in quotes." if "unexpected extra argument" in cause else ""
        _refuse(f"{cause}{stop}{hint} See `{context.command_path if context else 'trainer'} --help`.")


def _run(arguments: list[str] | None) -> Any:
    command = partial(app, arguments, prog_name="trainer", standalone_mode=False)
    try:
        return command()
    except DamagedError as error:
        damaged = error.path
    from trainer.history.database.repair import repair_and_say

    repair_and_say(damaged)
    return command()


def _refuse(reason: str) -> None:
    typer.echo(f"trainer: {one_line(reason)}", err=True)
    sys.exit(USAGE_EXIT_CODE)
