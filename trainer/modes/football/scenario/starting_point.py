"""Two formations in mid-pitch, with a pass coming to you: what a new scenario starts from."""

from math import copysign

from profiles.formations import Place, default_formation, line_up
from profiles.formats import FORMATS
from profiles.names import FormatName, PositionName, TeamName
from profiles.scenario import VERSION, Scenario, ScenarioBall, ScenarioPlayer, ScenarioTeam, shirt

STARTING_TITLE = "A pass to you"
# Shares of the half-length, towards the goal that each side attacks, and of the half-width.
KEEPER_UP = -0.9
OUR_LINES, OUR_WIDTH = (-0.42, 0.36), 0.85
THEIR_LINES, THEIR_WIDTH = (-0.5, 0.12), 0.6
OPEN_M = 6.0  # either side of the pass


def starting_point(
    game_format: FormatName,
    formation: str | None = None,
    opponent_formation: str | None = None,
    position: PositionName = PositionName.CENTRE_MID,
    team: TeamName = TeamName.HOME,
) -> Scenario:
    """Raises ValueError if the format has no such formation."""
    places = line_up(game_format, formation)
    direction = 1 if team is TeamName.HOME else -1
    ours = _team(game_format, formation, direction, is_attacking=True)
    theirs = _team(game_format, opponent_formation, -direction, is_attacking=False)
    you = next(place for place in places if position in place.positions)
    at = {player.number: complex(*player.at_m) for player in ours.players if not player.keeper}
    to = at.pop(you.number)
    passer = min(at, key=lambda number: abs(to - at[number]) - 0.6 * direction * (to - at[number]).real)
    clear = tuple(_out_of_the_lane(player, at[passer], to) for player in theirs.players)
    theirs = theirs.model_copy(update={"players": clear})
    home, away = (ours, theirs) if team is TeamName.HOME else (theirs, ours)
    return Scenario(
        version=VERSION,
        title=STARTING_TITLE,
        format=game_format,
        you=shirt(team, you.number),
        ball=ScenarioBall(held_by=shirt(team, passer), pass_to=shirt(team, you.number)),
        home=home,
        away=away,
    )


def _out_of_the_lane(player: ScenarioPlayer, origin: complex, to: complex) -> ScenarioPlayer:
    """One beyond the receiver stays, as his marker."""
    along = (to - origin) / abs(to - origin)
    seen = (complex(*player.at_m) - origin) / along  # from the passer: down the lane, and to its left
    if not -OPEN_M < seen.real < abs(to - origin) + 1 or abs(seen.imag) >= OPEN_M:
        return player
    at = origin + along * complex(seen.real, copysign(OPEN_M, seen.imag))
    return ScenarioPlayer(number=player.number, at_m=(at.real, at.imag))


def _team(
    game_format: FormatName, formation: str | None, direction: int, *, is_attacking: bool
) -> ScenarioTeam:
    pitch = FORMATS[game_format].pitch
    end, side = direction * pitch.length_m / 2, direction * pitch.width_m / 2
    (back, front), width = (OUR_LINES, OUR_WIDTH) if is_attacking else (THEIR_LINES, THEIR_WIDTH)

    def player(place: Place) -> ScenarioPlayer:
        spot = place.attack if is_attacking else place.defend
        up = back + (front - back) * spot.depth
        return ScenarioPlayer(
            number=place.number,
            at_m=(end * up, side * width * spot.side),
        )

    keeper = ScenarioPlayer(number=1, keeper=True, at_m=(end * KEEPER_UP, 0))
    return ScenarioTeam(
        formation=formation or default_formation(game_format),
        players=(keeper, *map(player, line_up(game_format, formation))),
    )
