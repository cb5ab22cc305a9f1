"""The headset menu, through a whole station."""

from dataclasses import replace

import pytest

from devices.headset.interface import Controller, HeadsetState
from devices.status import DeviceState, DeviceStatus
from profiles.comfort import Comfort
from profiles.riders import RiderProfile
from sim.codes import DT
from tests.rigs.history import look_up_rider
from tests.rigs.menu import BACK, DOWN, PAUSE, PRESS, REST, STOP, MenuDriver
from tests.rigs.station import HeldBike, HeldHeadset, StationRig
from trainer.headset.menu.keys import FIRST_REPEAT_S, REPEAT_S
from trainer.headset.menu.menu import WHISTLE_S
from trainer.history.database.database import open_database
from trainer.history.database.riders import add_rider, change_comfort
from trainer.modes.football.match import MatchMode
from trainer.station.comfort_cache import LOOK_EVERY_S
from trainer.station.headset_ui import CHOOSING_S, LOADING
from trainer.station.inputs.pedals import MEANT_S, REST_S
from trainer.station.session.auto_pause import HEADSET_AWAY, STOPPED_S

pytestmark = pytest.mark.engine


def signed_in(bike=None, hand="right", **settings):
    headset = HeldHeadset()
    return MenuDriver(StationRig(bike, headset, **settings), headset, hand)


def connected(power_w):
    bike = HeldBike()
    bike.connect(power_w)
    return bike


def store(folder, **profile):
    with open_database(folder, create=True) as database:
        add_rider(database, RiderProfile(**profile))


def pedal_after_a_rest(menu, bike):
    for bike.power_w, seconds in ((0, REST_S), (150, MEANT_S)):
        menu.rig.play(seconds + 0.2)


@pytest.mark.parametrize("hand", ["left", "right"])
def test_one_controller_sets_up_a_match_plays_it_and_reads_the_ratings(hand, tmp_path):
    store(tmp_path, name="Sam", position="striker")
    menu = signed_in(hand=hand, data_dir=tmp_path)
    rig = menu.rig
    menu.set("Rider", "Sam")
    menu.press("Set up the match")
    assert menu.value("Position") == "Striker"
    for row in {
        "Format": "11v11",
        "Level": "Pro",
        "Opponent": "Press",
        "Minutes": "2",
        "Cues": "Off",
        "Questions": "Off",
    }.items():
        menu.set(*row)
    menu.tap(BACK)
    menu.press("Start")
    chosen = rig.newest("session").settings
    assert (chosen.rider, chosen.format, chosen.level, chosen.opponent) == ("Sam", "11v11", "pro", "press")
    assert (chosen.position, chosen.minutes, chosen.cues) == ("striker", 2, "off")
    assert not chosen.questions
    taker = min(menu.scene.frame.players, key=lambda player: abs(player.x_m) + abs(player.y_m))
    whose = "Our" if taker.team == "home" else "Their"
    assert (menu.panel, menu.scene.hud.headline) == (None, f"{whose} kick-off")

    rig.play(4)
    menu.tap(PAUSE, *STOP)
    assert menu.panel.habits == rig.newest("ratings").habits
    assert menu.panel.reading == rig.newest("ratings").reading
    assert rig.newest("report").tip in menu.panel.text
    assert rig.newest("report").pitch == menu.scene.frame.pitch
    menu.press("Play again")
    assert (rig.station.phase, rig.newest("session").settings) == ("playing", chosen)
    assert rig.newest("report").tip == ""
    rig.close()


def test_only_outrider_without_a_workout_has_an_intensity():
    menu = signed_in(connected(150))
    menu.press("Set up the match")
    assert "Intensity" not in [row.label for row in menu.panel.rows]
    menu.tap(BACK)
    menu.set("Mode", "Outrider")
    menu.press("Set up the match")
    menu.set("Intensity", "Recovery")
    menu.set("Workout", menu.rig.newest("status").offer.workouts[0])
    assert "Intensity" not in [row.label for row in menu.panel.rows]
    menu.set("Workout", "none")
    menu.press("Back", "Start")
    assert menu.rig.newest("session").settings.intensity == "recovery"


def test_a_thumb_still_playing_at_full_time_does_not_dismiss_the_ratings():
    menu = signed_in(minutes=0.05)
    menu.tap(PRESS)
    menu.rig.play_until(lambda: menu.rig.station.phase == "finished", limit_s=60)
    menu.tap(PRESS)
    menu.hold(PRESS, 2 * WHISTLE_S)
    assert menu.panel.title.startswith("Final score")
    menu.tap(REST, PRESS)
    assert menu.rig.station.phase == "playing"


