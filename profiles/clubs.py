"""The clubs of the league."""

from typing import Annotated

from pydantic import Field

from profiles.names import LevelName, StyleName
from profiles.tables import Profile, load_table

Srgb = Annotated[str, Field(pattern=r"^[0-9a-f]{6}$")]


class Kit(Profile):
    shirt: Srgb
    trim: Srgb
    shorts: Srgb
    number: Srgb


class Club(Profile):
    name: str
    level: LevelName
    style: StyleName
    kit: Kit


OWN_CLUB = "Outriders"
CLUBS = load_table("clubs", dict[str, Club])  # a key is also the club's name on a small scoreboard
