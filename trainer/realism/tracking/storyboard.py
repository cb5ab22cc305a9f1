"""A stretch of a game as a sheet of small pitches, to look at as a coach would."""

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from profiles.formats import FORMATS
from sim.codes import TICKS_PER_S, EventKind
from sim.game import Game
from sim.maths import cos, sin
from sim.view import Event, Snapshot
from trainer.realism.tracking.from_sim import FRAME_TICKS
from trainer.realism.tracking.pitch_plot import BALL_COLOUR, TEAM_COLOURS, draw_pitch

ROWS, COLUMNS = 3, 3
PANEL_S = 2
LEAD_IN_S = 10


def storyboard(game: Game, at_s: float) -> Figure:
    """Plays a new game up to the moment, and draws from a little before it to a little after."""
    game.step(ticks=max(round((at_s - LEAD_IN_S) * TICKS_PER_S), 0))
    picture = Figure(figsize=(6 * COLUMNS, 4.3 * ROWS), layout="constrained")
    for axes in picture.subplots(ROWS, COLUMNS).flat:
        frames: list[Snapshot] = [game.snapshot()]
        events: list[Event] = []
        for _ in range(PANEL_S * TICKS_PER_S // FRAME_TICKS):
            events += game.step(ticks=FRAME_TICKS)
            frames.append(game.snapshot())
        draw_pitch(axes, FORMATS[game.setup.format].pitch)
        _draw_play(axes, frames)
        axes.set_title(_caption(frames[-1], events), fontsize=10)
    return picture


def _draw_play(axes: Axes, frames: list[Snapshot]) -> None:
    for p in frames[-1].players:
        colour, trail = TEAM_COLOURS[p.team], [frame.players[p.id] for frame in frames]
        axes.plot([step.x for step in trail], [step.y for step in trail], color=colour, linewidth=1.2)
        axes.plot(
            [p.x, p.x + 2 * cos(p.facing_rad)], [p.y, p.y + 2 * sin(p.facing_rad)], color=colour, linewidth=3
        )
        axes.plot(p.x, p.y, "o", color=colour, markersize=10)
        axes.text(
            p.x, p.y, str(p.number), ha="center", va="center", fontsize=7, color=("white", "black")[p.team]
        )
    balls = [frame.ball for frame in frames]
    axes.plot([ball.x for ball in balls], [ball.y for ball in balls], color=BALL_COLOUR, linewidth=0.8)
    sizes = [3 + 8 * ball.z for ball in balls[:-1]] + [22 + 8 * balls[-1].z]
    axes.scatter([ball.x for ball in balls], [ball.y for ball in balls], sizes, BALL_COLOUR, zorder=4)


def _caption(now: Snapshot, events: list[Event]) -> str:
    happened = [
        event.kind.name.lower().replace("_", " ")
        + ("" if event.player is None else f" {now.players[event.player].number}")
        for event in events
        if event.kind != EventKind.TOUCH
    ]
    return "  ·  ".join([f"{now.clock_s:.0f} s", *happened[-4:]])
