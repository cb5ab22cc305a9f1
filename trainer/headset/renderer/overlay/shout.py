"""A team-mate's call, to be seen: over his head, or at the side of the view on which he is."""

from trainer.bus.messages import Side
from trainer.headset.renderer.overlay import palette
from trainer.headset.renderer.overlay.cues import PADDING, RIGHTWARDS
from trainer.headset.renderer.overlay.quad_batch import Quad, plate
from trainer.headset.renderer.overlay.text_layout import CENTRE, TextLayout

FURTHEST_DEG = 24  # from the nose, so that it is read without a turn of the eyes
BELOW_CALLS_DEG = 4.2
SIZE, HALF_HEIGHT, EDGE = 2.4, 1.7, 0.25


def bubble(layout: TextLayout, text: str | None, side: Side | None) -> list[Quad]:
    if text is None:
        return []
    half_width = layout.width(text, SIZE) / 2 + PADDING
    quads = []
    for ink, grown in ((palette.DARK, EDGE), (palette.WHITE, 0)):
        x, y = half_width + grown, HALF_HEIGHT + grown
        quads.append(plate((-x, -y, x, y), ink, radius=1.2))
        # A tail, since an arrow beside "Man on!" would seem to point to the marker.
        tip_x, tip_y = (RIGHTWARDS[side] * (half_width + 1.6), 0) if side else (0, -HALF_HEIGHT - 1)
        reach = 0.25 + grown
        quads.append(plate((min(tip_x, 0) - reach, tip_y - reach, max(tip_x, 0) + reach, reach), ink))
    return [*quads, *layout.write(text, 0, 0, palette.DARK, CENTRE, SIZE)]
