from datetime import UTC, datetime
from itertools import pairwise
from random import Random

import pytest

from profiles.settings import SessionSettings, Settings
from sim.movement import BODY_GAP_M
from sim.pitch import room_around
from tests.rigs.sighted_games import through_the_station
from tests.rigs.sighted_riders import Scanner
from trainer.app.script.lines import Line
from trainer.app.script.station import ScriptedStation
from trainer.bus.messages import ControlsMessage, Measure, PastSession, Ratings, Reading, Stick
from trainer.coach.beyond_chance import BeyondChance
from trainer.coach.picture import Fact
from trainer.drilling.stage import Stage
from trainer.modes.football.exam.change import change, result_line
from trainer.modes.football.exam.mode import RULES, ExamMode


def form(seed, scenes=30):
    mode = ExamMode(SessionSettings(mode="test"))
    run = mode.set_up(seed)
    examiner, asked = mode.examiner(run), []
    while len(run.reps) < scenes:
        run.step(ticks=6)
        asked += filter(None, [examiner.facts(run.snapshot(), None)])
    return asked


def test_every_scene_asks_what_is_plain_and_each_seed_is_another_form():
    scenes = form(1)
    assert len(scenes) >= 28, "a pass is seldom mis-hit"
    for facts in scenes:
        is_marked = facts[0].correct == "MAN ON"
        assert [fact.kind for fact in facts] == ["pressure", *["shoulder"] * is_marked, "free_man"]
    assert len({(fact.kind, fact.correct) for facts in scenes for fact in facts}) == 6
    assert [facts[0].correct for facts in form(2, 10)] != [facts[0].correct for facts in scenes[:10]]


def test_it_is_the_same_for_everyone_with_a_light_load_and_no_cue_or_verdict(tmp_path):
    chosen = Settings(
        data_dir=tmp_path, mode="test", level="pro", cues="always", workout="4x4", ftp=200, seed=1
    )
    with ScriptedStation(chosen) as station:
        session = station.start()
        running = ControlsMessage(move=Stick(forward=1), pass_=True)
        told = [station.play(Line(ticks=12, input=running, power_w=300)) for _ in range(100)]
    assert (session.settings.level, session.settings.workout) == ("amateur", "none")
    assert {each["telemetry"][0].load_w for each in told} == {90}
    assert not any(each["frame"][0].cues.arrow or each["frame"][0].cues.check for each in told)
    shown = [hud.question for each in told for hud in each.get("hud", ()) if hud.question]
    assert shown
    assert not any(question.correct for question in shown)
    assert station.ending["ratings"][0].reading.picture.score is None


def taken(knows, luck):
    tally = BeyondChance(RULES.fewest, RULES.design_effect)
    for _ in range(140):
        fact = Fact("shoulder", luck.choice(["LEFT", "RIGHT"]), 0, "", True)
        tally.add(fact.answered(fact.correct if luck.random() < knows else luck.choice(["LEFT", "RIGHT"])))
    return tally.measure()


def test_noise_is_seldom_called_a_change_and_a_real_one_is():
    luck = Random(1)
    unchanged = [change(*pair) for pair in pairwise(taken(0.5, luck) for _ in range(201))]
    assert unchanged.count("improved") <= 10
    assert {change(taken(0.3, luck), taken(0.8, luck)) for _ in range(10)} == {"improved"}


def test_it_compares_with_the_last_test_that_was_looked_at_the_same_way():
    def reading(score):
        return Reading(picture=Measure(score=score, low=score - 10, high=score + 10, samples=140))

    def past(score, mode="test", look_source="head"):
        return PastSession(
            started_at=datetime.now(UTC),
            look_source=look_source,
            habits={},
            mode=mode,
            reading=reading(score),
        )

    now = Ratings(session="s", final=True, look_source="head", habits=[], reading=reading(70))
    line = result_line(
        now, [past(11), past(42), past(68, mode="match"), past(69, look_source="glance_buttons")]
    )
    assert "improved on your last test's 42" in line
    assert "within noise" in result_line(now, [past(60)])


@pytest.mark.slow
def test_a_scanner_scores_high_and_one_who_never_answers_is_let_go_within_ten_minutes(tmp_path):
    picture = through_the_station(Scanner(1, steers=False), 1, mode="test").ratings["reading"]["picture"]
    assert (picture["score"] > 80, picture["samples"] > 120) == (True, True)
    with ScriptedStation(Settings(data_dir=tmp_path, mode="test", seed=1)) as station:
        session = station.start()
        station.play(Line(ticks=10 * 60 * 60))
        assert session.phase == "finished"


def test_nobody_nudges_the_rider_which_would_tell_him_the_answer():
    run = ExamMode(SessionSettings(mode="test")).set_up(3)
    while len(run.reps) < 30:
        run.step(ticks=6)
        assert run.stage is not Stage.LIVE or room_around(run.state, run.play.you) > BODY_GAP_M + 0.2
