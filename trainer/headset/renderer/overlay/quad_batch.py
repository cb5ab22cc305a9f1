"""A flat sheet of plates, arrows and letters, drawn in one call.

A sheet is laid out in degrees as seen at its middle, with +x right and +y up.
"""

import math
from collections.abc import Callable, Sequence
from itertools import chain
from typing import Literal, NamedTuple, TypeVarTuple

import numpy as np
from numpy.typing import NDArray

from devices.headset import poses
from devices.headset.poses import Matrix
from trainer.headset.renderer.overlay.palette import Ink
from trainer.headset.scene import Box

Content = TypeVarTuple("Content")
Quad = tuple[float, ...]  # its box, its detail, its ink and its shape
QUAD_NUMBERS = 13
LETTER, PLATE, ARROW, RIM = range(4)  # the shaders' shapes
# The head's place and heading; those and its pitch; or the whole head.
Follows = Literal["nothing", "heading", "gaze", "head"]

_NONE: NDArray[np.float32] = np.empty((0, QUAD_NUMBERS), np.float32)


def plate(box: Box, ink: Ink, radius: float = 0.8) -> Quad:
    left, bottom, right, top = box
    return *box, min(radius, (right - left) / 2, (top - bottom) / 2), 0, 0, 0, *ink, PLATE


def arrow(box: Box, rightwards: int, ink: Ink, inset: float = 0) -> Quad:
    return *box, rightwards, inset, 0, 0, *ink, ARROW


def rim(clear_deg: float, dark_deg: float, ink: Ink) -> Quad:
    """Covers all that is further than an angle from the sheet's middle, out to the edge of any lens."""
    reach = math.degrees(math.tan(math.radians(85)))
    return -reach, -reach, reach, reach, clear_deg, dark_deg, 0, 0, *ink, RIM


def facing(distance_m: float, up_deg: float = 0) -> Matrix:
    """From a sheet to the space it hangs in: ahead of the origin, and square on to it."""
    degree_m = distance_m * math.radians(1)
    cos, sin = math.cos(math.radians(up_deg)), math.sin(math.radians(up_deg))
    return np.array(
        [
            [0, -sin * degree_m, 0, cos * distance_m],
            [-degree_m, 0, 0, 0],
            [0, cos * degree_m, 0, sin * distance_m],
            [0, 0, 0, 1],
        ]
    )


def shifted(up: float) -> Matrix:
    """Slides a sheet within its own plane."""
    return poses.upright(0, up, 0, 0)


class QuadBatch:
    def __init__(self) -> None:
        self.quads = (
            _NONE  # a row for each. It is replaced, never changed, so a renderer knows one it has seen
        )
        self._content: object = None

    def show(self, lay_out: Callable[[*Content], Sequence[Quad]], *content: *Content) -> None:
        """Lay the content out, unless it is showing already. Later quads cover earlier ones."""
        if content == self._content:
            return
        quads = lay_out(*content)
        self.fill(np.fromiter(chain.from_iterable(quads), np.float32).reshape(-1, QUAD_NUMBERS))
        self._content = content

    def fill(self, quads: NDArray[np.float32]) -> None:
        self._content, self.quads = None, quads


class Sheet(NamedTuple):
    """A batch where it hangs: in head space if it follows the head, and otherwise in rider space.

    A renderer with a newer head than the one that it was placed for moves it by what it `follows`.
    """

    batch: QuadBatch
    place: Matrix
    follows: Follows = "nothing"
    opacity: float = 1

    @property
    def is_visible(self) -> bool:
        return self.opacity > 0 and len(self.batch.quads) > 0