def test_a_held_button_does_not_cross_between_play_and_the_menu(monkeypatch):
    heard, inputs = [], MatchMode.inputs
    monkeypatch.setattr(
        MatchMode, "inputs", lambda mode, *given: heard.append(given[0]) or inputs(mode, *given)
    )
    menu, held = signed_in(), HeadsetState(right=Controller(primary=True, trigger=1))
    menu.hold(held, 0.2)
    assert heard
    assert not any(controls.pass_ or controls.sprint for controls in heard)
    menu.hold(REST)
    menu.hold(held)
    assert (heard[-1].pass_, heard[-1].sprint) == (True, True)
    menu.hold(HeadsetState(left=Controller(menu=True), right=replace(held.right, stick_y=1)), 1)
    assert (menu.rig.station.phase, menu.panel.chosen) == ("paused", 0)


def test_a_held_stick_repeats():
    menu = signed_in()
    menu.hold(DOWN, FIRST_REPEAT_S - 0.05)
    assert menu.panel.chosen == 1
    menu.hold(DOWN, 2 * REPEAT_S)
    assert menu.panel.chosen == 3


def test_a_start_waits_for_the_engine_and_says_so():
    menu = signed_in(opened=False)
    menu.tap(PRESS)
    assert LOADING in menu.panel.text
    menu.rig.station.open(menu.rig.now_s)
    menu.rig.play(3 * DT)
    assert menu.rig.station.phase == "playing"


def test_a_refused_start_and_bike_trouble_are_shown():
    menu = signed_in()
    menu.set("Mode", "Outrider")
    menu.press("Start")
    assert (menu.rig.station.phase, "needs a bike" in menu.panel.text) == ("idle", True)
    bike = HeldBike()
    bike.status = DeviceStatus(DeviceState.DOWN, None, "Bluetooth is off", "Switch it on")
    assert signed_in(bike).panel.text.endswith("Bluetooth is off. Switch it on.")


def test_pedalling_waits_for_whoever_is_choosing_and_then_starts_the_rider_shown(tmp_path):
    store(tmp_path, name="Sam", load_cap_w=90)
    bike = connected(150)
    menu = signed_in(bike, mode="outrider", data_dir=tmp_path)
    menu.set("Rider", "Sam")
    menu.rig.play(CHOOSING_S + MEANT_S)
    assert menu.rig.station.phase == "idle"
    menu.tap(DOWN)
    pedal_after_a_rest(menu, bike)
    assert menu.rig.station.phase == "idle"
    menu.hold(None, CHOOSING_S)
    assert (menu.rig.newest("session").settings.rider, bike.load.cap_w) == ("Sam", 90)
    menu.rig.close()


def test_pedalling_does_not_resume_under_someone_in_the_pause_menu():
    bike = connected(0)
    menu = signed_in(bike, mode="outrider")
    menu.tap(PRESS)
    menu.rig.play(STOPPED_S + 0.1)
    menu.press("Comfort")
    pedal_after_a_rest(menu, bike)
    assert menu.panel.title == "Comfort"


def test_a_lost_headset_is_told_why_play_has_paused_and_then_sent_nothing():
    bike = connected(150)
    menu = signed_in(bike)
    menu.tap(PRESS)
    assert bike.load
    menu.hold(None)
    assert (menu.panel.text, bike.load) == (HEADSET_AWAY, None)
    menu.headset.scene = None
    menu.rig.play(0.1)
    assert menu.headset.scene is None


def test_comfort_is_stored_off_the_tick_and_follows_the_rider(tmp_path):
    store(tmp_path, name="Sam")
    menu = signed_in(data_dir=tmp_path)
    menu.press("Comfort")
    menu.set("Eye height", "1.55 m")
    menu.tap(BACK)
    menu.set("Rider", "Sam")
    assert menu.scene.eye_height_m == 1.7
    menu.rig.disk.is_stuck = True
    menu.press("Recentre", "Controls")
    menu.set("Controllers", "Right only")
    assert "Tap A to pass" in menu.panel.text
    menu.press("Back", "Comfort")
    menu.set("Yaw gain", "1.5")
    assert (menu.scene.yaw_gain, menu.headset.recentres) == (1.5, 1)
    assert look_up_rider(tmp_path, "Sam").comfort == Comfort()
    menu.rig.disk.is_stuck = False
    menu.rig.disk.catch_up()
    menu.rig.play(2 * DT)
    assert look_up_rider(tmp_path, "Sam").comfort == Comfort(yaw_gain=1.5, layout="right-only")

    with open_database(tmp_path) as database:
        change_comfort(database, "Sam", Comfort(yaw_gain=2))
    menu.rig.play(LOOK_EVERY_S + 0.1)
    assert menu.value("Yaw gain") == "2.0"
    menu.tap(BACK)
    menu.set("Rider", "guest")
    assert (menu.scene.eye_height_m, menu.scene.yaw_gain) == (1.55, 1)


