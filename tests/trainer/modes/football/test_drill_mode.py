"""A drill at a station: its intervals, verdicts, slow replay, history and saved game."""

import json
import math
import os
import subprocess
import sys
from dataclasses import replace
from itertools import cycle, groupby, pairwise

import pytest
from typer.testing import CliRunner

from devices.headset.simulated import SimulatedHeadset
from profiles.settings import SessionSettings
from sim.codes import DT
from sim.inputs import EngineInput
from tests.rigs.manual_drill import ThroughBall
from tests.rigs.station import StationRig, pedalled
from trainer.app.cli import history
from trainer.app.cli.review_text import notes_text
from trainer.drilling import intervals
from trainer.drilling.drill import SetUp, Verdict
from trainer.drilling.play import YOU
from trainer.drilling.reps import Rep
from trainer.drilling.steps import attack_ball
from trainer.headset.renderer.world.frame_arrays import FrameArrays
from trainer.headset.renderer.world.playback import Playback
from trainer.modes.drills.turn_or_set import NO_CHECK
from trainer.modes.football.drill_mode import DrillMode
from trainer.modes.registry import DRILLS, MODES
from trainer.review.library.library import Library
from trainer.review.note_context import read_notes
from trainer.review.notes import Note
from trainer.review.replay.verifying import verify_game

pytestmark = pytest.mark.engine


class Brief(ThroughBall):
    """Won by moving at all, and over in a second."""

    name, limit_s = "brief", 1.0

    def judge_at_the_whistle(self, play):
        return Verdict(True, "Moved") if play.you.speed_mps > 1 else Verdict(False, "Stood")


class RunsForYou(ThroughBall):
    def set_up(self):
        ball_with, roles = super().set_up()
        return SetUp(ball_with, roles | {YOU: roles[YOU]._replace(steps=[attack_ball()])})


@pytest.fixture(autouse=True)
def _brief_drill(monkeypatch):
    for table in (MODES, DRILLS):
        monkeypatch.setitem(table, Brief.name, DrillMode.of(Brief))


@pytest.fixture
def _short_rests(monkeypatch):
    monkeypatch.setattr(intervals, "rest_ticks", lambda reps: 360 if reps else 6)
    monkeypatch.setattr("trainer.modes.football.practice.LAST_LOOK_S", 0.1)


short_rests = pytest.mark.usefixtures("_short_rests")
RUN = {"move": {"forward": 1}}


def drill(rig):
    return rig.newest("session").drill


def until(rig, stage, controls=None):
    rig.play_until(lambda: drill(rig).stage == stage, 60, controls)


def in_the_first_rest(rig, **choices):
    assert rig.command("start", **{"mode": "brief"} | choices).ok
    until(rig, "judged", RUN)
    until(rig, "waiting", {})
    return rig


def to_the_end(rig, controls=None):
    rig.play_until(lambda: rig.newest("session").phase == "finished", 240, controls)


def test_an_effort_is_warned_loaded_before_the_whistle_and_capped():
    rig, bike = pedalled(ftp=200, load_cap=240)
    rig.command("start", mode="brief")
    seen = []
    while drill(rig).rep == 1:
        rig.play(DT)
        seen.append((drill(rig).stage, round(bike.load.watts), rig.newest("frame").cues.effort))
    spells = [(*what, seconds) for what, run in groupby(seen) if (seconds := round(len(list(run)) * DT, 1))]
    assert spells == [
        ("waiting", 110, None, 4),
        ("waiting", 110, "run", 2),
        ("waiting", 240, "run", 2),
        ("live", 240, "run", 1),
        ("judged", 110, None, 1.5),
    ]
    assert drill(rig).starts_in_s == intervals.SHORTEST_REST_S


def test_a_rest_refills_the_tank_and_grows_with_the_work_and_after_a_set():
    def rest_s(seconds=3, tank=1.0, count=1, pedalled=True):
        return intervals.rest_ticks([Rep(1, None, 0, False, 0, seconds * 60, tank, pedalled)] * count) / 60

    assert [rest_s(), rest_s(seconds=15), rest_s(count=5), rest_s(tank=0, pedalled=False)] == [15, 27, 45, 8]
    mode = MODES["brief"](SessionSettings())
    run, easy = mode.set_up(1), round(100 * intervals.EASY)
    while not run.reps:
        run.play.you.burst = 0
        run.step(EngineInput(effort_pct=0), 3)
    while not mode.is_live:
        run.step(EngineInput(effort_pct=easy), 3)
    assert run.play.you.burst == 100


@short_rests
def test_each_rep_is_told_and_the_run_ends_after_the_last():
    rig = in_the_first_rest(StationRig(), reps=2, team="away", format="8v8")
    assert (drill(rig).rep, drill(rig).streak, drill(rig).verdict.reason) == (2, 1, "Moved")
    to_the_end(rig)
    told = [(e.rep, e.success, e.reason) for e in rig.sent["event"] if e.kind == "rep"]
    assert told == [(1, True, "Moved"), (2, False, "Stood")]
    ended, settings = drill(rig), rig.newest("session").settings
    assert (ended.rep, ended.results, ended.won, ended.streak) == (2, [True, False], 1, 0)
    assert (ended.can_replay, ended.new_best, ended.starts_in_s) == (False, False, None)
    assert rig.newest("report").tip == "Most often lost (1 of 1): Stood."
    assert (settings.team, settings.format) == ("home", "11v11")


