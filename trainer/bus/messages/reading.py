"""Picture and Choice in `ratings`, and the moments that the `report` replays."""

from typing import Literal

from pydantic import Field

from profiles.names import TeamName
from trainer.bus.messages.base import Payload


class Measure(Payload):
    score: int | None = Field(default=None, description="0-100, where 0 is guessing; null when not measured.")
    low: int | None = Field(default=None, description="With `high`, a 95% interval.")
    high: int | None = None
    samples: int = Field(default=0, description="The questions, or the touches and passes, behind it.")
    mean: float | None = Field(
        default=None,
        description="The score unrounded, and below 0 when worse than guessing; null with no samples. "
        "Pool sessions by this, weighted by `samples`.",
    )
    sd: float | None = Field(default=None, description="Of one sample about `mean`, on the same scale.")


class Reading(Payload):
    picture: Measure = Field(default=Measure(), description="What the rider knew.")
    choice: Measure = Field(default=Measure(), description="What they did with it.")


class MomentPlayer(Payload):
    team: TeamName
    number: int
    keeper: bool


class MomentFrame(Payload):
    ball: tuple[float, float, float]
    players: list[tuple[float, float, int, int, int]] = Field(
        description="By id: x, y, `facing_deg`, the move's place in `moves`, and its phase in percent."
    )


class Moment(Payload):
    """A few seconds around a mistake."""

    kind: Literal["picture", "choice"]
    clock_s: float
    title: str = Field(description="What went wrong.")
    lesson: str = Field(description="What there was to see.")
    you: int
    marked: int | None = Field(description="The id of the player that the lesson is about.")
    at_s: float = Field(description="How far into the frames the question or the choice came.")
    players: list[MomentPlayer]
    moves: list[str]
    frames: list[MomentFrame] = Field(description="Five a second.")
    gaze_deg: list[int] = Field(description="The rider's head, from +x, twenty times a second.")
