"""The board, laid out upwards from its buttons."""

from trainer.bus.messages import Score
from trainer.headset.renderer.overlay import palette
from trainer.headset.renderer.overlay.quad_batch import Quad, plate
from trainer.headset.renderer.overlay.text_layout import CENTRE, LINE, RIGHT, TextLayout
from trainer.headset.scene import Board, Box, Button

MARGIN = 1.2
CLOCK_WIDTH, SCORE_WIDTH = 19, 8
NOTE_LINES = 9  # the longest note fits, if it is alone

_PIPS = {"event": (palette.QUIET, 0.5), "goal": (palette.GOOD, 1.0), "note": (palette.CUE, 1.4)}


def board(pen: TextLayout, shown: Board) -> list[Quad]:
    left, bottom, right, top = shown.timeline
    width, middle, y = right - left, (bottom + top) / 2, top + LINE / 2
    quads = [quad for button in shown.buttons for quad in _button(pen, button)]
    quads.append(plate((left, middle - 0.25, right, middle + 0.25), palette.TRACK))
    for kind, share in shown.pips:
        (ink, half_height), x = _PIPS[kind], left + share * width
        quads.append(plate((x - 0.16, middle - half_height, x + 0.16, middle + half_height), ink))
    title_width = width - CLOCK_WIDTH - (SCORE_WIDTH + 1 if shown.score else 0)
    quads += pen.write(pen.fit(shown.title, title_width), left, y)
    if shown.score:
        quads += _score(pen, shown.score, right - CLOCK_WIDTH, y)
    y += LINE + 0.3
    quads += pen.write(pen.fit(shown.hint, width), left, y, palette.QUIET)
    y += LINE / 2 + 0.6
    return [
        plate((left - MARGIN, -MARGIN if shown.buttons else bottom, right + MARGIN, y), palette.DARK, 1.2),
        *quads,
        *_captions(pen, shown, y + 0.5),
    ]


def _score(pen: TextLayout, score: Score, right: float, y: float) -> list[Quad]:
    quads = []
    for goals, x, ground, ink in (
        (score.home, right - 5.6, palette.HOME, palette.WHITE),
        (score.away, right - 2.2, palette.AWAY, palette.DARK),
    ):
        quads += [
            plate((x - 1.6, y - 1.15, x + 1.6, y + 1.15), ground, 0.4),
            *pen.write(str(goals), x, y, ink, CENTRE),
        ]
    return quads


def _captions(pen: TextLayout, shown: Board, y: float) -> list[Quad]:
    """On a plate of their own, so that nothing moves as they come and go."""
    left, _, right, _ = shown.timeline
    said = [
        (shown.error, 3, palette.POOR),
        *((note, NOTE_LINES // len(shown.notes), palette.CUE) for note in shown.notes),
        (shown.event, 1, palette.WHITE),
    ]
    lines = [(line, ink) for text, most, ink in said for line in pen.wrap(text or "", right - left, most)]
    if not lines:
        return []
    top = y + len(lines) * LINE + 1.2
    quads = [plate((left - MARGIN, y, right + MARGIN, top), palette.DARK, 1.2)]
    for index, (line, ink) in enumerate(lines):
        quads += pen.write(line, left, top - 0.6 - (index + 0.5) * LINE, ink)
    return quads


def playhead(pen: TextLayout, timeline: Box, played: float, clock: str) -> list[Quad]:
    left, bottom, right, top = timeline
    x, y = left + played * (right - left), (bottom + top) / 2
    return [
        plate((x - 0.6, y - 0.6, x + 0.6, y + 0.6), palette.WHITE),
        *pen.write(clock, right, top + LINE / 2, palette.WHITE, RIGHT),
    ]


def _button(pen: TextLayout, button: Button) -> list[Quad]:
    left, bottom, right, top = button.box
    is_lit = button.is_pointed_at and button.is_usable
    ground, ink = (palette.CHOSEN, palette.DARK) if is_lit else (palette.TRACK, palette.WHITE)
    label = pen.write(
        button.label,
        (left + right) / 2,
        (bottom + top) / 2,
        ink if button.is_usable else palette.DARK,
        CENTRE,
    )
    return [plate(button.box, ground), *label]
