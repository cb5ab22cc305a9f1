"""The menu and the ratings, laid out downwards from the middle of the panel's top edge."""

from trainer.headset.renderer.overlay import habits, palette, reading
from trainer.headset.renderer.overlay.quad_batch import Quad, plate
from trainer.headset.renderer.overlay.text_layout import BODY, CENTRE, LEFT, LINE, RIGHT, TextLayout
from trainer.headset.scene import Panel, Row

MENU_WIDTH, RATINGS_WIDTH = 44, 54
MENU_TOP, RATINGS_TOP = 15, 22  # above the eyes: the rest hangs below, where looking is easier
READING_UP = 5
MARGIN = 2
GAP = 0.8
TITLE_SIZE = 2.5
ROW = 2.9
ROWS_IN_VIEW, ROWS_UNDER_HABITS = 9, 4
TEXT_LINES, LINES_OVER_HABITS, TIP_LINES_OVER_HABITS = 10, 5, 4
CHEVRON = 1.8  # the room for one


def top(panel: Panel) -> float:
    return (RATINGS_TOP if panel.habits else MENU_TOP) + (READING_UP if panel.reading else 0)


def lay_out(layout: TextLayout, panel: Panel | None, notice: str | None) -> list[Quad]:
    if panel is None:
        return []
    page = _Page(layout, RATINGS_WIDTH if panel.habits or panel.reading else MENU_WIDTH)
    page.paragraph(panel.title, 1, palette.WHITE, size=TITLE_SIZE)
    page.paragraph(notice, 3, palette.FAIR)
    if panel.reading:
        page.quads += reading.scores(layout, panel.reading, page.side, page.y)
        page.y -= reading.HEIGHT + GAP / 2
    page.paragraph(panel.reading_tip, TIP_LINES_OVER_HABITS if panel.habits else TEXT_LINES, palette.WHITE)
    page.paragraph(panel.text, LINES_OVER_HABITS if panel.habits else TEXT_LINES, palette.WHITE)
    if panel.habits:
        page.quads += habits.table(layout, panel.habits, -page.side, page.y)
        page.y -= habits.height(panel.habits) + GAP
    if panel.rows:
        page.rows(panel.rows, panel.chosen, ROWS_UNDER_HABITS if panel.habits else ROWS_IN_VIEW)
    page.paragraph(panel.hint, 1, palette.QUIET, CENTRE)
    return [
        plate((-page.side - MARGIN, page.y - 0.4, page.side + MARGIN, 0), palette.DARK, 1.5),
        *page.quads,
    ]


class _Page:
    def __init__(self, layout: TextLayout, width: float) -> None:
        self._layout = layout
        self.side = width / 2
        self.y = -1.2
        self.quads: list[Quad] = []

    def paragraph(
        self, text: str | None, most_lines: int, ink: palette.Ink, align: float = LEFT, size: float = BODY
    ) -> None:
        lines = self._layout.wrap(text or "", 2 * self.side, most_lines, size)
        x, step = self.side * (2 * align - 1), LINE * size / BODY
        for line in lines:
            self.quads += self._layout.write(line, x, self.y - step / 2, ink, align, size)
            self.y -= step
        if lines:
            self.y -= GAP

    def rows(self, rows: list[Row], chosen: int, in_view: int) -> None:
        """The chosen row keeps to the middle, so that the ones on either side of it can be seen."""
        first = max(0, min(chosen - in_view // 2, len(rows) - in_view))
        if len(rows) > in_view:
            self._scroll_bar(in_view * ROW, first / len(rows), (first + in_view) / len(rows))
        for index, row in enumerate(rows[first : first + in_view], first):
            self._row(row, index == chosen)
            self.y -= ROW
        self.y -= GAP

    def _scroll_bar(self, height: float, start: float, end: float) -> None:
        left, right = self.side + 1.1, self.side + 1.6
        self.quads += [
            plate((left, self.y - height, right, self.y), palette.TRACK),
            plate((left, self.y - end * height, right, self.y - start * height), palette.WHITE),
        ]

    def _row(self, row: Row, is_chosen: bool) -> None:
        layout, y = self._layout, self.y - ROW / 2
        ink, quiet = (palette.DARK, palette.DARK) if is_chosen else (palette.WHITE, palette.QUIET)
        if is_chosen:
            self.quads.append(
                plate((-self.side - 0.8, self.y - ROW, self.side + 0.8, self.y), palette.CHOSEN)
            )
        label = layout.fit(row.label, 2 * self.side if row.value is None else 1.2 * self.side)
        self.quads += layout.write(label, -self.side, y, ink)
        if row.value is not None:
            value = layout.fit(row.value, 2 * self.side - layout.width(label) - 3 * CHEVRON)
            end = self.side - CHEVRON
            self.quads += [
                *layout.write(
                    "\u2039", end - layout.width(value) - CHEVRON, y + 0.15, quiet, LEFT, TITLE_SIZE
                ),
                *layout.write(value, end, y, ink, RIGHT),
                *layout.write("\u203a", self.side, y + 0.15, quiet, RIGHT, TITLE_SIZE),
            ]
