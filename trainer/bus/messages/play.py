"""`frame` and `event`: what happens on the pitch."""

from typing import Literal

from pydantic import Field

from profiles.names import (
    TeamName,
)
from trainer.bus.messages.base import Message, Payload, Pitch, Score, Side

EffortCue = Literal["press", "run", "recover", "receive"]


class FrameBall(Payload):
    x_m: float
    y_m: float
    z_m: float
    owner: int | None


class FramePlayer(Payload):
    id: int
    team: TeamName
    number: int
    keeper: bool
    x_m: float
    y_m: float
    facing_deg: float = Field(description="The torso, from +x.")
    gaze_deg: float = Field(description="The head, from +x.")
    burst: int = Field(description="0-100.")
    energy: int = Field(description="0-100, the ceiling of burst.")
    hips_deg: float = Field(default=0, description="The hips and legs, from +x.")
    move: str = Field(default="stand", description="The name of one of the footballer's glTF animations.")
    move_phase: float = Field(default=0, description="How far through it, 0-1.")
    in_focus: bool = Field(default=False, description="Near enough to the play to show an energy bar.")


class Cues(Payload):
    arrow: Side | None = Field(default=None, description="The shoulder to check.")
    check: Side | None = Field(default=None, description="Set while CHECK! is showing.")
    effort: EffortCue | None = Field(default=None, description="From just before an effort until it ends.")
    strength: float = Field(default=1, description="0-1. The arrow and CHECK! fade as the habit improves.")


class Frame(Message):
    tick: int
    clock_s: float
    play: str = Field(description="`play`, `full_time`, or the restart being waited for, such as `throw_in`.")
    score: Score
    pitch: Pitch
    ball: FrameBall
    players: list[FramePlayer]
    you: int | None = Field(description="The id of the human's player.")
    view_deg: float = Field(description="The way the rider's recentred forward points, from +x.")
    cues: Cues
    others_hidden: bool = Field(
        default=False,
        description="Draw only you and the ball: a question is open, or a pause has held up a pass.",
    )
    away_kit: str | None = Field(
        default=None,
        exclude_if=lambda kit: kit is None,
        description="In a league match, what the away outfielders wear: one of the footballer's glTF kits.",
    )


class Event(Message):
    kind: str = Field(
        description="Such as `pass`, `reception`, `goal` or `check`. Ignore kinds you do not know."
    )
    session: str
    tick: int
    clock_s: float
    team: TeamName | None = None
    player: int | None = None
    other: int | None = Field(
        default=None, description="A pass's receiver, a reception's passer, who was tackled."
    )
    x_m: float | None = None
    y_m: float | None = None
    side: Side | None = Field(default=None, description="The shoulder of a `check`.")
    rep: int | None = Field(default=None, description="The number of a `rep`, from 1.")
    success: bool | None = Field(default=None, description="Of a `rep`.")
    reason: str | None = Field(default=None, description="Of a `rep`.")
