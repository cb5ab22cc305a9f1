"""What staff change at the kiosk, and riders at a bike, while one cannot hear the other."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from typer.testing import CliRunner

from profiles.comfort import Comfort
from profiles.settings import Settings
from tests.rigs.gym import Link
from tests.rigs.history import look_up_rider
from trainer.bus.records import Seat
from trainer.cli import app
from trainer.records.questions import AwayError
from trainer.records.records import Records
from trainer.review.keeping.owners import Asker, Owners

HERE = Path(__file__).parent
ZOE = "Zoë O'Neil"


class Gym:
    def __init__(self, folder):
        self.kiosk, self.bike = folder / "kiosk", folder / "bike"

    def staff(self, *words):
        result = CliRunner().invoke(app, ["rider", *words, "--data-dir", str(self.kiosk)])
        assert result.exit_code == 0, result.output

    def switch_on(self, rider=None):
        records = Records(Settings(data_dir=self.bike, station="bike-1", broker="mqtt://127.0.0.1:1"))
        Link(records, "bike-1", self.kiosk)
        records.hear_kiosk(True)
        if rider:
            records.seat(records.admit(rider, None))
        return records

    def sees(self, rider, game="game"):
        """With no rider, on the own screen."""
        return self.switch_on(rider).owners.shows(game, Asker(Seat(rider=rider, turn="now"), rider is None))


@pytest.fixture
def gym(tmp_path):
    return Gym(tmp_path)


@pytest.fixture
def sams_game(gym):
    gym.staff("add", "Sam")
    gym.switch_on("Sam").owners.claim("game", Seat(rider="Sam", turn="then"))


def test_a_renamed_member_keeps_their_games_and_whoever_takes_the_old_name_gets_none(gym, sams_game):
    gym.staff("set", "Sam", "--name", "Samira")
    gym.staff("add", "Sam")
    gym.switch_on().catch_up()
    assert (gym.sees("Samira"), gym.sees("Sam"), gym.sees(None)) == (True, False, False)


@pytest.mark.parametrize("is_restarted", [False, True], ids=["met before", "from before identities"])
def test_an_old_name_that_is_started_as_a_new_rider_is_shown_none_of_its_games(gym, is_restarted):
    gym.staff("add", "Sam")
    if is_restarted:
        with closing(sqlite3.connect(gym.kiosk / "history.sqlite3")) as database, database:
            database.execute("UPDATE riders SET identity = NULL")
    records = gym.switch_on("Sam")
    records.owners.claim("game", Seat(rider="Sam", turn="then"))
    records.seat(None)
    gym.staff("set", "Sam", "--name", "Kim")
    records = gym.switch_on() if is_restarted else records
    assert records.look_up("Sam") is None
    in_the_headset = Asker(Seat(rider="Sam", turn=""), is_own_screen=True)
    assert (records.owners.shows("game", in_the_headset), gym.sees("Kim")) == (False, True)


def test_a_member_keeps_their_games_however_many_names_are_looked_up_meanwhile(gym, sams_game, monkeypatch):
    monkeypatch.setattr("trainer.records.acquaintances.MAX_NAMES", 2)
    records = gym.switch_on("Sam")
    for name in ("Kim", "Jo", "Alex"):
        records.look_up(name)
    assert records.owners.shows("game", Asker(Seat(rider="Sam", turn="now"), is_own_screen=False))


def test_a_deleted_members_games_pass_to_no_namesake_and_become_a_past_guests(gym, sams_game):
    gym.staff("delete", "Sam", "--yes")
    gym.staff("add", "Sam")
    assert not gym.sees("Sam")
    gym.switch_on().catch_up()
    assert (gym.sees("Sam"), gym.sees(None), Owners(gym.bike).riders()) == (False, True, set())


def test_a_kiosk_that_has_lost_its_records_frees_nobodys_games(gym, sams_game):
    shutil.rmtree(gym.kiosk)
    gym.switch_on().catch_up()
    assert not gym.sees(None)


def test_notes_of_version_1_open_whole_and_follow_their_rider(gym):
    shutil.copytree(HERE / "owners_version_1", gym.bike / "game-owners")
    gym.kiosk.mkdir()
    with closing(sqlite3.connect(gym.kiosk / "history.sqlite3")) as database:
        database.executescript((HERE.parent / "store/version_1.sql").read_text(encoding="utf-8"))
    assert (gym.sees(ZOE, "zoes"), gym.sees(None, "zoes")) == (True, False)
    assert (gym.sees(ZOE, "guests"), gym.sees(None, "guests")) == (False, True)
    assert Owners(gym.bike).shows("guests", Asker(Seat(turn="0123456789abcdef"), is_own_screen=False))
    gym.staff("set", ZOE, "--name", "Zed")
    gym.staff("add", ZOE)
    assert (gym.sees("Zed", "zoes"), gym.sees(ZOE, "zoes")) == (True, False)
    gym.staff("delete", "Zed", "--yes")
    gym.switch_on().catch_up()
    assert not any(b"neil" in note.read_bytes() for note in (gym.bike / "game-owners").iterdir())


@pytest.mark.parametrize("note", [b"", b"\xff", b'{"v": 3, "kind": "guest", "id": ""}'])
def test_a_damaged_or_later_note_shows_its_game_to_nobody(gym, sams_game, note):
    next((gym.bike / "game-owners").iterdir()).write_bytes(note)
    assert (gym.sees("Sam"), gym.sees(None)) == (False, False)


@pytest.mark.parametrize("is_replaced", [False, True], ids=["same rider", "namesake"])
def test_comfort_changed_with_the_kiosk_away_outlasts_a_restart(gym, is_replaced):
    gym.staff("add", "Sam")
    records = gym.switch_on("Sam")
    records.hear_kiosk(False)
    with pytest.raises(AwayError):
        records.keep_comfort("Sam", Comfort(turning="smooth"), None)
    if is_replaced:
        gym.staff("delete", "Sam", "--yes")
        gym.staff("add", "Sam")
    gym.switch_on().catch_up()
    assert (look_up_rider(gym.kiosk, "Sam").comfort.turning == "smooth") is not is_replaced
    assert not any(records.holding.folder.iterdir())
