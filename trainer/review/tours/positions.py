"""A film as arrays, for asking where everyone was."""

import numpy as np
from numpy.typing import NDArray

from profiles.formats import FORMATS
from profiles.names import FormatName, TeamName
from sim.codes import AWAY, HOME, NOBODY
from trainer.realism.tracking.clip import Array
from trainer.review.frames import FRAME_COLUMNS, FRAME_TICKS, PLAYER_COLUMNS, FrameTable

OPEN_PLAY = "play"
EMPTY_PLACE_M = 4.0  # counts against a format as much as a pitch this much too long or short
RESTAGED_M = 3.0  # in one frame, by most players


class Positions:
    def __init__(self, frame_table: FrameTable) -> None:
        self.cast, self.index_at = frame_table.cast, frame_table.index_at
        whole = dict(zip(FRAME_COLUMNS, frame_table.rows.T, strict=False))
        each = frame_table.rows[:, len(FRAME_COLUMNS) :].reshape(len(frame_table), -1, len(PLAYER_COLUMNS))
        self.ticks: NDArray[np.int64] = whole["tick"].astype(np.int64)
        self.players: Array = each[..., [PLAYER_COLUMNS.index(c) for c in ("x_m", "y_m")]].astype(np.float64)
        self.facing_deg = each[..., PLAYER_COLUMNS.index("facing_deg")]
        self.ball: Array = np.column_stack([whole["ball_x_m"], whole["ball_y_m"]]).astype(np.float64)
        self.owners: list[int | None] = [
            None if o == NOBODY else o for o in whole["owner"].astype(int).tolist()
        ]
        self.teams = np.array(
            [HOME if member.team == TeamName.HOME else AWAY for member in frame_table.cast.players]
        )
        self.keepers = np.array([member.keeper for member in frame_table.cast.players])
        self.live = np.array([name == OPEN_PLAY for name in frame_table.cast.plays])[
            whole["play"].astype(int)
        ]
        moved_m = np.median(np.linalg.norm(np.diff(self.players, axis=0), axis=-1), axis=1)
        carries_on = self.live[:-1] & (np.diff(self.ticks) == FRAME_TICKS) & (moved_m < RESTAGED_M)
        # For each frame, the first of its stretch of unbroken play.
        self.since = np.maximum.accumulate(np.where([False, *carries_on], 0, np.arange(len(frame_table))))

    def __len__(self) -> int:
        return len(self.ticks)

    @property
    def format(self) -> FormatName:
        """The one with the most similar pitch and teams, among those with room for everyone."""
        most = np.bincount(self.teams).max()
        roomy = [name for name in FormatName if name.a_side >= most]
        return min(
            roomy or [FormatName.ELEVEN],
            key=lambda name: (
                abs(FORMATS[name].pitch.length_m - self.cast.pitch.length_m) + EMPTY_PLACE_M * name.a_side
            ),
        )
