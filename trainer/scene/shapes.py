"""Triangle meshes from simple shapes. Metres, with +x forward, +y left and +z up."""

import math
from collections.abc import Iterable, Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from trainer.scene.colours import Colour

Mesh = NDArray[np.float32]  # a row a vertex: position, colour, and how much of it is the instance's tint
Point = tuple[float, float, float]
Spot = tuple[float, float]
Span = tuple[float, float]

TINT = None  # in place of a colour: the one given to each instance


def polygon(corners: Sequence[Point], colour: Colour | None, light: float = 1.0) -> Mesh:
    """The corners must make a convex outline."""
    paint = (0, 0, 0, light) if colour is None else (*(light * channel for channel in colour), 0)
    fan = [corner for pair in pairwise(corners[1:]) for corner in (corners[0], *pair)]
    return np.array([(*corner, *paint) for corner in fan], dtype=np.float32)


def joined(meshes: Iterable[Mesh]) -> Mesh:
    return np.concatenate(list(meshes))


def half_turned(mesh: Mesh) -> Mesh:
    turned = mesh.copy()
    turned[:, :2] *= -1
    return turned


def patch(outline: Sequence[Spot], colour: Colour | None) -> Mesh:
    return polygon([(x, y, 0) for x, y in outline], colour)


def rectangle(x: Span, y: Span, colour: Colour) -> Mesh:
    return patch([(x[0], y[0]), (x[1], y[0]), (x[1], y[1]), (x[0], y[1])], colour)


def arc(centre: Spot, radius_m: float, from_rad: float = 0, to_rad: float = math.tau) -> list[Spot]:
    angles = np.linspace(from_rad, to_rad, 49)
    return [(centre[0] + radius_m * math.cos(a), centre[1] + radius_m * math.sin(a)) for a in angles]


def stroke(path: Sequence[Spot], width_m: float, colour: Colour | None) -> Mesh:
    """A line on the ground. Each stretch overshoots by half the width, which fills the corners."""
    stretches = []
    for (x0, y0), (x1, y1) in pairwise(path):
        scale = width_m / 2 / math.hypot(x1 - x0, y1 - y0)
        dx, dy = (x1 - x0) * scale, (y1 - y0) * scale
        start = [(x0 - dx - dy, y0 - dy + dx), (x0 - dx + dy, y0 - dy - dx)]
        end = [(x1 + dx + dy, y1 + dy - dx), (x1 + dx - dy, y1 + dy + dx)]
        stretches.append(patch(start + end, colour))
    return joined(stretches)


def box(x: Span, y: Span, z: Span, colour: Colour | None) -> Mesh:
    """The front is lit best and the back worst, so that a body shows which way it faces."""
    around = ((0, 0), (0, 1), (1, 1), (1, 0))
    faces = []
    for side in (0, 1):
        faces += [
            polygon([(x[side], y[a], z[b]) for a, b in around], colour, (0.6, 1.0)[side]),
            polygon([(x[a], y[side], z[b]) for a, b in around], colour, 0.75),
            polygon([(x[a], y[b], z[side]) for a, b in around], colour, (0.4, 1.0)[side]),
        ]
    return joined(faces)


def sphere(radius_m: float, colour: Colour) -> Mesh:
    """Lit from above."""
    bands = []
    for low, high in pairwise(np.linspace(-math.pi / 2, math.pi / 2, 9)):
        lower, upper = (
            [
                (x, y, radius_m * math.sin(latitude))
                for x, y in arc((0, 0), radius_m * math.cos(latitude))[::3]
            ]
            for latitude in (low, high)
        )
        light = 0.75 + 0.25 * math.sin(high)
        bands += [
            polygon([a, b, d, c], colour, light)
            for (a, b), (c, d) in zip(pairwise(lower), pairwise(upper), strict=True)
        ]
    return joined(bands)
