"""Signing in, at home and in a gym, and what the next person finds."""

import logging

import pytest

from sim.codes import DT
from tests.rigs.game_files import random_game
from tests.rigs.gym import Link, gym_station
from tests.rigs.history import look_up_rider, record, sessions
from tests.rigs.menu import REST, MenuDriver
from tests.rigs.riders import change_profile, join, rider_command, wait
from tests.rigs.station import HeldHeadset, StationRig, pedalled
from trainer.history.records.rider_handlers import find_in_folder
from trainer.review.library.library import Library
from trainer.review.library.owners import Owner
from trainer.station.planning.start_defaults import SAME_RIDER_S
from trainer.station.sign_in import ABANDONED_PAUSE_S

PIN = "80417263"


@pytest.fixture
def kiosk(tmp_path):
    folder = tmp_path / "kiosk"
    join(folder, name="Sam", ftp_w=250, load_cap_w=180)
    return folder


def said(rig, *topics):
    return "".join(each.model_dump_json() for topic in topics or list(rig.sent) for each in rig.sent[topic])


def is_blank(rig):
    retained = rig.newest("ratings"), rig.newest("report"), rig.newest("session"), rig.newest("seat")
    return (retained[0].session, retained[1].session, retained[2].id, retained[3].rider) == (
        "",
        "",
        None,
        None,
    )


def test_a_member_finds_their_cap_and_trend_at_any_bike(tmp_path, kiosk):
    record(kiosk)
    rig = gym_station(tmp_path / "bike", kiosk)
    assert rig.command("sign_in", rider="sam").ok
    assert rig.command("start").ok
    settings = rig.newest("session").settings
    assert (rig.newest("seat").rider, settings.rider, settings.ftp, settings.load_cap) == (
        "Sam",
        "Sam",
        250,
        180,
    )
    assert rig.command("sign_out").code == "under_way"
    rig.command("stop")
    assert (len(rig.newest("report").past), rig.newest("status").offer.riders) == (1, [])
    rig.close()
    rig.records.upload()
    assert [each.station for each in sessions(kiosk)] == ["bike-1", "home"]
    assert sessions(tmp_path / "bike") == []
    assert is_blank(rig)


def test_with_the_kiosk_away_only_the_seated_member_rides_and_with_their_cap(tmp_path, kiosk):
    rig = gym_station(tmp_path / "bike", kiosk, kiosk_is_up=False)
    for action in ("sign_in", "start"):
        assert "does not answer" in (error := rig.command(action, rider="Sam").error)
        assert "ride as guest" in error
    assert rig.newest("status").devices["kiosk"].state == "down"
    rig.records.on_kiosk(True)
    rig.command("sign_in", rider="Sam")
    rig.link.fate = lambda _: 0
    assert rig.command("start").ok
    assert rig.newest("session").settings.load_cap == 180
    rig.command("stop")
    rig.command("sign_out")
    assert not rig.command("start", rider="Sam").ok
    assert rig.command("start", rider="guest").ok
    rig.close()


@pytest.mark.parametrize(("private", "named"), [(False, "Jo"), (True, None)])
def test_the_offer_names_the_stations_own_rider_unless_they_are_private(tmp_path, private, named):
    join(tmp_path, name="Jo", private=private)
    rig = StationRig(data_dir=tmp_path, rider="jo")
    rig.play(DT)
    assert rig.newest("status").offer.rider == named
    rig.close()


def test_a_rider_from_before_the_kiosk_keeps_their_cap(tmp_path, kiosk):
    join(tmp_path, name="Jo", load_cap_w=120)
    rig = gym_station(tmp_path, kiosk, kiosk_is_up=None)
    rig.play(DT)
    assert rig.newest("status").offer.riders == ["Jo"]
    rig.records.on_kiosk(True)
    rig.command("start", rider="Jo")
    assert (rig.newest("session").settings.load_cap, rig.newest("status").offer.riders) == (120, [])
    rig.close()
    rig.records.upload()
    assert look_up_rider(kiosk, "Jo").load_cap_w == 120


def test_a_seated_rider_who_is_deleted_is_not_ridden_as_a_new_one(kiosk):
    rig = StationRig(data_dir=kiosk)
    rig.command("sign_in", rider="Sam")
    rider_command(kiosk, "delete", "Sam", "--yes")
    assert "deleted" in rig.command("start").error


