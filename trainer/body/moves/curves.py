"""Smooth curves through keys, which never overshoot them."""

from bisect import bisect
from collections.abc import Callable, Mapping
from itertools import pairwise

from trainer.body.moves.pose import Pose


def hermite(start: float, end: float, start_slope: float, end_slope: float, t: float) -> float:
    eased = start + (end - start) * t * t * (3 - 2 * t)
    return eased + t * (1 - t) * (start_slope * (1 - t) - end_slope * t)


def curve(keys: Mapping[float, float]) -> Callable[[float], float]:
    times, values = list(keys), list(keys.values())
    rises = [(b - a) / (t1 - t0) for (t0, a), (t1, b) in pairwise(keys.items())]
    slopes = [rises[0], *(2 * a * b / (a + b) if a * b > 0 else 0.0 for a, b in pairwise(rises)), rises[-1]]

    def value_at(time: float) -> float:
        i = min(max(bisect(times, time), 1), len(times) - 1) - 1
        span = times[i + 1] - times[i]
        t = (time - times[i]) / span
        return hermite(values[i], values[i + 1], slopes[i] * span, slopes[i + 1] * span, t)

    return value_at


def through(keys: Mapping[float, Pose]) -> Callable[[float], Pose]:
    """The poses between key poses, which are given by phase, in order."""
    columns = zip(*(pose.channels() for pose in keys.values()), strict=True)
    curves = [curve(dict(zip(keys, values, strict=True))) for values in columns]
    return lambda phase: Pose.of([channel(phase) for channel in curves])
