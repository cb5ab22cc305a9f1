"""The load, the pedals as a switch, workouts and recording, through a whole station."""

import pytest

from devices.headset.interface import HeadsetState
from devices.status import DeviceState, DeviceStatus
from profiles.outrider import OUTRIDER
from sim.codes import DT
from tests.rigs.history import look_up_rider
from tests.rigs.station import HeldHeadset, pedalled
from tests.rigs.waiting import until
from trainer.history.database.database import FILE_NAME, open_database
from trainer.history.database.sessions import list_sessions, read_ride
from trainer.modes.football.match import STEADY, MatchMode
from trainer.modes.workouts.ramp_test import RampResult
from trainer.modes.workouts.runner import WorkoutRunner
from trainer.station.inputs.pedals import MEANT_S, REST_S
from trainer.station.planning.start_defaults import SAME_RIDER_S
from trainer.station.session.auto_pause import BIKE_AWAY, PEDALS_STOPPED, STOPPED_S

pytestmark = pytest.mark.engine

STEPS = """<workout_file><name>Steps</name><workout>
<SteadyState Duration="2" Power="0.5"/><SteadyState Duration="2" Power="1.5"/><FreeRide Duration="2"/>
</workout></workout_file>"""


def asked(load):
    return load and (load.watts, load.hold, load.cap_w)


def stored(folder):
    with open_database(folder) as database:
        (session,) = list_sessions(database)
        return session, read_ride(database, session.id)


def test_the_load_is_the_modes_share_under_the_cap_and_light_unless_playing():
    headset = HeldHeadset(HeadsetState())
    rig, bike = pedalled(headset=headset, ftp=300)
    loads = []
    for action in ("start", "pause", "resume", "stop"):
        assert rig.command(action).ok
        loads.append(asked(bike.load))
    assert loads == [(300 * STEADY.share, False, None), None] * 2
    rig.command("start", load_cap=100)
    rig.play(0.2)
    assert (asked(bike.load), rig.newest("telemetry").load_w) == ((100, False, 100), 100)
    headset.worn = None
    rig.play(DT)
    assert bike.load is None


def test_only_the_riders_own_start_or_resume_is_told_to_the_bike():
    headset = HeldHeadset(HeadsetState())
    rig, bike = pedalled(headset=headset)
    rig.command("start")
    started_s = bike.load.resumed_at_s
    for headset.worn in (None, HeadsetState()):
        rig.play(1)
    assert 0 < started_s == bike.load.resumed_at_s
    rig.command("pause")
    rig.command("resume")
    assert bike.load.resumed_at_s > started_s