def test_a_new_riders_comfort_is_stored_once_their_first_session_has_stored_them(tmp_path):
    menu = signed_in(data_dir=tmp_path, rider="Zoë", ftp=250)
    menu.press("Comfort")
    menu.set("Turning", "Smooth")
    menu.tap(PAUSE)
    menu.rig.recorder.close()
    menu.rig.station.close(menu.rig.now_s)
    stored = look_up_rider(tmp_path, "Zoë")
    assert (stored.ftp_w, stored.comfort.turning) == (250, "smooth")


def test_reach_is_the_stiffer_side_and_a_press_without_a_look_does_not_count():
    menu = signed_in()
    menu.press("Comfort", "Measure reach")
    menu.tap(PRESS, replace(PRESS, head_yaw_deg=-70))
    assert "not turned to the left" in menu.panel.text
    menu.tap(replace(PRESS, head_yaw_deg=82), replace(PRESS, head_yaw_deg=-55.2))
    assert menu.panel.text.startswith("Left 82°, right 55°. A turn of 55°")
    assert len(menu.headset.buzzes) == 4
    menu.press("Done")
    assert "reach of 55°" in menu.panel.text


def test_each_comfort_setting_says_what_it_does_and_when_it_applies():
    menu = signed_in()
    menu.tap(PRESS, PAUSE)
    menu.press("Comfort")
    menu.set("Yaw gain", "1.5")
    said = {}
    for row in menu.panel.rows:
        menu.go_to(row.label)
        said[row.label] = menu.panel.text
    assert len(set(said.values())) == len(said)
    assert "turn 70° and you look 105° round" in said["Yaw gain"]
    assert [label for label in said if "next match" in said[label]] == ["Yaw gain", "Measure reach"]


def test_the_controls_page_says_which_stick_runs():
    menu = signed_in()
    menu.press("Controls")
    for layout, stick in [
        ("Both, left moves", "left stick"),
        ("Both, right moves", "right stick"),
        ("Left only", "stick"),
    ]:
        menu.set("Controllers", layout)
        assert menu.panel.text.startswith(f"The {stick} runs")


def test_the_menu_shows_and_starts_what_was_chosen_on_the_page():
    bike = connected(150)
    menu = signed_in(bike, mode="outrider")
    assert menu.rig.command("choose", rider="Sam", load_cap=70).ok
    shown = menu.value("Rider"), menu.panel.text
    menu.tap(PRESS)
    assert (menu.rig.newest("session").settings.rider, bike.load.cap_w) == ("Sam", 70)
    assert shown[0] == "Sam"
    assert "capped at 70 W" in shown[1]
    menu.rig.close()


@pytest.mark.parametrize("choice", [{"mode": "chess"}, {"minutes": -1}, {"rider": ""}, {"level": "x"}])
def test_a_choice_that_could_never_start_is_refused_and_the_pedals_still_work(choice):
    bike = connected(0)
    menu = signed_in(bike, mode="outrider")
    assert not menu.rig.command("choose", **choice).ok
    pedal_after_a_rest(menu, bike)
    assert menu.rig.station.phase == "playing"


def test_a_pause_pressed_just_too_late_does_not_start_another_match():
    menu = signed_in()
    menu.tap(PRESS)
    menu.rig.command("stop")
    menu.tap(PAUSE)
    assert menu.rig.station.phase == "finished"
    menu.hold(REST, WHISTLE_S)
    menu.tap(PAUSE)
    assert menu.rig.station.phase == "finished"
    menu.press("Play again")
    assert menu.rig.station.phase == "playing"


def test_pedalling_does_not_resume_for_a_headset_that_has_gone_meanwhile():
    bike = connected(0)
    menu = signed_in(bike, mode="outrider")
    menu.tap(PRESS)
    menu.rig.play(STOPPED_S + 0.1)
    menu.headset.worn, bike.power_w = None, 150
    for _ in range(round((MEANT_S + 1) / DT)):
        menu.rig.play(DT)
        assert (menu.rig.station.phase, bike.load) == ("paused", None)
    menu.hold(REST, 2 * DT)
    assert menu.rig.station.phase == "playing"


def test_a_page_that_repeats_its_choice_does_not_unseat_whoever_took_over_in_the_menu():
    menu = signed_in()
    menu.rig.command("choose", rider="Sam")
    menu.set("Rider", "guest")
    menu.rig.command("choose", rider="Sam")
    assert menu.value("Rider") == "guest"
