"""Arrows, circles and the cursor, in pitch metres. `unit_m` keeps a line as wide at any zoom."""

import math

import numpy as np

from trainer.body.kits import Colour, linear
from trainer.body.scenery.shapes import Mesh, lathe, polygon, turned
from trainer.headset.renderer.table.room import BEAM
from trainer.review.notes import SNAP_M, Arrow, Circle, NoteSpot

FILL, EDGE = linear("ffe600"), linear("0d1117")
HALF_LINE, EDGE_WIDTH = 0.17, 0.08  # in the table's units, as are the next
HEAD_LENGTH, HEAD_HALF_WIDTH = 1.7, 0.75
CURSOR_RADIUS, BALL_SHADOW_RADIUS = 0.6, 0.6
LEAST_RADIUS = 2.1  # clear of an enlarged player and his number
SHORT_OF_PLAYER = 0.7


def marks(shown: tuple[Arrow | Circle, ...], unit_m: float) -> list[Mesh]:
    """Every dark edge goes down first, so that marks which cross join up."""
    return [
        mesh
        for colour, spread in ((EDGE, EDGE_WIDTH), (FILL, 0.0))
        for mark in shown
        for mesh in _mark(mark, colour, spread, unit_m)
    ]


def pointing(stroke: Arrow | Circle | None, cursor: NoteSpot | None, unit_m: float) -> list[Mesh]:
    """The cursor opens round a player whom a mark would snap to."""
    meshes = marks((stroke,) if stroke else (), unit_m)
    if cursor and not isinstance(stroke, Circle):
        radius_m = CURSOR_RADIUS * unit_m if cursor.player is None else max(SNAP_M, LEAST_RADIUS * unit_m)
        meshes.append(_ring(cursor, radius_m, 0.6 * HALF_LINE * unit_m, BEAM))
    return meshes


def under_ball(x_m: float, y_m: float, unit_m: float) -> list[Mesh]:
    return [lathe(x_m, y_m, [(0, 0), (BALL_SHADOW_RADIUS * unit_m, 0)], EDGE, sides=16)]


def _mark(mark: Arrow | Circle, colour: Colour, spread: float, unit_m: float) -> list[Mesh]:
    half_m = (HALF_LINE + spread) * unit_m
    if isinstance(mark, Circle):
        return [_ring(mark.at, max(mark.radius_m, LEAST_RADIUS * unit_m), half_m, colour)]
    x, y = mark.end.x_m - mark.start.x_m, mark.end.y_m - mark.start.y_m
    tip = max(math.hypot(x, y) - (0 if mark.end.player is None else SHORT_OF_PLAYER * unit_m), 0)
    neck, out = max(tip - HEAD_LENGTH * unit_m, 0), spread * unit_m
    wing = HEAD_HALF_WIDTH * unit_m + 1.6 * out
    shaft = polygon([(-out, -half_m, 0), (neck, -half_m, 0), (neck, half_m, 0), (-out, half_m, 0)], colour)
    head = polygon([(neck - out, -wing, 0), (tip + 2.5 * out, 0, 0), (neck - out, wing, 0)], colour)
    arrow = turned(np.concatenate([shaft, head]), math.degrees(math.atan2(y, x)))
    arrow[:, :2] += mark.start.x_m, mark.start.y_m
    return [arrow]


def _ring(at: NoteSpot, radius_m: float, half_m: float, colour: Colour) -> Mesh:
    return lathe(at.x_m, at.y_m, [(radius_m - half_m, 0), (radius_m + half_m, 0)], colour, sides=32)
