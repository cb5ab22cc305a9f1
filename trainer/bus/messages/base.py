"""What every payload is built on, and the words that several share."""

from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

Side = Literal["left", "right"]


class Part(BaseModel):
    model_config = ConfigDict(frozen=True, allow_inf_nan=False)


class Message(Part):
    v: Literal[1] = 1


class Score(Part):
    home: int = 0
    away: int = 0


class Pitch(Part):
    length_m: float
    width_m: float


class DrillCard(Part):
    name: str = Field(description="Its `mode`.")
    title: str
    brief: str = Field(description="What to do, in one line.")
