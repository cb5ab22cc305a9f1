"""Picture and Choice: on the panel with their intervals, and in a row among the figures."""

from trainer.bus.messages import Measure, Reading
from trainer.headset.renderer.overlay import palette
from trainer.headset.renderer.overlay.habits import score_ink
from trainer.headset.renderer.overlay.quad_batch import Quad, plate
from trainer.headset.renderer.overlay.text_layout import CENTRE, LEFT, RIGHT, UNKNOWN, TextLayout

HEIGHT = 5.6
SCORE_SIZE, NAME_SIZE = 3.2, 2.0
BETWEEN = 3.0


def scores(layout: TextLayout, reading: Reading, side: float, top: float) -> list[Quad]:
    """Side by side, between `-side` and `side`."""
    return [
        *_measure(layout, "Picture", reading.picture, -side, -BETWEEN / 2, top),
        *_measure(layout, "Choice", reading.choice, BETWEEN / 2, side, top),
    ]


def row(layout: TextLayout, reading: Reading, y: float, height: float) -> list[Quad]:
    quads = [plate((-17, y - height / 2, 17, y + height / 2), palette.PLATE)]
    for name, measure, x in (("PICTURE", reading.picture, -6), ("CHOICE", reading.choice, 10)):
        score = UNKNOWN if measure.score is None else str(measure.score)
        quads += layout.write(name, x - 0.6, y, palette.QUIET, RIGHT)
        quads += layout.write(score, x + 2.6, y, palette.WHITE, CENTRE, 2.3)
    return quads


def _measure(
    layout: TextLayout, name: str, measure: Measure, left: float, right: float, top: float
) -> list[Quad]:
    def span(low: float, high: float, half_height: float, ink: palette.Ink) -> Quad:
        start, end = (left + (right - left) * score / 100 for score in (low, high))
        return plate((start - 0.2, bar_y - half_height, end + 0.2, bar_y + half_height), ink, 0.3)

    y, bar_y = top - 1.7, top - 4.4
    quads = [*layout.write(name, left, y, palette.WHITE, LEFT, NAME_SIZE), span(0, 100, 0.2, palette.TRACK)]
    if measure.score is None:
        return [*quads, *layout.write("not measured", right, y, palette.QUIET, RIGHT)]
    ink, after_name = score_ink(measure.score), left + layout.width(name, NAME_SIZE) + 0.9
    quads += layout.write(str(measure.score), after_name, y, ink, LEFT, SCORE_SIZE)
    if measure.low is not None and measure.high is not None:
        quads.append(span(measure.low, measure.high, 0.4, ink))
        quads += layout.write(f"{measure.low} to {measure.high}", right, y, palette.QUIET, RIGHT)
    return [*quads, span(measure.score, measure.score, 0.8, palette.WHITE)]
