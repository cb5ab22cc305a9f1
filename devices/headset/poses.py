"""Poses as 4x4 matrices with +x forward, +y left and +z up. OpenXR's own axes stop here."""

import math

import numpy as np
from numpy.typing import NDArray

from devices.headset.interface import Pose, Vector

Matrix = NDArray[np.float64]

NEAR_M = 0.1
FAR_M = 500.0

# OpenXR and OpenGL have +x right, +y up and +z back.
_TO_OPENXR: Matrix = np.array([[0.0, -1, 0, 0], [0, 0, 1, 0], [-1, 0, 0, 0], [0, 0, 0, 1]])


def from_openxr(orientation: tuple[float, float, float, float], position: Vector) -> Matrix:
    x, y, z, w = orientation
    pose: Matrix = np.array(
        [
            [1 - 2 * (y * y + z * z), 2 * (x * y - z * w), 2 * (x * z + y * w), position[0]],
            [2 * (x * y + z * w), 1 - 2 * (x * x + z * z), 2 * (y * z - x * w), position[1]],
            [2 * (x * z - y * w), 2 * (y * z + x * w), 1 - 2 * (x * x + y * y), position[2]],
            [0, 0, 0, 1],
        ]
    )
    return _TO_OPENXR.T @ pose @ _TO_OPENXR


def vector_from_openxr(x: float, y: float, z: float) -> Vector:
    return -z, -x, y


def to_matrix(pose: Pose) -> Matrix:
    pitch, roll = math.radians(pose.pitch_deg) / 2, math.radians(pose.roll_deg) / 2
    pitched = from_openxr((math.sin(pitch), 0, 0, math.cos(pitch)), (0, 0, 0))
    rolled = from_openxr((0, 0, -math.sin(roll), math.cos(roll)), (0, 0, 0))
    return upright(*pose.position, pose.yaw_deg) @ pitched @ rolled


def from_matrix(pose: Matrix, time_s: float) -> Pose:
    yaw = math.degrees(math.atan2(pose[1, 0], pose[0, 0]))
    rest = upright(0, 0, 0, -yaw) @ pose  # pointing straight up the yaw is noise, which the roll then undoes
    roll = math.degrees(math.atan2(-rest[1, 2], rest[1, 1]))
    return Pose(time_s, tuple(pose[:3, 3].tolist()), yaw, pitch_deg(pose), roll)


def upright(x: float, y: float, z: float, heading_deg: float) -> Matrix:
    cos, sin = math.cos(math.radians(heading_deg)), math.sin(math.radians(heading_deg))
    return np.array([[cos, -sin, 0, x], [sin, cos, 0, y], [0, 0, 1, z], [0, 0, 0, 1]])


def levelled(pose: Matrix) -> Matrix:
    """The same place and heading, without pitch or roll."""
    x, y, z = pose[:3, 3]
    return upright(x, y, z, yaw_deg(pose))


def inverse(pose: Matrix) -> Matrix:
    undone = np.eye(4)
    undone[:3, :3] = pose[:3, :3].T
    undone[:3, 3] = -pose[:3, :3].T @ pose[:3, 3]
    return undone


def yaw_deg(pose: Matrix) -> float:
    """The turn about the vertical. Unlike the bearing of the nose, it holds when looking at your feet."""
    return math.degrees(math.atan2(pose[1, 0] - pose[0, 1], pose[0, 0] + pose[1, 1]))


def pitch_deg(pose: Matrix) -> float:
    return math.degrees(math.atan2(pose[2, 0], math.hypot(pose[0, 0], pose[1, 0])))


def projection(left_rad: float, right_rad: float, down_rad: float, up_rad: float) -> Matrix:
    """From an eye's space to clip space. As in OpenXR, the left and lower edges are negative angles."""
    left, right, down, up = (math.tan(angle) for angle in (left_rad, right_rad, down_rad, up_rad))
    width, height, depth = right - left, up - down, FAR_M - NEAR_M
    frustum: Matrix = np.array(
        [
            [2 / width, 0, (right + left) / width, 0],
            [0, 2 / height, (up + down) / height, 0],
            [0, 0, -(FAR_M + NEAR_M) / depth, -2 * FAR_M * NEAR_M / depth],
            [0, 0, -1, 0],
        ]
    )
    return frustum @ _TO_OPENXR
