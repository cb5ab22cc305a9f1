"""Triangle meshes from simple shapes, with +z up. Seen from its front, a triangle runs anticlockwise."""

import math
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from trainer.body.kits import Colour

Mesh = NDArray[np.float32]  # a row a vertex: position, then colour
Point = tuple[float, float, float]
Span = tuple[float, float]

_AROUND = ((0, 0), (0, 1), (1, 1), (1, 0))


def polygon(corners: Sequence[Point], colour: Colour) -> Mesh:
    """The corners must make a convex outline."""
    fan = [corner for pair in pairwise(corners[1:]) for corner in (corners[0], *pair)]
    return np.array([(*corner, *colour) for corner in fan], dtype=np.float32)


def two_sided(mesh: Mesh) -> Mesh:
    return joined([mesh, mesh[::-1]])


def joined(meshes: Iterable[Mesh]) -> Mesh:
    return np.concatenate(list(meshes))


def turned(mesh: Mesh, degrees: float) -> Mesh:
    """About the centre spot."""
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    copy = mesh.copy()
    copy[:, :2] = mesh[:, :2] @ [[cos, sin], [-sin, cos]]
    return copy


def box(x: Span, y: Span, z: Span, colour: Colour) -> Mesh:
    faces = []
    for side, around in enumerate((_AROUND, _AROUND[::-1])):
        faces += [
            polygon([(x[side], y[a], z[b]) for a, b in around], colour),
            polygon([(x[b], y[side], z[a]) for a, b in around], colour),
            polygon([(x[a], y[b], z[side]) for a, b in around], colour),
        ]
    return joined(faces)


def lathe(x: float, y: float, profile: Sequence[Span], colour: Colour, sides: int = 7) -> Mesh:
    """Round an upright axis. The profile is of (radius, height)."""
    rings, cos, sin = _lathe_corners(len(profile), sides)
    radii, heights = np.array(profile)[rings].T
    mesh = np.empty((len(rings), 6), dtype=np.float32)
    mesh[:, 0], mesh[:, 1], mesh[:, 2], mesh[:, 3:] = x + radii * cos, y + radii * sin, heights, colour
    return mesh


@cache
def _lathe_corners(
    rings: int, sides: int
) -> tuple[NDArray[np.intp], NDArray[np.float64], NDArray[np.float64]]:
    """Which ring of the profile each corner is on, and which way it lies from the axis."""
    grid = np.arange(rings * (sides + 1)).reshape(rings, sides + 1)
    a, b, c, d = grid[:-1, :-1], grid[:-1, 1:], grid[1:, 1:], grid[1:, :-1]
    ring, side = np.divmod(np.stack([a, b, c, a, c, d], axis=2).ravel(), sides + 1)
    ways = np.exp(1j * np.linspace(0, math.tau, sides + 1))[side]
    return ring, ways.real, ways.imag


def globe(radius: float, bands: int) -> list[Span]:
    """A sphere's profile."""
    latitudes = np.linspace(-math.pi / 2, math.pi / 2, bands + 1)
    return [(radius * math.cos(latitude), radius * math.sin(latitude)) for latitude in latitudes]