@short_rests
def test_the_view_faces_up_the_pitch_at_each_rep_and_nothing_is_cued_or_rated_in_a_rest():
    rig = StationRig(cues="always")
    rig.command("start", mode="brief")
    until(rig, "judged", {"turn": 1})
    assert rig.newest("frame").view_deg == 30
    until(rig, "waiting", {})
    rig.play(2 * DT)
    rig.sent["frame"].clear()
    rig.play(5, {"look_deg": 0})
    assert {(f.view_deg, f.cues.arrow, f.cues.check) for f in rig.sent["frame"]} == {(0, None, None)}
    assert not any(habit.samples for habit in rig.newest("ratings").habits)


@short_rests
@pytest.mark.parametrize("glance", ["left", None])
def test_a_drill_may_open_on_the_passer_and_judge_a_glance_that_replays(tmp_path, glance):
    rig, _ = pedalled(300, data_dir=tmp_path)
    rig.command("start", mode="turn-or-set", legs="pedals", reps=1)
    until(rig, "live")
    assert abs(rig.newest("frame").view_deg) == 180
    rig.play(2, {"move": {"left": 0.4}})
    rig.play(0.5, {"glance": glance})
    to_the_end(rig, {})
    assert (drill(rig).verdict.reason == NO_CHECK) == (glance is None)
    assert verify_game(Library(tmp_path).open(rig.command("save").game)).match


@short_rests
@pytest.mark.parametrize("looks_while", ["waiting", "live"])
def test_a_reception_ends_with_its_rep_and_has_only_that_reps_scans(monkeypatch, looks_while):
    monkeypatch.setitem(MODES, ThroughBall.name, DrillMode.of(RunsForYou))
    rig, _ = pedalled(280)
    rig.command("start", mode=ThroughBall.name, legs="pedals", level="recreational", reps=2)
    for look_deg in cycle([75, 0, -75, 0]):
        rig.play(0.25, {"look_deg": look_deg if drill(rig).stage == looks_while else 0})
        if rig.newest("session").phase == "finished":
            break
    receptions = rig.newest("report").receptions
    assert [(each.ending, bool(each.scans)) for each in receptions] == [
        ("whistle", looks_while == "live")
    ] * 2


@short_rests
def test_the_headsets_playback_glides_through_a_slow_replay():
    rig = in_the_first_rest(StationRig())
    rig.command("replay")
    playback, ahead_m = Playback(frozenset()), []
    for _ in range(150):
        rig.play(DT)
        playback.add(FrameArrays.of(rig.station.session.frame()))
        shown = (playback.at(rig.now_s + share * DT) for share in (0, 0.5))
        ahead_m += [moment.places[moment.you][0] for moment in shown]
    strides_m = [later - earlier for earlier, later in pairwise(ahead_m[-60:])]
    assert 0 < max(strides_m) < 1.5 * min(strides_m)


@pytest.mark.slow
@short_rests
@pytest.mark.parametrize("name", list(DRILLS))
def test_the_pupil_wins_through_the_simulated_headset_and_his_run_verifies(tmp_path, name):
    rig = StationRig(headset=SimulatedHeadset(), data_dir=tmp_path)
    rig.command("start", mode=name, level="recreational", reps=5)
    to_the_end(rig)
    assert drill(rig).won >= 2
    assert verify_game(Library(tmp_path).open(rig.command("save").game)).match


@short_rests
def test_the_slow_replay_takes_three_times_as_long_while_the_game_stands_still():
    rig, bike = pedalled(ftp=200)
    in_the_first_rest(rig)
    live = {round(frame.clock_s * 60): frame for frame in rig.sent["frame"]}
    assert rig.command("replay").ok
    before, events = rig.newest("session"), len(rig.sent["event"])
    rig.sent["frame"].clear()
    rig.play(7)
    frames = rig.sent["frame"]
    assert (drill(rig).stage, rig.newest("session").clock_s) == ("replay", before.clock_s)
    assert (round(bike.load.watts), len(rig.sent["event"])) == (110, events)
    assert {later.tick - earlier.tick for earlier, later in pairwise(frames)} == {2}
    assert frames[-1].clock_s - frames[0].clock_s == pytest.approx(7 / 3, abs=0.05)
    apart_m = [
        math.dist(*((each.players[each.you].x_m, each.players[each.you].y_m) for each in (frame, was)))
        for frame in frames
        if (was := live.get(round(frame.clock_s * 60)))
    ]
    assert len(apart_m) > 30
    assert max(apart_m) < 0.1
    rig.play(0.6)
    assert (drill(rig).stage, drill(rig).starts_in_s) == ("waiting", 6)


