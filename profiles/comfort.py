"""How a rider likes the headset on a saddle. A description says what a value may be."""

from enum import StrEnum
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

from profiles.settings import AnyCase, one_of, within

EYE_HEIGHT_M = (1.1, 2.1)
REACH_DEG = (40, 120)
YAW_GAIN = (1, 2.5)


class Turning(StrEnum):
    SNAP = "snap"
    SMOOTH = "smooth"


class Layout(StrEnum):
    """The hand that moves the player comes first."""

    LEFT_RIGHT = "left-right"
    RIGHT_LEFT = "right-left"
    LEFT_ONLY = "left-only"
    RIGHT_ONLY = "right-only"

    @property
    def is_one_handed(self) -> bool:
        return self in (Layout.LEFT_ONLY, Layout.RIGHT_ONLY)

    @property
    def viewing_hand(self) -> str:
        """Whose stick, pressed in, turns the view."""
        return "left" if self in (Layout.RIGHT_LEFT, Layout.LEFT_ONLY) else "right"


class Comfort(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    turning: Annotated[Turning, AnyCase] = Field(default=Turning.SNAP, description="snap or smooth")
    layout: Annotated[Layout, AnyCase] = one_of(Layout.LEFT_RIGHT)
    vignette: bool = Field(default=True, description="true or false")
    sound: bool = Field(default=True, description="true or false")
    eye_height_m: float = within(EYE_HEIGHT_M, 1.7, "metres")
    reach_deg: float = within(REACH_DEG, 70.0, "degrees")
    yaw_gain: float = within(YAW_GAIN, 1.0, "a factor")
