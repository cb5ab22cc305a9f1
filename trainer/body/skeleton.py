"""The footballer's bones, in glTF's axes: +Y is up, he faces +Z and his left is +X. Metres.

At rest no joint is rotated: he stands 1.80 m tall with his arms hanging and his soles at y = 0.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

HEIGHT_M = 1.80


class Joint(NamedTuple):
    name: str
    parent: str | None
    offset: tuple[float, float, float]  # from the parent


def _limbs(side: str, outwards: float) -> tuple[Joint, ...]:
    return (
        Joint(f"upper_arm_{side}", "chest", (0.205 * outwards, 0.20, 0.0)),
        Joint(f"forearm_{side}", f"upper_arm_{side}", (0.03 * outwards, -0.29, 0.0)),
        Joint(f"hand_{side}", f"forearm_{side}", (0.01 * outwards, -0.26, 0.0)),
        Joint(f"thigh_{side}", "hips", (0.095 * outwards, -0.05, 0.0)),
        Joint(f"shin_{side}", f"thigh_{side}", (0.0, -0.43, 0.0)),
        Joint(f"foot_{side}", f"shin_{side}", (0.0, -0.42, 0.0)),
    )


# Parents come before their children.
JOINTS = (
    Joint("hips", None, (0.0, 0.98, 0.0)),
    Joint("spine", "hips", (0.0, 0.10, 0.0)),
    Joint("chest", "spine", (0.0, 0.17, 0.0)),
    Joint("neck", "chest", (0.0, 0.26, 0.0)),
    Joint("head", "neck", (0.0, 0.08, 0.0)),
    *_limbs("left", 1.0),
    *_limbs("right", -1.0),
)
JOINT_INDEX = {joint.name: index for index, joint in enumerate(JOINTS)}

OFFSETS = {joint.name: joint.offset for joint in JOINTS}
THIGH_M, SHIN_M = -OFFSETS["shin_left"][1], -OFFSETS["foot_left"][1]
LEG_M = 0.995 * (THIGH_M + SHIN_M)  # a knee never locks

# The ends of a sole, from its foot joint.
HEEL = (0.0, -0.08, -0.07)
TOE = (0.0, -0.08, 0.20)


def rest_positions() -> NDArray[np.float32]:
    """Where each joint is at rest, in the order of `JOINTS`."""
    positions = np.array([joint.offset for joint in JOINTS], dtype=np.float32)
    for index, joint in enumerate(JOINTS):
        if joint.parent:
            positions[index] += positions[JOINT_INDEX[joint.parent]]
    return positions
