"""One pull of the trigger over the pitch: a tap is a circle, and a drag an arrow."""

import math

from trainer.bus.messages import Frame
from trainer.headset.tabletop.surfaces import Point
from trainer.review.notes import Arrow, Circle
from trainer.review.snapping import snapped

TAP_SLIP = 2.0  # in the table's units: pulling a trigger moves the hand


class Stroke:
    def __init__(self, frame: Frame, on_pitch: Point, on_top: Point) -> None:
        self.tick = frame.tick
        self._frame = frame
        self._from = on_top
        self._start = snapped(frame, *on_pitch)
        self.mark: Arrow | Circle = Circle(at=self._start)

    def reach(self, on_pitch: Point, on_top: Point) -> None:
        end = snapped(self._frame, *on_pitch)
        is_tap = math.dist(self._from, on_top) < TAP_SLIP or end == self._start
        self.mark = Circle(at=self._start) if is_tap else Arrow(start=self._start, end=end)
