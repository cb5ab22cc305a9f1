"""A match at one instant, as arrays, and the instants between two ticks."""

from dataclasses import dataclass, replace
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from sim.codes import DT
from trainer.bus.messages import Frame, FramePlayer

Floats = NDArray[np.float64]

# Anything faster was put in place for a restart, and is not shown on its way there.
FASTEST_PLAYER_MPS = 25
FASTEST_BALL_MPS = 60
# A turn of the view that is faster or larger is a snap, which would sicken if it glided.
FASTEST_TURN_DPS = 300
LARGEST_TURN_DEG = 14
STRIDE_BACK = 0.1  # any more is most of a stride forwards, as between the frames of a saved game


class Shirt(NamedTuple):
    id: int
    kit: str
    number: int


@dataclass(frozen=True, slots=True)
class FrameArrays:
    """Each array has a row for each shirt."""

    tick: float
    length_m: float
    width_m: float
    shirts: tuple[Shirt, ...]
    you: int | None  # a row
    view_deg: float
    ball: Floats  # the bottom of it
    places: Floats
    headings_deg: Floats  # hips, torso, head
    moves: tuple[str, ...]
    phases: Floats
    energies: Floats  # burst and its ceiling, 0-1
    in_focus: NDArray[np.bool_]

    @classmethod
    def of(cls, frame: Frame) -> Self:
        players = [p for p in frame.players if p.id == frame.you] if frame.others_hidden else frame.players
        rows = [
            (p.x_m, p.y_m, p.hips_deg, p.facing_deg, p.gaze_deg, p.move_phase, p.burst, p.energy, p.in_focus)
            for p in players
        ]
        table = np.array(rows, dtype=np.float64).reshape(len(players), 9)
        return cls(
            tick=frame.tick,
            length_m=frame.pitch.length_m,
            width_m=frame.pitch.width_m,
            shirts=tuple(Shirt(p.id, _kit_of(p, frame.away_kit), p.number) for p in players),
            you=next((row for row, player in enumerate(players) if player.id == frame.you), None),
            view_deg=frame.view_deg,
            ball=np.array([frame.ball.x_m, frame.ball.y_m, frame.ball.z_m]),
            places=table[:, :2],
            headings_deg=table[:, 2:5],
            moves=tuple(player.move for player in players),
            phases=table[:, 5],
            energies=table[:, 6:8] / 100,
            in_focus=table[:, 8] > 0,
        )

    def row_of(self, player: int | None) -> int | None:
        return next((row for row, shirt in enumerate(self.shirts) if shirt.id == player), None)


def _kit_of(player: FramePlayer, away_kit: str | None) -> str:
    if player.keeper:
        return f"{player.team}_keeper"
    return away_kit if away_kit and player.team == "away" else player.team


def between(earlier: FrameArrays, later: FrameArrays, tick: float, cycles: frozenset[str]) -> FrameArrays:
    """Whatever jumps between the two is shown as in the later. `cycles` are the moves that loop."""
    ticks = later.tick - earlier.tick
    back, seconds = (later.tick - tick) / ticks, ticks * DT

    turn_deg = (later.view_deg - earlier.view_deg + 180) % 360 - 180
    snapped = abs(turn_deg) > min(FASTEST_TURN_DPS * seconds, LARGEST_TURN_DEG)

    loops = np.array([move in cycles for move in later.moves], dtype=bool)
    # One gait hands its stride on to the next.
    pairs = zip(earlier.moves, later.moves, strict=True)
    same = np.array([a == b or (a in cycles and b in cycles) for a, b in pairs], dtype=bool)
    progress = later.phases - earlier.phases
    progress = np.where(loops, (progress + STRIDE_BACK) % 1 - STRIDE_BACK, np.maximum(progress, 0))
    phases = later.phases - back * same * progress

    return replace(
        later,
        tick=tick,
        view_deg=later.view_deg - (0 if snapped else back * turn_deg),
        ball=later.ball - back * _travel(earlier.ball, later.ball, FASTEST_BALL_MPS * seconds),
        places=later.places - back * _travel(earlier.places, later.places, FASTEST_PLAYER_MPS * seconds),
        headings_deg=later.headings_deg - back * wrapped(later.headings_deg - earlier.headings_deg),
        phases=np.where(loops, phases % 1, phases),
    )


def wrapped(degrees: Floats) -> Floats:
    return (degrees + 180) % 360 - 180


def _travel(start: Floats, end: Floats, furthest_m: float) -> Floats:
    step = end - start
    travel: Floats = step * ((step * step).sum(axis=-1, keepdims=True) <= furthest_m**2)
    return travel
