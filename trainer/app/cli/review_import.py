"""`trainer review import`, `tour` and `scenario`: tracked play as saved games, and what is made of a game."""

import json
import os
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from trainer.app.cli.saved_games import game_path, library_at
from trainer.app.cli.station_options import AsJson, At, Config, DataDir, Player
from trainer.errors import UserError
from trainer.realism.tracking.providers import ProviderName
from trainer.text import one_line, printable

if TYPE_CHECKING:
    from trainer.review.library.editing import NotesChange
    from trainer.review.notes import Note
    from trainer.review.saved_game import SavedGame


def import_play(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="Clip CSVs, or a vendor's files.")],
    provider: Annotated[
        ProviderName | None,
        typer.Option(case_sensitive=False, help="Whose format they are, as for `trainer convert`."),
    ] = None,
    out: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Write a new game file, or into a folder, instead of the library."),
    ] = None,
    data_dir: DataDir = None,
    config: Config = None,
) -> None:
    """Make a saved game of each stretch of tracked play."""
    from trainer.realism.tracking.files import writing
    from trainer.review import tours
    from trainer.review.file.game_file import SUFFIX, write_game

    for file in files:
        if file.suffix.lower() == SUFFIX:
            raise UserError(f"{file} is a game file already. Add it with `trainer review add`.")
    games = tours.import_play(files, provider)  # all of them, before anything is written
    if out is None:
        library = library_at(data_dir, config)
        for game in games:
            print(f"{library.add(game)}: {_summary(game)}")
        return
    for game, target in zip(games, _targets(games, out), strict=True):
        with writing(target, "--out"):
            write_game(target, game)
        print(printable(f"{target}: {_summary(game)}"))


def tour(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A game file, or a saved game's id.")],
    player: Annotated[
        str | None,
        typer.Option(
            metavar="WHO", help="A team and a shirt or tracked id, such as home:8 or away:gk. Default: you."
        ),
    ] = None,
    save: Annotated[bool, typer.Option(help="Keep the stops in the game, as notes.")] = True,
    remove: Annotated[
        bool, typer.Option("--remove", help="Take that player's tour out of the game, edited stops too.")
    ] = False,
    as_json: AsJson = False,
    data_dir: DataDir = None,
    config: Config = None,
) -> None:
    """Build a guided tour for one player, and print its stops. Stops that were edited are kept."""
    from trainer.review import tours
    from trainer.review.file.game_file import read_game
    from trainer.review.players import find_player
    from trainer.review.tours.guide import is_edited, with_tour
    from trainer.review.tours.stops import without_tour
    from trainer.review.wording import moment, shirt

    path = game_path(file, data_dir, config)
    game = read_game(path)
    who = find_player(game.about.cast, player)
    if remove:
        if not save:
            raise UserError("--remove changes the game, so it cannot go with --no-save.")
        stops = _stops_of(game, who)
        _change_notes(path, lambda notes: without_tour(notes, who))
    else:
        stops = tours.tour(game, who)
        if save:
            _change_notes(path, lambda notes: with_tour(notes, who, stops))
    if as_json:
        print(json.dumps([stop.model_dump(mode="json") for stop in stops]))
        return
    if remove:
        print(f"Removed the tour of {shirt(game.about.cast, who)}.")
        return
    typer.echo(f"In this tour you are {shirt(game.about.cast, who)}.", err=True)
    for note in stops:
        kind, edited = note.stop.kind if note.stop else "", " (edited, and kept)" if is_edited(note) else ""
        print(f"{moment(note.tick)}  {kind:6}  {one_line(note.text)}{edited}")


def scenario(
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="A game file, a saved game's id, a clip or a scenario.")
    ],
    at: At = None,
    player: Player = None,
    data_dir: DataDir = None,
    config: Config = None,
) -> None:
    """Print a moment as a scenario file, or check one and print it tidily."""
    from trainer.review.scenarios.file import scenario_text
    from trainer.review.scenarios.source import scenario_from

    path = game_path(file, data_dir, config)
    typer.echo(scenario_text(scenario_from(path, at, player)).encode(), nl=False)


def _stops_of(game: "SavedGame", player: int) -> "list[Note]":
    from trainer.review.tours.stops import tour_of, toured_players
    from trainer.review.wording import listed, shirt

    cast = game.about.cast
    if stops := [note for note in game.notes if tour_of(note) == player]:
        return sorted(stops, key=lambda note: note.tick)
    others = listed([shirt(cast, each) for each in toured_players(game.notes, cast.you)])
    raise UserError(f"This game has no tour of {shirt(cast, player)}{others and f', only of {others}'}.")


def _change_notes(path: Path, change: "NotesChange") -> None:
    from trainer.review.library.editing import locked, rewrite_notes

    path = path.resolve()  # the file itself, not a link to it
    with locked(path.parent):  # it may be in a station's library, where a phone is writing notes too
        rewrite_notes(path, change)


def _summary(game: "SavedGame") -> str:
    from sim.codes import TICKS_PER_S

    about, passes = game.about, sum(event.kind == "pass" for event in game.story.events)
    home = sum(member.team == "home" for member in about.cast.players)
    sides = f"{home}v{len(about.cast.players) - home}"
    return f"{about.name}, {about.last_tick / TICKS_PER_S:.1f} s, {sides}, passes: {passes}"


def _targets(games: list["SavedGame"], out: Path) -> list[Path]:
    """Never a file that is there already, which may hold someone's notes."""
    from trainer.review.file.game_file import SUFFIX

    is_named_so = out.suffix != SUFFIX if len(games) > 1 else not out.suffix
    is_folder = is_named_so or os.path.isdir(out)  # noqa: PTH112 (Path's would raise)
    targets = [out / f"{game.about.name}{SUFFIX}" if is_folder else out for game in games]
    if len(set(targets)) < len(targets):
        fix = "Rename the clips that share a name." if is_folder else "Give --out a folder."
        raise UserError(f"There are {len(games)} games, and one would replace another in {out}. {fix}")
    for target in targets:
        if os.path.lexists(target):
            raise UserError(f"{target} is there already. Delete it, or give --out another path.")
    return targets


def showing_tour(game: "SavedGame", wanted: str | None) -> "SavedGame":
    """With only the tour that `--tour` names, if it is given."""
    from trainer.review.players import find_player
    from trainer.review.tours.stops import shown_with_tour

    if wanted is None:
        return game
    notes = shown_with_tour(game.notes, None)
    if wanted.strip().lower() != "none":
        notes += _stops_of(game, find_player(game.about.cast, wanted, "--tour"))
    return replace(game, notes=tuple(notes))


def register(app: typer.Typer) -> None:
    app.command("import")(import_play)
    app.command()(tour)
    app.command()(scenario)
