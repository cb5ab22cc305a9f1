"""A moment of any saved game as a scenario. It takes shirts and places, and no name, id or rating."""

from math import hypot
from typing import Any

import numpy as np

from profiles.formats import FORMATS
from profiles.names import TeamName
from profiles.scenario import FASTEST_BALL_MPS, RUN_OFF_M, VERSION, Scenario, shirt
from sim.codes import DT, HOME
from sim.constants import GRAVITY
from trainer.errors import UserError
from trainer.realism.tracking.clip import KEEPER
from trainer.review.frames import FRAME_TICKS
from trainer.review.saved_game import SavedGame
from trainer.review.scenarios.file import checked
from trainer.review.tours.play_on import check_tick, moment_in
from trainer.review.tours.positions import Positions
from trainer.review.tours.tracked_frames import FASTEST_MPS
from trainer.review.wording import moment

FRAME_S = FRAME_TICKS * DT
OFF_THE_GROUND_M = 0.2
KEEPER_BEHIND_M = 10.0  # his deepest team-mate
_FREES_THE_BALL = ("pass", "shot", "clearance", "block", "save", "miscontrol", "tackle")
_ENDS_A_KICK = ("reception", "recovery")


def scenario_at(game: SavedGame, tick: int, you: int) -> Scenario:
    """From the frame at or before the tick. With the ball dead there, from just after the restart."""
    check_tick(game, tick)
    play, cast = Positions(game.frame_table), game.frame_table.cast
    if not 0 <= you < len(cast.players):
        raise UserError(f"There is no player {you} in this game: give 0 to {len(cast.players) - 1}.")
    keepers = [member.keeper and _keeps_goal(game, play, i) for i, member in enumerate(cast.players)]
    if keepers[you]:
        raise UserError("That is a keeper. Choose an outfield player.")
    index = _in_play_from(play, play.index_at(tick))
    seen, fit = moment_in(play, index), _Fit(play)
    teams: dict[str, Any] = {name: {"players": []} for name in TeamName}
    each = zip(cast.players, keepers, seen.players, play.facing_deg[index], strict=True)
    for member, is_keeper, player, facing_deg in each:
        teams[member.team]["players"].append(
            {
                "number": member.number,
                "keeper": is_keeper,
                "at_m": fit(player.now.x, player.now.y, RUN_OFF_M),
                "velocity_mps": _capped(player.now.vx, player.now.vy, FASTEST_MPS),
                "facing_deg": round(float(facing_deg)),
                "usual_m": None if is_keeper else fit(player.usual_x, player.usual_y),
            }
        )
    setup = game.about.recipe.setup if game.about.recipe else {}
    for name in TeamName:
        if isinstance(played := setup.get(name), dict):
            teams[name]["formation"] = played.get("formation")
    shirts = [shirt(member.team, member.number) for member in cast.players]
    if (owner := play.owners[index]) is None:
        ball = {
            "at_m": fit(seen.ball.x, seen.ball.y),
            "velocity_mps": _capped(seen.ball.vx, seen.ball.vy, FASTEST_BALL_MPS - 1),
            **_flight(game, play, index),
            **_last_kick(game, play, index, shirts, seen.last_touch),
        }
    else:
        ball = {"held_by": shirts[owner]}
    title = f"{shirts[you].replace(':', ' ').capitalize()} at {moment(int(play.ticks[index]))}"
    head = {"version": VERSION, "title": title, "format": play.format, "offside": setup.get("offside")}
    try:
        return checked(head | {"you": shirts[you], "ball": ball} | teams)
    except UserError as error:
        raise UserError(f"This moment cannot be played: {error}") from None


class _Fit:
    """A real pitch is stretched to the format's, so that a man on a line stays on it."""

    def __init__(self, play: Positions) -> None:
        real, own = play.cast.pitch, FORMATS[play.format].pitch
        self._scale = np.array([own.length_m / real.length_m, own.width_m / real.width_m])
        self._edge = np.floor(np.array([own.length_m, own.width_m]) * 5) / 10

    def __call__(self, x: float, y: float, beyond_m: float = 0.0) -> list[float]:
        edge = self._edge + beyond_m
        return list((self._scale * (x, y)).clip(-edge, edge).tolist())


def _keeps_goal(game: SavedGame, play: Positions, player: int) -> bool:
    """A clip that names no keeper is given its deepest man, who in a broadcast picture is a defender."""
    team = play.teams[player]
    mates = play.teams == team
    is_guess = game.about.origin == "tracked" and play.cast.players[player].label != KEEPER
    if not is_guess or np.count_nonzero(mates) in (1, play.format.a_side):
        return True
    out_m = play.cast.pitch.length_m / 2 + play.players[..., 0].mean(axis=0) * (1 if team == HOME else -1)
    behind_m = np.sort(out_m[mates])[1] - out_m[player]
    return bool(out_m[player] < FORMATS[play.format].pitch.box_depth_m or behind_m > KEEPER_BEHIND_M)


def _in_play_from(play: Positions, index: int) -> int:
    """The first frame of a stretch shows nobody moving, so it gives way to the second."""
    later = np.flatnonzero(play.live[index:])
    if later.size == 0:
        raise UserError("The ball is not in play again after this. Go back a little.")
    index += int(later[0])
    has_second = play.since[index] == index < len(play) - 1 and play.since[index + 1] == index
    return index + 1 if has_second else index


def _capped(vx: float, vy: float, most_mps: float) -> tuple[float, float]:
    share = most_mps / max(hypot(vx, vy), most_mps)
    return vx * share, vy * share


def _flight(game: SavedGame, play: Positions, index: int) -> dict[str, float]:
    before_m, now_m = (game.frame_table.frame(i).ball.z_m for i in (max(index - 1, play.since[index]), index))
    if now_m < OFF_THE_GROUND_M:
        return {}
    return {"height_m": now_m, "rising_mps": (now_m - before_m) / FRAME_S - GRAVITY * FRAME_S / 2}


def _last_kick(
    game: SavedGame, play: Positions, index: int, shirts: list[str], last_touch: int | None
) -> dict[str, str]:
    """The game's own events know best. A pass that has been cut out is meant for nobody."""
    tick, kinds = play.ticks[index], (*_FREES_THE_BALL, *_ENDS_A_KICK)
    last = next((e for e in reversed(game.story.events) if e.tick <= tick and e.kind in kinds), None)
    players = range(len(shirts))
    if last is None or last.kind in _ENDS_A_KICK or last.player is None or last.player not in players:
        return {} if last_touch is None else {"played_by": shirts[last_touch]}
    if last.kind == "pass" and last.other is not None and last.other in players:
        return {"played_by": shirts[last.player], "meant_for": shirts[last.other]}
    return {"played_by": shirts[last.player]}
