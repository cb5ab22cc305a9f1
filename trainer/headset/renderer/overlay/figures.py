"""The rider's figures and the scoreboard, stacked upwards from the sheet's middle, most urgent first."""

from trainer.bus.messages import Reading
from trainer.bus.messages.hud import Figures, Hud, Scoreboard
from trainer.headset.renderer.overlay import drill, palette, reading
from trainer.headset.renderer.overlay.quad_batch import Quad, plate
from trainer.headset.renderer.overlay.text_layout import CENTRE, LEFT, RIGHT, UNKNOWN, TextLayout

FIGURE_SIZE = 2.3
ROW = 3.4
GAP = 0.35
HALF_WIDTH = 21.5
WORKOUT_WIDTH = 48
TANK_FROM, TANK_TO = -14.4, -4.8
LOW_TANK, EMPTYING_TANK = 0.4, 0.2
_MARKS = {"Push": "▴", "Ease": "▾"}  # for those who cannot tell the colours apart


def figures(layout: TextLayout, hud: Hud, so_far: Reading | None) -> list[Quad]:
    y = ROW / 2
    heart_rate = UNKNOWN if hud.figures.heart_rate_bpm is None else str(hud.figures.heart_rate_bpm)
    quads = [
        plate((-HALF_WIDTH, 0, HALF_WIDTH, ROW), palette.PLATE),
        *layout.write("TANK", -HALF_WIDTH + 1.2, y, palette.QUIET),
        _bar(1, palette.TRACK),
        *_power(layout, hud.figures, y),
        *layout.write("♥", 13.2, y, palette.POOR, LEFT, FIGURE_SIZE),
        *layout.write(heart_rate, 18, y, palette.WHITE, CENTRE, FIGURE_SIZE),
    ]
    if hud.drill:
        y += ROW + GAP
        quads += drill.scoreboard(layout, hud.drill, y, ROW)
    elif hud.scoreboard:
        y += ROW + GAP
        quads += _scoreboard(layout, hud.scoreboard, y)
    if hud.workout:
        workout = layout.fit(hud.workout.line, WORKOUT_WIDTH)
        y += ROW + GAP
        half_width = layout.width(workout) / 2 + 1.2
        quads.append(plate((-half_width, y - ROW / 2, half_width, y + ROW / 2), palette.PLATE))
        quads += layout.write(workout, 0, y, palette.WHITE, CENTRE)
    if so_far:
        quads += reading.row(layout, so_far, y + ROW + GAP, ROW)
    return quads


def tank(level: float) -> list[Quad]:
    ink = palette.POOR if level < EMPTYING_TANK else palette.FAIR if level < LOW_TANK else palette.GOOD
    return [_bar(min(level, 1), ink)] if level > 0 else []


def _bar(share: float, ink: palette.Ink) -> Quad:
    return plate((TANK_FROM, 0.9, TANK_FROM + share * (TANK_TO - TANK_FROM), ROW - 0.9), ink, 0.4)


def _power(layout: TextLayout, own: Figures, y: float) -> list[Quad]:
    power = UNKNOWN if own.power_w is None else str(own.power_w)
    if own.advice is None:
        return [
            *layout.write(power, 5.2, y, palette.WHITE, RIGHT, FIGURE_SIZE),
            *layout.write("W", 5.8, y, palette.QUIET),
        ]
    ink, mark = palette.WHITE, ""
    if own.power_w is not None:
        ink, mark = palette.GOOD if own.advice == "Hold" else palette.FAIR, _MARKS.get(own.advice, "")
    return [
        *layout.write(mark, 3.4 - layout.width(power, FIGURE_SIZE), y, ink, RIGHT, FIGURE_SIZE),
        *layout.write(power, 3.6, y, ink, RIGHT, FIGURE_SIZE),
        *layout.write(f"/{own.target_w} W", 3.9, y, palette.QUIET),
    ]


def _scoreboard(layout: TextLayout, scoreboard: Scoreboard, y: float) -> list[Quad]:
    bottom, top = y - ROW / 2, y + ROW / 2
    home, away = scoreboard.home, scoreboard.away
    shirt, ink = map(palette.ink, away.colours) if away.colours else (palette.AWAY, palette.DARK)
    return [
        plate((-17, bottom, -5.2, top), palette.HOME),
        *layout.write(home.short or home.name.upper(), -16, y),
        *layout.write(str(home.points), -7.5, y, palette.WHITE, CENTRE, FIGURE_SIZE),
        plate((-5.2 + GAP, bottom, 5.2 - GAP, top), palette.PLATE),
        *layout.write(scoreboard.clock, 0, y, palette.WHITE, CENTRE, FIGURE_SIZE),
        plate((5.2, bottom, 17, top), shirt),
        *layout.write(str(away.points), 7.5, y, ink, CENTRE, FIGURE_SIZE),
        *layout.write(away.short or away.name.upper(), 16, y, ink, RIGHT),
    ]
