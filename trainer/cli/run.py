"""`trainer run`. Values stay text here: the settings check them, wherever they came from."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import typer

from profiles.names import FormatName, LevelName, PositionName, StyleName, TeamName

Text = str | None


def _option(metavar: str, text: str) -> Any:
    return typer.Option(metavar=metavar, help=text)


def _choice(names: type[StrEnum], text: str) -> Any:
    return _option("NAME", f"{text}: {', '.join(names)}.")


def run(
    simulate: Annotated[
        bool | None,
        typer.Option("--simulate", help="Start playing at once, with a simulated bike and headset."),
    ] = None,
    mode: Annotated[Text, _option("NAME", "What to play: match.")] = None,
    format: Annotated[Text, _choice(FormatName, "Players a side")] = None,  # noqa: A002
    level: Annotated[Text, _choice(LevelName, "The level of both teams")] = None,
    opponent: Annotated[Text, _choice(StyleName, "The other team's style")] = None,
    team: Annotated[Text, _choice(TeamName, "Your team")] = None,
    position: Annotated[Text, _choice(PositionName, "Your position")] = None,
    seed: Annotated[Text, _option("N", "Decides the match. Random when left out.")] = None,
    minutes: Annotated[Text, _option("M", "The length of a match.")] = None,
    rider: Annotated[Text, _option("NAME", "The name shown for you.")] = None,
    ftp: Annotated[Text, _option("WATTS", "Your functional threshold power.")] = None,
    bike: Annotated[Text, _option("WHICH", "auto, sim, none, or a Bluetooth name or address.")] = None,
    headset: Annotated[Text, _option("WHICH", "auto, sim or none.")] = None,
    bot_skill: Annotated[Text, _option("0-1", "How well the simulated player plays and scans.")] = None,
    duration: Annotated[
        Text, _option("SECONDS", "Play one session this long, print the ratings and exit.")
    ] = None,
    station: Annotated[Text, _option("NAME", "Topics are under trainer/NAME/.")] = None,
    broker: Annotated[Text, _option("URL", "Use this mqtt:// or mqtts:// broker, not the built-in.")] = None,
    mqtt_port: Annotated[Text, _option("N", "The built-in broker's port; 0 takes any free one.")] = None,
    http_port: Annotated[Text, _option("N", "The page's port; 0 takes any free one.")] = None,
    data_dir: Annotated[Text, _option("DIR", "Where the station keeps its files.")] = None,
    lan: Annotated[bool | None, typer.Option("--lan", hidden=True)] = None,
    config: Annotated[Path | None, _option("FILE", "A TOML file of these settings.")] = None,
) -> None:
    """Run a station: bike, headset, match, coach, MQTT and the page.

    Each option can also be an environment variable (TRAINER_FTP=220) or a line in the settings file.
    """
    flags = {name: value for name, value in locals().items() if value is not None and name != "config"}

    from trainer.settings import load_settings

    settings = load_settings(flags, config)

    from trainer.daemon.main import run_daemon

    run_daemon(settings)
