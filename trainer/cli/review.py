"""`trainer review`: saved games, read back and replayed."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from trainer.cli.review_real import register
from trainer.cli.saved_games import game_path, library_at
from trainer.cli.station_options import AsJson, Config, DataDir
from trainer.words import one_line

if TYPE_CHECKING:
    from trainer.review.saved_game import SavedGame

MISMATCH_EXIT_CODE = 1

File = Annotated[
    Path, typer.Argument(metavar="FILE", help="A game file, or a game's id from `trainer review list`.")
]

app = typer.Typer(no_args_is_help=True, help="List saved games, read their notes, and replay them.")


@app.command("list")
def list_all(as_json: AsJson = False, data_dir: DataDir = None, config: Config = None) -> None:
    """List the station's saved games, newest first."""
    from trainer.cli.review_text import games_table

    library = library_at(data_dir, config)
    entries = library.list()
    for each in library.unreadable():
        typer.echo(f"Left out {each.file}: {each.problem}", err=True)
    if as_json:
        print(json.dumps([e.model_dump(mode="json") | {"path": str(library.path(e.id))} for e in entries]))
    elif entries:
        print(games_table(entries))
    else:
        print(one_line(f"There are no saved games in {library.folder}. Save one, or make one on the page."))


@app.command()
def notes(
    file: File,
    rerun: Annotated[
        bool, typer.Option("--rerun", help="Also play today's engine to each note, and compare.")
    ] = False,
    as_json: AsJson = False,
    data_dir: DataDir = None,
    config: Config = None,
) -> None:
    """Print each note: who it points at, who had the ball, and what had just happened."""
    from trainer.cli.review_text import notes_json, notes_text
    from trainer.review.reading import read_notes

    game = _opened(file, data_dir, config)
    reruns = {}
    if rerun:
        from trainer.review.replaying.rerun import rerun_notes

        _warm_up_for(game)
        reruns = rerun_notes(game)
    print((notes_json if as_json else notes_text)(game, read_notes(game), reruns))


@app.command()
def verify(file: File, as_json: AsJson = False, data_dir: DataDir = None, config: Config = None) -> None:
    """Replay a game and compare it frame by frame. Exits 0 on a match, and 1 if they differ."""
    game = _opened(file, data_dir, config)

    from trainer.review.replaying.verifying import verify_game

    _warm_up_for(game)
    verdict = verify_game(game)
    print(verdict.model_dump_json() if as_json else "\n".join(verdict.words))
    if not verdict.match:
        raise typer.Exit(MISMATCH_EXIT_CODE)


register(app)


def _opened(file: Path, data_dir: str | None, config: Path | None) -> "SavedGame":
    from trainer.review.file.game_file import read_game

    return read_game(game_path(file, data_dir, config))


def _warm_up_for(game: "SavedGame") -> None:
    from trainer.warmup import warm_up

    if game.about.recipe is not None:  # tracked play is about to be refused, and should not wait for that
        warm_up()
