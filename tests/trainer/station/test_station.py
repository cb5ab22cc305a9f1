import pytest

from devices.headset.interface import Controller, HeadsetState
from devices.headset.simulated import SimulatedHeadset
from profiles.settings import SessionSettings
from sim.codes import DT
from tests.rigs.station import HeldBike, HeldHeadset, StationRig
from trainer.bus.messages import SessionChoices
from trainer.headset.scene import Scene
from trainer.modes.haptics import CHECK
from trainer.station.session.auto_pause import HEADSET_AWAY
from trainer.station.tick_clock import MAX_CATCH_UP_TICKS

pytestmark = pytest.mark.engine

SPRINT_LEFT = {"move": {"left": 1}, "sprint": True}


def playing(**arguments):
    rig = StationRig(**arguments)
    assert rig.command("start").ok
    return rig


def phase(rig):
    return rig.newest("session").phase


def test_an_idle_station_reports_itself_and_the_bike_but_plays_nothing():
    bike = HeldBike()
    rig = StationRig(bike)
    rig.play(1)
    bike.connect(140)
    rig.play(1)
    assert [status.devices["bike"].state for status in rig.sent["status"]] == ["searching", "connected"]
    assert rig.newest("status").devices["headset"].state == "off"
    assert (phase(rig), rig.newest("session").id) == ("idle", None)
    assert (rig.newest("telemetry").power_w, rig.newest("telemetry").head_yaw_deg) == (140, None)
    assert not rig.sent["frame"]


def test_topics_keep_the_contract_rates():
    rig = playing()
    rig.sent.clear()
    rig.play(3)
    counts = {topic: len(rig.sent[topic]) for topic in ("frame", "telemetry", "session", "status")}
    assert counts == {"frame": 90, "telemetry": 30, "session": 3, "status": 0}
    assert rig.sent["frame"][-1].tick - rig.sent["frame"][0].tick == 178


def test_a_bike_reading_is_sent_at_once():
    bike = HeldBike()
    rig = StationRig(bike)
    bike.connect(321)
    rig.station.on_bike(rig.now_s)
    assert rig.newest("telemetry").power_w == 321


def test_a_stall_is_caught_up_within_bounds_and_reported_once():
    rig = playing()
    rig.play(1)
    tick, frames = rig.newest("frame").tick, len(rig.sent["frame"])
    rig.station.advance(rig.now_s + 30)
    assert (rig.newest("frame").tick - tick, len(rig.sent["frame"]) - frames) == (MAX_CATCH_UP_TICKS, 1)


def test_start_takes_every_session_setting():
    assert set(SessionChoices.model_fields) == set(SessionSettings.model_fields)
    rig = StationRig(foot="left", level="pro")
    assert rig.command("start", format="11v11", team="away", seed=0).ok
    chosen = rig.newest("session").settings
    assert (chosen.foot, chosen.level, chosen.seed) == ("left", "pro", 0)
    assert (len(rig.newest("frame").players), rig.you.team) == (22, "away")
    assert abs(rig.newest("frame").view_deg) == 180


def test_a_random_seed_is_published_and_plays_the_same_match_again():
    first, other = playing(seed=None), playing(seed=None)
    seed = first.newest("session").settings.seed
    assert seed != other.newest("session").settings.seed
    again = playing(seed=seed)
    first.play(5)
    again.play(5)
    assert first.newest("frame") == again.newest("frame")


def test_pause_holds_the_game_and_resume_lets_it_go():
    rig = playing()
    assert rig.command("pause").ok
    tick = rig.newest("frame").tick
    rig.play(1)
    assert (phase(rig), rig.newest("frame").tick) == ("paused", tick)
    assert rig.command("resume").ok
    rig.play(1)
    assert (phase(rig), rig.newest("frame").tick) == ("playing", tick + 61)


@pytest.mark.parametrize(
    ("before", "action", "fields", "code"),
    [
        ([], "pause", {}, "not_started"),
        ([], "stop", {}, "not_started"),
        ([], "dance", {}, "unknown_action"),
        ([], "start", {"mode": "curling"}, "unknown_mode"),
        ([], "start", {"rider": "  "}, "invalid"),
        (["start"], "start", {}, "under_way"),
        (["start"], "resume", {}, "already_playing"),
        (["start", "stop"], "resume", {}, "finished"),
    ],
)
def test_a_command_that_cannot_run_changes_nothing_and_says_why(before, action, fields, code):
    rig = StationRig()
    for earlier in before:
        rig.command(earlier)
    was = rig.station.phase
    reply = rig.command(action, **fields)
    assert (reply.ok, reply.code) == (False, code)
    assert reply.error
    assert rig.station.phase == was


def test_commands_wait_for_the_engine():
    rig = StationRig(opened=False)
    rig.send("start")
    rig.play(1)
    assert (phase(rig), rig.sent["reply"], rig.newest("status").loading) == ("idle", [], True)
    rig.station.open(rig.now_s)
    rig.play(DT)
    assert (phase(rig), rig.newest("reply").ok, rig.newest("status").loading) == ("playing", True, False)


def test_closing_finishes_the_session_and_answers_what_was_waiting():
    rig = playing()
    rig.send("pause")
    rig.close()
    assert rig.order[-5:] == ["reply", "report", "ratings", "session", "hud"]
    assert (rig.newest("reply").ok, rig.newest("ratings").final, phase(rig)) == (False, True, "finished")