def test_a_locked_rider_must_sign_in_and_their_pin_is_never_repeated(kiosk, caplog):
    caplog.set_level(logging.DEBUG, "trainer")
    join(kiosk, name="Jo", pin=PIN)
    rig = StationRig(data_dir=kiosk)
    assert rig.command("start", rider="Jo", pin=PIN).code == "rider_locked"
    assert rig.command("start", rider="Jo", programme="quick").code == "rider_locked"
    assert rig.command("choose", rider="Jo").code == "rider_locked"
    assert rig.command("choose", rider="Sam").ok
    assert "Give their PIN" in rig.command("sign_in", rider="Jo").error
    assert rig.command("sign_in", rider="Jo", pin=PIN + "0").code == "wrong_pin"
    assert rig.command("sign_in", rider="Jo", pin=int(PIN)).code == "invalid"
    assert rig.command("sign_in", rider="Jo", pin=PIN).ok
    assert rig.command("start").ok
    rig.command("stop")
    rig.command("sign_out")
    assert rig.command("start", rider="Jo").code == "rider_locked"
    assert rig.newest("status").offer.riders == ["Sam"]
    assert PIN not in said(rig) + caplog.text
    rig.close()


def test_no_live_topic_names_a_private_rider_even_one_who_decides_in_play(kiosk):
    rig = StationRig(data_dir=kiosk)
    rig.command("sign_in", rider="Sam")
    rig.command("start")
    change_profile(rig, private=True)
    rig.sent.clear()
    rig.play(1)
    rig.command("stop")
    rig.command("sign_out")
    rig.command("start", rider="Sam")
    assert rig.newest("session").private
    assert "Sam" not in said(rig, "status", "session", "telemetry", "frame", "event", "ratings")
    rig.close()


@pytest.mark.parametrize("leaving", ["sign_out", "guest", "idle", "abandoned"])
def test_nothing_is_left_for_the_next_person(kiosk, leaving):
    rig = StationRig(data_dir=kiosk)
    rig.command("sign_in", rider="Sam")
    turn = rig.newest("seat").turn
    rig.command("start")
    rig.command("pause" if leaving == "abandoned" else "stop")
    wait(rig, SAME_RIDER_S - 1)
    assert rig.newest("seat").turn == turn
    if leaving in ("idle", "abandoned"):
        wait(rig, 2 if leaving == "idle" else ABANDONED_PAUSE_S)
    else:
        rig.command(*(["sign_out"] if leaving == "sign_out" else ["sign_in"]), rider="guest")
    assert is_blank(rig)
    assert rig.newest("seat").turn != turn
    assert not rig.command("save").ok
    rig.command("start")
    assert not rig.newest("session").recorded
    rig.close()
    assert [each.state for each in sessions(kiosk)] == ["finished"]


def test_a_member_who_took_too_long_to_change_still_pedals_off_under_their_cap(kiosk):
    rig, bike = pedalled(0, data_dir=kiosk, mode="outrider", ftp=200)
    rig.command("sign_in", rider="Sam")
    wait(rig, SAME_RIDER_S + 1)
    bike.power_w = 150
    rig.play_until(lambda: rig.station.phase == "playing", 5)
    assert (rig.newest("session").settings.rider, rig.newest("session").settings.load_cap) == ("guest", 180)


def test_the_turn_changes_only_with_the_person(kiosk):
    rig = StationRig(data_dir=kiosk)
    rig.command("sign_in", rider="Sam")
    seat = rig.newest("seat")
    rig.command("sign_in", rider="SAM")
    assert not rig.command("sign_in", rider="Nobody").ok
    assert not rig.command("sign_in").ok
    assert rig.newest("seat") == seat
    reply = rig.command("start", rider="guest")
    assert (rig.newest("seat").rider, rig.newest("seat").command, rig.records.member) == (
        None,
        reply.id,
        None,
    )


def test_at_home_a_session_that_nobody_signed_in_for_stays_on_show():
    rig = StationRig()
    rig.command("start")
    rig.command("stop")
    wait(rig, 2 * SAME_RIDER_S)
    rig.close()
    assert rig.newest("ratings").final


def test_the_tick_goes_on_while_the_kiosk_thinks(tmp_path, kiosk):
    rig = gym_station(tmp_path, kiosk)
    rig.disk.is_stuck = True
    rig.send("sign_in", rider="Sam")
    rig.send("start")
    rig.play(0.5)
    assert (len(rig.sent["telemetry"]) >= 5, rig.sent["reply"]) == (True, [])
    rig.disk.is_stuck = False
    rig.disk.catch_up()
    rig.play(3 * DT)
    assert rig.newest("session").settings.load_cap == 180
    rig.close()


