"""How a rider likes the headset on a saddle. A description says what a value may be."""

from enum import StrEnum
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

from profiles.settings import AnyCase


class Turning(StrEnum):
    SNAP = "snap"
    SMOOTH = "smooth"


class Layout(StrEnum):
    """The hand that moves the player comes first."""

    LEFT_RIGHT = "left-right"
    RIGHT_LEFT = "right-left"
    LEFT_ONLY = "left-only"
    RIGHT_ONLY = "right-only"


class Comfort(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    turning: Annotated[Turning, AnyCase] = Field(default=Turning.SNAP, description="snap or smooth")
    layout: Annotated[Layout, AnyCase] = Field(
        default=Layout.LEFT_RIGHT, description=f"one of {', '.join(Layout)}"
    )
    vignette: bool = Field(default=True, description="true or false")
    eye_height_m: float = Field(default=1.7, ge=1.1, le=2.1, description="metres from 1.1 to 2.1")
    reach_deg: float = Field(default=70, ge=40, le=120, description="degrees from 40 to 120")
    yaw_gain: float = Field(default=1, ge=1, le=2.5, description="a factor from 1 to 2.5")
