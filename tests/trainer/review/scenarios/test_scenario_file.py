import json
import random
from itertools import product

import pytest

from profiles.formations import FORMATIONS
from profiles.names import PositionName, TeamName
from tests.rigs.manual import ROOT, blocks_of
from tests.rigs.scenarios import fields, scenario
from trainer.errors import UserError
from trainer.modes.football.scenario.starting_point import starting_point
from trainer.review.scenarios.file import MAX_FILE_BYTES, parse_scenario, read_scenario, scenario_text

LOOSE = {"at_m": [0, 0]}


def nine(**more):
    return [{"number": 9, "at_m": [0, 0]} | more]


def refusal(content):
    with pytest.raises(UserError) as refused:
        parse_scenario(content if isinstance(content, bytes) else json.dumps(content).encode())
    return str(refused.value)


def test_every_starting_point_reads_back_from_a_file_with_a_player_to_a_line():
    for game_format, formations in FORMATIONS.items():
        for formation, position, team in product(formations, PositionName, TeamName):
            made = starting_point(game_format, formation, formation, position, team)
            text = scenario_text(made)
            assert parse_scenario(text.encode()) == made
            assert sum('"number"' in line for line in text.splitlines()) == 2 * game_format.a_side


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: text.replace('"home:8"', '"Home 08"').replace("11v11", "11V11"),
        lambda text: text.replace('"at_m"', '"At_M"').replace('"title"', '"Title"'),
        lambda text: json.dumps(json.loads(text), indent=4, sort_keys=True),
    ],
)
def test_a_file_as_people_save_it_reads_as_a_clean_one(saved):
    assert parse_scenario(saved(scenario_text(scenario())).encode()) == scenario()


@pytest.mark.parametrize(
    ("changes", "said"),
    [
        ({"version": 2, "weather": "rain"}, "Upgrade the trainer"),
        ({"titel": "x"}, "`titel` is not a field"),
        ({"title": " "}, "`title` is empty"),
        ({"title": "x" * 61}, "at most 60"),
        ({"title": "a\x1b[2J"}, "control characters"),
        ({"format": "5v5"}, "`format`"),
        ({"format": "7v7"}, "off the pitch"),
        ({"seconds": 600}, "`seconds`"),
        ({"you": 8}, 'like "home:8"'),
        ({"you": "home:9"}, "`you` is home:9, and there is no such player"),
        ({"you": "home:6"}, "the pass is yours to choose"),
        ({"you": "home:9", "home": nine(keeper=True)}, "is a keeper"),
        ({"home": nine(at_m=[1])}, "`home.players[3].at_m`: give two numbers"),
        ({"home": nine(at_m=[float("nan"), 0])}, "finite"),
        ({"home": nine(velocity_mps=[30, 0])}, "faster than 12 m/s"),
        ({"home": nine(run_to_m=[0, 40])}, "the run of home:9 is off the pitch"),
        ({"away": nine() * 2}, "two away players wear 9"),
        ({"away": nine(keeper=True)}, "away has 0 outfield players"),
        ({"away": nine() + nine(number=1, keeper=True) + nine(number=2, keeper=True)}, "2 keepers"),
        ({"away": [*(nine(number=n)[0] for n in range(1, 12))]}, "give it 1 to 10"),
        ({"ball": {"held_by": "home:6"} | LOOSE}, "either `held_by` or `at_m`"),
        ({"ball": {"pass_to": "home:8"} | LOOSE}, "`pass_to` is only for a ball `held_by`"),
        ({"ball": {"held_by": "home:6", "pass_to": "away:4"}}, "Give him a team-mate"),
        ({"ball": {"held_by": "home:6", "lofted": True}}, "`lofted` needs"),
        ({"ball": {"meant_for": "home:8"} | LOOSE}, "needs `played_by`"),
    ],
)
def test_what_cannot_be_played_is_refused_with_its_cause(changes, said):
    assert said in refusal(fields(**changes))


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (b"", "not JSON"),
        (b"t,team,player,x,y", "not JSON"),
        (b"[]", "must be an object"),
        (b"[" * 10_000, "not JSON"),
        (b'{"you": 1, "You": 2}', "given twice"),
        ("{}".encode("utf-16"), "not UTF-8"),
        (fields() | {"away": {"formation": "9-9", "players": nine()}}, "no formation"),
    ],
)
def test_what_is_no_scenario_is_refused(content, said):
    assert said in refusal(content)


def test_a_file_that_is_missing_or_too_long_is_named(tmp_path):
    (tmp_path / "long.json").write_text(" " * (MAX_FILE_BYTES + 1))
    for name, said in (("long.json", f"over {MAX_FILE_BYTES} bytes"), ("none.json", "No such file")):
        with pytest.raises(UserError, match=f"{name}: {said}"):
            read_scenario(tmp_path / name)


def test_any_value_anywhere_gives_a_scenario_or_one_line():
    luck = random.Random(1)
    values = [
        None,
        True,
        -1,
        0,
        3,
        1e308,
        10**400,
        "",
        "home:6",
        "\ud800",
        "{x}",
        [],
        [1, 2],
        [[], {}],
        {},
        LOOSE,
    ]
    read = 0
    for _ in range(1500):
        whole = part = json.loads(json.dumps(fields(seconds=9, offside=True)))
        while True:
            key = luck.choice(list(part) if isinstance(part, dict) else range(len(part)))
            if not isinstance(part[key], dict | list) or luck.random() < 0.3:
                break
            part = part[key]
        part[key] = luck.choice(values)
        try:
            found = parse_scenario(json.dumps(whole).encode())
        except UserError as error:
            problem = str(error)
        else:
            read, problem = read + 1, ""
            assert parse_scenario(scenario_text(found).encode()) == found
        assert problem.isprintable()
    assert 20 < read < 1000


def test_the_manuals_example_is_a_scenario():
    (example,) = (text for text in blocks_of(ROOT / "docs/formats.md", "json") if '"held_by"' in text)
    assert parse_scenario(example.encode()).you == "home:8"
