"""Questions as someone in the headset meets them, through a whole station."""

import pytest

from devices.headset.interface import Controller, HeadsetState
from profiles.comfort import Layout
from sim.codes import DT
from tests.rigs.menu import BACK, PRESS, REST, MenuDriver
from tests.rigs.station import HeldHeadset, pedalled
from trainer.coach.picture import Fact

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
