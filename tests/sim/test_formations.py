import pytest
from pydantic import TypeAdapter, ValidationError

from profiles.formations import FORMATIONS, Table, line_up
from profiles.match import HumanSetup, MatchSetup, TeamSetup
from profiles.names import FormatName, PositionName, TeamName
from sim.codes import Role
from sim.setup import new_match

every_formation = pytest.mark.parametrize(
    ("game_format", "formation"), [(each, name) for each, names in FORMATIONS.items() for name in names]
)


@every_formation
def test_a_formations_name_counts_its_players(game_format, formation):
    assert sum(map(int, formation.split("-"))) == len(line_up(game_format, formation))


@every_formation
def test_every_position_is_on_its_own_side_and_in_its_own_line(game_format, formation):
    at = {name: place for place in line_up(game_format, formation) for name in place.positions}
    assert all(place.attack.side > 0 for name, place in at.items() if name.startswith("left"))
    assert all(place.attack.side < 0 for name, place in at.items() if name.startswith("right"))
    spine = [at[name].defend.depth for name in ("centre-back", "holding-mid", "centre-mid", "striker")]
    assert spine == sorted(spine)
    assert at["left-back"].defend.depth < 0.2 < 0.5 < at["left-wing"].attack.depth


def test_each_side_has_its_own_formation_and_the_human_a_place_in_his():
    human = HumanSetup(team=TeamName.AWAY, position=PositionName.LEFT_WING)
    m = new_match(MatchSetup(seed=1, away=TeamSetup(formation="3-5-2"), human=human))
    backs = [p.team for p in m.players[: m.player_count] if p.role == Role.CENTRE_BACK]
    assert backs == [0, 0, 1, 1, 1]
    assert (m.players[m.human.player].team, m.players[m.human.player].role) == (1, Role.FULL_BACK)


@pytest.mark.parametrize("game_format", FormatName)
def test_offside_is_the_formats_own_unless_it_is_chosen(game_format):
    laws = [new_match(MatchSetup(seed=1, format=game_format, offside=on)).laws for on in (None, True, False)]
    assert [each.offside for each in laws] == [game_format.a_side >= 9, True, False]


def test_a_formation_of_another_format_is_refused_with_the_choices():
    with pytest.raises(ValidationError, match="7v7 has no formation '4-4-2': choose 2-3-1, 3-2-1"):
        MatchSetup(seed=1, format=FormatName.SEVEN, home=TeamSetup(formation="4-4-2"))


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        (lambda places: places[0].update(positions=[]), "must mean exactly one place"),
        (lambda places: places[0].update(number=1), "a number of its own"),
        (lambda places: places.pop(2), "11v11 needs formations, each of 10 places"),
    ],
)
def test_an_edited_table_is_checked(change, fault):
    table = TypeAdapter(Table).dump_python(FORMATIONS)
    change(table["11v11"]["4-3-3"])
    with pytest.raises(ValidationError, match=fault):
        TypeAdapter(Table).validate_python(table)