def test_comfort_set_in_the_headset_reaches_the_kiosk_after_its_locked_rider_has_left(tmp_path, kiosk):
    join(kiosk, name="Jo", pin=PIN)
    headset = HeldHeadset(REST)
    rig = StationRig(headset=headset, data_dir=tmp_path)
    Link(rig.records, "home", kiosk)
    rig.records.on_kiosk(True)
    menu = MenuDriver(rig, headset)
    rig.command("sign_in", rider="Jo", pin=PIN)
    assert menu.value("Rider") == "Jo"
    rig.records.on_kiosk(False)
    menu.press("Comfort")
    menu.set("Turning", "Smooth")
    rig.command("sign_out")
    rig.records.on_kiosk(True)
    wait(rig, 11)
    assert look_up_rider(kiosk, "Jo").comfort.turning == "smooth"


def test_a_game_being_saved_is_finished_before_the_seat_passes_on(kiosk):
    rig = StationRig(data_dir=kiosk)
    rig.command("sign_in", rider="Sam")
    rig.command("start")
    rig.command("stop")
    rig.disk.is_stuck = True
    rig.command("save")
    rig.command("sign_out")
    assert rig.newest("seat").rider == "Sam"
    rig.disk.is_stuck = False
    rig.disk.catch_up()
    rig.play(2 * DT)
    saved, left = rig.sent["reply"][-2:]
    assert (saved.game is not None, left.ok, rig.newest("seat").rider) == (True, True, None)
    rig.close()


def test_an_idle_rider_keeps_the_seat_until_their_game_is_saved(kiosk):
    rig = StationRig(data_dir=kiosk)
    rig.command("sign_in", rider="Sam")
    rig.command("start")
    rig.command("stop")
    rig.disk.is_stuck = True
    rig.command("save")
    wait(rig, SAME_RIDER_S + 1)
    assert rig.newest("seat").rider == "Sam"
    rig.disk.is_stuck = False
    rig.disk.catch_up()
    rig.close()


def test_a_station_whose_own_rider_is_locked_says_so_until_they_sign_in(kiosk):
    join(kiosk, name="Jo", pin=PIN)
    rig = StationRig(data_dir=kiosk, rider="Jo")
    assert rig.command("start").code == "rider_locked"
    wait(rig, 2)
    assert "Sign in" in rig.newest("status").devices["rider"].fix
    rig.command("sign_in", rider="Jo", pin=PIN)
    wait(rig, 2)
    assert "rider" not in rig.newest("status").devices


def test_a_namesake_does_not_take_over_the_turn_of_a_deleted_rider(tmp_path, kiosk):
    rig = gym_station(tmp_path / "bike", kiosk)
    rig.command("sign_in", rider="Sam")
    turn = rig.newest("seat").turn
    rider_command(kiosk, "delete", "Sam", "--yes")
    join(kiosk, name="Sam")
    assert "deleted" in rig.command("start").error
    rig.command("sign_in", rider="Sam")
    assert rig.newest("seat").turn != turn


def test_the_headset_lists_no_other_riders_games(kiosk):
    join(kiosk, name="Jo", pin=PIN)
    jo = Owner(kind="rider", id=find_in_folder(kiosk, "Jo").member.identity)
    for name, owner in (("Jo's", jo), ("A guest's", Owner(kind="guest", id="earlier"))):
        Library(kiosk).add(random_game(frames=2, name=name), owner)
    headset = HeldHeadset(REST)
    rig = StationRig(headset=headset, data_dir=kiosk)
    menu = MenuDriver(rig, headset)
    rig.command("sign_in", rider="Jo", pin=PIN)
    menu.press("Saved games")
    assert {row.label for row in menu.panel.rows} == {"Jo's", "A guest's", "Back"}
    rig.command("sign_in", rider="Sam")
    rig.play(2 * DT)
    assert {row.label for row in menu.panel.rows} == {"A guest's", "Back"}


def test_a_name_that_grows_when_it_is_folded_keeps_its_comfort(kiosk):
    name = "\N{GREEK SMALL LETTER ALPHA WITH PSILI AND VARIA AND YPOGEGRAMMENI}" * 60
    join(kiosk, name=name)
    headset = HeldHeadset(REST)
    rig = StationRig(headset=headset, data_dir=kiosk)
    menu = MenuDriver(rig, headset)
    assert rig.command("sign_in", rider=name).ok
    menu.press("Comfort")
    menu.set("Turning", "Smooth")
    assert look_up_rider(kiosk, name).comfort.turning == "smooth"


def test_a_station_says_when_another_has_its_name(tmp_path, kiosk):
    rig, twin = (gym_station(tmp_path / folder, kiosk) for folder in ("one", "two"))
    wait(rig, 1)
    wait(twin, 1)
    rig.records.on_turn(rig.newest("seat").turn)
    assert "station" not in rig.records.devices()
    rig.records.on_turn(twin.newest("seat").turn)
    wait(rig, 2)
    assert "this one's name" in rig.newest("status").devices["station"].problem
