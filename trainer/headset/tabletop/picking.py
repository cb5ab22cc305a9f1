"""The place on the pitch that a beam means."""

import numpy as np

from trainer.bus.messages import Frame
from trainer.headset.tabletop.aiming import Aim
from trainer.headset.tabletop.surfaces import TOP, Point, is_on_top
from trainer.headset.tabletop.viewport import PLAYER_HEIGHT_M, Viewport
from trainer.review.notes import SNAP_M

BODY_RADIUS_M = 0.35


def picked(aim: Aim, viewport: Viewport, frame: Frame) -> Point | None:
    """Where it lands, unless it goes through a player on its way to the empty grass behind him."""
    if aim.level_with_top is None or aim.beam is None:
        return None
    landing, size = viewport.on_pitch(aim.level_with_top), viewport.figure_size
    places = np.array([(player.x_m, player.y_m) for player in frame.players])
    offsets = places - landing
    if aim.on_top and np.hypot(*offsets.T).min() <= SNAP_M:
        return landing
    hand = np.linalg.solve(TOP.to_rider() @ viewport.pitch_to_top(), (*aim.beam.start, 1))
    below_heads = (hand[:2] - landing) * min(size * PLAYER_HEIGHT_M / hand[2], 1)
    along = (offsets @ below_heads / max(below_heads @ below_heads, 1e-9)).clip(0, 1)
    misses_m = np.hypot(*(offsets - along[:, None] * below_heads).T)
    player = frame.players[misses_m.argmin()]
    x, y, *_ = viewport.pitch_to_top() @ (player.x_m, player.y_m, 0, 1)
    if misses_m.min() <= size * BODY_RADIUS_M and is_on_top((x, y)):
        return player.x_m, player.y_m
    return landing if aim.on_top else None
