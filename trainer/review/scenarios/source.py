"""The scenario that a command line names: a scenario file, or a moment of a game file or a clip."""

import re
from pathlib import Path

from profiles.scenario import Scenario
from sim.codes import TICKS_PER_S
from trainer.errors import UserError
from trainer.review.scenarios.file import checked, read_scenario
from trainer.text import quoted

_PLAY = re.compile(r"\.(ftgame|csv|tsv|gz|bz2)$", re.IGNORECASE)
_TIME = re.compile(r"(?:([0-9]{1,4}):(?=[0-5][0-9]))?([0-9]{1,6}(?:\.[0-9]{1,9})?)")


def scenario_from(path: Path, at: str | None, player: str | None) -> Scenario:
    """`at` and `player` are as `--at` and `--player` give them."""
    if at is not None or _PLAY.search(path.name):
        return _of_a_moment(path, at, player)
    scenario = read_scenario(path)
    if player is None:
        return scenario
    fields = scenario.model_dump() | {"you": player}
    try:
        return checked(fields)
    except UserError as error:
        raise UserError(f"--player {quoted(player)}: {error}") from None


def _of_a_moment(path: Path, at: str | None, player: str | None) -> Scenario:
    from trainer.review.file.game_file import SUFFIX, read_game
    from trainer.review.players import find_player
    from trainer.review.scenarios.from_game import scenario_at
    from trainer.review.tours import import_play

    if path.suffix.lower() == ".json":
        raise UserError(f"{path} is one moment already. Leave --at out, or give a game file or a clip.")
    if not (time := _TIME.fullmatch((at or "0").strip())):
        raise UserError(
            f"--at {quoted(at or '')} is not a time. Give seconds from the start, like 72.5 or 1:12."
        )
    game = read_game(path) if path.suffix.lower() == SUFFIX else import_play([path])[0]
    tick = round((60 * int(time[1] or 0) + float(time[2])) * TICKS_PER_S)
    if tick > game.about.last_tick:
        raise UserError(
            f"--at {at} is past the end: {path} lasts {game.about.last_tick / TICKS_PER_S:.1f} s."
        )
    return scenario_at(game, tick, find_player(game.about.cast, player))
