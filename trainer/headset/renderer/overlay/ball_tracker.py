"""A ball with an arrow, at the edge of the view, that points to a ball that is out of sight."""

import math

import numpy as np
from numpy.typing import NDArray

from devices.headset import poses
from trainer.headset.renderer.overlay import palette
from trainer.headset.renderer.overlay.quad_batch import Quad, QuadBatch, Sheet, arrow, facing, plate

ASIDE, ABOVE = 37, 31  # an ellipse that both eyes see, outside the shoulder cues
FADES_FROM_DEG, FULL_FROM_DEG = 40, 48  # off the nose. A Quest's view ends at about 48
RADIUS = 2.0
PANELS = 5
_NEAR = facing(1.5)


class BallTracker:
    """It is laid out once, pointing right, and its sheet is turned."""

    def __init__(self) -> None:
        self._icon = QuadBatch()
        self._icon.show(_icon)

    def sheet(self, ball: NDArray[np.float64] | None) -> Sheet:
        """`ball` is in head space."""
        ahead, left, up = (1, 0, 0) if ball is None else ball.tolist()
        off_deg = math.degrees(math.atan2(math.hypot(left, up), ahead))
        opacity = min(max((off_deg - FADES_FROM_DEG) / (FULL_FROM_DEG - FADES_FROM_DEG), 0), 1)
        # A ball behind is found over a shoulder, and never by looking at your feet.
        way_rad = math.atan2(up, -left - math.copysign(max(-ahead, 0), left))
        on_the_edge = poses.upright(
            ASIDE * math.cos(way_rad), ABOVE * math.sin(way_rad), 0, math.degrees(way_rad)
        )
        return Sheet(self._icon, _NEAR @ on_the_edge, "head", opacity)


def _icon() -> list[Quad]:
    box = 0, -2.2, RADIUS + 3.2, 2.2
    turns = (2 * math.pi * panel / PANELS for panel in range(PANELS))
    return [
        arrow(box, 1, palette.DARK),
        arrow(box, 1, palette.WHITE, inset=0.3),
        _disc(0, 0, RADIUS + 0.3, palette.DARK),
        _disc(0, 0, RADIUS, palette.WHITE),
        _disc(0, 0, 0.33 * RADIUS, palette.DARK),
        *(
            _disc(0.88 * RADIUS * math.cos(turn), 0.88 * RADIUS * math.sin(turn), 0.26 * RADIUS, palette.DARK)
            for turn in turns
        ),
    ]


def _disc(x: float, y: float, radius: float, ink: palette.Ink) -> Quad:
    return plate((x - radius, y - radius, x + radius, y + radius), ink, radius)
