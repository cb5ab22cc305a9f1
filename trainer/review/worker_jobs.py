"""The worker's jobs on saved games. Each imports its own heavy parts, so an upload loads no engine.

Long answers are given as JSON, which the daemon need not parse.
"""

from pathlib import Path

from pydantic_core import to_json

from trainer.errors import UserError
from trainer.review.file.archive import is_archive
from trainer.review.file.game_file import SUFFIX
from trainer.review.library.library import Library
from trainer.review.library.owners import Owner
from trainer.review.recording.generate import GameRequest, make_game


def make(data_dir: Path, request: GameRequest, owner: Owner) -> str:
    return Library(data_dir).add(make_game(request), owner)


def upload(data_dir: Path, name: str, path: Path, owner: Owner) -> str:
    content = path.read_bytes()
    if is_archive(content) or name.lower().endswith(SUFFIX):
        return Library(data_dir).add_file(content, owner)
    if name.lower().endswith(".json"):
        raise UserError("That is not a game or a clip. If it is a scenario, open it in the scenario editor.")
    from trainer.review.tours import import_clip

    return Library(data_dir).add(import_clip(name, content), owner)


def play_on(data_dir: Path, game_id: str, tick: int, seed: int, seconds: float) -> bytes:
    from trainer.review.tours import staged

    return to_json(staged(Library(data_dir).open(game_id), tick, seed, seconds))


def scenario(data_dir: Path, game_id: str, tick: int, player: int) -> bytes:
    from trainer.review.scenarios.from_game import scenario_at

    return to_json(scenario_at(Library(data_dir).open(game_id), tick, player))


def add_tour(data_dir: Path, game_id: str, player: int) -> bytes:
    from trainer.review.tours.guide import tour, with_tour

    library = Library(data_dir)
    stops = tour(library.open(game_id), player)
    library.change_notes(game_id, lambda notes: with_tour(notes, player, stops))
    return to_json(library.notes(game_id))
