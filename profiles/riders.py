"""Who is riding. A description says what a value may be."""

import hashlib
import unicodedata
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, model_validator

from profiles.comfort import Comfort
from profiles.names import FootName, PositionName
from profiles.settings import FTP_W, GUEST, LOAD_CAP_W, USUAL_FTP_W, AnyCase, one_of, riders_name, within

MIN_FTP_W, MAX_FTP_W = FTP_W
WEIGHT_KG = (20, 250)
_JOINERS_AND_MARKS = str.maketrans("", "", "\u200c\u200d\u200e\u200f")  # some scripts need them


class RiderProfile(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, str_strip_whitespace=True)

    name: str = riders_name()
    ftp_w: float = within(FTP_W, USUAL_FTP_W, "a number of watts")
    ftp_given: bool = Field(default=False, description="true or false")  # if not, `ftp_w` is only assumed
    weight_kg: float | None = within(WEIGHT_KG, None, "a number of kilograms", ", or none")
    foot: Annotated[FootName, AnyCase] = Field(default=FootName.RIGHT, description="left or right")
    position: Annotated[PositionName, AnyCase] = one_of(PositionName.CENTRE_MID)
    load_cap_w: float | None = within(LOAD_CAP_W, None, "a number of watts", ", or none")
    comfort: Comfort = Comfort()

    @model_validator(mode="before")
    @classmethod
    def _count_an_ftp_as_given(cls, values: Any) -> Any:
        return {"ftp_given": "ftp_w" in values} | values if isinstance(values, dict) else values


def objection_to_name(name: str) -> str | None:
    """Why no new rider may be called this. Names that are already stored stay."""
    if name_key(name) == GUEST:
        return f"`{GUEST}` means that nothing is stored. Give another name."
    visible = " ".join(name.translate(_JOINERS_AND_MARKS).split())
    if not visible.isprintable() or (name.strip() and not visible):
        return "A name cannot hold control or invisible characters."
    return None


def name_key(name: str) -> str:
    """The same for every way of typing a name: letter case, Unicode form and spacing do not count."""
    folded = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", name).casefold())
    return " ".join(folded.split()).encode(errors="backslashreplace").decode()  # argv may hold any bytes


def identity_by_name(name: str) -> str:
    """Of a rider from before there were identities, whose games were noted by name."""
    return hashlib.sha256(name_key(name).encode()).hexdigest()[:32]
