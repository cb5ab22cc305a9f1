"""Geometry over many frames at once. The last axis of every array is x and y."""

import numpy as np

from trainer.realism.tracking.clip import FRAME_S, Array


def lengths(vectors: Array) -> Array:
    return np.asarray(np.sqrt(vectors[..., 0] ** 2 + vectors[..., 1] ** 2))


def change_per_s(series: Array) -> Array:
    """Across the frames either side, as real tracking is measured, so it is two frames shorter."""
    return (series[2:] - series[:-2]) / (2 * FRAME_S)


def hull_areas(points: Array) -> Array:
    """Of (frame, player, xy). A pair is an edge of the hull when nobody stands to its right."""
    x, y = points[..., 0], points[..., 1]
    dx, dy = x[:, None, :] - x[:, :, None], y[:, None, :] - y[:, :, None]
    leftness = dx[:, :, :, None] * dy[:, :, None, :] - dy[:, :, :, None] * dx[:, :, None, :]
    apart = dx * dx + dy * dy
    # Of men standing in one line, only the two at its ends make the edge.
    along = dx[:, :, :, None] * dx[:, :, None, :] + dy[:, :, :, None] * dy[:, :, None, :]
    within = (along >= 0) & (along <= apart[..., None])
    edges = ((leftness > 0) | ((leftness == 0) & within)).all(axis=3)
    wedges = x[:, :, None] * y[:, None, :] - y[:, :, None] * x[:, None, :]
    return np.asarray((wedges * edges).sum(axis=(1, 2)) / 2)
