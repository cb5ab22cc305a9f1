"""Who played the ball when, and which side had it, read from positions alone."""

from itertools import groupby, pairwise
from math import dist
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sim.codes import NOBODY
from trainer.realism.tracking.clip import FRAME_S, Clip

REACH_M = 2.0
DEFLECTION_MPS = 3.0
CARRY_SLIP_MPS = 2.5
SHORTEST_PASS_M = 3.0
SHORTEST_SPELL_FRAMES = round(1.0 / FRAME_S)

Touch = tuple[int, int]  # frame, player


class Pass(NamedTuple):
    frame: int
    passer: int
    receiver: int
    length_m: float


def touches(clip: Clip) -> list[Touch]:
    """The nearest man touches a ball within his reach that changes its velocity or travels with him.

    That takes the frame before and the frame after, so the first and last frames have no touch.
    """
    frames = np.arange(1, len(clip.ball) - 1)
    from_ball = clip.players - clip.ball[:, None]
    apart_m = np.linalg.norm(from_ball[frames], axis=-1)
    nearest = apart_m.argmin(axis=1)
    slip = (from_ball[frames + 1, nearest] - from_ball[frames - 1, nearest]) / (2 * FRAME_S)
    ball_velocity = np.diff(clip.ball, axis=0) / FRAME_S
    deflected = np.linalg.norm(np.diff(ball_velocity, axis=0), axis=-1) >= DEFLECTION_MPS
    carried = np.linalg.norm(slip, axis=-1) <= CARRY_SLIP_MPS
    touched = (apart_m.min(axis=1) <= REACH_M) & (deflected | carried)
    return list(zip(frames[touched].tolist(), nearest[touched].tolist(), strict=True))


def possession(clip: Clip, touches: list[Touch]) -> NDArray[np.int64]:
    """The team with the ball in each frame, or NOBODY until one has it. Under a second does not win it."""
    teams = np.full(len(clip.ball), NOBODY, dtype=np.int64)
    spells = [(next(run)[0], team) for team, run in groupby(touches, lambda touch: clip.teams[touch[1]])]
    ends = [start for start, _ in spells[1:]] + [len(teams)]
    for (start, team), end in zip(spells, ends, strict=False):
        if end - start >= SHORTEST_SPELL_FRAMES:
            teams[start:] = team
    return teams


def completed_passes(clip: Clip, touches: list[Touch]) -> list[Pass]:
    moves = (
        Pass(kicked, passer, receiver, dist(clip.ball[kicked], clip.ball[arrived]))
        for (kicked, passer), (arrived, receiver) in pairwise(touches)
        if passer != receiver and clip.teams[passer] == clip.teams[receiver]
    )
    return [move for move in moves if move.length_m >= SHORTEST_PASS_M]
