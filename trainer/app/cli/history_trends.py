"""`trainer history trends`: a rider's year, with a table for each kind of session."""

import json
import time
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Annotated, get_args

import typer

from trainer.app.cli.database_options import counted, opened
from trainer.app.cli.station_options import AsJson, Config, DataDir
from trainer.text import one_line

if TYPE_CHECKING:
    from trainer.history.database.trends import Trend, TrendGroup, TrendValue

READING = ("picture", "choice")


def trends(
    rider: Annotated[str | None, typer.Option(metavar="NAME", help="Otherwise, whoever rode last.")] = None,
    as_json: AsJson = False,
    data_dir: DataDir = None,
    config: Config = None,
) -> None:
    """Print a year of Picture, Choice and the habits, comparing like with like."""
    from trainer.history.database.sessions import LAST, find_session
    from trainer.history.database.trends import group_rated, ratings_trend, read_year

    with opened(data_dir, config, rider) as database:
        name = find_session(database, LAST, rider).rider
        groups = group_rated(read_year(database, name, time.time()))
    found = {group: ratings_trend(sessions) for group, sessions in groups.items()}
    if as_json:
        print(json.dumps([{"rider": name} | _as_json(group, trend) for group, trend in found.items()]))
    elif found:
        print("\n\n".join(_section(name, group, trend) for group, trend in found.items()))
    else:
        print(one_line(f"The coach has rated none of {name}'s sessions in the last year."))


def _as_json(group: "TrendGroup", trend: "Trend") -> dict[str, object]:
    return group.model_dump(mode="json") | trend.model_dump(mode="json")


def _section(rider: str, group: "TrendGroup", trend: "Trend") -> str:
    from trainer.app.terminal.columns import in_columns
    from trainer.bus.messages import HabitId

    measured = {name for point in trend.points for name in point.values}
    columns = [name for name in (*READING, *get_args(HabitId)) if name in measured]
    rows = [
        [str(point.day), str(point.sessions), *(_cell(name, point.values) for name in columns)]
        for point in trend.points
    ]
    heading, *lines = in_columns([["from", "sessions", *columns], *rows]).splitlines()
    title = one_line(f"{rider}: {group.title}. {counted(trend.sessions)}, by {trend.period}.")
    return "\n".join([title, heading, *_with_changes(trend, lines)])


def _cell(name: str, values: Mapping[str, "TrendValue"]) -> str:
    from trainer.coach.wording import with_interval

    if (each := values.get(name)) is None:
        return "--"
    if name in READING:
        return with_interval(round(each.value), each.low, each.high)
    return f"{each.value:.2f}/s" if name == "scan_rate" else f"{each.value:.0%}"


def _with_changes(trend: "Trend", lines: list[str]) -> Iterator[str]:
    formulas: dict[str, int] = {}
    for point, line in zip(trend.points, lines, strict=True):
        now = {name: each.formula for name, each in point.values.items()}
        if changed := [name for name, formula in now.items() if formulas.get(name, formula) != formula]:
            yield f"-- Measured in another way from here, so do not compare: {', '.join(changed)}"
        formulas |= now
        yield line
