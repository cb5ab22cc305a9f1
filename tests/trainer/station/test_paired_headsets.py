"""A headset's browser, at a station that a launcher starts as a private rider, with no sign-in."""

from dataclasses import replace

import pytest

from devices.headset.interface import HeadTrail
from sim.codes import DT
from tests.rigs.game_files import random_game
from tests.rigs.menu import MenuDriver
from tests.rigs.riders import join
from tests.rigs.station import HeldHeadset, StationRig
from trainer.review.library.library import Library
from trainer.review.library.owners import Owner
from trainer.web.auth.paired_headsets import PairedHeadsets

PORT = 8443


class OnTheNetwork(HeldHeadset):
    def state(self, now_s):
        return self.worn and replace(self.worn, trail=HeadTrail(now_s, 0, (now_s,), (0,)))


@pytest.fixture
def home(tmp_path):
    join(tmp_path, name="Alex")
    sam = Owner(kind="rider", id=join(tmp_path, name="Sam", private=True).member.identity)
    Library(tmp_path).add(random_game(frames=2, name="Sam's"), sam)
    return tmp_path


def launched(home):
    rig = StationRig(data_dir=home, rider="Sam")
    rig.play(2 * DT)
    paired = PairedHeadsets(home, "home", rig.records)
    paired.load()
    return rig, paired


def paired_now(rig, paired):
    return paired.pair("", rig.records.turn, rig.records.expected.identity, PORT)


@pytest.mark.engine
def test_the_next_day_it_lets_in_their_headset_for_the_whole_ride_and_nobody_elses(home):
    rig, paired = launched(home)
    sams = paired_now(rig, paired)
    rig.command("sign_in", rider="Alex")
    alexs = paired_now(rig, paired)
    rig.close()

    rig, paired = launched(home)
    assert (paired.admits(sams), paired.admits(alexs)) == (True, False)
    assert rig.command("start").ok
    assert (paired.admits(sams), paired.admits(alexs)) == (True, False)
    rig.command("stop")
    rig.command("sign_in", rider="guest")
    assert paired.admits(alexs)
    rig.close()


@pytest.mark.parametrize(("signed_in", "games"), [(None, {"Sam's"}), ("guest", set())])
def test_picking_them_in_the_menu_shows_a_guest_none_of_their_games(home, signed_in, games):
    headset = OnTheNetwork()
    rig = StationRig(headset=headset, data_dir=home, rider="Sam")
    menu = MenuDriver(rig, headset)
    if signed_in:
        rig.command("sign_in", rider=signed_in)
    menu.set("Rider", "Sam")
    menu.press("Saved games")
    assert {row.label for row in menu.panel.rows} == {*games, "Back"}
    rig.close()
