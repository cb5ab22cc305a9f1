"""The dim room, the table's rim and the controller's beam."""

import math

import numpy as np

from devices.headset.poses import Matrix
from trainer.body.kits import linear
from trainer.body.scenery.shapes import Mesh, box, globe, lathe
from trainer.headset.scene import Beam

WALL, FLOOR, UNDERFOOT = linear("161c26"), linear("1f2733"), linear("2f3a4a")
RIM, RIM_SIDE = linear("8a6a48"), linear("4d3a27")
BEAM = linear("9fe8ff")
RIM_WIDTH, RIM_DEPTH = 1.2, 1.6
BEAM_RADIUS_M, TIP_RADIUS_M = 0.0012, 0.005

# Along +z. The rods are a unit long.
_ROD, _TAPERING_ROD = (
    lathe(0, 0, [(BEAM_RADIUS_M, 0), (end, 1)], BEAM, sides=6) for end in (BEAM_RADIUS_M, 0)
)
_TIP = lathe(0, 0, globe(TIP_RADIUS_M, 4), BEAM, sides=8)


def floor(eye_height_m: float) -> list[Mesh]:
    """A level horizon, for someone on a saddle who cannot see the room."""
    return [
        lathe(0, 0, [(radius, -eye_height_m), (0, -eye_height_m)], colour, sides=48)
        for radius, colour in ((60, FLOOR), (2.6, UNDERFOOT))
    ]


def over_rim(reach: tuple[float, float]) -> tuple[float, float]:
    return reach[0] + RIM_WIDTH, reach[1] + RIM_WIDTH


def rim(reach: tuple[float, float]) -> list[Mesh]:
    x, y = over_rim(reach)
    return [box((-x, x), (-y, y), (-RIM_DEPTH, 0), RIM_SIDE), box((-x, x), (-y, y), (0, 0), RIM)]


def beam(shown: Beam | None) -> list[Mesh]:
    if shown is None:
        return []
    length_m = max(math.dist(shown.start, shown.end), 1e-6)
    axes = _axes(*((end - start) / length_m for start, end in zip(shown.start, shown.end, strict=True)))
    mesh = np.concatenate([_ROD, _TIP] if shown.lands else [_TAPERING_ROD])
    mesh[: len(_ROD), 2] *= length_m
    mesh[len(_ROD) :, 2] += length_m
    mesh[:, :3] = mesh[:, :3] @ axes + shown.start
    return [mesh]


def _axes(x: float, y: float, z: float) -> Matrix:
    """Three unit rows, square to each other, that end with this direction: a Householder reflection."""
    sign, share = math.copysign(1, x), 1 / (1 + abs(x))
    return np.array(
        [
            [-sign * y, 1 - share * y * y, -share * y * z],
            [-sign * z, -share * y * z, 1 - share * z * z],
            [x, y, z],
        ]
    )
