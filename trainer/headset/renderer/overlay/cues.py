"""What must be seen at once: the shoulder to check, the way to a marked player, the effort, the notice."""

from trainer.bus.messages import Side
from trainer.headset.renderer.overlay import palette
from trainer.headset.renderer.overlay.quad_batch import Quad, arrow, plate
from trainer.headset.renderer.overlay.text_layout import CENTRE, LINE, TextLayout

RIGHTWARDS = {"left": -1, "right": 1}
ASIDE = 16  # leaves the middle clear for the ball coming to your feet
MARKED_ASIDE = 20
ARROW_DOWN = 19
CHECK_DOWN = 12.5
CALL_SIZE = 2.8
CALL_HEIGHT = 4
NOTICE_WIDTH = 44
PADDING = 1.2


def shoulder(layout: TextLayout, to_check: Side | None, check: Side | None) -> list[Quad]:
    """Laid out from the middle of the view. Dark edges hold the yellow apart from grass, kit and sky."""
    quads = []
    if to_check:
        way = RIGHTWARDS[to_check]
        box = way * ASIDE - 6, -ARROW_DOWN - 4.2, way * ASIDE + 6, -ARROW_DOWN + 4.2
        quads += [arrow(box, way, palette.DARK), arrow(box, way, palette.CUE, inset=0.3)]
    if check:
        x, y = RIGHTWARDS[check] * ASIDE, -CHECK_DOWN
        half_width = layout.width("CHECK!", CALL_SIZE) / 2 + PADDING
        quads += [
            plate((x - half_width, y - CALL_HEIGHT / 2, x + half_width, y + CALL_HEIGHT / 2), palette.DARK),
            *layout.write("CHECK!", x, y, palette.CUE, CENTRE, CALL_SIZE),
        ]
    return quads


def towards_marked(side: Side | None) -> list[Quad]:
    """Level with the eyes, and not yellow, so that it is not taken for a shoulder to check."""
    if side is None:
        return []
    way = RIGHTWARDS[side]
    box = way * MARKED_ASIDE - 4.5, -5.4, way * MARKED_ASIDE + 4.5, 1.4
    return [arrow(box, way, palette.DARK), arrow(box, way, palette.MARK, inset=0.3)]


def calls(layout: TextLayout, call: str, notice: str | None) -> list[Quad]:
    """Side by side when there are both, so that neither is pushed on to the play."""
    call_width = layout.width(call, CALL_SIZE) + 2 * PADDING if call else 0
    lines = layout.wrap(notice or "", NOTICE_WIDTH - call_width, 2)
    notice_width = max((layout.width(line) + 2 * PADDING for line in lines), default=0)
    half_width = (call_width + notice_width + (0.5 if call and lines else 0)) / 2
    quads = []
    if call:
        box = -half_width, -CALL_HEIGHT / 2, call_width - half_width, CALL_HEIGHT / 2
        quads.append(plate(box, palette.EFFORT))
        quads += layout.write(call, call_width / 2 - half_width, 0, palette.WHITE, CENTRE, CALL_SIZE)
    if lines:
        half_height = max(CALL_HEIGHT, len(lines) * LINE + 0.6) / 2
        quads.append(plate((half_width - notice_width, -half_height, half_width, half_height), palette.PLATE))
        for index, line in enumerate(lines):
            y = ((len(lines) - 1) / 2 - index) * LINE
            quads += layout.write(line, half_width - notice_width / 2, y, palette.WHITE, CENTRE)
    return quads
