"""A mistyped name is a new rider, but never one who is asked for more than the rider who was meant."""

import pytest

from profiles.riders import RiderProfile
from tests.rigs.gym import gym_station
from trainer.errors import UserError
from trainer.records.members import find_in_folder
from trainer.store.database import open_database
from trainer.store.privacy import set_pin, set_private
from trainer.store.riders import add_rider, need_rider


def store(folder, caps_w, ftp_w=200):
    with open_database(folder, create=True) as database:
        for name, cap_w in caps_w.items():
            add_rider(database, RiderProfile(name=name, ftp_w=ftp_w, load_cap_w=cap_w))


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        *((typed, "Sam") for typed in ("Sma", "Sm", "Samm", "Dam", "Asm", "Samantha")),
        *((typed, "Zoë O'Neil") for typed in ("zoe oneil", "Zoe", "Zoe O Niel", "Zeo ONeill")),
        *((typed, None) for typed in ("Kim", "Mas", "S", "Ann O'Neil", "Zo")),
    ],
)
def test_which_names_are_close(tmp_path, typed, meant):
    store(tmp_path, {"Sam": 300, "Zoë O'Neil": None})
    alike = find_in_folder(tmp_path, typed).lookalike
    assert (alike and alike.name) == meant


def test_of_several_the_lowest_cap_and_the_lowest_ftp_count(tmp_path):
    store(tmp_path, {"Jim": None, "Kim": 250, "Tim": 150, "Alex": 50})
    store(tmp_path, {"Liz": None}, ftp_w=90)
    assert dict(find_in_folder(tmp_path, "Lim").lookalike) == {"name": "Tim", "ftp_w": 90, "load_cap_w": 150}


def test_a_command_that_needs_a_stored_rider_asks_too(tmp_path):
    store(tmp_path, {"Sam": 300})
    with open_database(tmp_path) as database, pytest.raises(UserError, match="Did you mean 'Sam'"):
        need_rider(database, "Sma")


def test_a_start_in_a_gym_keeps_the_cap_and_the_ftp(tmp_path):
    store(tmp_path / "kiosk", {"Sam": 50})
    store(tmp_path / "bike", {"Sal": 250}, ftp_w=150)
    rig = gym_station(tmp_path / "bike", tmp_path / "kiosk")
    rig.command("start", rider="Sa")
    rig.play(1)
    session = rig.newest("session")
    assert (session.new_rider, session.did_you_mean) == (True, "Sam")
    assert (session.settings.ftp, session.settings.load_cap, rig.newest("telemetry").load_w) == (150, 50, 50)
    rig.close()


@pytest.mark.parametrize(
    "hide",
    [lambda database: set_private(database, "Sam", True), lambda database: set_pin(database, "Sam", "hash")],
    ids=["private", "locked"],
)
def test_a_name_close_to_a_hidden_riders_takes_nothing_of_theirs(tmp_path, hide):
    store(tmp_path / "kiosk", {"Sam": 93}, ftp_w=87)
    with open_database(tmp_path / "kiosk") as database:
        hide(database)
    rig = gym_station(tmp_path / "bike", tmp_path / "kiosk")
    assert rig.command("start", rider="Sa").ok
    session = rig.newest("session")
    assert (session.new_rider, session.did_you_mean, session.settings.load_cap) == (True, None, None)
    assert not any(secret in b"".join(rig.link.carried) for secret in (b"Sam", b"93.0", b"87.0"))
    rig.close()
