"""Skinned surfaces from simple shapes, in the skeleton's axes."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from trainer.body.kits import KitPart
from trainer.body.skeleton import JOINT_INDEX, JOINTS

VERTEX = np.dtype(
    [
        ("position", "f4", 3),
        ("normal", "f4", 3),
        ("joints", "u1", 4),
        ("weights", "f4", 4),
        ("part", "f4"),
        ("glyph", "f4"),
    ]
)

Surface = NDArray[np.void]  # of VERTEX, three to a triangle, anticlockwise from outside
Point = tuple[float, float, float]
Outline = Sequence[tuple[float, float]]  # the left half of a cross-section as (x, z), from front to back
Bones = str | dict[str, float]

_OTHER_SIDE = np.array(
    [JOINT_INDEX[joint.name.replace("_left", "_right")] for joint in JOINTS], dtype=np.uint8
)


class Ring(NamedTuple):
    """A level cross-section. `part` is of the band above it: one, or one a face from front to back."""

    y: float
    half_width: float
    half_depth: float
    bones: Bones
    part: KitPart | Sequence[KitPart]
    x: float = 0
    z: float = 0


def loft(outline: Outline, rings: Sequence[Ring]) -> Surface:
    """A smooth closed tube through the rings, lowest first. Bending cannot open it."""
    around = np.array([*outline, *((-x, z) for x, z in reversed(outline))])
    sides = len(around)
    grid = np.zeros((len(rings), sides), VERTEX)
    for row, ring in zip(grid, rings, strict=True):
        row["position"][:, 1] = ring.y
        row["position"][:, ::2] = around * (ring.half_width, ring.half_depth) + (ring.x, ring.z)
        _bind(row, ring.bones)
    points = grid["position"]
    across = np.roll(points, -1, axis=1) - np.roll(points, 1, axis=1)
    grid["normal"] = _unit(np.cross(across, np.gradient(points, axis=0)))

    faces = []
    for (lower, upper), ring in zip(pairwise(grid), rings, strict=False):
        for side in range(sides):
            quad = np.array([lower[side - 1], lower[side], upper[side], upper[side - 1]])
            quad["part"] = _part_at(ring, min(side, sides - side))
            faces.append(_fan(quad))
    for lid, ring, up in ((grid[0, ::-1].copy(), rings[0], -1), (grid[-1].copy(), rings[-1], 1)):
        lid["part"] = _part_at(ring, 0)
        lid["normal"] = _unit(lid["normal"] + (0, up, 0))
        faces.append(_fan(lid))
    return np.concatenate(faces)


def plate(corners: Sequence[Point], bones: Bones, part: KitPart) -> Surface:
    """A flat convex face."""
    face = np.zeros(len(corners), VERTEX)
    face["position"], face["part"] = corners, part
    first, second, third = face["position"][:3]
    face["normal"] = _unit(np.cross(second - first, third - first))
    _bind(face, bones)
    return _fan(face)


def both_sides(left: Surface) -> Surface:
    right = left[::-1].copy()
    right["position"][:, 0] *= -1
    right["normal"][:, 0] *= -1
    right["joints"] = _OTHER_SIDE[right["joints"]]
    return np.concatenate([left, right])


def _part_at(ring: Ring, face: int) -> KitPart:
    return ring.part if isinstance(ring.part, KitPart) else ring.part[face]


def _bind(vertices: Surface, bones: Bones) -> None:
    for slot, (name, weight) in enumerate(({bones: 1.0} if isinstance(bones, str) else bones).items()):
        vertices["joints"][:, slot] = JOINT_INDEX[name]
        vertices["weights"][:, slot] = weight


def _fan(corners: Surface) -> Surface:
    return corners[[index for pair in pairwise(range(1, len(corners))) for index in (0, *pair)]]


def _unit(vectors: NDArray[np.floating]) -> NDArray[np.floating]:
    lengths: NDArray[np.floating] = np.linalg.norm(vectors, axis=-1, keepdims=True)
    return vectors / lengths
