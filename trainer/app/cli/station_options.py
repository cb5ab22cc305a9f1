"""The options that say which station a command is about. The settings check them, as for `trainer run`."""

from pathlib import Path
from typing import Annotated

import typer

Station = Annotated[str | None, typer.Option(metavar="NAME", help="The station, as for `trainer run`.")]
DataDir = Annotated[str | None, typer.Option(metavar="DIR", help="Where the station keeps its files.")]
Config = Annotated[Path | None, typer.Option(metavar="FILE", help="A TOML file of settings.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]


def given(**flags: object) -> dict[str, object]:
    return {name: value for name, value in flags.items() if value is not None}
