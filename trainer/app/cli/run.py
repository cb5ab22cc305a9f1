"""`trainer run`. Values stay text here: the settings check them, wherever they came from."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import typer

from profiles.names import (
    CueName,
    FootName,
    FormatName,
    LegsName,
    LevelName,
    PositionName,
    StyleName,
    TeamName,
)
from trainer.app.fast_imports import fast_imports

Text = str | None
Texts = list[str] | None


def _option(metavar: str, text: str) -> Any:
    return typer.Option(metavar=metavar, help=text)


def _choice(names: type[StrEnum], text: str) -> Any:
    return _option("NAME", f"{text}: {', '.join(names)}.")


def run(
    simulate: Annotated[
        bool | None,
        typer.Option("--simulate", help="Start playing at once, with a simulated bike and headset."),
    ] = None,
    mode: Annotated[Text, _option("NAME", "What to play: match, outrider, situations or a drill.")] = None,
    format: Annotated[Text, _choice(FormatName, "Players a side")] = None,  # noqa: A002
    level: Annotated[Text, _choice(LevelName, "The level of both teams")] = None,
    opponent: Annotated[Text, _choice(StyleName, "The other team's style")] = None,
    team: Annotated[Text, _choice(TeamName, "Your team")] = None,
    position: Annotated[Text, _choice(PositionName, "Your position")] = None,
    foot: Annotated[Text, _choice(FootName, "Your better foot")] = None,
    seed: Annotated[Text, _option("N", "Decides the match. Random when left out.")] = None,
    minutes: Annotated[Text, _option("M", "The length of a match.")] = None,
    rider: Annotated[Text, _option("NAME", "Whose profile and history. A guest has neither.")] = None,
    ftp: Annotated[Text, _option("WATTS", "Your threshold power. With none, loads stop at 150 W.")] = None,
    load_cap: Annotated[Text, _option("WATTS", "The most that the bike may ever ask of you.")] = None,
    workout: Annotated[Text, _option("NAME|FILE", "Ride the match to a workout or a ramp test.")] = None,
    cues: Annotated[Text, _choice(CueName, "The coach's arrow and buzz")] = None,
    speed: Annotated[Text, _option("1-5", "Of Situations: 5 gives the least time to answer.")] = None,
    legs: Annotated[Text, _choice(LegsName, "What moves you in a drill")] = None,
    reps: Annotated[Text, _option("N", "How many reps of a drill.")] = None,
    adapt: Annotated[
        bool | None, typer.Option("--adapt/--no-adapt", help="Keep a drill's success near 70%.")
    ] = None,
    programme: Annotated[Text, _option("NAME", "Play a warm-up, drills and a match in a row.")] = None,
    bike: Annotated[
        Text, _option("WHICH", "auto, sim, none, a name, an address, tcp://HOST:PORT or replay:FILE.")
    ] = None,
    sensor: Annotated[Texts, _option("WHICH", "A further sensor's name or address. May be repeated.")] = None,
    control: Annotated[
        Text, _option("HOW", "Set the load by auto, slope, erg or resistance; or off.")
    ] = None,
    power_scale: Annotated[
        Texts, _option("[DEVICE=]X", "Multiply the bike's power, or a sensor's. May be repeated.")
    ] = None,
    wheel_mm: Annotated[Text, _option("MM", "The wheel's circumference, for a speed sensor.")] = None,
    power_curve: Annotated[Text, _option("CURVE", "Power from speed: a name, or c0,c1,c2,c3.")] = None,
    headset: Annotated[Text, _option("WHICH", "auto, sim or none.")] = None,
    bot_skill: Annotated[Text, _option("0-1", "How well the simulated player plays and scans.")] = None,
    duration: Annotated[
        Text, _option("SECONDS", "Play one session this long, print the ratings and exit.")
    ] = None,
    station: Annotated[Text, _option("NAME", "Topics are under trainer/NAME/.")] = None,
    broker: Annotated[Text, _option("URL", "Use this mqtt:// or mqtts:// broker, not the built-in.")] = None,
    broker_password_file: Annotated[Text, _option("FILE", "Holds the password for --broker.")] = None,
    broker_ca_file: Annotated[Text, _option("FILE", "The authority to trust for an mqtts:// broker.")] = None,
    mqtt_port: Annotated[Text, _option("N", "The built-in broker's port; 0 takes any free one.")] = None,
    http_port: Annotated[Text, _option("N", "The page's port; 0 takes any free one.")] = None,
    data_dir: Annotated[Text, _option("DIR", "Where the station keeps its files.")] = None,
    lan: Annotated[
        bool | None, typer.Option("--lan", help="Let a phone on this network join, by a QR code.")
    ] = None,
    tls_cert: Annotated[Text, _option("FILE", "Serve the page over HTTPS with this certificate.")] = None,
    tls_key: Annotated[Text, _option("FILE", "The certificate's key.")] = None,
    config: Annotated[Path | None, _option("FILE", "A TOML file of these settings.")] = None,
) -> None:
    """Run a station: bike, headset, match, coach, MQTT and the page.

    Each option can also be an environment variable (TRAINER_FTP=220) or a line in the settings file.
    """
    flags = {name: value for name, value in locals().items() if value is not None and name != "config"}

    with fast_imports():
        from trainer.app.config.settings import load_settings

        settings = load_settings(flags, config)

        from trainer.app.daemon.main import run_daemon

    run_daemon(settings)
