"""Tracked play as a file holds it: at its own frame rate, with its own ids, in its own order."""

import csv
import io
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np

from trainer.realism.tracking.clip import BRIDGED, COLUMNS, FRAME_S, KEEPER, TEAMS, Array, Clip, Mask
from trainer.realism.tracking.files import packed

BALL = "ball"
SAME_TIME_S = 0.002  # times are often rounded to the millisecond


class Label(NamedTuple):
    team: str  # one of TEAMS, or BALL
    player: str

    def __str__(self) -> str:
        return "the ball" if self.team == BALL else f"{self.team} {self.player}"


@dataclass(frozen=True)
class RawTracks:
    labels: tuple[Label, ...]  # per track
    times: Array  # per frame, rising
    positions: Array  # (frame, track, xy)
    # (frame, track): worked out, not seen. It comes from a camera that may miss anyone, keepers too.
    bridged: Mask | None = None

    @classmethod
    def of_clip(cls, clip: Clip) -> Self:
        """To the centimetre, as trackers give it."""
        labels = [Label(TEAMS[team], name) for team, name in zip(clip.teams, clip.names, strict=True)]
        positions = np.concatenate([clip.players, clip.ball[:, None]], axis=1).round(2)
        return cls((*labels, Label(BALL, BALL)), FRAME_S * np.arange(len(positions), dtype=float), positions)

    @property
    def seconds(self) -> float:
        return round(float(self.times[-1] - self.times[0]), 3)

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

    def keeper(self, team: str) -> int | None:
        """The track with the id KEEPER. Or else, if everyone is in view, of the man who stays deepest."""
        if (named := self.named_keeper(team)) is not None or self.bridged is not None:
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
        bridged = None if self.bridged is None else self.bridged[:end]
        return replace(self, times=self.times[:end], positions=self.positions[:end], bridged=bridged)

    def resampled(self) -> Self:
        """At a clip's frame rate, counted back from the last frame: play goes on from that one."""
        steps = int((self.times[-1] - self.times[0] + SAME_TIME_S) / FRAME_S)
        times = self.times[-1] - FRAME_S * np.arange(steps, -1, -1)
        # Rounded, so that a frame already on the grid keeps its positions to the last bit.
        frames = np.interp(times, self.times, np.arange(len(self.times))).round(6)
        earlier, later = np.floor(frames).astype(int), np.ceil(frames).astype(int)
        before, after = self.positions[earlier], self.positions[later]
        return replace(
            self,
            times=times,
            positions=before + (after - before) * (frames % 1)[:, None, None],
            bridged=None if self.bridged is None else self.bridged[earlier] | self.bridged[later],
        )

    def clip(self) -> Clip:
        even, tracks = self.resampled(), self.player_tracks
        keepers = [self.keeper(team) for team in TEAMS]
        return Clip(
            names=tuple(KEEPER if track in keepers else self.labels[track].player for track in tracks),
            teams=np.array([TEAMS.index(self.labels[track].team) for track in tracks]),
            players=even.positions[:, tracks],
            ball=even.positions[:, self.tracks(BALL)[0]],
            bridged=None if even.bridged is None else even.bridged[:, tracks],
        )


def write_recording(recording: RawTracks, path: Path) -> None:
    """As a clip file, with `t` from 0."""
    text = io.StringIO()
    rows = csv.writer(text, lineterminator="\n")
    rows.writerow(COLUMNS if recording.bridged is None else (*COLUMNS, BRIDGED))
    cells = recording.positions.astype(object)
    if recording.bridged is not None:
        cells = np.dstack([cells, recording.bridged.astype(int).astype(object)])
    for time_s, frame in zip(recording.times - recording.times[0], cells.tolist(), strict=True):
        t = round(float(time_s), 3)
        rows.writerows((t, *label, *own) for label, own in zip(recording.labels, frame, strict=True))
    path.write_bytes(packed(path, text.getvalue().encode()))
