"""A plate with centred lines on it, laid out downwards from the middle of its top edge."""

from trainer.headset.renderer.overlay import palette
from trainer.headset.renderer.overlay.quad_batch import Quad, plate
from trainer.headset.renderer.overlay.text_layout import BODY, CENTRE, LEFT, LINE, TextLayout
from trainer.modes.result_text import MARKS

HALF_WIDTH = 21.5
MARGIN = 1.4
INKS = {True: palette.GOOD, False: palette.POOR}


class Card:
    def __init__(self, layout: TextLayout) -> None:
        self._layout = layout
        self.y = -0.9
        self.quads: list[Quad] = []

    def add(self, text: str, ink: palette.Ink, size: float = BODY, most_lines: int = 3) -> None:
        step = LINE * size / BODY
        for line in self._layout.wrap(text, 2 * (HALF_WIDTH - MARGIN), most_lines, size):
            self.quads += self._layout.write(line, 0, self.y - step / 2, ink, CENTRE, size)
            self.y -= step
        self.y -= 0.6

    def verdict(self, success: bool, reason: str) -> None:
        """A tick on a disc or a cross on a square, for those who cannot tell the colours apart."""
        layout, ink, side = self._layout, INKS[success], 4.4
        lines = layout.wrap(reason, 2 * (HALF_WIDTH - MARGIN) - side - 1.2, 3, 2.0)
        left = -(side + 1.2 + max((layout.width(line, 2.0) for line in lines), default=0)) / 2
        height = max(len(lines), 2) * 2.7
        middle = self.y - height / 2
        box = left, middle - side / 2, left + side, middle + side / 2
        self.quads.append(plate(box, ink, side if success else 0.2))
        self.quads += layout.write(MARKS[success], left + side / 2, middle, palette.DARK, CENTRE, 3.4)
        for index, line in enumerate(lines):
            y = middle + ((len(lines) - 1) / 2 - index) * 2.7
            self.quads += layout.write(line, left + side + 1.2, y, ink, LEFT, 2.0)
        self.y -= height + 0.6

    def hanging(self) -> list[Quad]:
        return [plate((-HALF_WIDTH, self.y - 0.2, HALF_WIDTH, 0), palette.PLATE, 1.2), *self.quads]

    def standing(self) -> list[Quad]:
        """From the middle of its bottom edge."""
        up = 0.2 - self.y
        return [(left, low + up, right, high + up, *rest) for left, low, right, high, *rest in self.hanging()]
