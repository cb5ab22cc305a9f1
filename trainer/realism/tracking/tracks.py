"""Tracks as a camera gives them, whoever's it is: anyone may be missing from any frame."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from numpy.typing import NDArray

from trainer.realism.tracking.clip import FRAME_S, Array, Mask
from trainer.realism.tracking.raw_tracks import SAME_TIME_S, Label

LONGEST_BLACKOUT_S = 30.0
MISSED_FRAME = 1.5  # a step this many times the usual one has a frame missing from it


@dataclass(frozen=True)
class Tracks:
    """One period, in metres from the centre spot with x along the pitch. Home may attack either way."""

    labels: tuple[Label, ...]  # per player
    times: Array  # per frame, at any rate
    players: Array  # (frame, player, xy), NaN where he is unseen
    ball: Array  # (frame, xy), NaN where it is unseen
    live: Mask  # per frame: the ball is in play, for all the source knows
    pitch_m: tuple[float, float]  # length and width
    keepers: frozenset[Label] = frozenset()  # those whom a team sheet puts in goal
    outfielders: frozenset[Label] = frozenset()  # and those whom it puts anywhere else
    unidentified: frozenset[Label] = frozenset()  # tracks of a known team, but of nobody in particular

    @property
    def seen(self) -> Mask:
        """(frame, player)"""
        return ~np.isnan(self.players[..., 0])

    def of_team(self, team: str) -> Mask:
        return np.array([label.team == team for label in self.labels], dtype=bool)

    def among(self, labels: frozenset[Label]) -> Mask:
        return np.array([label in labels for label in self.labels], dtype=bool)

    def at_clip_rate(self) -> Iterator[Self]:
        """In parts, where the clock goes back or stops for long. A missing frame comes back empty."""
        frames = np.flatnonzero(np.abs(np.diff(self.times, prepend=-np.inf)) > SAME_TIME_S)
        steps = np.diff(self.times[frames])
        for part in np.split(frames, np.flatnonzero((steps < 0) | (steps > LONGEST_BLACKOUT_S)) + 1):
            if len(part) > 1:
                yield self._resampled(part)

    def _resampled(self, frames: NDArray[np.intp]) -> Self:
        own = self.times[frames]
        times = own[0] + FRAME_S * np.arange(int((own[-1] - own[0] + SAME_TIME_S) / FRAME_S) + 1)
        before = np.searchsorted(own, times + SAME_TIME_S) - 1
        after = np.searchsorted(own, times - SAME_TIME_S).clip(before, len(own) - 1)
        step_s = own[after] - own[before]
        share = np.divide(times - own[before], step_s, out=np.zeros_like(times), where=step_s > 0)
        share[step_s > MISSED_FRAME * np.clip(np.median(np.diff(own)), FRAME_S, 1.0)] = np.nan
        before, after = frames[before], frames[after]
        present = np.flatnonzero(self.seen[frames].any(axis=0))
        first, second = self.players[np.ix_(before, present)], self.players[np.ix_(after, present)]
        return replace(
            self,
            labels=tuple(self.labels[player] for player in present),
            times=times,
            players=first + (second - first) * share[:, None, None],
            ball=self.ball[before] + (self.ball[after] - self.ball[before]) * share[:, None],
            live=self.live[before] & self.live[after],
        )


def runs(mask: Mask) -> list[slice]:
    """Each stretch where it holds."""
    edges = np.flatnonzero(np.diff(mask, prepend=False, append=False)).tolist()
    return list(map(slice, edges[::2], edges[1::2]))
