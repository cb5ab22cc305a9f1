"""What staff change at the kiosk, and riders at a bike, while one cannot hear the other."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from typer.testing import CliRunner

from profiles.comfort import Comfort
from profiles.settings import Settings
from tests.rigs.game_files import random_game
from tests.rigs.gym import Link
from tests.rigs.history import look_up_rider
from trainer.app.cli import app
from trainer.history.records.client import RecordsClient
from trainer.history.records.requester import requester_at
from trainer.history.records.requests import RecordsUnavailableError
from trainer.review.library.library import Library
from trainer.review.library.owners import Owners
from trainer.review.library.visibility import Requester

HERE = Path(__file__).parent
ZOE = "Zoë O'Neil"


class Gym:
    def __init__(self, folder):
        self.kiosk, self.bike = folder / "kiosk", folder / "bike"

    def staff(self, *words):
        result = CliRunner().invoke(app, ["rider", *words, "--data-dir", str(self.kiosk)])
        assert result.exit_code == 0, result.output

    def switch_on(self, rider=None):
        records = RecordsClient(Settings(data_dir=self.bike, station="bike-1", broker="mqtt://127.0.0.1:1"))
        Link(records, "bike-1", self.kiosk)
        records.on_kiosk(True)
        if rider:
            records.pass_to(records.admit(rider, None))
        return records

    def save(self, rider):
        owner = requester_at(self.switch_on(rider), is_own_screen=False).owner
        self.game = Library(self.bike).add(random_game(frames=2), owner)

    def sees(self, rider, game=None):
        """With no rider, on the own screen."""
        records = self.switch_on(rider)
        return requester_at(records, is_own_screen=rider is None).sees(records.owners.of(game or self.game))


@pytest.fixture
def gym(tmp_path):
    return Gym(tmp_path)


@pytest.fixture
def sams_game(gym):
    gym.staff("add", "Sam")
    gym.save("Sam")


def test_a_renamed_member_keeps_their_games_and_whoever_takes_the_old_name_gets_none(gym, sams_game):
    gym.staff("set", "Sam", "--name", "Samira")
    gym.staff("add", "Sam")
    gym.switch_on().catch_up()
    assert (gym.sees("Samira"), gym.sees("Sam"), gym.sees(None)) == (True, False, False)


def test_a_deleted_members_games_pass_to_no_namesake_and_go_once_the_station_hears(gym, sams_game):
    gym.staff("delete", "Sam", "--yes")
    gym.staff("add", "Sam")
    assert (gym.sees("Sam"), gym.sees(None)) == (False, False)
    gym.switch_on().catch_up()
    assert (Library(gym.bike).list(), Owners(gym.bike).riders()) == ([], set())


def test_a_kiosk_that_has_lost_its_records_frees_and_deletes_nobodys_games(gym, sams_game):
    shutil.rmtree(gym.kiosk)
    gym.switch_on().catch_up()
    assert (gym.sees(None), len(Library(gym.bike).list())) == (False, 1)


def test_notes_of_version_1_open_whole_and_follow_their_rider(gym):
    shutil.copytree(HERE / "owners_version_1", gym.bike / "game-owners")
    gym.kiosk.mkdir()
    with closing(sqlite3.connect(gym.kiosk / "history.sqlite3")) as database:
        database.executescript((HERE.parent / "database/version_1.sql").read_text(encoding="utf-8"))
    assert (gym.sees(ZOE, "zoes"), gym.sees(None, "zoes")) == (True, False)
    assert (gym.sees(ZOE, "guests"), gym.sees(None, "guests")) == (False, False)
    for requester in (Requester("0123456789abcdef"), Requester("later", is_own_screen=True)):
        assert requester.sees(Owners(gym.bike).of("guests"))
    gym.staff("set", ZOE, "--name", "Zed")
    gym.staff("add", ZOE)
    assert (gym.sees("Zed", "zoes"), gym.sees(ZOE, "zoes")) == (True, False)
    gym.staff("delete", "Zed", "--yes")
    gym.switch_on().catch_up()
    assert not any(b"neil" in note.read_bytes() for note in (gym.bike / "game-owners").iterdir())


@pytest.mark.parametrize("is_replaced", [False, True], ids=["same rider", "namesake"])
def test_comfort_changed_with_the_kiosk_away_outlasts_a_restart(gym, is_replaced):
    gym.staff("add", "Sam")
    records = gym.switch_on("Sam")
    records.on_kiosk(False)
    with pytest.raises(RecordsUnavailableError):
        records.save_comfort(records.signed_in, Comfort(turning="smooth"))
    if is_replaced:
        gym.staff("delete", "Sam", "--yes")
        gym.staff("add", "Sam")
    gym.switch_on().catch_up()
    assert (look_up_rider(gym.kiosk, "Sam").comfort.turning == "smooth") is not is_replaced
    assert not any(records.upload_queue.folder.iterdir())
