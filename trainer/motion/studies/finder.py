"""Finds a situation in matches that the engine plays, and has the director show it."""

from collections import deque
from collections.abc import Iterator
from itertools import pairwise
from math import atan2, degrees, hypot
from typing import Literal

from profiles.match import MatchSetup, TeamSetup
from profiles.names import LevelName
from sim.codes import DT, TICKS_PER_S
from sim.game import Game
from sim.view import BallView
from trainer.body.frames import Frames
from trainer.bus.messages import Cues, Frame
from trainer.errors import UserError
from trainer.headset.renderer.world.balance import PLACED_MPS
from trainer.motion.studies.catalogue import READING, SITUATIONS, Situation
from trainer.motion.studies.messages import Study, StudyClip, StudyEntry

BEFORE_S, AFTER_S = 1.5, 1.0
SETTLES_S = 1  # the director follows play for this long before a clip starts
KEPT_SECONDS = 4  # of play, to go back to
ANY_MOMENT_S = 5
MATCH_MINUTES, MOST_MATCHES = 10, 12
NEAR_M = 5.0
LASTS_TICKS = 8  # either side of the key moment, for a move with no touch
GOAL_HALVES_M = 1.0, 5.0  # from the middle of the goal: a shot nearer is no question, and wider is a miskick
_BEFORE, _AFTER = round(BEFORE_S * TICKS_PER_S), round(AFTER_S * TICKS_PER_S)


def study(name: str, example: int) -> Study:
    situation = SITUATIONS[name]
    return Study(
        entry=StudyEntry.of(name),
        example=example,
        clips=[_find(situation, level, example) for level in situation.levels],
    )


def _find(situation: Situation, level: LevelName, example: int) -> StudyClip:
    team = TeamSetup(level=level)
    for seed in range(example * MOST_MATCHES, (example + 1) * MOST_MATCHES):
        game = Game(MatchSetup(seed=seed, minutes=MATCH_MINUTES, home=team, away=team))
        for before, tick, player in _moments(game, situation):
            if clip := _clip(situation, level, before, tick, player):
                return clip
    raise UserError(f"{MOST_MATCHES} matches held no such moment. Try another example.")


def _moments(game: Game, situation: Situation) -> Iterator[tuple[Game, int, int | None]]:
    """Each with the game some seconds before. Only these are played tick by tick, which is far slower."""
    past: deque[Game] = deque(maxlen=KEPT_SECONDS)
    while not game.finished:
        past.append(game.copy())
        events = game.step(ticks=TICKS_PER_S)
        if len(past) < KEPT_SECONDS:
            continue
        yield from (
            (past[0].copy(), each.tick, each.player) for each in events if each.kind in situation.events
        )
        if not situation.events and game.state.tick % (ANY_MOMENT_S * TICKS_PER_S) == 0:
            yield past[0].copy(), game.state.tick, None


def _clip(
    situation: Situation, level: LevelName, game: Game, tick: int, player: int | None
) -> StudyClip | None:
    game.step(ticks=tick - _BEFORE - SETTLES_S * TICKS_PER_S - game.state.tick)
    builder, frames, struck = Frames(), [], None
    while game.state.tick < tick + _AFTER and not game.finished:
        builder.on_events(game.step())
        snapshot = game.snapshot()
        frames.append(builder.of(snapshot, 0.0, Cues()))
        if snapshot.tick == tick:
            struck = snapshot.ball
            if not any(_suits(situation, frames[-1], each.id, player) for each in snapshot.players):
                return None
    frames = frames[-_BEFORE - _AFTER - 1 :]
    if game.finished or struck is None or frames[0].play != "play":  # a set piece is another situation
        return None
    key = frames[_BEFORE]
    goes = _goal_half(struck, key.pitch.length_m) if situation.group == READING else None
    for him in key.players:
        around = frames[_BEFORE - LASTS_TICKS : _BEFORE + LASTS_TICKS]
        lasts = situation.events or all(frame.players[him.id].move == him.move for frame in around)
        near = [each.id for each in key.players if hypot(each.x_m - him.x_m, each.y_m - him.y_m) < NEAR_M]
        if lasts and _suits(situation, key, him.id, player) and _unbroken(frames, near):
            if situation.group == READING and not goes:
                return None
            goal_x_m = key.pitch.length_m / 2 * (1 if struck.vx > 0 else -1)
            return StudyClip(
                level=level,
                player=him.id,
                key_frame=_BEFORE,
                heading_deg=degrees(atan2(-him.y_m, goal_x_m - him.x_m)) if goes else him.hips_deg,
                goes=goes,
                frames=[_of_only(frame, near) for frame in frames],
            )
    return None


def _suits(situation: Situation, frame: Frame, player: int, wanted: int | None) -> bool:
    him, (least_m, most_m) = frame.players[player], situation.opponent_m
    if wanted not in (None, player) or him.move not in situation.moves:
        return False
    opponents = (each for each in frame.players if each.team != him.team)
    return least_m <= min(hypot(each.x_m - him.x_m, each.y_m - him.y_m) for each in opponents) <= most_m


def _unbroken(frames: list[Frame], players: list[int]) -> bool:
    steps = ((a.players[each], b.players[each]) for a, b in pairwise(frames) for each in players)
    return all(hypot(b.x_m - a.x_m, b.y_m - a.y_m) < PLACED_MPS * DT for a, b in steps)


def _goal_half(ball: BallView, length_m: float) -> Literal["left", "right"] | None:
    if abs(ball.vx) < 1:
        return None
    way = 1 if ball.vx > 0 else -1
    to_keepers_left_m = -way * (ball.y + ball.vy * (way * length_m / 2 - ball.x) / ball.vx)
    if not GOAL_HALVES_M[0] < abs(to_keepers_left_m) < GOAL_HALVES_M[1]:
        return None
    return "left" if to_keepers_left_m > 0 else "right"


def _of_only(frame: Frame, players: list[int]) -> Frame:
    return frame.model_copy(update={"players": [frame.players[each] for each in players]})
