"""Cuts a vendor's tracking of a match into clips of unbroken play, in our axes."""

import importlib
import warnings
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from trainer.errors import UserError
from trainer.tracking.clip import FRAME_S, KEEPER, TEAMS, Array
from trainer.tracking.playable import LONGEST_STEP_S, is_near_the_pitch, why_unplayable
from trainer.tracking.providers import PROVIDERS, ProviderName
from trainer.tracking.recording import BALL, Label, Recording
from trainer.tracking.vendor_text import vendor_contents

PITCH_SIDES_M = (10, 200)
LONGEST_CAUSE = 120


class VendorClip(NamedTuple):
    period: int
    recording: Recording  # its times count from the start of the period
    keeper_shirts: tuple[str, str]  # home and away, whose ids in the recording are KEEPER


class Conversion(NamedTuple):
    clips: list[VendorClip]
    left_out: list[str]  # for each stretch of play that the engine could not take up, why
    pitch_m: tuple[float, float]  # length and width


class _Frame(NamedTuple):
    time_s: float
    labels: tuple[Label, ...]  # none while the ball is out of play
    positions: Array


def convert_match(name: ProviderName, paths: Sequence[Path]) -> Conversion:
    dataset = _load(name, paths)
    conversion = Conversion([], [], _pitch_m(dataset.metadata.pitch_dimensions, paths[0]))
    size_m = np.multiply(conversion.pitch_m, (1, PROVIDERS[name].y_sign))
    for period, frames in groupby(dataset.frames, lambda frame: frame.period.id):
        stretches = list(_unbroken(_frame(frame, size_m) for frame in frames))
        for recording, shirts in _with_keepers(_home_attacking_right(stretches)):
            if reason := why_unplayable(recording):
                conversion.left_out.append(reason)
            else:
                clip = recording.resampled()
                clip = replace(clip, positions=clip.positions.round(2))
                conversion.clips.append(VendorClip(period, clip, shirts))
    return conversion


def convert_some(name: ProviderName, paths: Sequence[Path]) -> Conversion:
    """Refuses a match that gives no clip."""
    conversion = convert_match(name, paths)
    if not conversion.clips:
        reasons = [*conversion.left_out, "no frame has both teams and a live ball. Give a longer stretch."]
        raise UserError(f"{paths[0]} and {paths[1]} give no clip: {reasons[0]}")
    return conversion


def clip_name(paths: Sequence[Path], clip: VendorClip) -> str:
    return f"{paths[1].name.split('.')[0]}_p{clip.period}_{clip.recording.times[0]:06.1f}s"


def _load(name: ProviderName, paths: Sequence[Path]) -> Any:
    provider = PROVIDERS[name]
    try:
        load = getattr(importlib.import_module(f"kloppy.{name}"), provider.loader)
    except ImportError:
        raise UserError(
            "Vendor files need kloppy. Install football-trainer with its extra: pip install '.[tracking]'."
        ) from None
    try:
        # Bytes: kloppy would fetch a name that looks like an address, and unpack a stream without limit.
        contents = vendor_contents(name, paths)
        with warnings.catch_warnings(action="ignore"):
            return load(*contents, sample_rate=1 / round(provider.usual_hz * FRAME_S))
    except UserError:
        raise
    except Exception as error:  # its parsers let through whatever a wrong file happens to raise
        cause = f"{type(error).__name__}: {error}"[:LONGEST_CAUSE]
        raise UserError(
            f"Cannot read {' and '.join(map(str, paths))} as {name} tracking ({cause}). "
            f"Give {provider.files}, as the vendor wrote them."
        ) from None


def _pitch_m(pitch: Any, path: Path) -> tuple[float, float]:
    length_m, width_m = float(pitch.pitch_length or 0), float(pitch.pitch_width or 0)
    shortest_m, longest_m = PITCH_SIDES_M
    if not all(shortest_m <= side_m <= longest_m for side_m in (length_m, width_m)):
        raise UserError(
            f"{path} gives a pitch of {length_m:g} by {width_m:g} m. "
            f"Correct its size there: each side must be from {shortest_m} to {longest_m} m."
        )
    return length_m, width_m


def _frame(frame: Any, size_m: Array) -> _Frame:
    points = {
        Label(player.team.ground.value, _shirt(player)): data.coordinates
        for player, data in frame.players_data.items()
        if data.coordinates is not None
    }
    labels = (*sorted(points, key=_team_sheet_order), Label(BALL, BALL))
    points[labels[-1]] = frame.ball_coordinates
    time_s = frame.timestamp.total_seconds()
    dead = frame.ball_state is not None and frame.ball_state.value == "dead"
    if not dead and frame.ball_coordinates is not None and {label.team for label in labels} >= set(TEAMS):
        positions = (np.array([(points[label].x, points[label].y) for label in labels]) - 0.5) * size_m
        if is_near_the_pitch(positions):
            return _Frame(time_s, labels, positions)
    return _Frame(time_s, (), np.empty((0, 2)))


def _shirt(player: Any) -> str:
    """Safe as an id whatever the file holds. A man whose shirt was never read goes by the vendor's id."""
    shirt = str(player.player_id if player.jersey_no is None else player.jersey_no)
    return "".join(filter(str.isalnum, shirt.removesuffix(".0")))


def _team_sheet_order(label: Label) -> tuple[bool, int, str]:
    return label.team != TEAMS[0], len(label.player), label.player


def _unbroken(frames: Iterable[_Frame]) -> Iterator[Recording]:
    """Play breaks where the ball is dead or unseen, where the line-up changes, and where the clock jumps."""
    for labels, group in groupby(frames, lambda frame: frame.labels):
        if labels:
            run = list(group)
            times, positions = np.array([f.time_s for f in run]), np.array([f.positions for f in run])
            steps = np.diff(times)
            jumps = np.flatnonzero((steps <= 0) | (steps > LONGEST_STEP_S)) + 1
            for part in zip(np.split(times, jumps), np.split(positions, jumps), strict=True):
                yield Recording(labels, *part)


def _home_attacking_right(period: list[Recording]) -> list[Recording]:
    """A half turn, not a mirror image: the left back stays on the left."""
    if sum(stretch.home_lean_m * len(stretch.times) for stretch in period) <= 0:
        return period
    return [replace(stretch, positions=-stretch.positions) for stretch in period]


def _with_keepers(period: list[Recording]) -> Iterator[tuple[Recording, tuple[str, str]]]:
    """The deepest men over the whole period, since at a corner a defender may stand behind his keeper."""
    xs: dict[Label, list[Array]] = defaultdict(list)
    for stretch in period:
        for track, label in enumerate(stretch.labels):
            xs[label].append(stretch.positions[:, track, 0])
    usual_x = {label: float(np.concatenate(parts).mean()) for label, parts in xs.items()}
    for stretch in period:
        home, away = ([label for label in stretch.labels if label.team == team] for team in TEAMS)
        keepers = min(home, key=usual_x.__getitem__), max(away, key=usual_x.__getitem__)
        labels = (Label(label.team, KEEPER) if label in keepers else label for label in stretch.labels)
        yield replace(stretch, labels=tuple(labels)), (keepers[0].player, keepers[1].player)
