"""Records a game that nobody is watching. Building a `Frame` for each row would take most of the time."""

from array import array
from collections.abc import Sequence

import numpy as np

from sim.codes import NOBODY
from sim.view import Event, Snapshot
from trainer.body.director import Director
from trainer.body.focus import in_focus
from trainer.body.frames import TENTHS_PER_RAD, Frames
from trainer.bus.messages import Cues
from trainer.review.frames import FRAME_COLUMNS, PLAYER_COLUMNS, FrameRecorder, FrameTable

# As a frame rounds them.
DECIMALS = {
    "x_m": 3,
    "y_m": 3,
    "ball_x_m": 3,
    "ball_y_m": 3,
    "ball_z_m": 3,
    "move_phase": 3,
    "burst": 0,
    "energy": 0,
}
HEADINGS = ("facing_deg", "gaze_deg", "hips_deg")


class HeadlessRecorder:
    """It gives the table that a `FrameRecorder` would make of the same snapshots, viewed along +x."""

    def __init__(self, first: Snapshot, you: int | None) -> None:
        self._cast = FrameRecorder(Frames().of(first._replace(human=you), 0.0, Cues())).table().cast
        self._director = Director()
        self._moves: dict[str, int] = {}
        self._plays: dict[str, int] = {}
        self._numbers = array("d")
        self.take(first, ())

    def take(self, snapshot: Snapshot, events: Sequence[Event]) -> None:
        ball, moves, focus = snapshot.ball, self._moves, in_focus(snapshot)
        play = self._plays.setdefault(snapshot.phase.name.lower(), len(self._plays))
        owner = NOBODY if ball.owner is None else ball.owner
        row = [snapshot.tick, play, *snapshot.score, ball.x, ball.y, ball.z, owner, 0.0]
        motions = self._director.update(snapshot, events)
        for p, (move, phase, hips_rad) in zip(snapshot.players, motions, strict=True):
            row += p.x, p.y, p.facing_rad, p.gaze_rad, hips_rad, moves.setdefault(move, len(moves))
            row += phase, p.burst, p.energy, p.id in focus
        self._numbers.fromlist(row)

    def table(self) -> FrameTable:
        names = np.array(FRAME_COLUMNS + PLAYER_COLUMNS * len(self._cast.players))
        rows = np.frombuffer(self._numbers).copy().reshape(-1, len(names))
        for name, decimals in DECIMALS.items():
            rows[:, names == name] = rows[:, names == name].round(decimals)
        for name in HEADINGS:
            tenths = rows[:, names == name] * TENTHS_PER_RAD
            rows[:, names == name] = np.rint(tenths - 3600 * np.rint(tenths / 3600)) / 10
        cast = self._cast.model_copy(update={"moves": tuple(self._moves), "plays": tuple(self._plays)})
        return FrameTable(cast, rows.astype(np.float32))
