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


def line_up(game_format: FormatName, formation: str | None = None) -> list[Place]:
    """The outfield places. Raises ValueError if the format has no such formation."""
    formations = FORMATIONS[game_format]
    if formation is not None and formation not in formations:
        raise ValueError(f"{game_format} has no formation {formation!r}: choose {', '.join(formations)}")
    return formations[formation or default_formation(game_format)]
