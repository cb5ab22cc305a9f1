"""What every payload is built on, and the words that several share."""

from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

Side = Literal["left", "right"]
HabitId = Literal[
    "scan_rate", "scan_timing", "shoulder_check", "body_shape", "back_foot", "first_touch", "release"
]
LookSource = Literal["head", "glance_buttons"]


class Payload(BaseModel):
    model_config = ConfigDict(frozen=True, allow_inf_nan=False)


class Message(Payload):
    v: Literal[1] = 1


class Score(Payload):
    home: int = 0
    away: int = 0


class Pitch(Payload):
    length_m: float
    width_m: float


class DrillCard(Payload):
    name: str = Field(description="Its `mode`.")
    title: str
    brief: str = Field(description="What to do, in one line.")
