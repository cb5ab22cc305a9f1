"""Each format's formations: who plays where, with the ball and without it."""

from typing import Annotated, Literal

from pydantic import AfterValidator

from profiles.formats import FormationSpot
from profiles.names import FormatName, PositionName
from profiles.tables import Profile, load_table


class Place(Profile):
    number: int
    role: Literal["centre_back", "full_back", "holding_mid", "centre_mid", "winger", "striker"]
    positions: list[PositionName]  # the human's choices that mean this place
    attack: FormationSpot
    defend: FormationSpot
    back_three: FormationSpot | None = None  # replaces `attack` in a style that builds with three


def _playable(places: list[Place]) -> list[Place]:
    if sorted(position for place in places for position in place.positions) != sorted(PositionName):
        raise ValueError(f"each of {', '.join(PositionName)} must mean exactly one place")
    if len({1, *(place.number for place in places)}) <= len(places):
        raise ValueError("each place needs a number of its own, and 1 is the keeper's")
    return places


Formations = dict[str, Annotated[list[Place], AfterValidator(_playable)]]


def _full_teams(table: dict[FormatName, Formations]) -> dict[FormatName, Formations]:
    for game_format in FormatName:
        wanted = game_format.a_side - 1
        if {len(places) for places in table.get(game_format, {}).values()} != {wanted}:
            raise ValueError(f"{game_format} needs formations, each of {wanted} places")
    return table


Table = Annotated[dict[FormatName, Formations], AfterValidator(_full_teams)]
FORMATIONS: Table = load_table("formations", Table)


def default_formation(game_format: FormatName) -> str:
    return next(iter(FORMATIONS[game_format]))


def formation_in(game_format: FormatName, wanted: str | None) -> str:
    """One that was chosen for another format gives way to this one's default."""
    return wanted if wanted in FORMATIONS[game_format] else default_formation(game_format)


def format_with(formation: str) -> FormatName | None:
    return next((each for each in FormatName if formation in FORMATIONS[each]), None)


def objection_to_formation(game_format: FormatName, formation: str | None) -> str | None:
    if formation is None or formation in FORMATIONS[game_format]:
        return None
    other = f", or the format {its_own}" if (its_own := format_with(formation)) else ""
    return f"{game_format} has no formation {formation!r}: choose {', '.join(FORMATIONS[game_format])}{other}"


def line_up(game_format: FormatName, formation: str | None = None) -> list[Place]:
    """The outfield places. Raises ValueError if the format has no such formation."""
    if objection := objection_to_formation(game_format, formation):
        raise ValueError(objection)
    return FORMATIONS[game_format][formation or default_formation(game_format)]
