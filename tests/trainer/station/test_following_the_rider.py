"""A rider is who they are whatever they are called, and what they change anywhere holds at every bike."""

import sqlite3
from contextlib import closing
from datetime import timedelta
from pathlib import Path

import pytest

from devices.bike.interface import BikeReading
from devices.bike.simulated import SimulatedBike
from devices.headset.simulated import SimulatedHeadset
from tests.rigs.gym import gym_station
from tests.rigs.history import MORNING, look_up_rider, sessions, start
from tests.rigs.riders import change_profile, join, rider_command, wait
from tests.rigs.station import StationRig, pedalled
from trainer.bus.topics import TOPICS, Audience
from trainer.errors import UserError
from trainer.history.database.database import FILE_NAME, open_database
from trainer.history.database.privacy import UNKNOWN_PIN, list_privacy, set_pin
from trainer.history.database.ride_recorder import RideRecorder
from trainer.station.rider_check import CHECK_EVERY_S

pytestmark = pytest.mark.engine

PIN = "80417263"


@pytest.fixture
def kiosk(tmp_path):
    join(tmp_path / "kiosk", name="Sam", ftp_w=250, pin=PIN)
    return tmp_path / "kiosk"


def riding(tmp_path, kiosk, station="bike-1", **choices):
    rig = gym_station(tmp_path / station, kiosk, station)
    assert rig.command("sign_in", rider="Sam", pin=PIN).ok
    assert rig.command("start", **choices).ok
    rig.play(1.1)
    return rig


def upload(rig):
    rig.close()
    rig.records.upload()
    assert sessions(rig.records.upload_queue.folder) == []


def locks(folder):
    with open_database(folder) as database:
        return {rider.name: rider.locked for rider in list_privacy(database)}


def on_displays(rig):
    topics = [topic.name for topic in TOPICS if topic.audience is Audience.DISPLAYS]
    return "".join(message.model_dump_json() for topic in topics for message in rig.sent[topic])


@pytest.mark.parametrize("is_held", [False, True])
def test_a_ride_follows_a_renamed_member_and_not_their_old_name(tmp_path, kiosk, is_held):
    rig = riding(tmp_path, kiosk)
    rig.records.on_kiosk(not is_held)
    rider_command(kiosk, "set", "Sam", "--name", "Samira")
    join(kiosk, name="Sam")
    wait(rig, CHECK_EVERY_S)
    rig.records.on_kiosk(True)
    upload(rig)
    assert [each.rider for each in sessions(kiosk)] == ["Samira"]
    assert locks(kiosk) == {"Sam": False, "Samira": True}


def test_a_renamed_member_keeps_the_station_and_their_programme(tmp_path, kiosk):
    rig = riding(tmp_path, kiosk, programme="quick")
    turn = rig.newest("seat").turn
    rider_command(kiosk, "set", "Sam", "--name", "Samira")
    join(kiosk, name="Sam", ftp_w=400)
    wait(rig, CHECK_EVERY_S)
    assert (rig.newest("seat").rider, rig.newest("seat").turn) == ("Samira", turn)
    for action in ("skip", "skip", "stop", "start"):
        assert rig.command(action).ok
        assert (rig.newest("session").settings.rider, rig.newest("session").settings.ftp) == ("Samira", 250)
    rig.close()


@pytest.mark.parametrize("is_held", [False, True])
def test_a_deleted_member_does_not_come_back_with_their_ride(tmp_path, kiosk, is_held):
    rig = riding(tmp_path, kiosk)
    rig.records.on_kiosk(not is_held)
    rider_command(kiosk, "delete", "Sam", "--yes")
    wait(rig, CHECK_EVERY_S)
    assert (rig.station.phase, rig.records.member is None) == (
        ("playing", False) if is_held else ("idle", True)
    )
    rig.records.on_kiosk(True)
    upload(rig)
    assert (sessions(kiosk), locks(kiosk)) == ([], {})


