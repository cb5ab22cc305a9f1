"""The shirt numbers that lie on the table. They are laid out once for a line-up, and then only moved."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from trainer.headset.renderer.overlay import palette
from trainer.headset.renderer.overlay.quad_batch import QUAD_NUMBERS, Quad, plate
from trainer.headset.renderer.overlay.text_layout import CENTRE, TextLayout
from trainer.headset.renderer.world.frame_arrays import Floats, FrameArrays, Shirt

NUMBER_SIZE, NUMBER_BELOW = 1.15, 1.3


def badges(
    pen: TextLayout, moment: FrameArrays, places: Floats, is_shown: NDArray[np.bool_]
) -> NDArray[np.float32]:
    """On the near side of each player, whichever way the pitch is turned. `places` are on the table's top."""
    quads, wearers = _line_up(pen, moment.shirts, moment.you)
    moved, at = quads.copy(), places[wearers]
    moved[:, :2] += at
    moved[:, 2:4] += at
    return moved[is_shown[wearers]].astype(np.float32)


@lru_cache(4)
def _line_up(pen: TextLayout, shirts: tuple[Shirt, ...], you: int | None) -> tuple[Floats, NDArray[np.intp]]:
    """Every quad for a player at the origin, and the row of the shirt that it belongs to."""
    worn = [(quad, row) for row, shirt in enumerate(shirts) for quad in _badge(pen, shirt, row == you)]
    quads = np.array([quad for quad, _ in worn]).reshape(-1, QUAD_NUMBERS)
    return quads, np.array([row for _, row in worn], dtype=np.intp)


def _badge(pen: TextLayout, shirt: Shirt, is_you: bool) -> list[Quad]:
    is_home, text, y = shirt.kit.startswith("home"), str(shirt.number), -NUMBER_BELOW
    ground, ink = (palette.HOME, palette.WHITE) if is_home else (palette.AWAY, palette.DARK)
    if is_you:
        ground, ink = palette.WHITE, palette.DARK
    half = 0.3 + 0.4 * len(text)
    return [plate((-half, y - 0.7, half, y + 0.7), ground), *pen.write(text, 0, y, ink, CENTRE, NUMBER_SIZE)]
