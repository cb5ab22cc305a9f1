from statistics import fmean

import pytest

from devices.headset.simulated import SimulatedHeadset
from profiles.settings import Settings
from tests.rigs.sighted_games import through_the_station
from tests.rigs.sighted_riders import Blind, Masher, Scanner
from tests.rigs.station import pedalled
from trainer.app.script.lines import Line
from trainer.app.script.station import ScriptedStation
from trainer.bus.messages import ControlsMessage
from trainer.bus.topics import REPORT

PEDALLING = {"power_w": 200, "input": ControlsMessage()}


def until_asked(station, session):
    while session.phase == "playing":
        if "question" in (told := station.play(Line(ticks=12, **PEDALLING))):
            return told["question"][0]
    return None


@pytest.fixture
def station(tmp_path):
    with ScriptedStation(Settings(data_dir=tmp_path, mode="outrider", seed=5, ftp=200)) as station:
        yield station


def test_the_game_stands_still_with_the_others_hidden_until_the_answer(station):
    question = until_asked(station, station.start())
    told = station.play(Line(ticks=60))
    (frame,) = told["frame"]
    assert (frame.tick, frame.others_hidden, frame.cues.arrow, frame.cues.check) == (
        question.tick,
        True,
        None,
        None,
    )
    assert told["hud"][-1].question.options == question.options
    assert told["telemetry"][-1].load_w

    answer = {"id": 1, "action": "answer", "question": question.number, "choice": question.options[0]}
    told = station.play(Line(ticks=6, command=answer))
    assert (told["reply"][0].ok, told["question"][0].answer.word) == (True, question.options[0])
    assert (told["frame"][0].tick, told["frame"][0].others_hidden) == (question.tick, False)
    assert told["ratings"][-1].reading.picture.samples == 1
    assert station.play(Line(ticks=120))["frame"][0].tick > question.tick


def test_a_pause_misses_the_question_and_lightens_the_bike(station):
    until_asked(station, station.start())
    told = station.play(Line(ticks=6, command={"id": 1, "action": "pause"}))
    assert told["question"][0].answer.word is None
    assert not told["telemetry"][-1].load_w


@pytest.mark.slow
def test_questions_can_be_turned_off():
    class Idle(Blind):
        def hands(self, owner):
            return {}

    asked, unasked = (
        through_the_station(Idle(1), 5, mode="outrider", minutes=3, questions=on) for on in (True, False)
    )
    assert asked.questions
    assert not unasked.questions
    assert unasked.ratings["reading"]["choice"]["samples"] == 0, "the AI's choices are not his"


@pytest.mark.slow
def test_looking_is_told_from_swinging_the_head():
    played = (Scanner, 2), (Blind, 2), (Masher, 2), (Masher, 3), (Masher, 4)  # one match can be lucky
    scanner, blind, *mashers = (
        through_the_station(rider(seed, steers=False), seed, mode="outrider") for rider, seed in played
    )

    def scores(game):
        habits = {habit["id"]: habit["score"] for habit in game.ratings["habits"]}
        return {name: each["score"] for name, each in game.ratings["reading"].items()} | habits

    for name in ("picture", "choice", "body_shape", "back_foot", "first_touch", "release"):
        assert fmean(scores(masher)[name] or 0 for masher in mashers) <= 20 < scores(scanner)[name], name
    assert sum(scanner.kept) / len(scanner.kept) > sum(blind.kept) / len(blind.kept) + 0.2
    assert len(blind.report["moments"]) == 3
    assert len(REPORT.model.model_validate(blind.report).model_dump_json()) < REPORT.max_bytes
    for moment in blind.report["moments"]:
        assert 2 < moment["at_s"] < (len(moment["frames"]) - 1) / 5
        assert len(moment["gaze_deg"]) == 4 * len(moment["frames"]) - 3


def test_a_stop_settles_the_question(station):
    until_asked(station, station.start())
    told = station.play(Line(ticks=6, command={"id": 1, "action": "stop"}))
    assert (told["question"][0].answer.word, told["frame"][0].others_hidden) == (None, False)


def test_a_pause_with_a_pass_on_its_way_is_no_free_look(station):
    football = station.start().activity
    while not football.is_receiving:
        station.play(Line(ticks=6, **PEDALLING))
    for number, (action, is_hidden) in enumerate([("pause", True), ("resume", False)]):
        told = station.play(Line(ticks=6, command={"id": number, "action": action}))
        assert told["frame"][0].others_hidden == is_hidden


def test_the_bot_answers_until_a_person_takes_the_controls():
    rig, _ = pedalled(200, headset=SimulatedHeadset(), mode="outrider", seed=5, ftp=200)
    rig.command("start")
    rig.play_until(lambda: len(rig.sent["question"]) == 2, 300)
    assert rig.newest("question").answer.word
    rig.play_until(lambda: len(rig.sent["question"]) == 4, 300, controls={})
    assert rig.newest("question").answer.word is None