def test_the_bot_is_coached_and_the_next_session_starts_clean():
    headset = SimulatedHeadset()
    rig = playing(headset=headset, bot_skill=0, minutes=30)
    rig.play_until(lambda: any(habit.samples for habit in rig.newest("ratings").habits), limit_s=300)
    rig.play_until(lambda: any(event.kind == "check" for event in rig.sent["event"]), limit_s=300)
    checks = [event for event in rig.sent["event"] if event.kind == "check"]
    assert [buzz.hand for buzz in headset.take_buzzes() if buzz.seconds == CHECK.pulses[0].seconds] == [
        check.side for check in checks
    ]
    assert {"pass", "reception"} <= {event.kind for event in rig.sent["event"]}
    assert (rig.newest("ratings").final, rig.newest("ratings").look_source) == (False, "head")

    rig.command("stop")
    assert rig.newest("ratings").final
    rig.command("start")
    ratings = rig.newest("ratings")
    assert (ratings.session, ratings.final) == (rig.newest("session").id, False)
    assert [(habit.value, habit.samples) for habit in ratings.habits] == [(None, 0)] * 7


def test_input_takes_over_from_the_bot_and_the_ratings_say_so():
    rig = playing(headset=SimulatedHeadset())
    rig.play_until(lambda: rig.you.y_m > 20, limit_s=30, controls={"move": {"left": 1}, "look_deg": 65})
    assert rig.newest("telemetry").head_yaw_deg == 65
    rig.play(2)
    assert rig.newest("telemetry").head_yaw_deg != 65
    assert rig.newest("ratings").look_source == "glance_buttons"


def test_only_pedalling_fills_the_tank():
    bike = HeldBike()
    bike.connect(None)
    rig = playing(bike=bike, ftp=200)
    rig.play_until(lambda: rig.newest("telemetry").tank < 0.5, limit_s=30, controls=SPRINT_LEFT)
    rig.play(1)
    low = rig.newest("telemetry").tank
    rig.play(2)
    assert rig.newest("telemetry").tank <= low
    bike.power_w = 200
    rig.play_until(lambda: rig.newest("telemetry").tank > low + 0.3, limit_s=20)


def test_losing_the_headset_pauses_until_it_is_back():
    headset = HeldHeadset(HeadsetState())
    rig = playing(headset=headset)
    headset.worn = None
    rig.play(1)
    assert (phase(rig), rig.newest("session").pause_reason) == ("paused", HEADSET_AWAY)
    headset.worn = HeadsetState()
    rig.play(DT)
    assert (phase(rig), rig.newest("session").pause_reason) == ("playing", None)
    assert Scene.model_validate_json(headset.scene).frame.tick >= rig.newest("frame").tick


@pytest.mark.parametrize(
    ("action", "worn", "then"), [("pause", HeadsetState(), "paused"), ("resume", None, "playing")]
)
def test_a_command_overrules_the_headsets_pause(action, worn, then):
    headset = HeldHeadset(HeadsetState())
    rig = playing(headset=headset)
    headset.worn = None
    rig.play(1)
    assert rig.command(action).ok
    headset.worn = worn
    rig.play(1)
    assert phase(rig) == then


def test_a_headset_that_is_not_in_use_does_not_stop_play():
    never_there = playing(headset=HeldHeadset())
    never_there.play(1)
    assert phase(never_there) == "playing"


def test_losing_the_headset_pauses_and_lightens_the_bike_while_the_keyboard_is_in_use():
    headset, bike = HeldHeadset(HeadsetState()), HeldBike()
    bike.connect(150)
    rig = playing(bike=bike, headset=headset)
    rig.play(1, controls={})
    assert bike.load
    headset.worn = None
    rig.play(DT, controls={})
    assert (rig.newest("session").pause_reason, bike.load) == (HEADSET_AWAY, None)
    assert rig.command("resume").ok
    rig.play(1, controls={})
    assert phase(rig) == "playing"


def test_the_menu_button_starts_pauses_and_resumes():
    headset, phases = HeldHeadset(), []
    rig = StationRig(headset=headset)
    for _ in range(3):
        for headset.worn in (HeadsetState(), HeadsetState(left=Controller(menu=True))):
            rig.play(0.2)
        phases.append(phase(rig))
    assert phases == ["playing", "paused", "playing"]


@pytest.mark.parametrize("simulate", [True, False])
def test_after_full_time_the_report_and_the_game_stay(simulate):
    rig = StationRig(simulate=simulate, minutes=0.1)
    rig.command("start")
    rig.play_until(lambda: phase(rig) == "finished", limit_s=120)
    assert (rig.newest("ratings").final, rig.newest("event").kind) == (True, "full_time")
    played = rig.newest("session").id
    rig.now_s += 3600
    rig.play(1)
    assert (phase(rig), rig.newest("report").session) == ("finished", played)


def test_the_menu_button_starts_nothing_over_a_report():
    headset = HeldHeadset()
    rig = StationRig(headset=headset)
    rig.command("start")
    rig.command("stop")
    for headset.worn in (HeadsetState(), HeadsetState(left=Controller(menu=True))):
        rig.play(3)
    assert phase(rig) == "finished"


def test_duration_is_wall_time_even_while_paused():
    rig = StationRig(duration=3)
    rig.play(1)
    rig.command("pause")
    rig.play(1.9)
    assert not rig.station.is_done
    rig.play(0.2)
    assert rig.station.is_done
    assert rig.newest("ratings").final
