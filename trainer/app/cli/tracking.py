"""`trainer stage`, `compare` and `convert`: the engine, started from real tracking."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from trainer.app.cli.plot_option import Plot, save_picture
from trainer.errors import UserError
from trainer.realism.tracking.providers import ProviderName
from trainer.text import printable

if TYPE_CHECKING:
    from trainer.realism.tracking.clip import Clip
    from trainer.realism.tracking.raw_tracks import RawTracks

MAX_SECONDS = 600

Clips = Annotated[
    list[Path],
    typer.Argument(metavar="CLIP...", help="CSV files, plain or .gz, of t, team, player, x and y."),
]
Out = Annotated[Path, typer.Option(metavar="DIR", help="The folder to write to.")]


def stage(
    clips: Clips,
    out: Out,
    at: Annotated[
        float | None, typer.Option(metavar="SECONDS", help="Start at this t instead of the last frame.")
    ] = None,
    seconds: Annotated[float, typer.Option(metavar="S", help="How long to play on.")] = 4,
    seed: Annotated[int, typer.Option(metavar="N", help="Decides the play-out.")] = 0,
) -> None:
    """Play on from a moment of each tracking clip."""
    from trainer.app.engine_compile import load_engine
    from trainer.realism.tracking.clip import FRAME_S
    from trainer.realism.tracking.files import protect_inputs, writing
    from trainer.realism.tracking.play_on import continuation
    from trainer.realism.tracking.raw_tracks import write_recording

    _check_seed(seed, count=1)
    if not FRAME_S <= seconds <= MAX_SECONDS:
        raise UserError(f"--seconds {seconds:g} is out of range: give {FRAME_S} to {MAX_SECONDS}.")
    _check_names_differ(clips)
    targets = [out / path.name for path in clips]
    recordings = [_read_until(path, at) for path in clips]  # all of them, before anything is written
    protect_inputs(clips, targets, "--out")
    load_engine()
    frames = round(seconds / FRAME_S)
    for recording, target in zip(recordings, targets, strict=True):
        played = continuation(recording, seed, frames)
        with writing(target, "--out"):
            write_recording(played, target)
        typer.echo(printable(f"{target}: {played.times[-1]:g} s on from t = {recording.times[-1]:.10g}"))


def compare(
    clips: Clips,
    seed: Annotated[int, typer.Option(metavar="N", help="The first of the seeds played at each start.")] = 0,
    plot: Plot = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the figures as JSON.")] = False,
) -> None:
    """Measure how far the engine strays from tracking clips."""
    from rich.console import Console
    from rich.progress import track

    from trainer.app.engine_compile import load_engine
    from trainer.realism.tracking.files import protect_inputs
    from trainer.realism.tracking.path_gap import HORIZON_S, SEEDS, run_trial, start_frames, summary

    _check_seed(seed, SEEDS)
    if plot is not None:
        protect_inputs(clips, [plot], "--plot")
    usable = _long_enough(clips)
    load_engine()
    starts = [(name, clip, frame) for name, clip in usable.items() for frame in start_frames(clip)]
    console = Console(stderr=True)
    counted = track(starts, "Playing on", console=console, transient=True, disable=not console.is_terminal)
    trials = [run_trial(*start, seed) for start in counted]
    by_clip = {name: summary([trial for trial in trials if trial.name == name]) for name in usable}
    report = {
        "v": 1,
        "horizon_s": HORIZON_S,
        "seed": seed,
        "seeds": SEEDS,
        **summary(trials),
        "clips": by_clip,
    }
    typer.echo(json.dumps(report) if as_json else _table(report))
    if plot is not None:
        from trainer.realism.tracking.gap_plot import gap_figure

        save_picture(gap_figure(trials), plot)


def convert(
    provider: Annotated[ProviderName, typer.Argument(case_sensitive=False, help="Whose format it is.")],
    files: Annotated[
        list[Path],
        typer.Argument(
            metavar="FILE...",
            help="Metadata, then tracking. For pff the rosters go between, and for signality the venue. "
            "For metrica's CSVs: home, then away. For hawkeye: all of them, in any order.",
        ),
    ],
    out: Out,
) -> None:
    """Cut a vendor's tracking of a match into clips."""
    from trainer.realism.tracking.files import protect_inputs, writing
    from trainer.realism.tracking.raw_tracks import write_recording
    from trainer.realism.tracking.vendor_files import clip_names, convert_some

    clips, left_out, _ = convert_some(provider, files)
    targets = [out / f"{name}.csv" for name in clip_names(provider, files, clips)]
    protect_inputs(files, targets, "--out")
    for (_, recording, _), target in zip(clips, targets, strict=True):
        with writing(target, "--out"):
            write_recording(recording, target)
        typer.echo(printable(f"{target}: {recording.seconds:.1f} s"))
    typer.echo(_overview([clip.recording for clip in clips]), err=True)
    if left_out:
        typer.echo(f"Stretches left out: {len(left_out)}. In the first, {left_out[0]}", err=True)


