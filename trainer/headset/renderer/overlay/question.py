"""A question and then its verdict, each standing on the middle of its bottom edge."""

from trainer.bus.messages.hud import QuestionHud
from trainer.headset.renderer.overlay import palette
from trainer.headset.renderer.overlay.card import HALF_WIDTH, MARGIN, Card
from trainer.headset.renderer.overlay.quad_batch import Quad, arrow, plate
from trainer.headset.renderer.overlay.text_layout import BODY, CENTRE, TextLayout

HINT = "Flick the stick that you run with"
TEXT_SIZE, OPTION_SIZE = 2.4, 2.8
OPTION_HEIGHT = 5.6
ARROW_WIDTH = 3.6
SIDE = HALF_WIDTH - MARGIN
TIMER_BOTTOM, TIMER_TOP = 0.9, 1.7
HURRY = 0.3  # of the time


def card(layout: TextLayout, question: QuestionHud | None) -> list[Quad]:
    if question is None:
        return []
    lines = Card(layout)
    if question.correct is not None:
        lines.verdict(question.picked == question.correct, question.verdict or question.correct.capitalize())
        return lines.standing()
    lines.add(question.text, palette.WHITE, TEXT_SIZE)
    for way, word in zip((-1, 1), question.options, strict=False):
        lines.quads += _option(layout, word.upper(), way, lines.y - OPTION_HEIGHT / 2)
    lines.y -= OPTION_HEIGHT + 0.4
    lines.add(HINT, palette.QUIET)
    lines.y -= TIMER_TOP - 0.5
    return lines.standing()


def timer(question: QuestionHud | None) -> list[Quad]:
    """It shrinks from both ends, so that it points to neither answer."""
    if question is None or question.correct is not None or question.left <= 0:
        return []
    half_width, ink = SIDE * question.left, palette.POOR if question.left < HURRY else palette.WHITE
    return [plate((-half_width, TIMER_BOTTOM, half_width, TIMER_TOP), ink)]


def _option(layout: TextLayout, word: str, way: int, y: float) -> list[Quad]:
    inner, outer = 0.5, SIDE
    room, arrow_x = outer - inner - ARROW_WIDTH - 2.4, way * (outer - 0.8 - ARROW_WIDTH / 2)
    size = max(BODY, min(OPTION_SIZE, room / max(layout.width(word, 1), 1)))
    left, right = sorted((way * inner, way * outer))
    return [
        plate((left, y - OPTION_HEIGHT / 2, right, y + OPTION_HEIGHT / 2), palette.CHOSEN),
        arrow((arrow_x - ARROW_WIDTH / 2, y - 1.6, arrow_x + ARROW_WIDTH / 2, y + 1.6), way, palette.DARK),
        *layout.write(
            layout.fit(word, room + 0.1, size), way * (inner + 0.8 + room / 2), y, palette.DARK, CENTRE, size
        ),
    ]
