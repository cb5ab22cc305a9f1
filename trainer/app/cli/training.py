"""`trainer plan` and `trainer season`."""

import re
from collections.abc import Iterator
from datetime import date
from typing import TYPE_CHECKING, Annotated

import typer

from profiles.names import FormatName, LevelName
from trainer.app.cli import rider_options as options
from trainer.app.cli.database_options import Yes, confirm, opened
from trainer.app.cli.station_options import AsJson, Config, DataDir
from trainer.errors import UserError
from trainer.text import quoted

if TYPE_CHECKING:
    from trainer.history.database.database import Database
    from trainer.history.records.training_requests import Training

plan = typer.Typer(help="A rider's training plan.", no_args_is_help=True)
season = typer.Typer(help="A rider's league season.", no_args_is_help=True)

Days = Annotated[
    str, typer.Option(metavar="DAYS", help="Days and their minutes, such as tue=45,thu=45,sat=60.")
]


@plan.command("make")
def make_plan(
    name: options.Name,
    days: Days,
    weeks: Annotated[int, typer.Option(metavar="N", help="From 4 to 12.")] = 6,
    as_json: AsJson = False,
    data_dir: DataDir = None,
    config: Config = None,
) -> None:
    """Start a plan today, in place of any other."""
    from trainer.history.plans.plan import Availability
    from trainer.history.records.training_handlers import change_plan

    given = Availability.model_validate({"weeks": weeks, "minutes": _minutes_of(days)})
    with opened(data_dir, config, name) as database:
        change_plan(database, name, given, date.today(), is_new=True)
        _show_plan(database, name, as_json)


@plan.command("show")
def show_plan(
    name: options.Name, as_json: AsJson = False, data_dir: DataDir = None, config: Config = None
) -> None:
    """Print today's ride, and every week of the plan."""
    with opened(data_dir, config, name) as database:
        _show_plan(database, name, as_json)


@plan.command("end")
def end_plan(name: options.Name, data_dir: DataDir = None, config: Config = None) -> None:
    """End the plan. Its rides stay in the history."""
    from trainer.history.records.training_handlers import change_plan

    with opened(data_dir, config, name) as database:
        change_plan(database, name, None, date.today(), is_new=True)
    print("The plan has ended.")


@season.command("start")
def start_season(
    name: options.Name,
    level: Annotated[
        LevelName, typer.Option(case_sensitive=False, help="The first division.")
    ] = LevelName.AMATEUR,
    game_format: Annotated[FormatName, typer.Option("--format", case_sensitive=False)] = FormatName.EIGHT,
    as_json: AsJson = False,
    data_dir: DataDir = None,
    config: Config = None,
) -> None:
    """Join the league."""
    from trainer.history.records.training_handlers import change_league
    from trainer.history.records.training_requests import Division

    with opened(data_dir, config, name) as database:
        change_league(database, name, Division(level=level, format=game_format))
        _show_season(database, name, as_json)


@season.command("show")
def show_season(
    name: options.Name, as_json: AsJson = False, data_dir: DataDir = None, config: Config = None
) -> None:
    """Print the table."""
    with opened(data_dir, config, name) as database:
        _show_season(database, name, as_json)


@season.command("end")
def end_season(name: options.Name, yes: Yes = False, data_dir: DataDir = None, config: Config = None) -> None:
    """Leave the league, and forget its tables. The rides stay in the history."""
    from trainer.history.records.training_handlers import change_league

    with opened(data_dir, config, name) as database:
        if not yes:
            confirm(f"Delete the league tables of {name} for good?")
        change_league(database, name, None)
    print("The season has ended.")


def _minutes_of(days: str) -> list[int]:
    from trainer.history.plans.reasons import WEEKDAYS

    minutes = [0] * len(WEEKDAYS)
    for typed in filter(str.strip, re.split("[,;]", days.lower())):
        said = re.fullmatch(r"\s*([a-z]{2,9})\s*[=: ]\s*([0-9]{1,4})\s*(min)?\s*", typed)
        named = [day for day, whole in enumerate(WEEKDAYS) if said and whole.lower().startswith(said[1])]
        if not (said and named) or minutes[named[0]]:
            raise UserError(f"--days: cannot use {quoted(typed)}. Give each day once, as in tue=45,sat=60.")
        minutes[named[0]] = int(said[2])
    return minutes


def _read(database: "Database", name: str) -> "Training":
    from trainer.history.records.training_handlers import read_training

    return read_training(database, name, date.today())


def _show_plan(database: "Database", name: str, as_json: bool) -> None:
    training = _read(database, name)
    if training.calendar is None:
        raise UserError(f"{quoted(name)} has no plan. See `trainer plan make --help`.")
    print(training.model_dump_json(exclude={"league"}) if as_json else "\n".join(_plan_lines(training)))


def _plan_lines(training: "Training") -> Iterator[str]:
    assert training.today is not None
    assert training.calendar is not None
    yield " ".join(filter(None, (f"{training.today.title}.", training.today.why, training.calendar.note)))
    for number, week in enumerate(training.calendar.weeks, 1):
        load = sum(day.load for day in week.days)
        yield f"\nWeek {number}{', easier' if week.is_easy else ''}: load {load}"
        for day in (day for day in week.days if day.outcome != "rest"):
            outcome = "" if day.outcome == "to_come" else day.outcome
            yield f"  {day.day:%a %d %b}  {day.minutes:3} min  {day.title}  {outcome}".rstrip()


def _show_season(database: "Database", name: str, as_json: bool) -> None:
    if (league := _read(database, name).league) is None:
        raise UserError(f"{quoted(name)} is in no league. See `trainer season start --help`.")
    if as_json:
        print(league.model_dump_json())
        return
    now = league.season
    print(f"Season {now.number}, {now.level}, {league.format}. {league.news or ''}".rstrip())
    print(f"{'':24} {'W':>2} {'D':>2} {'L':>2} {'GD':>4} {'Pts':>3}")
    for place, row in enumerate(now.table, 1):
        results = f"{row.won:2} {row.drawn:2} {row.lost:2} {row.scored - row.conceded:+4} {row.points:3}"
        print(f"{place} {row.club:22} {results}")
    if now.awaits_others:
        print("The other games are played while a station or the kiosk is running.")
