"""The place on the pitch that a beam means."""

import numpy as np

from trainer.bus.messages import Frame
from trainer.review.notes import SNAP_M
from trainer.tabletop.aiming import Aim
from trainer.tabletop.framing import PLAYER_HEIGHT_M, Framing
from trainer.tabletop.surfaces import TOP, Point

BODY_RADIUS_M = 0.35


def picked(aim: Aim, framing: Framing, frame: Frame) -> Point | None:
    """Where it lands, unless it goes through a player on its way to the empty grass behind him."""
    if aim.on_top is None or aim.beam is None:
        return None
    landing, size = framing.on_pitch(aim.on_top), framing.figure_size
    places = np.array([(player.x_m, player.y_m) for player in frame.players])
    offsets = places - landing
    if np.hypot(*offsets.T).min() <= SNAP_M:
        return landing
    hand = np.linalg.solve(TOP.to_rider() @ framing.pitch_to_top(), (*aim.beam.start, 1))
    below_heads = (hand[:2] - landing) * min(size * PLAYER_HEIGHT_M / hand[2], 1)
    along = (offsets @ below_heads / max(below_heads @ below_heads, 1e-9)).clip(0, 1)
    misses_m = np.hypot(*(offsets - along[:, None] * below_heads).T)
    player = frame.players[misses_m.argmin()]
    return (player.x_m, player.y_m) if misses_m.min() <= size * BODY_RADIUS_M else landing
