"""Questions as someone in the headset meets them, through a whole station."""

import pytest

from devices.headset.interface import Controller, HeadsetState
from profiles.comfort import Layout
from sim.codes import DT
from tests.rigs.menu import BACK, PAUSE, PRESS, REST, STOP, MenuDriver
from tests.rigs.moments import READING
from tests.rigs.station import HeldHeadset, pedalled
from trainer.coach.picture import Fact
from trainer.modes.football.coaching import Coaching

pytestmark = pytest.mark.engine

READ_S = 0.6
MARKER = 12


def playing(layout):
    headset = HeldHeadset()
    menu = MenuDriver(pedalled(200, headset=headset)[0], headset)
    menu.press("Controls")
    menu.go_to("Controllers")
    menu.tap(*[PRESS] * list(Layout).index(layout), BACK)
    menu.press("Start")
    return menu


def ask(menu):
    activity = menu.rig.station.session.activity
    fact = Fact("shoulder", "LEFT", MARKER, "He was on your left.", is_clear=True)
    activity.coaching.reader.questions.ask([fact], activity.snapshot.tick, shows_answers=True)
    menu.hold(REST, READ_S)
    return menu.scene


def hard_flick(layout, stick_x):
    return HeadsetState(**{layout.split("-")[0]: Controller(stick_x=stick_x, stick_click=True)})


@pytest.mark.parametrize(("layout", "stick_x"), list(zip(Layout, (-1, 1, 1, -1), strict=True)))
def test_a_hard_flick_answers_in_every_layout_and_turns_nothing(layout, stick_x):
    menu = playing(layout)
    asked = ask(menu)
    assert (asked.frame.others_hidden, asked.marked) == (True, None)
    menu.headset.buzzes.clear()

    menu.hold(hard_flick(layout, stick_x), 3 * DT)
    shown, answer = menu.scene, menu.rig.newest("question").answer
    assert shown.hud.question.picked == answer.word == asked.hud.question.options[stick_x > 0]
    assert (shown.frame.others_hidden, shown.marked) == (False, MARKER)
    assert (shown.frame.tick, menu.headset.buzzes) == (asked.frame.tick, [])

    menu.rig.play_until(lambda: menu.rig.newest("frame").tick > asked.frame.tick + 5, limit_s=5)
    resumed = menu.scene
    assert (resumed.hud.question, resumed.marked, resumed.frame.view_deg) == (
        None,
        None,
        asked.frame.view_deg,
    )


def test_the_test_has_nothing_to_set_up_and_is_answered_with_the_stick():
    headset = HeldHeadset()
    menu = MenuDriver(pedalled(200, headset=headset)[0], headset)
    menu.set("Mode", "Test")
    assert [row.label for row in menu.panel.rows][2:4] == ["Mode", "Saved games"]
    assert menu.panel.text.startswith("The reading test")
    menu.press("Start")
    menu.rig.play_until(lambda: menu.rig.sent["question"], limit_s=30)
    menu.hold(REST, READ_S)
    asked = menu.scene.hud.question
    menu.hold(hard_flick(Layout.LEFT_RIGHT, 1), READ_S)
    answers = [question.answer.word for question in menu.rig.sent["question"] if question.answer]
    assert (answers, menu.scene.marked) == ([asked.options[1]], None)


@pytest.mark.parametrize(("mode", "in_play"), [("Match", READING), ("Test", None)])
def test_picture_and_choice_are_live_except_in_the_test_and_lead_the_panels(mode, in_play, monkeypatch):
    headset = HeldHeadset()
    menu = MenuDriver(pedalled(200, headset=headset)[0], headset)
    menu.set("Mode", mode)
    menu.press("Start")
    assert menu.scene.reading is None
    ratings = Coaching.ratings
    monkeypatch.setattr(
        Coaching,
        "ratings",
        lambda *given, final: ratings(*given, final=final).model_copy(update={"reading": READING}),
    )
    menu.tap(PAUSE)
    assert menu.panel.reading == READING
    menu.press("Resume")
    assert menu.scene.reading == in_play
    menu.tap(PAUSE, *STOP)
    assert (menu.panel.reading, menu.panel.habits) == (READING, [])  # none of which was measured
    assert menu.panel.reading_tip == menu.rig.newest("report").reading_tip != ""
