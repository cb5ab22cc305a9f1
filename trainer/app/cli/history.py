"""`trainer history`: the sessions that have been kept."""

import json
from typing import Annotated

import typer

from trainer.app.cli.database_options import Rider, Yes, answer, confirm, counted, opened, whole_ride
from trainer.app.cli.history_export import export
from trainer.app.cli.history_trends import trends
from trainer.app.cli.history_upkeep import backup, repair, restore
from trainer.app.cli.station_options import AsJson, Config, DataDir
from trainer.text import one_line

TABLE_ROWS = 20

Id = Annotated[str, typer.Argument(metavar="ID", help="A session's id, the start of it, or `last`.")]


app = typer.Typer(no_args_is_help=True, help="List, show, export, delete and back up past sessions.")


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
    from trainer.app.cli.history_tables import sessions_table
    from trainer.history.database.sessions import count_sessions, list_sessions, sessions_as_json

    with opened(data_dir, config, rider) as database:
        found = list_sessions(database, rider, TABLE_ROWS if limit is None and not as_json else limit)
        if as_json:
            print(sessions_as_json(found))
            return
        sessions = list(found)
        older = count_sessions(database, rider) - len(sessions)
    if sessions:
        print(sessions_table(sessions))
        if older > 0:
            print(f"And {older} older. See them all with --limit 0.")
    else:
        print(
            one_line(f"There are no sessions in {database.folder}. Ride one with `trainer run --rider NAME`.")
        )


@app.command()
def show(
    session_id: Id = "last",
    rider: Rider = None,
    as_json: AsJson = False,
    data_dir: DataDir = None,
    config: Config = None,
) -> None:
    """Print a session: its score, ride, laps, ratings, and the habit to work on."""
    from trainer.app.cli.history_tables import session_report
    from trainer.history.database.reports import read_report
    from trainer.history.database.sessions import find_session
    from trainer.history.database.summary import split_laps, summarise

    with opened(data_dir, config, rider) as database:
        session = find_session(database, session_id, rider)
        laps = [summarise(lap, session.ftp_w) for lap in split_laps(whole_ride(database, session))]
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
    from trainer.app.cli.history_tables import bests_table
    from trainer.history.database.bests import read_bests

    with opened(data_dir, config, rider) as database:
        found = read_bests(database, rider)
    if found and not as_json:
        print(bests_table(found))
    else:
        nothing = (
            "There are no bests yet. Play a drill to its last rep, with --rider NAME and without --adapt."
        )
        answer(as_json, [best.model_dump(mode="json") for best in found], nothing)


app.command()(trends)
app.command()(export)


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
    from trainer.app.cli.history_tables import sessions_table
    from trainer.history.database.delete import erase_sessions, refuse_if_riding
    from trainer.history.database.sessions import find_session
    from trainer.history.uploads.connections import Connections

    with opened(data_dir, config, rider) as database:
        found = (find_session(database, typed, rider) for typed in session_ids)
        sessions = list({session.id: session for session in found}.values())
        if not yes:
            refuse_if_riding(sessions)
            typer.echo(sessions_table(sessions), err=True)
            confirm(f"Delete {counted(len(sessions))} for good?")
        Connections(database.folder).remove_rides({each.ride_id or each.id for each in sessions})
        erase_sessions(database, sessions)
    answer(as_json, {"deleted": [session.id for session in sessions]}, f"Deleted {counted(len(sessions))}.")


for command in (backup, restore, repair):
    app.command()(command)
