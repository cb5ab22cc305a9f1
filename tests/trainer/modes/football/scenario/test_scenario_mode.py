"""Scenarios in the real station, on a virtual clock."""

from contextlib import contextmanager
from datetime import date

import pytest

from devices.headset.interface import HeadsetState
from devices.headset.simulated import SimulatedHeadset
from profiles.outrider import OUTRIDER
from profiles.settings import Settings
from tests.rigs.scenarios import fields, scenario
from trainer.app.script.lines import Line
from trainer.app.script.station import ScriptedStation
from trainer.history.database.bests import read_bests
from trainer.history.database.database import open_database
from trainer.history.database.leaderboard import read_leaderboard
from trainer.history.database.sessions import list_sessions_on
from trainer.review.library.library import Library
from trainer.review.replay.verifying import verify_game

pytestmark = pytest.mark.engine

SHORT = scenario(seconds=5)
FACING_LEFT = scenario(home=[{"number": 8, "at_m": [-10, 0], "facing_deg": 90}])


class Rig:
    def __init__(self, station):
        self.session, self._station, self._ids = station.start(), station, iter(range(99))

    def play(self, ticks=6, **line):
        return self._station.play(Line(ticks=ticks, **line))

    def command(self, action, **more):
        told = self.play(12, command={"id": next(self._ids), "action": action, **more})
        return told["reply"][0], told.get("session", [None])[-1]

    @property
    def progress(self):
        return self.session.activity.results().drill

    def until(self, test, **line):
        while not test(self.progress):
            self.play(**line)


@pytest.fixture
def playing(tmp_path):
    @contextmanager
    def started(played=SHORT, headset=None, **settings):
        usual = {"seed": 1, "ftp": 200, "data_dir": tmp_path, "mode": "scenario", "scenario": played}
        with ScriptedStation(Settings(**usual | settings), headset) as station:
            yield Rig(station)

    return started


def test_it_goes_on_until_stopped_with_the_coach_watching_and_its_saved_game_replays(playing, tmp_path):
    title = "W" * 60
    with playing(scenario(seconds=5, title=title), questions=False, level="recreational") as rig:
        rig.until(lambda progress: len(progress.results) == 4, input={"open_body": True, "look_deg": 60})
        hud = rig.play(120)["hud"][-1].drill
        assert (hud.title, hud.rep_line, hud.open_ended) == (title, "Rep 5", True)
        assert rig.session.activity.coaching.coach.receptions_rated > 0
        assert rig.command("replay")[0].ok
        rig.play(30)
        rig.command("stop")
        saved = rig.command("save")[0].game
    game = Library(tmp_path).open(saved)
    assert verify_game(game).match
    assert [event.rep for event in game.story.events if event.kind == "rep"] == [1, 2, 3, 4]


def test_your_own_pass_is_valued_for_choice(playing):
    opponent = [
        {"number": 4, "at_m": [-16, 3]},
        {"number": 5, "at_m": [-38, 24]},
        {"number": 3, "at_m": [9, 9]},
    ]
    with playing(scenario(ball={"held_by": "home:8"}, away=opponent, seconds=5)) as rig:
        rig.until(lambda progress: progress.stage == "live")
        reader, judged = rig.session.activity.coaching.reader, []
        take = reader._choices.take_judged
        reader._choices.take_judged = lambda: judged.extend(take()) or ()
        rig.play(30, input={"pass": True, "move": {"forward": -1}})
    assert [each.decision.kind for each in judged] == ["far out"]


def test_chosen_reps_end_it_and_it_is_stored_as_its_own_mode_with_no_best_and_no_rating(playing, tmp_path):
    with playing(reps=1, rider="Sam") as rig:
        while rig.session.phase == "playing":
            rig.play(60, power_w=150)
    with open_database(tmp_path) as database:
        day = date.today()
        days = [day, day.fromordinal(day.toordinal() - 1)]  # it may have begun before midnight
        (stored,) = [each for one in days for each in list_sessions_on(database, one)]
        assert (stored.settings["mode"], stored.drill.title) == ("scenario", "Receive and turn")
        assert "scenario" not in stored.settings
        assert read_bests(database) == []
        assert [row.rating for one in days for row in read_leaderboard(database, one)] == [None]


@pytest.mark.parametrize("legs", ["stick", "pedals"])
def test_the_load_is_easy_in_the_freeze_heavier_in_play_and_off_in_a_pause(playing, legs):
    with playing(legs=legs) as rig:
        rig.play(60, power_w=150)
        frozen_w = rig.session.ride.load.watts
        rig.until(lambda progress: progress.stage == "live")
        rig.play(30)
        assert frozen_w < rig.session.ride.load.watts
        assert rig.session.activity.snapshot.outrider is (legs == "pedals")
        rig.until(lambda progress: progress.stage == "judged")
        rig.play()
        assert rig.session.ride.load.watts == frozen_w <= 200 * max(0.56, OUTRIDER.resistance.dead_ball)
        rig.command("pause")
        assert rig.session.ride.load is None


def test_with_no_head_to_turn_you_look_the_way_he_faced_and_then_at_the_ball(playing):
    with playing(FACING_LEFT) as rig:
        first, last = (rig.play(ticks)["frame"][0] for ticks in (60, 240))
    assert [abs(frame.players[frame.you].gaze_deg) for frame in (first, last)] == [90, 180]


def test_in_a_headset_the_view_opens_the_way_he_faced_and_can_be_turned_up_the_pitch(playing):
    headset = SimulatedHeadset()
    headset.play(HeadsetState())
    with playing(FACING_LEFT, headset) as rig:
        assert rig.play(60)["frame"][0].view_deg == 90
        assert rig.play(60, input={"face_upfield": True})["frame"][0].view_deg == 0


def test_a_command_starts_a_scenario_in_its_own_format_and_another_mode_leaves_it_behind(playing):
    with playing(None, mode="match") as rig:
        rig.command("stop")
        refused, _ = rig.command("start", scenario=fields(you="home:77"))
        assert (refused.code, "`you` is home:77" in refused.error) == ("invalid", True)
        _, session = rig.command("start", scenario=fields(you="away:4", offside=False))
        settings = session.settings
        assert (session.mode, settings.format, settings.team, settings.offside) == (
            "scenario",
            "11v11",
            "away",
            False,
        )
        rig.command("stop")
        _, session = rig.command("start", mode="match", scenario=fields())
        assert (session.mode, session.settings.format, session.settings.scenario) == ("match", "8v8", None)


def test_with_no_file_it_plays_a_pass_to_you_in_the_chosen_set_up(playing):
    with playing(None, format="9v9", position="left-wing", team="away") as rig:
        played = rig.session.settings.scenario
        assert (played.format, played.ball.pass_to, played.you[:4]) == ("9v9", played.you, "away")
        assert len(rig.play()["frame"][0].players) == 18
