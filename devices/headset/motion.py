"""What every kind of headset does to its poses: checks them, completes their velocities, recentres them."""

import math
from dataclasses import replace

import numpy as np

from devices.headset.interface import Pose, Vector
from devices.headset.poses import to_matrix

LONGEST_GAP_S = 0.2  # a whole punch fits in a longer one
FASTEST_MPS = 30.0  # no hand is faster, so the tracking has jumped


def completed(pose: Pose | None, previous: Pose | None) -> Pose | None:
    """None unless it is finite. A velocity that it lacks is the mean since `previous`, if that is recent."""
    if pose is None or not _is_finite(
        (pose.time_s, *pose.position, pose.yaw_deg, pose.pitch_deg, pose.roll_deg)
    ):
        return None
    given = pose.velocity_mps, pose.angular_velocity_radps
    linear, angular = (each if each and _is_finite(each) else None for each in given)
    if previous and 0 < (gap_s := pose.time_s - previous.time_s) <= LONGEST_GAP_S:
        x, y, z = ((now - then) / gap_s for now, then in zip(pose.position, previous.position, strict=True))
        if math.hypot(x, y, z) <= FASTEST_MPS:
            linear, angular = linear or (x, y, z), angular or _angular_velocity(previous, pose, gap_s)
    if (linear, angular) == given:
        return pose
    return replace(pose, velocity_mps=linear, angular_velocity_radps=angular)


def recentred(pose: Pose, origin: Pose) -> Pose:
    """As measured from the place and the heading of `origin`."""
    heading = math.radians(origin.heading_deg)
    cos, sin = math.cos(heading), math.sin(heading)

    def turned(x: float, y: float, z: float) -> Vector:
        return cos * x + sin * y, cos * y - sin * x, z

    return replace(
        pose,
        position=turned(*(at - zero for at, zero in zip(pose.position, origin.position, strict=True))),
        yaw_deg=math.remainder(pose.yaw_deg - origin.heading_deg, 360),
        velocity_mps=pose.velocity_mps and turned(*pose.velocity_mps),
        angular_velocity_radps=pose.angular_velocity_radps and turned(*pose.angular_velocity_radps),
    )


def _is_finite(values: tuple[float, ...]) -> bool:
    return math.isfinite(sum(values))


def _angular_velocity(start: Pose, end: Pose, gap_s: float) -> Vector | None:
    """The short way round. Half a turn has none."""
    turn = to_matrix(end)[:3, :3] @ to_matrix(start)[:3, :3].T
    sines = (turn - turn.T)[(2, 0, 1), (1, 2, 0)] / 2
    angle = math.atan2(math.hypot(*sines), (turn.trace() - 1) / 2)
    if math.isclose(angle, math.pi):
        return None
    return tuple((sines / np.sinc(angle / math.pi) / gap_s).tolist())
