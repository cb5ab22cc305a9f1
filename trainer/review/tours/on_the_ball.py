"""Who had the ball in tracked play, and how it got from one man to the next."""

from itertools import groupby, pairwise
from typing import NamedTuple

import numpy as np

from sim.codes import EventKind, Foot
from sim.view import Event
from trainer.realism.tracking.clip import FRAME_S, Clip
from trainer.realism.tracking.touches import DEFLECTION_MPS, REACH_M, touches
from trainer.review.frames import FRAME_TICKS

KNOCKED_ON_M = 4.0  # between two of his own touches, the ball is still his this far ahead
SHORTEST_PASS_M = 3.0
BRUSH_FRAMES = 2


class Spell(NamedTuple):
    """One player's touches, with nobody else's between."""

    player: int
    first: int
    last: int


def spells(clip: Clip) -> list[Spell]:
    runs = _runs(touches(clip))
    kept = [
        spell
        for before, spell, after in zip([None, *runs], runs, [*runs[1:], None], strict=False)
        if not _only_came_close(clip, before, spell, after)
    ]
    return _runs([(frame, spell.player) for spell in kept for frame in (spell.first, spell.last)])


def owners(clip: Clip, held: list[Spell]) -> list[int | None]:
    """For each frame."""
    owner: list[int | None] = [None] * len(clip.ball)
    for player, first, last in held:
        # The end frames can show no touch, so a spell that reaches one runs on into it.
        start, end = (0 if first == 1 else first), last + (2 if last == len(owner) - 2 else 1)
        apart_m = np.linalg.norm(clip.players[start:end, player] - clip.ball[start:end], axis=-1)
        for frame, metres in enumerate(apart_m, start):
            if metres <= (KNOCKED_ON_M if first <= frame <= last else REACH_M):
                owner[frame] = player
    return owner


def events(clip: Clip, held: list[Spell]) -> list[Event]:
    """In the engine's words: a ball that one side loses is the other's recovery."""

    def event(kind: EventKind, frame: int, player: int, other: int | None) -> Event:
        x, y = clip.ball[frame].tolist()
        return Event(kind, frame * FRAME_TICKS, int(clip.teams[player]), player, other, x, y, Foot.NONE)

    found = []
    for giver, taker in pairwise(held):
        are_mates = clip.teams[giver.player] == clip.teams[taker.player]
        is_pass = np.linalg.norm(clip.ball[taker.first] - clip.ball[giver.last]) >= SHORTEST_PASS_M
        if is_pass:
            found.append(event(EventKind.PASS, giver.last, giver.player, taker.player if are_mates else None))
        kind = EventKind.RECEPTION if is_pass and are_mates else EventKind.RECOVERY
        found.append(event(kind, taker.first, taker.player, giver.player))
    return found


def _runs(touched: list[tuple[int, int]]) -> list[Spell]:
    grouped = ((player, list(run)) for player, run in groupby(touched, lambda touch: touch[1]))
    return [Spell(player, run[0][0], run[-1][0]) for player, run in grouped]


def _only_came_close(clip: Clip, before: Spell | None, spell: Spell, after: Spell | None) -> bool:
    """A marker is often nearest for an instant, while the ball stays with his man or runs on as it was."""
    if spell.last - spell.first >= BRUSH_FRAMES:
        return False
    if before and after and before.player == after.player and after.first - before.last <= 2 * BRUSH_FRAMES:
        return before.last - before.first + after.last - after.first > spell.last - spell.first
    velocity = np.diff(clip.ball[spell.first - 1 : spell.last + 2], axis=0) / FRAME_S
    return bool(np.linalg.norm(velocity[-1] - velocity[0]) < DEFLECTION_MPS)
