"""Who is riding. A description says what a value may be."""

import unicodedata
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

from profiles.comfort import Comfort
from profiles.names import FootName, PositionName
from profiles.settings import FTP_W, LOAD_CAP_W, USUAL_FTP_W, AnyCase, one_of, riders_name, within

MIN_FTP_W, MAX_FTP_W = FTP_W
WEIGHT_KG = (20, 250)


class RiderProfile(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, str_strip_whitespace=True)

    name: str = riders_name()
    ftp_w: float = within(FTP_W, USUAL_FTP_W, "a number of watts")
    weight_kg: float | None = within(WEIGHT_KG, None, "a number of kilograms", ", or none")
    foot: Annotated[FootName, AnyCase] = Field(default=FootName.RIGHT, description="left or right")
    position: Annotated[PositionName, AnyCase] = one_of(PositionName.CENTRE_MID)
    load_cap_w: float | None = within(LOAD_CAP_W, None, "a number of watts", ", or none")
    comfort: Comfort = Comfort()


def name_key(name: str) -> str:
    """The same for every way of typing a name: letter case, Unicode form and spacing do not count."""
    folded = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", name).casefold())
    return " ".join(folded.split()).encode(errors="backslashreplace").decode()  # argv may hold any bytes
