"""Where the table and its board stand in rider space, and where a ray meets them."""

import math
from typing import NamedTuple

import numpy as np

from devices.headset.interface import Ray
from devices.headset.poses import Matrix

Point = tuple[float, float]


class Surface(NamedTuple):
    """Straight ahead, with +x to the right and +y up its slope. A unit looks about a degree wide."""

    ahead_m: float
    up_m: float
    slope_deg: float
    unit_m: float

    def to_rider(self) -> Matrix:
        cos, sin = math.cos(math.radians(self.slope_deg)), math.sin(math.radians(self.slope_deg))
        matrix = np.eye(4)
        matrix[:3, :3] = self.unit_m * np.array([[0, cos, -sin], [-1, 0, 0], [0, sin, cos]])
        matrix[:3, 3] = self.ahead_m, 0, self.up_m
        return matrix

    def met_by(self, ray: Ray) -> Point | None:
        """Anywhere in its plane, but only from the front."""
        from_rider = np.linalg.inv(self.to_rider())
        origin, direction = from_rider @ (*ray.origin, 1), from_rider @ (*ray.direction, 0)
        if origin[2] <= 0 or direction[2] >= 0:
            return None
        x, y = origin[:2] - direction[:2] * origin[2] / direction[2]
        return float(x), float(y)

    def in_rider_space(self, point: Point) -> tuple[float, float, float]:
        x, y, z, _ = (self.to_rider() @ (*point, 0, 1)).tolist()
        return x, y, z


# It slopes like a drawing board, so that a hand just off the handlebars does not point along it.
TOP = Surface(ahead_m=1.15, up_m=-0.3, slope_deg=30, unit_m=0.02)
TOP_REACH = (34.0, 22.5)  # from its middle to its edges
BOARD = Surface(ahead_m=1.65, up_m=0.0, slope_deg=90, unit_m=0.029)


def is_on_top(point: Point) -> bool:
    return abs(point[0]) <= TOP_REACH[0] and abs(point[1]) <= TOP_REACH[1]
