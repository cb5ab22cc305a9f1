"""A moment of the report as recorded play."""

import numpy as np

from profiles.names import TeamName
from sim.codes import AWAY, HOME, NOBODY, TICKS_PER_S
from trainer.angles import wrap_deg
from trainer.bus.messages import Moment, Pitch
from trainer.coach.geometry import attack_deg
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


def frame_table(moment: Moment, pitch: Pitch) -> FrameTable:
    """Its ticks start from 0, and its view faces up the pitch throughout."""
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
        "view_deg": upfield_deg(moment),
        "x_m": x,
        "y_m": y,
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


def upfield_deg(moment: Moment) -> float:
    return attack_deg(HOME if moment.players[moment.you].team is TeamName.HOME else AWAY)


def gaze_deg(moment: Moment, tick: float) -> float:
    """Where the rider's head pointed, between the samples too."""
    gazes, (index, share) = moment.gaze_deg, divmod(tick * GAZES_PER_S / TICKS_PER_S, 1)
    earlier, later = (gazes[min(int(index) + step, len(gazes) - 1)] for step in (0, 1))
    return wrap_deg(earlier + share * wrap_deg(later - earlier))
