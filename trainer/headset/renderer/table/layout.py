"""Lays a `Table` out: where it stands, who is on it, and all that lies on it or stands behind it."""

from dataclasses import replace

import numpy as np

from trainer.body.scenery.goals import LINE_M
from trainer.headset.renderer.overlay.quad_batch import QuadBatch, Sheet
from trainer.headset.renderer.overlay.text_layout import TextLayout
from trainer.headset.renderer.table import board, marks, room
from trainer.headset.renderer.table.badges import badges
from trainer.headset.renderer.table.flat import Flat
from trainer.headset.renderer.world.frame_arrays import FrameArrays
from trainer.headset.scene import Table

FAR_OFF_M = 1000  # a player who steps off the table goes whole, and is not sliced by its edge
MODEL_LINE = 0.12  # in the table's units
MODEL_BALL = 1.9  # times the size that would suit the figures
HEAD_HIGH_M = 2.0


class TableLayout:
    """The floor and the beam are in rider space, the rim in the top's, and other flats in the pitch's."""

    def __init__(self, pen: TextLayout) -> None:
        self._pen = pen
        self.floor, self.beam, self.rim = (Flat() for _ in range(3))
        self.marks, self.pointing, self.under_ball = (Flat() for _ in range(3))
        self._numbers, self._board, self._playhead = (QuadBatch() for _ in range(3))
        self.top_to_rider = self.pitch_to_top = self._board_to_rider = np.eye(4)
        self.standing: FrameArrays | None = None  # with the ball lifted to match the figures
        self.line_m = self.ball_size = 1.0

    def load(self, table: Table, moment: FrameArrays, eye_height_m: float) -> None:
        transforms = np.array([table.top_to_rider, table.pitch_to_top, table.board_to_rider])
        self.top_to_rider, self.pitch_to_top, self._board_to_rider = transforms.reshape(3, 4, 4)
        pen, unit_m = self._pen, 1 / float(self.pitch_to_top[2, 2])
        places = moment.places @ self.pitch_to_top[:2, :2].T + self.pitch_to_top[:2, 3]
        is_on_top = np.logical_and(*(abs(places) <= table.reach).T)
        lift_m = (table.figure_size - 1) * min(moment.ball[2], HEAD_HIGH_M)
        self.standing = replace(
            moment,
            places=np.where(is_on_top.reshape(-1, 1), moment.places, FAR_OFF_M),
            ball=moment.ball + np.array([0, 0, lift_m]),
        )
        self.line_m, self.ball_size = max(LINE_M, MODEL_LINE * unit_m), MODEL_BALL * table.figure_size
        self._numbers.fill(badges(pen, moment, places, is_on_top))
        self.floor.show(room.floor, eye_height_m)
        self.rim.show(room.rim, table.reach)
        self.beam.show(room.beam, table.beam)
        self.marks.show(marks.marks, table.marks, unit_m)
        self.under_ball.show(marks.under_ball, float(moment.ball[0]), float(moment.ball[1]), unit_m)
        self.pointing.show(marks.pointing, table.stroke, table.cursor, unit_m)
        self._board.show(board.board, pen, table.board)
        self._playhead.show(board.playhead, pen, table.board.timeline, table.played, table.clock)

    def behind(self) -> list[Sheet]:
        return [Sheet(self._board, self._board_to_rider), Sheet(self._playhead, self._board_to_rider)]

    def lying(self) -> list[Sheet]:
        return [Sheet(self._numbers, self.top_to_rider)]
