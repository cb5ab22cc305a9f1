"""A drill's row among the figures, and the card that hangs below the play between reps."""

from trainer.bus.messages.hud import DrillHud
from trainer.headset.renderer.overlay import palette
from trainer.headset.renderer.overlay.card import HALF_WIDTH, INKS, MARGIN, Card
from trainer.headset.renderer.overlay.quad_batch import Quad, plate
from trainer.headset.renderer.overlay.text_layout import CENTRE, RIGHT, TextLayout
from trainer.modes.result_text import MARKS, REPLAY_HINT, rep_count

BIG = 2.8
RESULTS_IN_VIEW = 10
RESULT_STEP = 1.8
COUNT_ALONE_S = 2  # by then the eyes belong on the pitch


def scoreboard(layout: TextLayout, drill: DrillHud, y: float, height: float) -> list[Quad]:
    """In place of the match's. A dot stands for a rep to come."""
    first = max(0, len(drill.results) - RESULTS_IN_VIEW)
    shown = min(drill.reps, RESULTS_IN_VIEW)
    quads = [
        plate((-HALF_WIDTH, y - height / 2, HALF_WIDTH, y + height / 2), palette.PLATE),
        *layout.write(f"REP {rep_count(drill)}", -HALF_WIDTH + 1.2, y),
        *layout.write(f"WON {drill.won}", HALF_WIDTH - 1.2, y, palette.WHITE, RIGHT),
    ]
    for place in range(shown):
        x = 1.5 + (place - (shown - 1) / 2) * RESULT_STEP
        if first + place < len(drill.results):
            won = drill.results[first + place]
            quads += layout.write(MARKS[won], x, y, INKS[won], CENTRE, 2.0)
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
    lines = Card(layout)
    if drill.verdict:
        lines.verdict(drill.verdict.success, drill.verdict_line)
    if drill.countdown:
        lines.add(drill.countdown, palette.WHITE, 2.3)
        lines.add(drill.brief, palette.WHITE)
    if drill.can_replay:
        lines.add(REPLAY_HINT, palette.QUIET)
    return lines.hanging()


def replay_badge(layout: TextLayout) -> list[Quad]:
    """Where the calls go, in the sky: a replay is about feet and the ball."""
    return _badge(layout, "\N{BLACK RIGHT-POINTING TRIANGLE} SLOW REPLAY", palette.CUE, 0)


def _badge(layout: TextLayout, text: str, ink: palette.Ink, y: float) -> list[Quad]:
    half_width = layout.width(text, BIG) / 2 + MARGIN
    return [
        plate((-half_width, y - 2, half_width, y + 2), palette.PLATE),
        *layout.write(text, 0, y, ink, CENTRE, BIG),
    ]
