"""A drill's row among the figures, and the card that hangs below the play between reps."""

from trainer.bus.messages.hud import DrillHud
from trainer.headset.renderer.overlay import palette
from trainer.headset.renderer.overlay.quad_batch import Quad, plate
from trainer.headset.renderer.overlay.text_layout import BODY, CENTRE, LEFT, LINE, RIGHT, TextLayout
from trainer.modes.result_text import MARKS, REPLAY_HINT

HALF_WIDTH = 21.5
MARGIN = 1.4
BIG = 2.8
RESULTS_IN_VIEW = 10
RESULT_STEP = 1.8
COUNT_ALONE_S = 2  # by then the eyes belong on the pitch

_INKS = {True: palette.GOOD, False: palette.POOR}


def scoreboard(layout: TextLayout, drill: DrillHud, y: float, height: float) -> list[Quad]:
    """In place of the match's. A dot stands for a rep to come."""
    first = max(0, len(drill.results) - RESULTS_IN_VIEW)
    shown = min(drill.reps, RESULTS_IN_VIEW)
    quads = [
        plate((-HALF_WIDTH, y - height / 2, HALF_WIDTH, y + height / 2), palette.PLATE),
        *layout.write(f"REP {drill.rep}/{drill.reps}", -HALF_WIDTH + 1.2, y),
        *layout.write(f"WON {drill.won}", HALF_WIDTH - 1.2, y, palette.WHITE, RIGHT),
    ]
    for place in range(shown):
        x = 1.5 + (place - (shown - 1) / 2) * RESULT_STEP
        if first + place < len(drill.results):
            won = drill.results[first + place]
            quads += layout.write(MARKS[won], x, y, _INKS[won], CENTRE, 2.0)
        else:
            quads.append(plate((x - 0.25, y - 0.25, x + 0.25, y + 0.25), palette.QUIET))
    return quads


def card(layout: TextLayout, drill: DrillHud | None) -> list[Quad]:
    """Laid out downwards from the middle of its top edge."""
    if drill is None or drill.stage in ("live", "replay"):
        return []
    count = drill.starts_in_s if drill.stage == "waiting" else None
    if count is not None and count <= COUNT_ALONE_S:
        return _badge(layout, str(max(count, 1)), palette.WHITE, -2)
    lines = _Lines(layout)
    if drill.verdict:
        lines.verdict(drill.verdict.success, drill.verdict_line)
    if drill.countdown:
        lines.add(drill.countdown, palette.WHITE, 2.3)
        lines.add(drill.brief, palette.WHITE)
    if drill.can_replay:
        lines.add(REPLAY_HINT, palette.QUIET)
    return [plate((-HALF_WIDTH, lines.y - 0.2, HALF_WIDTH, 0), palette.PLATE, 1.2), *lines.quads]


def replay_badge(layout: TextLayout) -> list[Quad]:
    """Where the calls go, in the sky: a replay is about feet and the ball."""
    return _badge(layout, "\N{BLACK RIGHT-POINTING TRIANGLE} SLOW REPLAY", palette.CUE, 0)


def _badge(layout: TextLayout, text: str, ink: palette.Ink, y: float) -> list[Quad]:
    half_width = layout.width(text, BIG) / 2 + MARGIN
    return [
        plate((-half_width, y - 2, half_width, y + 2), palette.PLATE),
        *layout.write(text, 0, y, ink, CENTRE, BIG),
    ]


class _Lines:
    def __init__(self, layout: TextLayout) -> None:
        self._layout = layout
        self.y = -0.9
        self.quads: list[Quad] = []

    def add(self, text: str, ink: palette.Ink, size: float = BODY) -> None:
        step = LINE * size / BODY
        for line in self._layout.wrap(text, 2 * (HALF_WIDTH - MARGIN), 3, size):
            self.quads += self._layout.write(line, 0, self.y - step / 2, ink, CENTRE, size)
            self.y -= step
        self.y -= 0.6

    def verdict(self, success: bool, reason: str) -> None:
        """A tick on a disc or a cross on a square, for those who cannot tell the colours apart."""
        layout, ink, side = self._layout, _INKS[success], 4.4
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
