"""kloppy's frames as tracks in our axes."""

from array import array
from collections import defaultdict
from dataclasses import dataclass, field
from math import nan
from pathlib import Path
from typing import Any, NamedTuple, Self

import numpy as np

from trainer.errors import UserError
from trainer.realism.tracking.clip import TEAMS
from trainer.realism.tracking.raw_tracks import Label
from trainer.realism.tracking.tracks import Tracks
from trainer.realism.tracking.vendor_loading import Loaded

PITCH_SIDES_M = (10, 200)
LOST_BALL_Z = -10  # Second Spectrum's word for a ball that it is not tracking
LONGEST_ID = 32
NO_POSITION = ("None", "Unknown", "Substitute")


class _Axes(NamedTuple):
    centre: tuple[float, float]
    metres: tuple[float, float]  # to a unit of the vendor's

    @classmethod
    def of(cls, loaded: Loaded, pitch_m: tuple[float, float]) -> Self:
        metadata = loaded.dataset.metadata
        x, y = metadata.pitch_dimensions.x_dim, metadata.pitch_dimensions.y_dim
        runs_down = metadata.coordinate_system.vertical_orientation.value == "top-to-bottom"
        up = 1 if runs_down == loaded.y_is_turned else -1
        centre = (x.min + x.max) / 2, (y.min + y.max) / 2
        return cls(centre, (pitch_m[0] / (x.max - x.min), up * pitch_m[1] / (y.max - y.min)))

    def place(self, point: Any) -> tuple[float, float]:
        if point is None or None in (point.x, point.y) or getattr(point, "z", None) == LOST_BALL_Z:
            return nan, nan
        return (point.x - self.centre[0]) * self.metres[0], (point.y - self.centre[1]) * self.metres[1]


@dataclass
class PeriodFrames:
    """Gathered bit by bit, since a period may come in many files."""

    pitch_m: tuple[float, float] = (0.0, 0.0)
    columns: dict[Label, int] = field(default_factory=dict)
    keepers: set[Label] = field(default_factory=set)
    outfielders: set[Label] = field(default_factory=set)
    unidentified: set[Label] = field(default_factory=set)
    frames: "array[float]" = field(default_factory=lambda: array("d"))  # time, live, and the ball's x and y
    sightings: "array[float]" = field(default_factory=lambda: array("d"))  # frame, column, x and y

    def column(self, player: Any, loaded: Loaded) -> int | None:
        """Adds him if he is new."""
        if (label := _label(player)) is None:
            return None
        position = str(player.starting_position)  # kloppy's PositionType, or for Hawk-Eye the vendor's word
        if position == "Goalkeeper" or (label.team, player.jersey_no) in loaded.keepers:
            self.keepers.add(label)
        elif player.jersey_no is None:
            self.unidentified.add(label)
        elif position not in NO_POSITION:
            self.outfielders.add(label)
        return self.columns.setdefault(label, len(self.columns))

    def add(self, frames: list[Any], loaded: Loaded) -> None:
        self.pitch_m = _pitch_m(loaded.dataset.metadata.pitch_dimensions, loaded.pitch_from)
        axes = _Axes.of(loaded, self.pitch_m)
        listed = (player for team in loaded.dataset.metadata.teams for player in team.players)
        columns = {id(player): self.column(player, loaded) for player in listed}  # quicker than comparing
        for index, frame in enumerate(frames, len(self.frames) // 4):
            for player, data in frame.players_data.items():
                if id(player) not in columns:
                    columns[id(player)] = self.column(player, loaded)
                if (column := columns[id(player)]) is not None:
                    self.sightings.extend((index, column, *axes.place(data.coordinates)))
            time_s = frame.timestamp.total_seconds()
            is_dead = frame.ball_state is not None and frame.ball_state.value == "dead"
            is_live = not is_dead and round(time_s % 60, 3) not in loaded.dead_s
            self.frames.extend((time_s, is_live, *axes.place(frame.ball_coordinates)))

    def tracks(self) -> Tracks:
        frames, sightings = (np.frombuffer(rows).reshape(-1, 4) for rows in (self.frames, self.sightings))
        sightings = sightings[np.isfinite(sightings).all(axis=1)]
        players = np.full((len(frames), len(self.columns), 2), nan)
        players[tuple(sightings[:, :2].astype(int).T)] = sightings[:, 2:]
        labels = tuple(sorted(self.columns, key=_team_sheet_order))
        return Tracks(
            labels=labels,
            times=frames[:, 0],
            players=players[:, [self.columns[label] for label in labels]],
            ball=np.where(np.isfinite(frames[:, 2:]).all(axis=1, keepdims=True), frames[:, 2:], nan),
            live=frames[:, 1] > 0,
            pitch_m=self.pitch_m,
            keepers=frozenset(self.keepers),
            outfielders=frozenset(self.outfielders),
            unidentified=frozenset(self.unidentified),
        )


def gather(loaded: Loaded, periods: defaultdict[int, PeriodFrames]) -> None:
    by_period = defaultdict(list)
    for frame in loaded.dataset.frames:
        if frame.period is not None and frame.players_data:
            by_period[loaded.period or int(frame.period.id)].append(frame)
    for number, frames in by_period.items():
        periods[number].add(frames, loaded)


def _pitch_m(pitch: Any, path: Path) -> tuple[float, float]:
    if pitch is None:
        raise UserError(
            f"{path} gives no pitch size, or positions that are not shares of it. Export it with both."
        )
    length_m, width_m = float(pitch.pitch_length or 0), float(pitch.pitch_width or 0)
    shortest_m, longest_m = PITCH_SIDES_M
    if not all(shortest_m <= side_m <= longest_m for side_m in (length_m, width_m)):
        raise UserError(
            f"{path} gives a pitch of {length_m:g} by {width_m:g} m. "
            f"Correct its size there: each side must be from {shortest_m} to {longest_m} m."
        )
    return length_m, width_m


def _label(player: Any) -> Label | None:
    """Safe as an id whatever the file holds. A man whose shirt was never read goes by the vendor's id."""
    shirt = str(player.player_id if player.jersey_no is None else player.jersey_no)
    if shirt.startswith("-"):  # a target that the tracker has given to nobody
        return None
    name = "".join(filter(str.isalnum, shirt.removesuffix(".0")))[-LONGEST_ID:]
    return Label(player.team.ground.value, name) if name else None


def _team_sheet_order(label: Label) -> tuple[bool, int, str]:
    return label.team != TEAMS[0], len(label.player), label.player
