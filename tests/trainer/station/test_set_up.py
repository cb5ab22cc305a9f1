"""The format, the formations and offside, from the choice to the saved game."""

from dataclasses import replace

import pytest

from devices.headset.simulated import SimulatedHeadset
from sim.codes import DT
from tests.rigs.menu import MenuDriver
from tests.rigs.station import HeldHeadset, StationRig
from trainer.app.terminal.wording import line_up
from trainer.errors import UserError
from trainer.review.library.library import Library
from trainer.review.replay.verifying import verify_game
from trainer.review.tours.viewpoint import Viewpoint

pytestmark = pytest.mark.engine

OWN = {"format": "11v11", "formation": "4-4-2", "opponent_formation": "3-5-2", "offside": False}


def set_up(rig, topic="session"):
    return tuple(getattr(rig.newest(topic).settings, name) for name in OWN)


def saved(folder, seconds=2, **choices):
    rig = StationRig(headset=SimulatedHeadset(), data_dir=folder)
    assert rig.command("start", **choices).ok
    rig.play(seconds)
    game = Library(folder).open(rig.command("save").game)
    rig.close()
    return game


def with_recipe(game, **changes):
    recipe = game.about.recipe.model_copy(update=changes)
    return replace(game, about=game.about.model_copy(update={"recipe": recipe}))


@pytest.mark.parametrize("mode", ["match", "situations"])
def test_the_formation_is_the_riders_teams_at_either_end_and_the_game_replays(tmp_path, mode):
    game = saved(tmp_path, mode=mode, team="away", **OWN)
    played = game.about.recipe.setup
    assert (played["home"]["formation"], played["away"]["formation"]) == ("3-5-2", "4-4-2")
    assert verify_game(game).match
    assert not Viewpoint(game, 1).has_offside
    assert not verify_game(with_recipe(game, settings=game.about.recipe.settings | {"offside": True})).match


def test_a_game_saved_before_there_were_formations_replays_in_the_defaults(tmp_path):
    game = saved(tmp_path, format="11v11")
    settings = {key: value for key, value in game.about.recipe.settings.items() if key not in OWN}
    old = with_recipe(game, settings=settings | {"format": "11v11"}, setup={"format": "11v11"})
    assert verify_game(old).match
    assert Viewpoint(old, 1).has_offside


def test_a_game_in_a_formation_that_has_gone_says_so(tmp_path):
    game = saved(tmp_path)
    with pytest.raises(UserError, match="8v8 has no formation '7-0-0'"):
        verify_game(with_recipe(game, settings=game.about.recipe.settings | {"formation": "7-0-0"}))


def test_the_session_says_what_is_played_even_if_nobody_chose():
    rig = StationRig()
    rig.command("start", format="9v9")
    assert set_up(rig) == ("9v9", "3-2-3", "3-2-3", True)
    assert len(rig.newest("frame").players) == 18
    assert line_up(rig.newest("session")).endswith("9v9 amateur match against balanced")
    assert rig.newest("status").offer.formations["11v11"] == ["4-3-3", "4-4-2", "4-2-3-1", "3-5-2"]


def test_the_stations_formations_give_way_in_another_format_and_come_back():
    rig = StationRig(**OWN)
    rig.command("choose", format="7v7", opponent_formation="321")
    assert (set_up(rig, "next"), rig.newest("next").problem) == (("7v7", "2-3-1", "3-2-1", False), None)
    rig.command("start", level="pro")
    assert set_up(rig) == tuple(OWN.values())
    assert line_up(rig.newest("session")).endswith("against balanced, 4-4-2 v 3-5-2, no offside")


@pytest.mark.parametrize("action", ["start", "choose"])
@pytest.mark.parametrize("choices", [{"formation": "4-4-2"}, {"format": "8v8", "opponent_formation": "x"}])
def test_a_commands_own_formation_must_be_of_its_format(action, choices):
    rig = StationRig()
    reply = rig.command(action, **choices)
    assert (reply.code, "choose 3-3-1, 2-4-1, 3-2-2" in reply.error) == ("invalid", True)
    assert rig.newest("session").phase == "idle"


@pytest.mark.parametrize("mode", ["Get Open", "test"])
def test_a_drill_and_the_test_are_the_same_whatever_is_chosen(tmp_path, mode):
    choices = [{}, OWN | {"format": "7v7"}]
    usual, other = (saved(tmp_path / str(len(each)), 4, mode=mode, **each).about.recipe for each in choices)
    assert usual == other


def test_the_menu_offers_each_formats_own():
    headset = HeldHeadset()
    menu = MenuDriver(StationRig(headset=headset), headset)
    rows = ("Formation", "Their formation", "Offside")
    menu.press("Set up the match")
    menu.set("Formation", "2-4-1")
    menu.set("Format", "11v11")
    assert [menu.value(row) for row in rows] == ["4-3-3", "4-3-3", "On"]
    for row, value in zip(rows, ("4-4-2", "3-5-2", "Off"), strict=True):
        menu.set(row, value)
    menu.press("Back", "Start")
    menu.rig.play(2 * DT)
    assert set_up(menu.rig) == tuple(OWN.values())
