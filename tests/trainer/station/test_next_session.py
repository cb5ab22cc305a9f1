"""What the station says that it will play next is what it plays, and no accident starts it."""

import pytest

from profiles.settings import GENTLE_CAP_W
from tests.rigs.history import look_up_rider, sessions
from tests.rigs.riders import join, rider_command, wait
from tests.rigs.station import StationRig, pedalled
from trainer.app.config.settings import load_settings
from trainer.bus.messages import SessionChoices
from trainer.modes.registry import MODES
from trainer.modes.workouts.ramp_test import RampResult
from trainer.modes.workouts.runner import WorkoutRunner
from trainer.modes.workouts.workout_source import workout_files
from trainer.station.inputs.pedals import MEANT_S, REST_S
from trainer.station.planning.session_plan import make_plan
from trainer.station.planning.start_defaults import CHOICE_LASTS_S

pytestmark = pytest.mark.engine

SPRINT = """[COURSE HEADER]
MINUTES WATTS
[END COURSE HEADER]
[COURSE DATA]
0 900
1 900
[END COURSE DATA]"""


def pedal_off(rig, bike):
    for bike.power_w, seconds in ((0, REST_S), (90, MEANT_S)):
        rig.play(seconds + 0.2)


def but_the_seed(settings):
    return settings.model_dump(exclude={"seed"})


@pytest.mark.parametrize("starter", ["pedals", "command"])
def test_what_is_shown_is_played_also_after_a_stop(starter):
    rig, bike = pedalled(0, mode="outrider", level="pro", workout="repeated-sprints")
    rig.play(0.1)
    assert (rig.newest("next").settings.workout, rig.newest("next").settings.level) == (
        "repeated-sprints",
        "pro",
    )
    rig.command("choose", workout="recovery")
    assert rig.order.index("reply") > len(rig.order) - 1 - rig.order[::-1].index("next")
    for _ in range(2):
        shown = rig.newest("next")
        assert (shown.chosen, shown.settings.load_cap) == (SessionChoices(workout="recovery"), GENTLE_CAP_W)
        rig.command("choose", **shown.chosen.model_dump(exclude_none=True))
        pedal_off(rig, bike) if starter == "pedals" else rig.command("start")
        assert but_the_seed(rig.newest("session").settings) == but_the_seed(shown.settings)
        assert rig.command("stop").ok


def test_what_cannot_start_is_shown_with_its_cause():
    rig = StationRig(ftp=260)
    assert rig.command("choose", mode="outrider", level="pro").ok
    shown = rig.newest("next")
    assert (shown.settings.mode, shown.settings.level, shown.settings.ftp) == ("outrider", "pro", 260)
    assert shown.problem == rig.command("start").error


def test_the_pedals_spare_a_report_until_someone_chooses_or_it_is_long_over():
    rig, bike = pedalled(0, mode="outrider")
    rig.command("choose", ftp=320)
    rig.command("start")
    rig.command("stop")
    played = rig.newest("session").id
    pedal_off(rig, bike)
    assert (rig.newest("report").session, rig.newest("status").pedal_to_start) == (played, False)
    assert rig.newest("next").settings.ftp == 320
    bike.power_w = 0
    wait(rig, CHOICE_LASTS_S)
    pedal_off(rig, bike)
    assert (rig.station.phase, rig.newest("session").gentle) == ("playing", True)


def test_the_next_person_is_shown_nothing_of_the_last_even_with_a_slow_disk(tmp_path):
    join(tmp_path, name="Sam", ftp_w=333)
    rig = StationRig(data_dir=tmp_path)
    rig.command("sign_in", rider="Sam")
    rig.command("choose", level="pro")
    assert (rig.newest("next").settings.ftp, rig.newest("next").chosen) == (333, SessionChoices(level="pro"))
    rig.disk.is_stuck = True
    rig.command("sign_out")
    shown = rig.newest("next")
    assert (shown.settings.rider, shown.settings.ftp, shown.chosen) == ("guest", 200, SessionChoices())


def test_with_no_settings_nothing_asks_a_guest_for_more_than_the_gentle_cap(tmp_path):
    (tmp_path / "workouts").mkdir()
    (tmp_path / "workouts" / "sprint.erg").write_text(SPRINT)
    rig, bike = pedalled(300, data_dir=tmp_path)
    starts = [{"mode": mode, "legs": "pedals"} for mode in MODES] + [{"programme": "quick"}]
    caps_w, loads_w = set(), set()
    for start in starts + [{"workout": name} for name in workout_files(tmp_path)]:
        assert rig.command("start", **start).ok
        rig.play(0.2)
        caps_w.add(bike.load.cap_w)
        loads_w.add(bike.load.watts)
        rig.command("stop")
    assert (caps_w, max(loads_w)) == ({GENTLE_CAP_W}, GENTLE_CAP_W)


def test_a_new_riders_gentle_cap_is_not_stored_and_goes_with_their_first_ftp(tmp_path):
    rig, bike = pedalled(data_dir=tmp_path, rider="Sam")
    for _ in range(2):
        rig.command("start")
        assert bike.load.cap_w == GENTLE_CAP_W
        rig.command("stop")
    rig.close()
    assert [each.rider for each in sessions(tmp_path)] == ["Sam", "Sam"]
    rider_command(tmp_path, "export", "Sam", "--out", tmp_path / "sam.toml")
    rider_command(tmp_path, "import", tmp_path / "sam.toml", "--update")
    rider_command(tmp_path, "set", "Sam", "--weight", "70")
    assert not look_up_rider(tmp_path, "Sam").ftp_given
    rider_command(tmp_path, "set", "Sam", "--ftp", "200")
    again, bike = pedalled(data_dir=tmp_path, rider="Sam")
    again.command("start")
    assert bike.load.cap_w is None
    again.close()


def test_a_ramp_test_beats_any_ftp_that_was_given_before_it(tmp_path, monkeypatch):
    join(tmp_path, name="Sam", ftp_w=180)
    (tmp_path / "settings.toml").write_text('rider = "Sam"\nftp = 220\n')

    def next_run_w(**flags):
        settings = load_settings({"data_dir": tmp_path} | flags)
        return make_plan(settings, SessionChoices(), has_bike=True).settings.ftp

    assert next_run_w() == 220
    rig, _ = pedalled(data_dir=tmp_path, rider="Sam", ftp=210)
    rig.command("choose", workout="ramp-test", ftp=205)
    rig.command("start")
    monkeypatch.setattr(WorkoutRunner, "verdict", RampResult(243, "It is 243 W."))
    rig.play(1)
    rig.command("stop")
    rig.recorder.close()
    wait(rig, 3)
    assert (rig.newest("next").settings.ftp, next_run_w(), next_run_w(ftp=150)) == (243, 243, 150)


def test_riding_at_a_cap_below_the_ftp_fills_the_tank_as_riding_at_the_ftp_does():
    tanks = []
    for power_w, settings in ((GENTLE_CAP_W, {}), (200, {"ftp": 200}), (GENTLE_CAP_W, {"ftp": 200})):
        rig, _ = pedalled(power_w, **settings)
        rig.command("start")
        rig.play(8, {"move": {"forward": -1}, "sprint": True})
        rig.play(3, {})
        tanks.append(rig.newest("telemetry").tank)
    assert tanks[0] == tanks[1] > tanks[2]


def test_a_ramp_test_with_no_ftp_says_to_give_one():
    rig, _ = pedalled()
    rig.command("start", workout="ramp-test")
    rig.play(1.1)
    assert "until you give an FTP" in rig.newest("session").workout.text