def test_a_member_whom_the_kiosk_has_lost_comes_back_locked_and_apart_from_a_namesake(tmp_path, kiosk):
    rig = riding(tmp_path, kiosk)
    (kiosk / FILE_NAME).unlink()
    join(kiosk, name="Sam")
    wait(rig, CHECK_EVERY_S)
    upload(rig)
    assert locks(kiosk) == {"Sam": False, "Sam (2)": True}
    assert [each.rider for each in sessions(kiosk)] == ["Sam (2)"]
    with pytest.raises(UserError, match="wrong"):
        rig.records.admit("Sam (2)", PIN)


def test_a_rider_whose_pin_is_lost_with_the_history_rides_on_in_private(tmp_path):
    join(tmp_path, name="Sam", ftp_w=250, pin=PIN)
    rig = pedalled(data_dir=tmp_path)[0]
    assert rig.command("sign_in", rider="Sam", pin=PIN).ok
    assert rig.command("start", programme="quick").ok
    with open_database(tmp_path) as database:
        set_pin(database, "Sam", UNKNOWN_PIN)  # as the recorder and a repair bring them back
    wait(rig, CHECK_EVERY_S)
    assert (rig.station.phase, rig.newest("session").private) == ("playing", True)
    assert [rig.command(action).ok for action in ("skip", "skip", "stop", "save", "sign_out")] == [True] * 5
    assert not rig.command("sign_in", rider="Sam", pin=PIN).ok
    rig.close()
    assert [each.rider for each in sessions(tmp_path)] == ["Sam"] * 2


def test_rides_held_by_database_version_3_go_by_name_and_unlock_nobody(tmp_path, kiosk):
    join(kiosk, name="Zoë O'Neil")
    held = tmp_path / "for-kiosk" / "home"
    held.mkdir(parents=True)
    with closing(sqlite3.connect(held / FILE_NAME)) as connection:
        connection.executescript(
            (Path(__file__).parents[1] / "history/database/version_3.sql").read_text("utf-8")
        )
        connection.executescript("UPDATE sessions SET station = 'home'")
    upload(gym_station(tmp_path, kiosk, "home"))
    assert {each.rider for each in sessions(kiosk)} == {"Zoë O'Neil", "李明"}
    assert locks(kiosk) == {"Sam": True, "Zoë O'Neil": False, "李明": True}


def test_going_private_at_one_bike_is_followed_at_another(tmp_path, kiosk):
    here, there = riding(tmp_path, kiosk), riding(tmp_path, kiosk, "bike-2")
    there.command("stop")
    change_profile(here, private=True)
    wait(there, CHECK_EVERY_S)
    assert (there.newest("session").private, there.newest("session").settings.rider) == (True, None)
    for rig in (here, there):
        rig.close()


def test_a_new_pin_ends_a_sign_in_at_any_other_bike_without_naming_them(tmp_path, kiosk):
    here, there = riding(tmp_path, kiosk), riding(tmp_path, kiosk, "bike-2")
    change_profile(here, pin="1234", current_pin=PIN, private=True)
    there.sent.clear()
    for rig in (here, there):
        wait(rig, CHECK_EVERY_S)
    assert (here.station.phase, there.station.phase, there.newest("seat").rider) == ("playing", "idle", None)
    assert "Sam" not in on_displays(there)
    for rig in (here, there):
        rig.close()


@pytest.mark.parametrize("how", ["signed in", "named", "the station's own"])
def test_a_private_riders_heart_rate_reaches_only_their_own_page(tmp_path, how):
    join(tmp_path, name="Jo", private=True)
    rig, bike = pedalled(data_dir=tmp_path, **{"rider": "Jo"} if how == "the station's own" else {})
    bike.reading = lambda _: BikeReading(150, 80, 171)
    if how != "the station's own":
        rig.command("sign_in" if how == "signed in" else "choose", rider="Jo")
        rig.sent.clear()
    for action in ("start", "pause", "stop"):
        rig.play(1)
        assert rig.command(action).ok
    assert {each.heart_rate_bpm for each in rig.sent["telemetry"]} == {None}
    assert rig.newest("heart_rate").bpm == 171
    rig.command("sign_in", rider="guest")
    rig.play(1)
    assert rig.newest("telemetry").heart_rate_bpm == 171
    rig.close()


