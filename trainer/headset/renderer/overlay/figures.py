"""The rider's figures and the scoreboard, stacked upwards from the sheet's middle, most urgent first."""

from typing import NamedTuple

from trainer.bus.messages import DrillProgress, Frame, Score
from trainer.headset.renderer.overlay import drill, palette
from trainer.headset.renderer.overlay.quad_batch import Quad, plate
from trainer.headset.renderer.overlay.text_layout import CENTRE, LEFT, RIGHT, UNKNOWN, TextLayout
from trainer.text import clock

FIGURE_SIZE = 2.3
ROW = 3.4
GAP = 0.35
HALF_WIDTH = 21.5
WORKOUT_WIDTH = 48
TANK_FROM, TANK_TO = -14.4, -4.8
LOW_TANK, EMPTYING_TANK = 0.4, 0.2
ON_TARGET = 0.05  # of the target, either way


class Readings(NamedTuple):
    power_w: int | None
    target_w: int | None
    heart_rate_bpm: int | None
    workout: str | None


class Scoreboard(NamedTuple):
    score: Score
    clock_s: int

    @classmethod
    def of(cls, frame: Frame | None) -> "Scoreboard | None":
        return cls(frame.score, int(frame.clock_s)) if frame else None


def figures(pen: TextLayout, readings: Readings, scoreboard: Scoreboard | DrillProgress | None) -> list[Quad]:
    y = ROW / 2
    heart_rate = UNKNOWN if readings.heart_rate_bpm is None else str(readings.heart_rate_bpm)
    quads = [
        plate((-HALF_WIDTH, 0, HALF_WIDTH, ROW), palette.PLATE),
        *pen.write("TANK", -HALF_WIDTH + 1.2, y, palette.QUIET),
        _bar(1, palette.TRACK),
        *_power(pen, readings.power_w, readings.target_w, y),
        *pen.write("♥", 13.2, y, palette.POOR, LEFT, FIGURE_SIZE),
        *pen.write(heart_rate, 18, y, palette.WHITE, CENTRE, FIGURE_SIZE),
    ]
    if scoreboard:
        y += ROW + GAP
        if isinstance(scoreboard, Scoreboard):
            quads += _scoreboard(pen, scoreboard, y)
        else:
            quads += drill.scoreboard(pen, scoreboard, y, ROW)
    if workout := pen.fit(readings.workout or "", WORKOUT_WIDTH):
        y += ROW + GAP
        half_width = pen.width(workout) / 2 + 1.2
        quads.append(plate((-half_width, y - ROW / 2, half_width, y + ROW / 2), palette.PLATE))
        quads += pen.write(workout, 0, y, palette.WHITE, CENTRE)
    return quads


def tank(level: float) -> list[Quad]:
    ink = palette.POOR if level < EMPTYING_TANK else palette.FAIR if level < LOW_TANK else palette.GOOD
    return [_bar(min(level, 1), ink)] if level > 0 else []


def _bar(share: float, ink: palette.Ink) -> Quad:
    return plate((TANK_FROM, 0.9, TANK_FROM + share * (TANK_TO - TANK_FROM), ROW - 0.9), ink, 0.4)


def _power(pen: TextLayout, power_w: int | None, target_w: int | None, y: float) -> list[Quad]:
    """Against a target, a mark says which way to go, for those who cannot tell the colours apart."""
    power = UNKNOWN if power_w is None else str(power_w)
    if target_w is None:
        return [
            *pen.write(power, 5.2, y, palette.WHITE, RIGHT, FIGURE_SIZE),
            *pen.write("W", 5.8, y, palette.QUIET),
        ]
    ink, mark = palette.WHITE, ""
    if power_w is not None:
        if abs(power_w - target_w) <= ON_TARGET * target_w:
            ink = palette.GOOD
        else:
            ink, mark = palette.FAIR, "▴" if power_w < target_w else "▾"
    return [
        *pen.write(mark, 3.4 - pen.width(power, FIGURE_SIZE), y, ink, RIGHT, FIGURE_SIZE),
        *pen.write(power, 3.6, y, ink, RIGHT, FIGURE_SIZE),
        *pen.write(f"/{target_w} W", 3.9, y, palette.QUIET),
    ]


def _scoreboard(pen: TextLayout, scoreboard: Scoreboard, y: float) -> list[Quad]:
    bottom, top = y - ROW / 2, y + ROW / 2
    return [
        plate((-17, bottom, -5.2, top), palette.HOME),
        *pen.write("HOME", -16, y),
        *pen.write(str(scoreboard.score.home), -7.5, y, palette.WHITE, CENTRE, FIGURE_SIZE),
        plate((-5.2 + GAP, bottom, 5.2 - GAP, top), palette.PLATE),
        *pen.write(clock(scoreboard.clock_s), 0, y, palette.WHITE, CENTRE, FIGURE_SIZE),
        plate((5.2, bottom, 17, top), palette.AWAY),
        *pen.write(str(scoreboard.score.away), 7.5, y, palette.DARK, CENTRE, FIGURE_SIZE),
        *pen.write("AWAY", 16, y, palette.DARK, RIGHT),
    ]
