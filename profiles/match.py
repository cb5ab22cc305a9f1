"""Everything that, with the input log, decides a game."""

from pydantic import Field

from profiles.names import FootName, FormatName, LevelName, PositionName, StyleName, TeamName
from profiles.tables import Profile

MAX_SEED = 0xFFFF_FFFF
MAX_MINUTES = 180


class TeamSetup(Profile):
    level: LevelName = LevelName.PRO
    style: StyleName = StyleName.BALANCED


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
