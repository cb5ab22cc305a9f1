"""Angles in degrees, positive to the left."""

import math


def wrap_deg(angle_deg: float) -> float:
    return math.remainder(angle_deg, 360)


def clamp(value: float, limit: float) -> float:
    return max(-limit, min(limit, value))
