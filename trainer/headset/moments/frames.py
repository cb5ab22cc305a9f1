"""A moment of the report as recorded play."""

import numpy as np
from numpy.typing import NDArray

from sim.codes import NOBODY, TICKS_PER_S
from trainer.angles import wrap_deg
from trainer.bus.messages import Moment, Pitch
from trainer.review.frames import (
    FRAME_COLUMNS,
    FRAME_TICKS,
    PLAYER_COLUMNS,
    FrameTable,
    Lineup,
    LineupPlayer,
    column,
)

GAZES_PER_S = 20
ROUNDING_M = 0.05  # of the players' places


def frame_table(moment: Moment, pitch: Pitch) -> FrameTable:
    """Its ticks start from 0, and its view never turns."""
    players = tuple(LineupPlayer(**player.model_dump()) for player in moment.players)
    cast = Lineup(pitch=pitch, players=players, you=moment.you, moves=tuple(moment.moves), plays=("play",))
    ticks = FRAME_TICKS * np.arange(len(moment.frames))
    ball_x, ball_y, ball_z = np.array([frame.ball for frame in moment.frames]).T
    x, y, facing, move, phase_pct = np.array([frame.players for frame in moment.frames]).T
    columns = {
        "tick": ticks,
        "ball_x_m": ball_x,
        "ball_y_m": ball_y,
        "ball_z_m": ball_z,
        "owner": NOBODY,
        "view_deg": view_deg(moment),
        "x_m": _smoothed(x),
        "y_m": _smoothed(y),
        "facing_deg": facing,
        "gaze_deg": facing,
        "hips_deg": facing,
        "move": move,
        "move_phase": phase_pct / 100,
    }
    rows = np.zeros((len(ticks), len(FRAME_COLUMNS) + len(players) * len(PLAYER_COLUMNS)), dtype=np.float32)
    for name, values in columns.items():
        column(rows, name)[:] = values
    column(rows, "gaze_deg")[moment.you] = [gaze_deg(moment, tick) for tick in ticks.tolist()]
    return FrameTable(cast, rows)


def view_deg(moment: Moment) -> float:
    """The way the rider mostly looked before the mistake, since a saddle cannot be turned to find it."""
    gazes_rad = np.radians(moment.gaze_deg[: int(moment.at_s * GAZES_PER_S) + 1])
    return round(float(np.angle(np.exp(1j * gazes_rad).sum(), deg=True)))


def gaze_deg(moment: Moment, tick: float) -> float:
    """Where the rider's head pointed, between the samples too."""
    gazes, (index, share) = moment.gaze_deg, divmod(tick * GAZES_PER_S / TICKS_PER_S, 1)
    earlier, later = (gazes[min(int(index) + step, len(gazes) - 1)] for step in (0, 1))
    return wrap_deg(earlier + share * wrap_deg(later - earlier))


def _smoothed(tracks: NDArray[np.float64]) -> NDArray[np.float64]:
    """The eyes ride on one of these, and would feel its rounding as a judder."""
    smooth = tracks.copy()
    smooth[:, 1:-1] += np.clip(np.diff(tracks, 2) / 4, -ROUNDING_M, ROUNDING_M)
    return smooth
