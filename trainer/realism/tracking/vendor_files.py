"""A vendor's tracking of a match, as tracks for each period and then as clips."""

import warnings
from collections import Counter, defaultdict
from collections.abc import Sequence
from os.path import commonprefix
from pathlib import Path
from typing import NamedTuple

from trainer.errors import UserError
from trainer.realism.tracking.clip import TEAMS
from trainer.realism.tracking.cutting import cut_into_clips
from trainer.realism.tracking.providers import PROVIDERS, ProviderName
from trainer.realism.tracking.raw_tracks import RawTracks
from trainer.realism.tracking.tracks import Tracks
from trainer.realism.tracking.vendor_frames import PeriodFrames, gather
from trainer.realism.tracking.vendor_loading import load_match
from trainer.realism.tracking.vendor_text import check_count, unreadable


class VendorClip(NamedTuple):
    period: int
    recording: RawTracks  # its times count from the start of the period
    keeper_shirts: tuple[str, str]  # home and away, whose ids in the recording are KEEPER


class Conversion(NamedTuple):
    clips: list[VendorClip]
    left_out: list[str]  # for each stretch of play that gave no clip, why
    pitch_m: tuple[float, float]  # length and width


def convert_match(name: ProviderName, paths: Sequence[Path]) -> Conversion:
    periods = read_tracks(name, paths)
    cuts = {period: cut_into_clips(tracks) for period, tracks in periods.items()}
    return Conversion(
        [VendorClip(period, *clip) for period, cut in cuts.items() for clip in cut.clips],
        [reason for cut in cuts.values() for reason in cut.left_out],
        next(iter(periods.values())).pitch_m,
    )


def convert_some(name: ProviderName, paths: Sequence[Path]) -> Conversion:
    """Refuses a match that gives no clip."""
    conversion = convert_match(name, paths)
    if not conversion.clips:
        reasons = [*conversion.left_out, "the ball is never in play and in view for long enough."]
        raise UserError(f"{_listed(paths)} give no clip: {reasons[0]} Give a longer stretch.")
    return conversion


def clip_names(provider: ProviderName, paths: Sequence[Path], clips: Sequence[VendorClip]) -> list[str]:
    """Each its own, even where a clock ran over the same time twice."""
    stems = [path.name.split(".")[0] for path in paths]
    if PROVIDERS[provider].many:
        stems.append(commonprefix(stems).rstrip("_- ") or provider)  # noqa: RUF071 (names, not paths)
    names, met = [], Counter[str]()
    for clip in clips:
        name = f"{stems[-1]}_p{clip.period}_{clip.recording.times[0]:06.1f}s"
        met[name] += 1
        names.append(name if met[name] == 1 else f"{name}_{met[name]}")
    return names


def read_tracks(name: ProviderName, paths: Sequence[Path]) -> dict[int, Tracks]:
    """By period."""
    check_count(name, paths)
    periods: defaultdict[int, PeriodFrames] = defaultdict(PeriodFrames)
    try:
        with warnings.catch_warnings(action="ignore"):
            for loaded in load_match(name, paths):
                gather(loaded, periods)
    except ImportError:
        raise UserError(
            "Vendor files need kloppy. Install football-trainer with its extra: pip install '.[tracking]'."
        ) from None
    except (TypeError, ValueError, OverflowError):  # kloppy passes on some values unread
        raise unreadable(name, _listed(paths), "a position, a time or a shirt is not a number") from None
    if not periods:
        raise unreadable(name, _listed(paths), "no frame with players falls in a period of the match")
    return {number: periods[number].tracks() for number in sorted(periods)}


def _listed(paths: Sequence[Path]) -> str:
    return f"{paths[0]} and {paths[1] if len(paths) == len(TEAMS) else f'{len(paths) - 1} more files'}"
