"""Everything that, with the input log, decides a game."""

from typing import Self

from pydantic import Field, model_validator

from profiles.formations import Place, line_up
from profiles.formats import FORMATS, Laws
from profiles.names import FootName, FormatName, LevelName, PositionName, StyleName, TeamName
from profiles.tables import Profile

MAX_SEED = 0xFFFF_FFFF
MAX_MINUTES = 180


class TeamSetup(Profile):
    level: LevelName = LevelName.PRO
    style: StyleName = StyleName.BALANCED
    formation: str | None = None  # None is the format's default


class HumanSetup(Profile):
    team: TeamName = TeamName.HOME
    position: PositionName = PositionName.CENTRE_MID
    foot: FootName = FootName.RIGHT
    outrider: bool = False


class MatchSetup(Profile):
    seed: int = Field(ge=0, le=MAX_SEED)
    format: FormatName = FormatName.ELEVEN
    minutes: float = Field(default=10, gt=0, le=MAX_MINUTES)
    home: TeamSetup = TeamSetup()
    away: TeamSetup = TeamSetup()
    human: HumanSetup | None = None
    offside: bool | None = None  # None is the format's own law

    @property
    def laws(self) -> Laws:
        laws = FORMATS[self.format].laws
        return laws if self.offside is None else laws.model_copy(update={"offside": self.offside})

    def line_ups(self) -> list[list[Place]]:
        """Home's outfield places, then away's."""
        return [line_up(self.format, team.formation) for team in (self.home, self.away)]

    @model_validator(mode="after")
    def _formations_suit_the_format(self) -> Self:
        self.line_ups()
        return self