@short_rests
def test_a_button_or_a_command_starts_and_skips_a_replay_but_only_in_the_rest():
    rig = StationRig()
    rig.command("start", mode="brief")
    assert rig.command("replay").code == "too_late"
    until(rig, "judged")
    until(rig, "waiting", {"tackle": True})  # held over from the rep
    stages = []
    for controls in ({"tackle": True}, {}, {"pass": True}, {}, {"shoot": True}, {}):
        rig.play(0.1, controls)
        stages.append(drill(rig).stage)
    assert stages == ["waiting", "waiting", "replay", "replay", "waiting", "waiting"]
    for stage in ("replay", "waiting"):
        assert (rig.command("replay").ok, drill(rig).stage) == (True, stage)
    rig.play(2)
    assert (drill(rig).can_replay, rig.command("replay").ok) == (False, False)
    until(rig, "judged")
    assert rig.command("replay").ok
    until(rig, "replay")


@pytest.mark.parametrize("reps", [1, 2])
def test_a_button_replays_from_the_moment_that_the_replay_is_offered(reps):
    rig = StationRig()
    rig.command("start", mode="brief", reps=reps)
    rig.play_until(lambda: drill(rig).can_replay, 30)
    rig.play(0.1, {"pass": True})
    assert drill(rig).stage == "replay"


@short_rests
def test_a_workout_still_sets_the_load():
    rig, _ = pedalled()
    in_the_first_rest(rig, workout="ramp-test")
    assert all(each.load_w == each.target_w for each in rig.sent["telemetry"])
    assert rig.newest("telemetry").target_w


@short_rests
def test_the_pedals_are_legs_only_when_chosen_and_then_need_a_bike():
    assert StationRig().command("start", mode="brief", legs="pedals").code == "needs_bike"
    for legs in ("stick", "pedals"):
        rig, _ = pedalled()
        rig.command("start", mode="brief", legs=legs)
        assert rig.newest("session").pedals_are_legs == (legs == "pedals")


@short_rests
def test_only_a_whole_run_at_a_fixed_level_sets_a_best(tmp_path):
    def ridden(controls, **choices):
        rig = StationRig(data_dir=tmp_path, rider="Sam")
        rig.command("start", **{"mode": "brief", "reps": 1} | choices)
        until(rig, "judged", controls)
        rig.close()
        return drill(rig).best, drill(rig).new_best

    assert ridden(RUN, adapt=True) == ridden(RUN, reps=2) == ridden({}) == (None, False)
    assert [ridden(RUN), ridden(RUN), ridden(RUN, level="pro")] == [(0, True), (1, False), (None, True)]

    def printed(*words):
        return CliRunner().invoke(history.app, [*words, "--data-dir", str(tmp_path)]).output

    bests = [(b["level"], b["won"], b["reps"], b["runs"]) for b in json.loads(printed("bests", "--json"))]
    assert bests == [("amateur", 1, 1, 3), ("pro", 1, 1, 1)]
    assert "Through Ball  pro" in printed("bests", "--rider", "sam")
    assert "1/1 won, new best" in printed("list")
    assert "1 of 1 won.\nA new personal best." in printed("show")


def saved_with_a_replay_and_a_pause(rig, data_dir):
    rig.command("replay")
    rig.play(1)
    midway = rig.command("save").game
    assert verify_game(Library(data_dir).open(midway)).match
    rig.command("pause")
    rig.play(0.5)
    rig.command("resume")
    assert drill(rig).stage == "replay"
    rig.command("replay")
    to_the_end(rig)
    game = rig.command("save").game
    rig.close()
    return game


@short_rests
def test_a_run_verifies_and_its_notes_tell_the_reps(tmp_path):
    rig = in_the_first_rest(StationRig(data_dir=tmp_path), reps=2, adapt=True)
    game = Library(tmp_path).open(saved_with_a_replay_and_a_pause(rig, tmp_path))
    assert verify_game(game).match
    assert "At 0:01.1, rep 1 was won (Moved)." in notes_text(game, [], {})
    noted = replace(game, notes=tuple(Note(id=f"n{tick}", tick=tick, text="Look") for tick in (30, 200)))
    assert [each.rep for each in read_notes(noted)] == ["Rep 1 was won (Moved).", "Rep 2 was lost (Stood)."]


@pytest.mark.slow
@pytest.mark.parametrize(("name", "legs"), [("last-man", "stick"), ("3v2", "pedals")])
def test_the_pupils_run_verifies_in_another_process_on_a_generic_processor(tmp_path, name, legs):
    rig, _ = pedalled(220, headset=SimulatedHeadset(), data_dir=tmp_path)
    in_the_first_rest(rig, mode=name, legs=legs, reps=2, adapt=True)
    path = Library(tmp_path).path(saved_with_a_replay_and_a_pause(rig, tmp_path))
    command = [sys.executable, "-c", "from trainer.app.cli import main; main()", "review", "verify", path]
    done = subprocess.run(
        command, env=os.environ | {"NUMBA_CPU_NAME": "generic"}, capture_output=True, text=True
    )
    assert (done.returncode, done.stdout[:6]) == (0, "Match:"), done.stdout + done.stderr
