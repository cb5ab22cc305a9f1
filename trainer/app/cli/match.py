"""`trainer match`: games with no devices, AI against AI, as fast as they will go."""

import json
import os
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from profiles.names import FormatName, LevelName, PositionName, StyleName
from trainer.app.cli.database_options import Force
from trainer.app.cli.plot_option import Plot, save_picture
from trainer.app.cli.station_options import Offside, Text, option
from trainer.errors import UserError

if TYPE_CHECKING:
    from sim.game import Game

MAX_GAMES = 100_000


def _choice(text: str) -> Any:
    return typer.Option(case_sensitive=False, help=text)


def match(
    seed: Annotated[int, typer.Option(metavar="N", help="Decides the game; further games count up from it.")],
    format: Annotated[FormatName, _choice("Players a side.")] = FormatName.ELEVEN,  # noqa: A002
    formation: Annotated[Text, option("NAME", "The home team's formation, such as 4-4-2 in 11v11.")] = None,
    opponent_formation: Annotated[Text, option("NAME", "The away team's formation.")] = None,
    offside: Offside = None,
    level: Annotated[LevelName, _choice("The level of both teams.")] = LevelName.PRO,
    opponent: Annotated[StyleName, _choice("The away team's style.")] = StyleName.BALANCED,
    opponent_level: Annotated[LevelName | None, _choice("The away team's level, if it differs.")] = None,
    minutes: Annotated[float, typer.Option(metavar="M", help="The length of each game.")] = 10,
    games: Annotated[int, typer.Option(metavar="K", min=1, max=MAX_GAMES, help="How many to play.")] = 1,
    clips: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Write each 15 s or more of unbroken play as a CSV.")
    ] = None,
    save: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write the last game as a game file, for review.")
    ] = None,
    position: Annotated[
        PositionName, _choice("The home player whom --save follows.")
    ] = PositionName.CENTRE_MID,
    force: Force = False,
    plot: Plot = None,
    at: Annotated[float, typer.Option(metavar="SECONDS", help="The moment of the last game to draw.")] = 0,
    as_json: Annotated[bool, typer.Option("--json", help="Print the last game's result as JSON.")] = False,
) -> None:
    """Play games with no devices, AI against AI."""
    from profiles.match import MAX_MINUTES, MAX_SEED, MatchSetup, TeamSetup

    if not 0 <= seed <= MAX_SEED - games + 1:
        raise UserError(f"--seed {seed} is out of range: every game's seed must be from 0 to {MAX_SEED}.")
    if not 0 < minutes <= MAX_MINUTES:
        raise UserError(f"--minutes {minutes:g} is out of range: give more than 0 and at most {MAX_MINUTES}.")
    if not 0 <= at <= minutes * 60:
        raise UserError(f"--at {at:g} is outside the game: give 0 to {minutes * 60:g} seconds.")
    if save is not None and os.path.isdir(save):  # noqa: PTH112 - Path.is_dir can raise
        raise UserError(f"--save {save} is a folder. Give a file's name, such as game.ftgame.")
    if save is not None and os.path.lexists(save) and not force:
        raise UserError(f"--save {save} exists, and may hold notes. Give another name, or add --force.")
    hosts = TeamSetup(level=level, formation=_formation("--formation", formation, format))
    theirs = _formation("--opponent-formation", opponent_formation, format)
    visitors = TeamSetup(level=opponent_level or level, style=opponent, formation=theirs)
    setup = MatchSetup(seed=seed, format=format, minutes=minutes, home=hosts, away=visitors, offside=offside)

    from sim.game import Game
    from trainer.app.engine_compile import load_engine

    load_engine()
    for game_seed in range(seed, seed + games):
        game = Game(setup.model_copy(update={"seed": game_seed}))
        if clips is None:
            game.play_out()
        else:
            _write_clips(game, clips)
        home, away = game.snapshot().score
        if not as_json:
            typer.echo(f"seed {game_seed}: home {home}, away {away}, state {game.state_hash[:16]}")
    if save is not None:
        _save(game, position, save)
    if as_json:
        result = {"seed": game_seed, "score": {"home": home, "away": away}, "state_hash": game.state_hash}
        typer.echo(json.dumps(result))
    if plot is not None:
        from trainer.realism.tracking.storyboard import storyboard

        save_picture(storyboard(Game(game.setup), at), plot)


def _formation(flag: str, typed: str | None, game_format: FormatName) -> str | None:
    from profiles.formations import objection_to_formation
    from profiles.settings import LONGEST_FORMATION, as_formation

    name = None if typed is None else as_formation(typed[:LONGEST_FORMATION])
    if objection := objection_to_formation(game_format, name):
        raise UserError(f"{flag}: {objection}.")
    return name


def _save(game: "Game", position: PositionName, path: Path) -> None:
    from trainer.realism.tracking.files import writing
    from trainer.review.file.game_file import write_game
    from trainer.review.recording.generate import record_whole_game

    with writing(path, "--save"):
        write_game(path, record_whole_game(game.setup, position))


def _write_clips(game: "Game", folder: Path) -> None:
    from trainer.realism.tracking.files import writing
    from trainer.realism.tracking.from_sim import tracked_stretches
    from trainer.realism.tracking.raw_tracks import RawTracks, write_recording

    for stretch in tracked_stretches(game):
        if stretch.is_clip:
            path = folder / f"seed{game.setup.seed}_{int(stretch.start_s):04}s.csv"
            with writing(path, "--clips"):
                write_recording(RawTracks.of_clip(stretch.clip), path)
