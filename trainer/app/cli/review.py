"""`trainer review`: saved games, read back and replayed."""

import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from trainer.app.cli.database_options import Yes, confirm
from trainer.app.cli.review_import import register, showing_tour
from trainer.app.cli.saved_games import game_path, library_at
from trainer.app.cli.station_options import AsJson, Config, DataDir
from trainer.errors import UserError
from trainer.text import one_line, quoted

if TYPE_CHECKING:
    from trainer.review.library.library import Library
    from trainer.review.saved_game import SavedGame

MISMATCH_EXIT_CODE = 1

File = Annotated[
    Path, typer.Argument(metavar="FILE", help="A game file, or a game's id from `trainer review list`.")
]

app = typer.Typer(
    no_args_is_help=True, help="List, add and delete saved games, read their notes, and replay them."
)


@app.command("list")
def list_all(as_json: AsJson = False, data_dir: DataDir = None, config: Config = None) -> None:
    """List every saved game, whoever's it is, newest first."""
    from trainer.app.cli.review_text import games_table

    library = library_at(data_dir, config)
    entries = library.list()
    for each in library.unreadable():
        typer.echo(f"Left out {each.file}: {each.problem} Its id is {each.id}.", err=True)
    whose = {each.id: _whose(library, each.id) for each in entries}
    for game_id in (each for each in whose if whose[each] is None):
        fix = (
            ""
            if library.owners.is_noted(game_id)
            else f" `trainer review add {game_id}` shows it to every rider."
        )
        typer.echo(f"Game {game_id} has no known owner, so no rider sees it.{fix}", err=True)
    if as_json:
        shown = {"id", "about", "notes", "size"}
        rows = [
            e.model_dump(mode="json", include=shown) | {"path": str(library.path(e.id)), "owner": whose[e.id]}
            for e in entries
        ]
        print(json.dumps(rows))
    elif entries:
        print(games_table(entries))
    else:
        print(one_line(f"There are no saved games in {library.folder}. Save one, or make one on the page."))


@app.command()
def add(
    files: Annotated[
        list[Path], typer.Argument(metavar="FILE...", help="Game files, or ids of those copied in by hand.")
    ],
    data_dir: DataDir = None,
    config: Config = None,
) -> None:
    """Add game files as the station's, for every rider to watch."""
    from trainer.review.file.game_file import read_game
    from trainer.review.library.folder import id_of

    library = library_at(data_dir, config)
    paths, names = [game_path(file, data_dir, config) for file in files], []
    for path in paths:  # all of them, before anything is written
        try:
            names.append(read_game(path).about.name)
        except UserError as error:
            raise UserError(f"Nothing was added. {path.name}: {error}") from None
    for path, name in zip(paths, names, strict=True):
        if library.has(game_id := id_of(path)) and library.path(game_id).samefile(path):
            library.share(game_id)
        else:
            game_id = library.add_file(path.read_bytes())
        print(one_line(f"{game_id}: {name}"))


@app.command()
def delete(
    game_id: Annotated[str, typer.Argument(metavar="ID", help="From `trainer review list`.")],
    yes: Yes = False,
    as_json: AsJson = False,
    data_dir: DataDir = None,
    config: Config = None,
) -> None:
    """Delete a saved game and its notes, whoever's it is."""
    library = library_at(data_dir, config)
    if not library.has(game_id):
        raise UserError(
            f"There is no game {quoted(game_id)} in {library.folder}. `trainer review list` gives the ids."
        )
    if not yes and sys.stdin.isatty():  # a script names one game by its id, and has nobody to ask
        confirm(f"Delete game {game_id} and its notes for good?")
    library.delete(game_id)
    print(json.dumps({"deleted": game_id}) if as_json else f"Deleted game {game_id}.")


@app.command()
def notes(
    file: Annotated[
        Path,
        typer.Argument(
            metavar="FILE", help="A game file, a game's id, or notes exported from the motion studies."
        ),
    ],
    rerun: Annotated[
        bool, typer.Option("--rerun", help="Also play today's engine to each note, and compare.")
    ] = False,
    tour: Annotated[
        str | None,
        typer.Option(metavar="WHO", help="Leave out every guided tour but this player's; `none` for all."),
    ] = None,
    as_json: AsJson = False,
    data_dir: DataDir = None,
    config: Config = None,
) -> None:
    """Print each note: who it points at, who had the ball, and what had just happened."""
    from trainer.app.cli.review_text import notes_json, notes_text
    from trainer.motion.studies.notes import SUFFIX, notes_lines, read_study_notes
    from trainer.review.note_context import read_notes

    if file.suffix.lower() == SUFFIX:
        if rerun or tour:
            raise UserError("--rerun and --tour are for a saved game, and these are notes on motion studies.")
        studied = read_study_notes(file)
        print(studied.model_dump_json() if as_json else "\n".join(notes_lines(studied)))
        return
    game = showing_tour(_opened(file, data_dir, config), tour)
    reruns = {}
    if rerun:
        from trainer.review.replay.rerun import rerun_notes

        _warm_up_for(game)
        reruns = rerun_notes(game)
    print((notes_json if as_json else notes_text)(game, read_notes(game), reruns))


@app.command()
def verify(file: File, as_json: AsJson = False, data_dir: DataDir = None, config: Config = None) -> None:
    """Replay a game and compare it frame by frame. Exits 0 on a match, and 1 if they differ."""
    game = _opened(file, data_dir, config)

    from trainer.review.replay.verifying import verify_game

    _warm_up_for(game)
    verdict = verify_game(game)
    print(verdict.model_dump_json() if as_json else "\n".join(verdict.words))
    if not verdict.match:
        raise typer.Exit(MISMATCH_EXIT_CODE)


register(app)


def _whose(library: "Library", game_id: str) -> str | None:
    owner = library.owners.of(game_id)
    return owner.kind.removeprefix("gym_") if owner else None


def _opened(file: Path, data_dir: str | None, config: Path | None) -> "SavedGame":
    from trainer.review.file.game_file import read_game

    return read_game(game_path(file, data_dir, config))


def _warm_up_for(game: "SavedGame") -> None:
    from trainer.app.engine_compile import load_engine

    if game.about.recipe is not None:  # tracked play is about to be refused, and should not wait for that
        load_engine()
