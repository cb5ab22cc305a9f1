import json

import pytest
from typer.testing import CliRunner

from devices.headset.interface import HeadsetState
from devices.headset.simulated import SimulatedHeadset
from sim.codes import DT
from tests.rigs.compiling import compiling
from tests.rigs.history import sessions
from tests.rigs.quiz import value_each_moment_once
from tests.rigs.station import HeldDisk, HeldHeadset, StationRig, pedalled
from trainer.app.cli import history
from trainer.app.cli.review_text import notes_text
from trainer.app.terminal.event_log import EventLog
from trainer.app.terminal.state import TerminalState
from trainer.bus.messages import Cues
from trainer.modes.football.situations import mode
from trainer.review.library.library import Library
from trainer.review.note_context import read_notes
from trainer.review.replay.verifying import verify_game
from trainer.station.command_queue import MAX_WAITING


@pytest.fixture(autouse=True)
def valuer(monkeypatch):
    """The rig's clock does not wait for a thread."""
    value_each_moment_once(monkeypatch)
    monkeypatch.setattr(mode, "ThreadPoolExecutor", lambda *_: held)
    return (held := HeldDisk())


def asked(rig):
    rig.command("start", mode="situations", format="9v9", formation="3-3-2")
    rig.play_until(lambda: rig.sent["situation"], 120)
    return rig.newest("situation")


def test_an_answer_goes_ahead_of_other_commands_and_is_kept_and_replayed(tmp_path):
    rig = StationRig(data_dir=tmp_path, rider="Sam")
    situation = asked(rig)
    word = situation.choices[1].word
    assert (situation.session, len(rig.newest("frame").players)) == (rig.newest("session").id, 18)
    assert rig.command("answer", choice=word).code == "invalid"
    assert word in rig.command("answer", situation=situation.number, choice="JUGGLE").error
    for _ in range(MAX_WAITING):
        rig.send("resume")
    rig.send("answer", situation=situation.number, choice=word.lower())
    rig.play(DT)
    answer, summary = rig.newest("situation").answer, rig.newest("session").situations
    assert (answer.word, getattr(summary, answer.grade), summary.answer_s) == (word, 1, answer.took_s)
    rig.play(situation.seconds + 1)
    rig.command("stop")
    game = Library(tmp_path).open(rig.command("save").game)
    assert verify_game(game).match
    assert (game.story.ratings, game.story.report) == (None, None)
    rig.close()

    [stored] = sessions(tmp_path)
    assert (stored.situations, stored.ratings, stored.settings["format"]) == (summary, None, "9v9")
    listed, shown, as_json = (
        CliRunner().invoke(history.app, [*command, "--data-dir", str(tmp_path)]).stdout
        for command in (["list"], ["show"], ["show", "--json"])
    )
    assert "/1 best or good" in listed
    assert f"1 {answer.grade}" in shown
    assert json.loads(as_json)["situations"] == summary.model_dump()

    said = []
    event_log, sent = (
        EventLog(TerminalState(), said.append, said.append),
        {t: iter(m) for t, m in rig.sent.items()},
    )
    for topic in rig.order:
        event_log.on_message(next(sent[topic]))
    assert any(line.startswith(f"Situation 1: {word} in ") for line in said)
    assert any(line.startswith("Situations: ") and f"1 {answer.grade}" in line for line in said)
    assert not any("ratings" in line for line in said)


def test_a_pause_forfeits_the_open_situation_and_the_coach_leaves_the_ai_alone():
    headset = HeldHeadset(HeadsetState())
    rig, bike = pedalled(headset=headset, speed=5, cues="always")
    rig.command("start", mode="situations")
    rig.play(0.2)
    headset.worn = None
    rig.play_until(lambda: rig.sent["situation"], 120)
    situation = rig.newest("situation")
    assert (situation.seconds, bike.load.watts) == (0.65, 90)
    rig.command("pause")
    assert (rig.newest("situation").answer.grade, rig.newest("session").situations.missed) == ("missed", 1)
    rig.play(2)
    assert rig.command("answer", situation=1, choice=situation.choices[0].word).code == "paused"
    rig.command("resume")
    assert rig.command("answer", situation=1, choice=situation.choices[0].word).code == "too_late"
    rig.play(1.1)
    rig.command("pause")
    assert (len(rig.sent["situation"]), rig.newest("session").situations.missed) == (2, 1)
    rig.command("stop")
    assert (headset.buzzes, {frame.cues for frame in rig.sent["frame"]}) == ([], {Cues()})
    assert (rig.newest("ratings").habits, rig.newest("report").pitch) == ([], None)
    assert not rig.newest("session").coached


def test_a_saved_game_shows_each_question_the_choice_and_its_grade(tmp_path):
    rig = StationRig(data_dir=tmp_path)
    first = asked(rig)
    rig.command("answer", situation=1, choice=first.choices[2].word)
    answer = rig.newest("situation").answer
    rig.command("pause")  # too late to forfeit it
    rig.command("resume")
    rig.play_until(lambda: rig.newest("situation").number == 2, 120)
    rig.command("pause")  # before that ball has come
    game = Library(tmp_path).open(rig.command("save").game)
    chosen, missed = game.notes
    assert (chosen.tick, missed.tick) == (first.tick, game.about.last_tick)
    assert (chosen.marks[0].end.x_m, chosen.marks[0].end.y_m) == first.choices[2].end
    text = notes_text(game, read_notes(game), {})
    assert f"you chose {answer.word} in {answer.took_s:.2f} s: {answer.grade}." in text
    assert all(f"{word} ({grade})" in chosen.text for word, grade in answer.grades.items())
    assert answer.reason in text
    assert "Situation 2, missed." in text


def test_the_bot_answers_until_a_person_tries():
    rig = StationRig(headset=SimulatedHeadset(), speed=1)
    situation = asked(rig)
    rig.play(situation.seconds)
    assert rig.newest("situation").answer.word
    assert not rig.command("answer", situation=1, choice=situation.choices[0].word).ok
    rig.play_until(lambda: len(rig.sent["situation"]) == 4, 120)
    assert rig.newest("situation").answer.grade == "missed"


def test_the_match_goes_on_while_valuing_is_stuck(valuer):
    valuer.is_stuck, rig = True, StationRig()
    rig.command("start", mode="situations")
    rig.play(1)
    assert rig.newest("frame").tick >= 60


def test_only_its_own_mode_takes_an_answer():
    rig = StationRig()
    assert rig.command("answer", situation=1, choice="PASS").code == "not_started"
    rig.command("start")
    assert rig.command("answer", situation=1, choice="PASS").code == "wrong_mode"
    assert rig.newest("session").situations is None


def test_a_first_start_says_why_nothing_is_asked_yet(valuer):
    rig = StationRig()
    valuer.is_stuck = True
    with compiling() as compiled:
        rig.command("start", mode="situations")
        rig.play(1)
        assert rig.newest("hud").notice == mode.COMPILING
        compiled.set_result(None)
        rig.play(1)
        assert rig.newest("hud").notice != mode.COMPILING
