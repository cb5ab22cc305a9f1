"""A game's frames as rows of numbers, five a second."""

from array import array
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from pydantic import Field, field_validator

from profiles.names import TeamName
from sim.codes import NOBODY, TICKS_PER_S
from trainer.bus.messages import Cues, Frame, FrameBall, FramePlayer, Payload, Pitch, Score

FRAME_TICKS = 12
MAX_PLAYERS = 64
MAX_PITCH_M = 200
FRAME_COLUMNS = ("tick", "play", "home", "away", "ball_x_m", "ball_y_m", "ball_z_m", "owner", "view_deg")
PLAYER_COLUMNS = (
    "x_m",
    "y_m",
    "facing_deg",
    "gaze_deg",
    "hips_deg",
    "move",
    "move_phase",
    "burst",
    "energy",
    "in_focus",
)


class LineupPlayer(Payload):
    team: TeamName
    number: int
    keeper: bool
    label: str | None = None  # a tracked player's own id


class Lineup(Payload):
    """What every frame shares. `move` and `play` in a row are places in these lists."""

    pitch: Pitch
    players: tuple[LineupPlayer, ...] = Field(min_length=1, max_length=MAX_PLAYERS)
    you: int | None
    moves: tuple[str, ...]
    plays: tuple[str, ...]

    @field_validator("pitch")
    @classmethod
    def _can_be_drawn(cls, pitch: Pitch) -> Pitch:
        if not (1 <= pitch.length_m <= MAX_PITCH_M and 1 <= pitch.width_m <= MAX_PITCH_M):
            raise ValueError(f"each side must be from 1 to {MAX_PITCH_M} m")
        return pitch


@dataclass(frozen=True)
class FrameTable:
    """A row is FRAME_COLUMNS, then PLAYER_COLUMNS for each player by id."""

    cast: Lineup
    rows: NDArray[np.float32]

    def __len__(self) -> int:
        return len(self.rows)

    def index_at(self, tick: float) -> int:
        """Of the last frame at or before the tick."""
        return max(int(np.searchsorted(self.rows[:, 0], tick, side="right")) - 1, 0)

    def frame(self, index: int) -> Frame:
        cast, row = self.cast, self.rows[index]
        tick, play, home, away, x_m, y_m, z_m, owner, view_deg = row[: len(FRAME_COLUMNS)].tolist()
        each = row[len(FRAME_COLUMNS) :].reshape(-1, len(PLAYER_COLUMNS)).tolist()
        return Frame(
            tick=round(tick),
            clock_s=tick / TICKS_PER_S,
            play=cast.plays[round(play)],
            score=Score(home=round(home), away=round(away)),
            pitch=cast.pitch,
            ball=FrameBall(x_m=x_m, y_m=y_m, z_m=z_m, owner=None if owner == NOBODY else round(owner)),
            players=[self._player(number, values) for number, values in enumerate(each)],
            you=cast.you,
            view_deg=view_deg,
            cues=Cues(),
        )

    def _player(self, player: int, values: list[float]) -> FramePlayer:
        fields = dict(zip(PLAYER_COLUMNS, values, strict=True))
        member = self.cast.players[player].model_dump(exclude={"label"})
        return FramePlayer.model_validate(
            fields | member | {"id": player, "move": self.cast.moves[round(fields["move"])]}
        )


def column(rows: NDArray[np.float32], name: str) -> NDArray[np.float32]:
    """A view of a film's rows with time along each of its own: one row, or one for each player."""
    if name in FRAME_COLUMNS:
        return rows[:, FRAME_COLUMNS.index(name), np.newaxis].T
    return rows[:, len(FRAME_COLUMNS) + PLAYER_COLUMNS.index(name) :: len(PLAYER_COLUMNS)].T


class FrameRecorder:
    """Keeps the frames it is shown, compactly enough for the longest match."""

    def __init__(self, first: Frame) -> None:
        self._first = first
        self._moves: dict[str, int] = {}
        self._plays: dict[str, int] = {}
        self._numbers = array("f")
        self.take(first)

    def take(self, frame: Frame) -> None:
        ball, score, moves = frame.ball, frame.score, self._moves
        play = self._plays.setdefault(frame.play, len(self._plays))
        owner = NOBODY if ball.owner is None else ball.owner
        row = [frame.tick, play, score.home, score.away, ball.x_m, ball.y_m, ball.z_m, owner, frame.view_deg]
        for p in frame.players:
            move = moves.setdefault(p.move, len(moves))
            row += p.x_m, p.y_m, p.facing_deg, p.gaze_deg, p.hips_deg, move
            row += p.move_phase, p.burst, p.energy, p.in_focus
        self._numbers.extend(row)

    def table(self) -> FrameTable:
        first = self._first
        players = tuple(LineupPlayer(team=p.team, number=p.number, keeper=p.keeper) for p in first.players)
        cast = Lineup(
            pitch=first.pitch,
            players=players,
            you=first.you,
            moves=tuple(self._moves),
            plays=tuple(self._plays),
        )
        width = len(FRAME_COLUMNS) + len(players) * len(PLAYER_COLUMNS)
        return FrameTable(cast, np.array(self._numbers, dtype=np.float32).reshape(-1, width))
