"""The seven habits as a table on the panel."""

from collections.abc import Sequence

from trainer.bus.messages import Basis, Habit
from trainer.coach.wording import amount
from trainer.headset.renderer.overlay import palette
from trainer.headset.renderer.overlay.quad_batch import Quad, plate
from trainer.headset.renderer.overlay.text_layout import LINE, RIGHT, TextLayout

# A target is our own choice, and must never read as what professionals do.
BASES: dict[Basis, str] = {"published": "pros", "measured": "match data", "target": "our target"}
GOOD_SCORE, FAIR_SCORE = 75, 45

# The columns, from the table's left edge.
BAR_FROM, BAR_TO, SCORE_TO, VALUE_TO, REFERENCE_TO, BASIS_FROM = 16, 23.5, 27.7, 35, 42.3, 43.3


def height(habits: Sequence[Habit]) -> float:
    return (len(habits) + 1) * LINE


def score_ink(score: int) -> palette.Ink:
    return palette.GOOD if score >= GOOD_SCORE else palette.FAIR if score >= FAIR_SCORE else palette.POOR


def table(layout: TextLayout, habits: Sequence[Habit], left: float, top: float) -> list[Quad]:
    y = top - LINE / 2
    quads = [
        *layout.write("Score", left + BAR_FROM, y, palette.QUIET),
        *layout.write("You", left + VALUE_TO, y, palette.QUIET, RIGHT),
        *layout.write("Reference", left + BASIS_FROM - 3, y, palette.QUIET),
    ]
    for habit in habits:
        y -= LINE
        quads += [
            *layout.write(habit.id.replace("_", " ").capitalize(), left, y),
            *_result(layout, habit, left, y),
            *layout.write(amount(habit.reference, habit), left + REFERENCE_TO, y, palette.QUIET, RIGHT),
            *layout.write(BASES[habit.basis], left + BASIS_FROM, y, palette.QUIET),
        ]
    return quads


def _result(layout: TextLayout, habit: Habit, left: float, y: float) -> Sequence[Quad]:
    if habit.value is None or habit.score is None:
        return layout.write("not measured", left + BAR_FROM, y, palette.QUIET)

    def bar(score: int, ink: palette.Ink) -> Quad:
        end = BAR_FROM + (BAR_TO - BAR_FROM) * score / 100
        return plate((left + BAR_FROM, y - 0.55, left + end, y + 0.55), ink, 0.3)

    score = habit.score
    ink = score_ink(score)
    return [
        bar(100, palette.TRACK),
        *([bar(score, ink)] if score > 0 else []),
        *layout.write(str(score), left + SCORE_TO, y, ink, RIGHT),
        *layout.write(amount(habit.value, habit), left + VALUE_TO, y, palette.WHITE, RIGHT),
    ]
