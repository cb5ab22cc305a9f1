"""The options that say which station a command is about. The settings check them, as for `trainer run`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

if TYPE_CHECKING:
    from profiles.settings import Settings


def option(metavar: str, text: str) -> Any:
    return typer.Option(metavar=metavar, help=text)


Text = str | None
Texts = list[str] | None

Station = Annotated[Text, option("NAME", "The station, as for `trainer run`.")]
DataDir = Annotated[Text, option("DIR", "Where the station keeps its files.")]
Config = Annotated[Path | None, option("FILE", "A TOML file of settings.")]
Offside = Annotated[
    bool | None,
    typer.Option("--offside/--no-offside", help="Play with offside. Left out, the format decides."),
]
At = Annotated[Text, option("TIME", "The moment of a game file or a clip, such as 72.5 or 1:12.")]
Player = Annotated[Text, option("WHO", "Whom you play in the scenario, such as home:8.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]


def given(**flags: object) -> dict[str, object]:
    return {name: value for name, value in flags.items() if value is not None}


def settings_from(config: Path | None, **flags: object) -> "Settings":
    from trainer.app.config.settings import load_settings

    return load_settings(given(**flags), config)
