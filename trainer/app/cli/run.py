"""`trainer run`. Values stay text here: the settings check them, wherever they came from."""

from enum import StrEnum
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer

from profiles.names import (
    CueName,
    FootName,
    FormatName,
    IntensityName,
    LegsName,
    LevelName,
    PositionName,
    StyleName,
    TeamName,
)
from trainer.app.cli.station_options import At, Offside, Player, Text, Texts, option, settings_from
from trainer.app.fast_imports import fast_imports


def _choice(names: type[StrEnum], text: str) -> Any:
    return option("NAME", f"{text}: {', '.join(names)}.")


def run(
    simulate: Annotated[
        bool | None,
        typer.Option("--simulate", help="Start playing at once, with a simulated bike and headset."),
    ] = None,
    open: Annotated[  # noqa: A002
        bool | None,
        typer.Option(
            "--open", help="Open the page in a browser. If the station is running already, only that."
        ),
    ] = None,
    mode: Annotated[
        Text, option("NAME", "What to play: match, outrider, test, situations, scenario or a drill.")
    ] = None,
    format: Annotated[Text, _choice(FormatName, "Players a side")] = None,  # noqa: A002
    formation: Annotated[Text, option("NAME", "Your team's formation, such as 4-4-2 in 11v11.")] = None,
    opponent_formation: Annotated[Text, option("NAME", "The other team's formation.")] = None,
    offside: Offside = None,
    level: Annotated[Text, _choice(LevelName, "The level of both teams")] = None,
    opponent: Annotated[Text, _choice(StyleName, "The other team's style")] = None,
    team: Annotated[Text, _choice(TeamName, "Your team")] = None,
    position: Annotated[Text, _choice(PositionName, "Your position")] = None,
    foot: Annotated[Text, _choice(FootName, "Your better foot")] = None,
    seed: Annotated[Text, option("N", "Decides the match. Random when left out.")] = None,
    minutes: Annotated[Text, option("M", "The length of a match.")] = None,
    rider: Annotated[Text, option("NAME", "Whose profile and history. A guest has neither.")] = None,
    ftp: Annotated[Text, option("WATTS", "Your threshold power. With none, loads stop at 150 W.")] = None,
    load_cap: Annotated[Text, option("WATTS", "The most that the bike may ever ask of you.")] = None,
    workout: Annotated[Text, option("NAME|FILE", "Ride the match to a workout or a ramp test.")] = None,
    cues: Annotated[Text, _choice(CueName, "The coach's arrow and buzz")] = None,
    questions: Annotated[
        bool | None, typer.Option("--questions/--no-questions", help="Now and then, ask what you saw.")
    ] = None,
    intensity: Annotated[Text, _choice(IntensityName, "How hard Outrider is")] = None,
    speed: Annotated[Text, option("1-5", "Of Situations: 5 gives the least time to answer.")] = None,
    legs: Annotated[Text, _choice(LegsName, "What moves you in a drill or a scenario")] = None,
    reps: Annotated[Text, option("N", "How many reps of a drill or a scenario.")] = None,
    adapt: Annotated[
        bool | None, typer.Option("--adapt/--no-adapt", help="Keep a drill's success near 70%.")
    ] = None,
    programme: Annotated[Text, option("NAME", "Play a warm-up, drills and a match in a row.")] = None,
    scenario: Annotated[
        Text, option("FILE", "Play a scenario, or a moment of a game file or a clip.")
    ] = None,
    at: At = None,
    player: Player = None,
    bike: Annotated[
        Text, option("WHICH", "auto, sim, none, a name, an address, tcp://HOST:PORT or replay:FILE.")
    ] = None,
    sensor: Annotated[Texts, option("WHICH", "A further sensor's name or address. May be repeated.")] = None,
    control: Annotated[Text, option("HOW", "Set the load by auto, slope, erg or resistance; or off.")] = None,
    power_scale: Annotated[
        Texts, option("[DEVICE=]X", "Multiply the bike's power, or a sensor's. May be repeated.")
    ] = None,
    wheel_mm: Annotated[Text, option("MM", "The wheel's circumference, for a speed sensor.")] = None,
    power_curve: Annotated[Text, option("CURVE", "Power from speed: a name, or c0,c1,c2,c3.")] = None,
    headset: Annotated[Text, option("WHICH", "auto, sim or none.")] = None,
    bot_skill: Annotated[Text, option("0-1", "How well the simulated player plays and scans.")] = None,
    duration: Annotated[
        Text, option("SECONDS", "Play one session this long, print the ratings and exit.")
    ] = None,
    station: Annotated[Text, option("NAME", "Topics are under trainer/NAME/.")] = None,
    broker: Annotated[Text, option("URL", "Use this mqtt:// or mqtts:// broker, not the built-in.")] = None,
    broker_password_file: Annotated[Text, option("FILE", "Holds the password for --broker.")] = None,
    broker_ca_file: Annotated[Text, option("FILE", "The authority to trust for an mqtts:// broker.")] = None,
    mqtt_port: Annotated[Text, option("N", "The built-in broker's port; 0 takes any free one.")] = None,
    http_port: Annotated[Text, option("N", "The page's port; 0 takes any free one.")] = None,
    data_dir: Annotated[Text, option("DIR", "Where the station keeps its files.")] = None,
    lan: Annotated[
        bool | None, typer.Option("--lan", help="Let a phone on this network join, by a QR code.")
    ] = None,
    webxr: Annotated[
        bool | None, typer.Option("--webxr", help="Print an address and a code for a headset's browser.")
    ] = None,
    tls_cert: Annotated[Text, option("FILE", "Serve the page over HTTPS with this certificate.")] = None,
    tls_key: Annotated[Text, option("FILE", "The certificate's key.")] = None,
    intervals_url: Annotated[Text, option("URL", "The address of the intervals.icu API.")] = None,
    strava_url: Annotated[Text, option("URL", "The address of the Strava API.")] = None,
    config: Annotated[Path | None, option("FILE", "A TOML file of these settings.")] = None,
) -> None:
    """Run a station: bike, headset, match, coach, MQTT and the page.

    Each option can also be an environment variable (TRAINER_FTP=220) or a line in the settings file.
    """
    flags = locals().copy()
    with fast_imports():
        settings = settings_from(**flags)

        from trainer.app.daemon.main import run_daemon
        from trainer.app.desktop.browser import open_page
        from trainer.app.desktop.desktop import StationDesktop
        from trainer.app.desktop.kept_options import kept_options
        from trainer.app.desktop.page_note import PageNote

    with PageNote(settings) as note:
        if page := note.claim():
            print(f"The station {settings.station} is running already, with the options that it had: {page}")
            open_page(page)
        else:
            run_daemon(settings, partial(StationDesktop, settings, note, kept_options(flags)))
