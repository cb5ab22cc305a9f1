"""Arithmetic on what changes from frame to frame. Frames are the first axis."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]


def lengths(vectors: Floats) -> Floats:
    found: Floats = np.linalg.norm(vectors, axis=-1)
    return found


def unit(vectors: Floats) -> Floats:
    return vectors / np.maximum(lengths(vectors), 1e-9)[..., None]


def smoothed(values: Floats, frames: float) -> Floats:
    """A running mean. The ends are mirrored through their last value, so that a slope is kept."""
    half = round(frames / 2)
    padded = np.pad(values, [(half, half)] + [(0, 0)] * (values.ndim - 1), "reflect", reflect_type="odd")
    means: Floats = np.lib.stride_tricks.sliding_window_view(padded, 2 * half + 1, axis=0).mean(axis=-1)
    return means


def rate(values: Floats, fps: float) -> Floats:
    rates: Floats = np.gradient(values, axis=0) * fps
    return rates


def runs(flags: NDArray[np.bool_]) -> list[tuple[int, int]]:
    """The start and end of each unbroken stretch."""
    edges = np.flatnonzero(np.diff(flags, prepend=False, append=False)).tolist()
    return list(zip(edges[::2], edges[1::2], strict=True))


def sampled(rows: Floats, at: Floats) -> Floats:
    """Between rows."""
    before = np.clip(at.astype(int), 0, len(rows) - 2)
    between: Floats = rows[before] + (rows[before + 1] - rows[before]) * (at - before)[:, None]
    return between
