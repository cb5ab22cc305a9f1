"""What can be pointed at on the board behind the table, in its units."""

from itertools import accumulate

from trainer.headset.scene import Box
from trainer.headset.tabletop.surfaces import Point

TIMELINE = "timeline"
HALF_WIDTH = 29.0
_GAP = 0.6
_WIDTHS = {
    "previous": 4.4,
    "play": 7.2,
    "next": 4.4,
    "speed": 4.6,
    "turn": 6,
    "zoom": 7,
    "tour": 6,
    "undo": 6.8,
    "close": 6.8,
}
_LEFTS = accumulate((width + _GAP for width in _WIDTHS.values()), initial=-HALF_WIDTH)

BUTTONS: dict[str, Box] = {
    name: (left, 0.0, left + width, 3.6) for (name, width), left in zip(_WIDTHS.items(), _LEFTS, strict=False)
}
TIMELINE_BOX: Box = (-HALF_WIDTH, 4.2, HALF_WIDTH, 7.8)
_WHOLE: Box = (-HALF_WIDTH - 1, -1, HALF_WIDTH + 1, 11)


def is_on_board(point: Point) -> bool:
    return _is_inside(point, _WHOLE)


def control_at(point: Point) -> str | None:
    controls = BUTTONS | {TIMELINE: TIMELINE_BOX}
    return next((name for name, box in controls.items() if _is_inside(point, box, _GAP / 2)), None)


def share_at(point: Point) -> float:
    left, _, right, _ = TIMELINE_BOX
    return (point[0] - left) / (right - left)


def _is_inside(point: Point, box: Box, slack: float = 0) -> bool:
    (x, y), (left, bottom, right, top) = point, box
    return left - slack <= x <= right + slack and bottom - slack <= y <= top + slack
