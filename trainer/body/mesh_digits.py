"""Every digit that a shirt may show, large on the back and small on the chest."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from trainer.body.kits import KitPart
from trainer.body.mesh import BACK_Z, CHEST_Z
from trainer.body.mesh_shapes import Surface, plate

LONE, TENS, UNITS = 0, 10, 20  # the first glyph of each place
NO_GLYPH = -1
_PROUD_M = 0.005
_STROKE = 1.5

# A stroke is a run of corners on a grid 4 wide and 8 high, and a corner two figures: across, then up.
_DIGITS = (
    "20 30 41 47 38 18 07 01 10 20",
    "17 28, 28 20",
    "06 07 18 38 47 45 01 00 40",
    "07 18 38 47 45 34 14, 34 43 41 30 10 01",
    "28 03 02 42, 35 30",
    "48 08 05 35 44 41 30 10 01",
    "47 38 18 07 01 10 30 41 43 34 04",
    "08 48 47 10",
    "24 34 45 47 38 18 07 05 14 24, 34 43 41 30 10 01 03 14",
    "01 10 30 41 47 38 18 07 05 14 44",
)


class _Print(NamedTuple):
    middle: tuple[float, float, float]
    grid_m: float
    reading_x: int  # which way along x the figures are read


_PRINTS = (
    _Print((0, 1.308, BACK_Z - _PROUD_M), 0.0235, -1),
    _Print((0, 1.365, CHEST_Z + _PROUD_M), 0.01, 1),
)
_NARROWING = 0.84  # so that two figures fit between the shoulder blades


def glyphs(number: int) -> tuple[int, int]:
    tens, units = divmod(number % 100, 10)
    return (TENS + tens, UNITS + units) if tens else (LONE + units, NO_GLYPH)


def digits() -> Surface:
    surfaces = []
    for place, shift in ((LONE, 0.0), (TENS, -3.2), (UNITS, 3.2)):
        for digit, strokes in enumerate(_DIGITS):
            glyph = np.concatenate(
                [_printed(stroke, shift, where) for stroke in strokes.split(",") for where in _PRINTS]
            )
            glyph["glyph"] = place + digit
            surfaces.append(glyph)
    return np.concatenate(surfaces)


def _printed(stroke: str, shift: float, where: _Print) -> Surface:
    path = np.array([complex(int(corner[0]) - 2 + shift, int(corner[1]) - 4) for corner in stroke.split()])
    ways = np.diff(path) / abs(np.diff(path))
    before, after = np.append(ways[0], ways), np.append(ways, ways[-1])
    mitres = 1j * _STROKE / (before + after).conj()
    x, y, z = where.middle
    across_m = where.reading_x * where.grid_m * _NARROWING
    left, right = (
        [(x + across_m * at.real, y + where.grid_m * at.imag, z) for at in edge]
        for edge in (path + mitres, path - mitres)
    )
    return np.concatenate(
        [
            plate((right_0, right_1, left_1, left_0), "chest", KitPart.NUMBER)
            for (left_0, left_1), (right_0, right_1) in zip(pairwise(left), pairwise(right), strict=True)
        ]
    )