def _overview(clips: list["RawTracks"]) -> str:
    players = sum(len(clip.player_tracks) for clip in clips) / len(clips)
    bridged = sum(int(clip.bridged.sum()) for clip in clips if clip.bridged is not None)
    share = bridged / sum(len(clip.times) * len(clip.labels) for clip in clips)
    return (
        f"Clips: {len(clips)}, {sum(clip.seconds for clip in clips):.1f} s in all, "
        f"with {players:.0f} players on average. Positions bridged: {share:.1%}."
    )


def _check_seed(first: int, count: int) -> None:
    from profiles.match import MAX_SEED

    if not 0 <= first <= MAX_SEED - count + 1:
        raise UserError(f"--seed {first} is out of range: give 0 to {MAX_SEED - count + 1}.")


def _check_names_differ(clips: list[Path]) -> None:
    named: dict[str, Path] = {}
    for path in clips:
        name = path.name.casefold()  # as many disks do
        if name in named:
            raise UserError(
                f"{named[name]} and {path} have the same name, so one play-out would replace the other. "
                "Rename one, or stage them to different folders."
            )
        named[name] = path


def _read_until(path: Path, at: float | None) -> "RawTracks":
    from trainer.realism.tracking.clip_file import read_recording
    from trainer.realism.tracking.raw_tracks import SAME_TIME_S

    recording = read_recording(path)
    if at is None:
        return recording
    first, last = recording.times[[0, -1]]
    if not first - SAME_TIME_S <= at <= last + SAME_TIME_S:
        raise UserError(f"--at {at:.10g} is outside {path}. Give a t from {first:.10g} to {last:.10g}.")
    return recording.until(at)


def _long_enough(paths: list[Path]) -> dict[str, "Clip"]:
    """A converted match always has a few scraps, so those are passed over as long as some clip will do."""
    from trainer.realism.tracking.clip_file import read_recording
    from trainer.realism.tracking.path_gap import SHORTEST_S, start_frames

    clips = {str(path): read_recording(path).clip() for path in paths}
    usable = {name: clip for name, clip in clips.items() if start_frames(clip)}
    for name, clip in clips.items():
        if name not in usable:
            cause = f"{name} is too short: it lasts {clip.seconds:.1f} s, and a start needs {SHORTEST_S:g} s."
            if round(clip.seconds, 1) >= SHORTEST_S:
                cause = f"{name} has no outfield player in view for the {SHORTEST_S:g} s that a start needs."
            if not usable:
                raise UserError(f"{cause} Give a longer clip.")
            typer.echo(printable(f"{cause} It is left out."), err=True)
    return usable


def _table(report: dict[str, Any]) -> str:
    from trainer.realism.tracking.path_gap import GUESSES

    def cells(figures: dict[str, float | None]) -> str:
        return "".join(f"{'-' if figure is None else f'{figure:.2f}':>11}" for figure in figures.values())

    rows = {printable(name): figures for name, figures in report["clips"].items()} | {"All clips": report}
    ratio = "Ratio to damped"
    width = max(map(len, [*rows, ratio]))
    return "\n".join(
        [
            f"Outfield players' mean distance from the real ones, {report['horizon_s']:g} s in, in metres",
            "",
            f"{'Clip':{width}}{'Starts':>8}" + "".join(f"{guess.heading:>11}" for guess in GUESSES.values()),
            *(f"{name:{width}}{row['starts']:8}{cells(row['gap_m'])}" for name, row in rows.items()),
            f"{ratio:{width + 8}}{cells(report['ratio_to_damped'])}",
        ]
    )
