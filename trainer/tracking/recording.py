"""Tracked play as a file holds it: at its own frame rate, with its own ids, in its own order."""

import csv
import gzip
import io
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np

from trainer.tracking.clip import COLUMNS, FRAME_S, KEEPER, TEAMS, Array, Clip
from trainer.tracking.files import is_gzipped

BALL = "ball"
SAME_TIME_S = 0.002  # times are often rounded to the millisecond


class Label(NamedTuple):
    team: str  # one of TEAMS, or BALL
    player: str

    def __str__(self) -> str:
        return "the ball" if self.team == BALL else f"{self.team} {self.player}"


@dataclass(frozen=True)
class Recording:
    labels: tuple[Label, ...]  # per track
    times: Array  # per frame, rising
    positions: Array  # (frame, track, xy)

    @classmethod
    def of_clip(cls, clip: Clip) -> Self:
        """To the centimetre, as trackers give it."""
        labels = [Label(TEAMS[team], name) for team, name in zip(clip.teams, clip.names, strict=True)]
        positions = np.concatenate([clip.players, clip.ball[:, None]], axis=1).round(2)
        return cls((*labels, Label(BALL, BALL)), FRAME_S * np.arange(len(positions), dtype=float), positions)

    def tracks(self, team: str) -> list[int]:
        """In order of id, so that nothing depends on the order of a file's rows."""
        own = [track for track, label in enumerate(self.labels) if label.team == team]
        return sorted(own, key=self.labels.__getitem__)

    @property
    def player_tracks(self) -> list[int]:
        """The track of each player in `clip()`."""
        return [track for team in TEAMS for track in self.tracks(team)]

    def named_keeper(self, team: str) -> int | None:
        label = Label(team, KEEPER)
        return self.labels.index(label) if label in self.labels else None

    def keeper(self, team: str) -> int:
        """The track with the id KEEPER, or else of the man who stays deepest."""
        if (named := self.named_keeper(team)) is not None:
            return named
        upfield = self.positions[..., 0].mean(axis=0) * (1 if team == TEAMS[0] else -1)
        return min(self.tracks(team), key=lambda track: upfield[track])

    @property
    def home_lean_m(self) -> float:
        """How much further towards +x home reaches than away. Keepers make it negative if home attacks +x."""
        home, away = (self.positions[:, self.tracks(team), 0] for team in TEAMS)
        return float(np.mean(home.min(axis=1) + home.max(axis=1) - away.min(axis=1) - away.max(axis=1)) / 2)

    def until(self, time_s: float) -> Self:
        """Up to and including the frame nearest that time."""
        end = int(np.abs(self.times - time_s).argmin()) + 1
        return replace(self, times=self.times[:end], positions=self.positions[:end])

    def resampled(self) -> Self:
        """At a clip's frame rate, counted back from the last frame: play goes on from that one."""
        steps = int((self.times[-1] - self.times[0] + SAME_TIME_S) / FRAME_S)
        times = self.times[-1] - FRAME_S * np.arange(steps, -1, -1)
        # Rounded, so that a frame already on the grid keeps its positions to the last bit.
        frames = np.interp(times, self.times, np.arange(len(self.times))).round(6)
        before, after = (
            self.positions[np.floor(frames).astype(int)],
            self.positions[np.ceil(frames).astype(int)],
        )
        return replace(self, times=times, positions=before + (after - before) * (frames % 1)[:, None, None])

    def clip(self) -> Clip:
        positions, tracks = self.resampled().positions, self.player_tracks
        keepers = [self.keeper(team) for team in TEAMS]
        return Clip(
            names=tuple(KEEPER if track in keepers else self.labels[track].player for track in tracks),
            teams=np.array([TEAMS.index(self.labels[track].team) for track in tracks]),
            players=positions[:, tracks],
            ball=positions[:, self.tracks(BALL)[0]],
        )


def write_recording(recording: Recording, path: Path) -> None:
    """As a clip file, with `t` from 0."""
    text = io.StringIO()
    rows = csv.writer(text, lineterminator="\n")
    rows.writerow(COLUMNS)
    for time_s, frame in zip(recording.times - recording.times[0], recording.positions.tolist(), strict=True):
        t = round(float(time_s), 3)
        rows.writerows((t, *label, *xy) for label, xy in zip(recording.labels, frame, strict=True))
    content = text.getvalue().encode()
    path.write_bytes(gzip.compress(content, mtime=0) if is_gzipped(path) else content)
