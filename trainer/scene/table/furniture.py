"""The dim room, the table's rim and the controller's beam."""

import numpy as np

from trainer.body.kits import linear
from trainer.scene.model import Beam
from trainer.scene.world.shapes import Mesh, box, globe, lathe

WALL, FLOOR, UNDERFOOT = linear("161c26"), linear("1f2733"), linear("2f3a4a")
RIM, RIM_SIDE = linear("8a6a48"), linear("4d3a27")
BEAM = linear("9fe8ff")
RIM_WIDTH, RIM_DEPTH = 1.2, 1.6
BEAM_RADIUS_M, TIP_RADIUS_M = 0.0012, 0.005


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
    along = np.subtract(shown.end, shown.start)
    length_m = float(np.linalg.norm(along))
    rod = lathe(0, 0, [(BEAM_RADIUS_M, 0), (BEAM_RADIUS_M if shown.lands else 0, length_m)], BEAM, sides=6)
    tip = lathe(0, 0, [(radius, length_m + z) for radius, z in globe(TIP_RADIUS_M, 4)], BEAM, sides=8)
    mesh = np.concatenate([rod, tip]) if shown.lands else rod
    across = np.linalg.svd(along[None])[2][1:]
    mesh[:, :3] = mesh[:, :3] @ np.vstack([across, along / max(length_m, 1e-6)]) + shown.start
    return [mesh]
