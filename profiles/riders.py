"""Who is riding. A description says what a value may be."""

import unicodedata
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

from profiles.comfort import Comfort
from profiles.names import FootName, PositionName
from profiles.settings import AnyCase

MIN_FTP_W, MAX_FTP_W = 30, 700


class RiderProfile(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, str_strip_whitespace=True)

    name: str = Field(min_length=1, max_length=60, description="a name of 1 to 60 characters")
    ftp_w: float = Field(
        default=200,
        ge=MIN_FTP_W,
        le=MAX_FTP_W,
        description=f"a number of watts from {MIN_FTP_W} to {MAX_FTP_W}",
    )
    weight_kg: float | None = Field(
        default=None, ge=20, le=250, description="a number of kilograms from 20 to 250, or none"
    )
    foot: Annotated[FootName, AnyCase] = Field(default=FootName.RIGHT, description="left or right")
    position: Annotated[PositionName, AnyCase] = Field(
        default=PositionName.CENTRE_MID, description=f"one of {', '.join(PositionName)}"
    )
    load_cap_w: float | None = Field(
        default=None, ge=30, le=2000, description="a number of watts from 30 to 2000, or none"
    )
    comfort: Comfort = Comfort()


def name_key(name: str) -> str:
    """The same for every way of typing a name: letter case, Unicode form and spacing do not count."""
    folded = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", name).casefold())
    return " ".join(folded.split()).encode(errors="backslashreplace").decode()  # argv may hold any bytes
