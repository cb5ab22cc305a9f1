"""How the pitch lies on the table: turned, zoomed, and slid under its edges."""

import math
from collections.abc import Sequence

import numpy as np

from devices.headset import poses
from devices.headset.poses import Matrix
from trainer.angles import clamp
from trainer.bus.messages import Pitch
from trainer.headset.tabletop.surfaces import TOP_REACH, Point

MARGIN_M = 3.5  # room for the goals, and for whoever takes a throw-in
MOST_ZOOM = 4.0
FIGURE_HEIGHT = 3.2  # on the table, in its units, before any zoom
PLAYER_HEIGHT_M = 1.8
FOLLOW_S = 0.6


class Viewport:
    """At first the whole pitch is seen from a touchline, with home attacking to the right."""

    def __init__(self, pitch: Pitch) -> None:
        self._reach_m = pitch.length_m / 2 + MARGIN_M, pitch.width_m / 2 + MARGIN_M
        self.turn_deg = 0.0  # anticlockwise
        self.zoom = 1.0
        self._middle: Point = (0.0, 0.0)

    @property
    def scale(self) -> float:
        """Table units to a pitch metre. Unzoomed, the pitch fits however it is turned."""
        cos, sin = abs(math.cos(math.radians(self.turn_deg))), abs(math.sin(math.radians(self.turn_deg)))
        (long_m, wide_m), (across, deep) = self._reach_m, TOP_REACH
        return self.zoom * min(across / (long_m * cos + wide_m * sin), deep / (long_m * sin + wide_m * cos))

    @property
    def figure_size(self) -> float:
        """How much larger than life the players are. Zooming in brings them nearer to it."""
        return max(1.0, FIGURE_HEIGHT * self.zoom**0.4 / (PLAYER_HEIGHT_M * self.scale))

    def pitch_to_top(self) -> Matrix:
        scale, (x, y) = self.scale, self._middle
        scaled = np.diag([scale, scale, scale, 1])
        return poses.upright(0, 0, 0, self.turn_deg) @ scaled @ poses.upright(-x, -y, 0, 0)

    def on_pitch(self, on_top: Point) -> Point:
        x, y, *_ = np.linalg.solve(self.pitch_to_top(), (*on_top, 0, 1)).tolist()
        return x, y

    def turn(self, degrees: float) -> None:
        self.turn_deg = (self.turn_deg + degrees) % 360

    def zoom_to(self, zoom: float) -> None:
        self.zoom = min(max(zoom, 1.0), MOST_ZOOM)
        self.centre_on(self._middle)

    def fit(self, places: Sequence[Point], room_m: float) -> None:
        """Close in on these, as it is turned now. The table may show grass beyond the pitch."""
        low, high = np.min(places, axis=0), np.max(places, axis=0)
        self.zoom, self._middle = 1.0, tuple(((low + high) / 2).tolist())
        reach = abs(self.pitch_to_top()[:2, :2]) @ ((high - low) / 2 + room_m)
        self.zoom = min(max(float(min(TOP_REACH / reach)), 1.0), MOST_ZOOM)

    def hold(self, on_pitch: Point, on_top: Point) -> None:
        """Slide the pitch until the one is at the other."""
        (x, y), (under_x, under_y) = self._middle, self.on_pitch(on_top)
        self.centre_on((x + on_pitch[0] - under_x, y + on_pitch[1] - under_y))

    def update(self, ball: Point, elapsed_s: float) -> None:
        share, (x, y) = 1 - math.exp(-elapsed_s / FOLLOW_S), self._middle
        self.centre_on((x + share * (ball[0] - x), y + share * (ball[1] - y)))

    def centre_on(self, point: Point) -> None:
        """Or as near as keeps the table covered with pitch."""
        slack, (long_m, wide_m) = 1 - 1 / self.zoom, self._reach_m
        self._middle = clamp(point[0], slack * long_m), clamp(point[1], slack * wide_m)