def test_a_failing_tick_and_a_shutdown_each_leave_the_bike_light(monkeypatch):
    (failing, bike), (closing, other_bike) = pedalled(), pedalled()
    for rig in (failing, closing):
        rig.command("start")
    assert None not in (bike.load, other_bike.load)
    closing.close()
    monkeypatch.setattr(MatchMode, "is_over", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        failing.play(DT)
    assert bike.load is other_bike.load is None


def test_pedalling_starts_outrider_and_a_stop_pauses_it():
    rig, bike = pedalled(0, mode="outrider")
    rig.play(5)
    assert (rig.station.phase, rig.newest("status").pedal_to_start) == ("idle", True)
    bike.power_w = 150
    rig.play(MEANT_S + 0.1)
    assert (rig.station.phase, rig.newest("session").pedals_are_legs) == ("playing", True)
    bike.power_w = None
    rig.play(STOPPED_S - 0.1)
    assert rig.station.phase == "playing"
    rig.play(0.2)
    assert (rig.newest("session").pause_reason, bike.load) == (PEDALS_STOPPED, None)
    bike.power_w = 150
    rig.play(MEANT_S + 0.1)
    assert rig.station.phase == "playing"


def test_a_lost_bike_is_not_blamed_on_the_rider_and_its_return_resumes_play():
    rig, bike = pedalled(mode="outrider")
    rig.play(MEANT_S + 0.1)
    bike.status, bike.power_w = DeviceStatus(DeviceState.SEARCHING), None
    rig.play(STOPPED_S + 0.1)
    assert (rig.newest("session").pause_reason, bike.load) == (BIKE_AWAY, None)
    bike.connect(150)
    rig.play(MEANT_S + 0.1)
    assert rig.station.phase == "playing"


def test_pedalling_ends_no_pause_of_a_persons_and_a_cool_down_starts_nothing():
    rig, bike = pedalled(mode="outrider")
    rig.play(MEANT_S + 0.1)
    for action, phase, after_a_rest in (("pause", "paused", "paused"), ("stop", "finished", "finished")):
        assert rig.command(action).ok
        rig.play(MEANT_S + 1)
        assert rig.station.phase == phase
        for bike.power_w, seconds in ((0, REST_S), (150, MEANT_S)):
            rig.play(seconds + 0.1)
        assert rig.station.phase == after_a_rest


def test_pedalling_off_again_keeps_the_cap_until_the_rider_has_long_gone():
    rig, bike = pedalled(mode="outrider", ftp=200)
    assert rig.command("start", load_cap=70).ok
    for idle_s, cap_w in ((0, 70), (0, 70), (SAME_RIDER_S, None)):
        assert rig.command("stop").ok
        rig.now_s += idle_s
        assert rig.command("choose").ok
        for bike.power_w, seconds in ((0, REST_S), (150, MEANT_S)):
            rig.play(seconds + 0.2)
        assert (rig.station.phase, bike.load.cap_w) == ("playing", cap_w)


def test_the_pedals_wait_for_whoever_is_choosing_and_then_start_their_choice(tmp_path):
    rig, bike = pedalled(mode="outrider", data_dir=tmp_path)
    assert rig.command("choose", rider="Sam", load_cap=70).ok
    rig.play(2 * MEANT_S)
    assert rig.station.phase == "idle"
    for bike.power_w, seconds in ((0, REST_S), (150, MEANT_S)):
        rig.play(seconds + 0.2)
    assert (rig.newest("session").settings.rider, bike.load.cap_w) == ("Sam", 70)
    rig.close()


def test_the_pedals_neither_start_nor_pause_a_match():
    rig, bike = pedalled()
    rig.play(MEANT_S + 1)
    assert rig.command("start").ok
    bike.power_w = 0
    rig.play(STOPPED_S + 1)
    assert rig.station.phase == "playing"


def test_an_effort_is_called_before_the_load_rises():
    rig, bike = pedalled(mode="outrider", ftp=200)
    rig.command("start")
    rig.play_until(lambda: rig.newest("frame").cues.effort, limit_s=120)
    effort_w = 200 * OUTRIDER.resistance.efforts[rig.newest("frame").cues.effort]
    assert bike.load.watts < effort_w
    rig.play_until(lambda: bike.load.watts >= effort_w, limit_s=120)


def test_a_workout_sets_the_load_and_the_laps_and_ends_the_session(tmp_path):
    (tmp_path / "workouts").mkdir()
    (tmp_path / "workouts" / "steps.zwo").write_text(STEPS)
    rig, bike = pedalled(100, data_dir=tmp_path, rider="Sam", ftp=200, load_cap=250)
    assert rig.command("start", workout="steps").ok
    offer = rig.newest("status").offer
    assert "steps" in offer.workouts
    assert (offer.mode, offer.programme) == (rig.newest("session").mode, "none")
    rig.play(1)
    progress = rig.newest("session").workout
    assert (progress.step, progress.steps, progress.next_target_w) == (1, 3, 250)
    assert (asked(bike.load), rig.newest("telemetry").target_w) == ((100, True, 250), 100)
    rig.play(2)
    assert asked(bike.load) == (250, True, 250)
    rig.play(2)
    assert (asked(bike.load), rig.newest("telemetry").target_w) == ((200 * STEADY.share, False, 250), None)
    rig.play(1.1)
    figures = rig.newest("session").ride
    assert (rig.station.phase, bike.load, figures.time_s, figures.work_kj) == ("finished", None, 6, 0.6)
    rig.close()
    session, ride = stored(tmp_path)
    assert (session.title, session.state, session.ratings.final) == ("Steps", "finished", True)
    assert [(second.lap, second.target_w) for second in ride[1::2]] == [(0, 100), (1, 250), (2, None)]


def test_laps_are_halves_and_a_pause_is_a_gap(tmp_path):
    rig, _ = pedalled(data_dir=tmp_path, rider="Sam", minutes=4 / 60)
    rig.command("start")
    rig.play(1)
    rig.command("pause")
    rig.play(3)
    rig.command("resume")
    rig.play_until(lambda: rig.station.phase == "finished", limit_s=10)
    rig.close()
    assert [(second.second, second.lap) for second in stored(tmp_path)[1]] == [(0, 0), (4, 0), (5, 1), (6, 1)]


def test_a_ramp_tests_ftp_is_told_stored_and_used_next_time(tmp_path, monkeypatch):
    rig, _ = pedalled(data_dir=tmp_path, rider="Sam")
    rig.command("start", workout="ramp-test")
    assert rig.newest("session").new_rider
    monkeypatch.setattr(WorkoutRunner, "verdict", RampResult(243, "It is 243 W."))
    rig.play(1)
    assert rig.newest("session").ramp_test.ftp_w == 243
    rig.close()
    assert look_up_rider(tmp_path, "Sam").ftp_w == 243
    again, _ = pedalled(data_dir=tmp_path)
    again.command("start", rider="sam")
    assert (again.newest("session").settings.ftp, again.newest("status").offer.riders) == (243, ["Sam"])
    again.close()


def test_a_start_waits_for_a_slow_disk_and_the_tick_does_not():
    rig, _ = pedalled()
    rig.disk.is_stuck = True
    rig.send("start")
    rig.send("pause")
    rig.play(1)
    assert (rig.sent["reply"], rig.newest("telemetry").power_w) == ([], 150)
    rig.disk.catch_up()
    rig.play(2 * DT)
    assert ([reply.ok for reply in rig.sent["reply"]], rig.station.phase) == ([True, True], "paused")


def test_a_start_by_pedalling_that_is_refused_is_told_once(tmp_path, caplog):
    rig, _ = pedalled(mode="outrider", workout=str(tmp_path / "gone.zwo"))
    rig.play(3 * MEANT_S)
    assert (rig.station.phase, len(caplog.records)) == ("idle", 1)
    assert "gone.zwo" in caplog.text


async def test_store_trouble_shows_as_a_devices_does_and_play_goes_on(tmp_path):
    (tmp_path / FILE_NAME).symlink_to(tmp_path / "unplugged" / FILE_NAME)
    rig, _ = pedalled(data_dir=tmp_path, rider="Sam")
    assert rig.command("start").ok
    await until(lambda: rig.recorder.error, "the write to fail")
    rig.play(DT)
    store = rig.newest("status").devices["store"]
    assert (store.state, rig.station.phase) == ("down", "playing")
    assert "--data-dir" in store.fix
    rig.close()