def test_the_staff_start_only_a_free_bike_and_with_nobodys_choices(tmp_path, kiosk):
    rig = gym_station(tmp_path, kiosk)
    rig.command("sign_in", rider="Sam", pin=PIN)
    assert (rig.newest("session").occupied, rig.command("start", if_free=True).ok) == (True, False)
    rig.command("sign_out")
    rig.command("start", programme="quick")
    rig.command("skip")
    assert (rig.newest("session").occupied, rig.command("start", if_free=True).ok) == (True, False)
    rig.command("stop")
    rig.command("choose", ftp=400)
    assert (rig.newest("session").occupied, rig.command("start", if_free=True).ok) == (False, True)
    assert rig.newest("session").gentle


def test_in_a_gym_a_start_makes_no_member(tmp_path, kiosk):
    rig = gym_station(tmp_path, kiosk)
    assert rig.command("start", rider="Sma").code == "no_such_rider"


def test_a_start_in_another_name_is_a_new_turn_though_nobody_signed_in(tmp_path):
    rig = StationRig(data_dir=tmp_path)
    turns = []
    for name in ("Sam", "sam", "Kim", "guest"):
        rig.command("start", rider=name)
        rig.command("stop")
        turns.append(rig.newest("seat").turn)
    assert (turns[0] == turns[1], len(set(turns))) == (True, 3)
    rig.close()


@pytest.mark.parametrize(("own", "stored"), [("guest", 0), ("Sam", 2)])
def test_the_demos_bot_rides_for_nobody_who_signs_in(tmp_path, own, stored):
    join(tmp_path, name="Sam")
    rig = StationRig(SimulatedBike(), SimulatedHeadset(), data_dir=tmp_path, simulate=True, rider=own)
    rig.play(0.1)
    for action in ("stop", "sign_in", "start"):
        assert rig.command(action, **{"rider": "Sam"} if action == "sign_in" else {}).ok
    assert (rig.newest("session").bot, rig.newest("session").recorded) == (True, bool(stored))
    rig.close()
    assert len(sessions(tmp_path)) == stored


def test_the_test_stored_last_gives_the_ftp_whatever_the_clock_said(tmp_path):
    recorder = RideRecorder(tmp_path)
    for at, ftp_w in ((MORNING + timedelta(days=365), 300), (MORNING, 210)):
        recorder.begin(begun := start(at=at), 0)
        recorder.set_ftp(begun.rider, ftp_w)
    recorder.close()
    assert look_up_rider(tmp_path, "Sam").ftp_w == 210


def test_in_a_gym_a_named_start_after_a_guests_is_a_new_turn(tmp_path, kiosk):
    join(kiosk, name="Kim")
    rig = gym_station(tmp_path, kiosk)
    rig.command("start")
    rig.command("stop")
    turn = rig.newest("seat").turn
    assert rig.command("start", rider="Kim").ok
    assert rig.newest("seat").turn != turn
    rig.close()


def test_a_start_on_a_free_bike_drops_what_the_last_guest_chose(tmp_path):
    rig, _ = pedalled(data_dir=tmp_path)
    assert rig.command("choose", ftp=400, workout="repeated-sprints").ok
    assert rig.command("start", if_free=True).ok
    assert rig.command("stop").ok
    rig.play(1)
    assert rig.command("start").ok
    session = rig.newest("session")
    assert (session.gentle, session.workout) == (True, None)
    rig.close()


def test_in_a_gym_a_guests_ftp_does_not_wait_for_the_next_person(tmp_path, kiosk):
    rig = gym_station(tmp_path, kiosk)
    rig.command("choose", ftp=400, level="pro")
    for is_gentle in (False, True):
        rig.command("start")
        assert (rig.newest("session").gentle, rig.newest("session").settings.level) == (is_gentle, "pro")
        rig.command("stop")


def test_a_start_on_a_free_bike_ends_the_last_guests_turn(tmp_path, kiosk):
    rig = gym_station(tmp_path, kiosk)
    turns = []
    for _ in range(2):
        assert rig.command("start", if_free=True).ok
        turns.append(rig.newest("seat").turn)
        rig.command("stop")
    assert turns[0] == rig.sent["seat"][0].turn != turns[1]
