"""A picture of the path gap: how it grows, and the real and simulated paths from three starts."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from profiles.formats import FORMATS
from trainer.realism.tracking.clip import FRAME_S
from trainer.realism.tracking.path_gap import ELAPSED_S, GUESSES, HORIZON_S, Trial, pooled_gaps
from trainer.realism.tracking.pitch_plot import BALL_COLOUR, TEAM_COLOURS, draw_pitch
from trainer.realism.tracking.play_on import format_of
from trainer.text import printable

EXAMPLES = {"A close play-out": 0.1, "A typical play-out": 0.5, "A far play-out": 0.9}  # by rank of gap
DASHES = (0, (2.5, 1.5))
CURVES = {  # colour, line style, width
    "stand_still": ("#777777", ":", 1.5),
    "constant_velocity": ("#777777", "-.", 1.5),
    "damped_velocity": (BALL_COLOUR, "-", 1.5),
    "one_play_out": ("#a0369b", "--", 2.5),
    "mean_path": ("#a0369b", "-", 2.5),
}


def gap_figure(trials: Sequence[Trial]) -> Figure:
    figure = Figure(figsize=(15, 10.5), dpi=110, layout="constrained")
    *pitches, chart = figure.subplots(2, 2).flat
    ranked = sorted(trials, key=_shown_gap_m)
    for axes, (title, rank) in zip(pitches, EXAMPLES.items(), strict=True):
        _draw_paths(axes, title, ranked[round(rank * (len(ranked) - 1))])
    _draw_growth(chart, trials)
    figure.legend(handles=_key(), loc="outside upper center", ncols=6, frameon=False, handlelength=3)
    return figure


def _shown_gap_m(trial: Trial) -> float:
    real = trial.clip.players[trial.frame + len(trial.played) - 1]
    return float(np.linalg.norm(trial.played[-1, :-1] - real, axis=-1)[trial.judged].mean())


def _draw_paths(axes: Axes, title: str, trial: Trial) -> None:
    clip, frames = trial.clip, slice(trial.frame, trial.frame + len(trial.played))
    draw_pitch(axes, FORMATS[format_of(clip)].pitch)
    real_paths = np.concatenate([clip.players[frames], clip.ball[frames, None]], axis=1)
    for track, colour in enumerate([*(TEAM_COLOURS[team] for team in clip.teams), BALL_COLOUR]):
        real, played = real_paths[:, track].T, trial.played[:, track].T
        width, size = (1.0, 5) if colour == BALL_COLOUR else (1.8, 7)
        style = {"color": colour, "linewidth": width, "marker": "o", "markersize": size, "markevery": [-1]}
        axes.plot(*real)[0].set(**style)
        axes.plot(*played)[0].set(**style, linestyle=DASHES, markerfacecolor="white")
        axes.plot(*real[:, 0], color=colour, marker="s", markersize=3.5)
    start = f"{printable(Path(trial.name).name)}, {trial.frame * FRAME_S:.1f} s in"
    axes.set_title(f"{title}: gap {_shown_gap_m(trial):.1f} m\n{start}", fontsize=11, parse_math=False)


def _draw_growth(axes: Axes, trials: Sequence[Trial]) -> None:
    for guess, gaps in pooled_gaps(trials).items():
        colour, style, width = CURVES[guess]
        label = f"{GUESSES[guess].description}: {gaps[-1]:.1f} m"
        axes.plot(ELAPSED_S, gaps, color=colour, linestyle=style, linewidth=width, label=label)
    axes.set(xlabel="Seconds after the start", ylabel="Metres", xlim=(0, HORIZON_S), ylim=(0, None))
    axes.set_title(f"Mean distance from the real outfield players\nStarts: {len(trials)}", fontsize=11)
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(alpha=0.25)
    axes.legend(frameon=False, handlelength=3)


def _key() -> list[Line2D]:
    names = ("Home, attacking right", "Away", "Ball")
    grey, after = "#555555", f"{HORIZON_S:g} s later"
    return [
        Line2D([], [], color=grey, marker="s", markersize=4, linestyle="", label="Start"),
        Line2D([], [], color=grey, marker="o", label=f"Real, {after}"),
        Line2D([], [], color=grey, marker="o", mfc="white", linestyle=DASHES, label=f"Engine, {after}"),
        *(
            Line2D([], [], color=colour, linewidth=4, label=name)
            for name, colour in zip(names, (*TEAM_COLOURS, BALL_COLOUR), strict=True)
        ),
    ]
