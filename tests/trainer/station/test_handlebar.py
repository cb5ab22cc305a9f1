"""A remote's bytes, through a simulated radio, into a station's ticks."""

from types import SimpleNamespace

import pytest

from devices.headset.interface import HeadsetState
from devices.remote.messages import Button
from devices.remote.simulated import SimulatedRemote
from tests.rigs.remotes import linked
from tests.rigs.scripted_station import FRAME
from tests.rigs.station import HeldHeadset, pedalled
from tests.rigs.waiting import until
from trainer.bus.messages import ControlsMessage, Stick
from trainer.modes.controls import Source
from trainer.station.handlebar import Handlebar

pytestmark = pytest.mark.engine


@pytest.fixture
def remote():
    return SimulatedRemote()


@pytest.fixture
async def handlebar(remote):
    async with linked(remote) as remotes:
        yield Handlebar(remotes)


def polled(handlebar, now_s, *, is_asking=False, source=Source.NOBODY):
    rider = SimpleNamespace(controls=ControlsMessage(), source=source)
    session = SimpleNamespace(phase="playing", activity=SimpleNamespace(is_asking=is_asking))
    handlebar.poll(rider, session, now_s)
    return rider


def tap(remote, *buttons):
    remote.press(*buttons)
    remote.release(*buttons)


async def test_a_button_turns_the_players_head_and_another_pauses_and_lightens_the_bike(remote, handlebar):
    rig, bike = pedalled(mode="outrider", ftp=200, handlebar=handlebar)
    assert rig.command("start").ok
    rig.play(1)
    before_deg = rig.you.gaze_deg
    remote.press(Button.SHIFT_DOWN)
    rig.play(0.6)
    assert 60 < (rig.you.gaze_deg - before_deg) % 360 < 180  # to the left
    assert (rig.newest("status").devices["remote"].state, bool(bike.load)) == ("connected", True)
    for _ in range(2):  # a double press
        tap(remote, Button.PAUSE)
        rig.play(0.2)
    assert (rig.station.phase, bike.load) == ("paused", None)
    rig.play(1)
    tap(remote, Button.RESUME)
    rig.play(0.1)
    assert rig.station.phase == "playing"


async def test_pause_pressed_in_a_frozen_headset_does_not_put_the_load_back_on(remote, handlebar):
    headset = HeldHeadset(HeadsetState())
    rig, bike = pedalled(mode="outrider", headset=headset, handlebar=handlebar)
    assert rig.command("start").ok
    rig.play(1)
    headset.worn = None
    rig.play(1)
    tap(remote, Button.PAUSE)
    rig.play(1)
    assert (rig.station.phase, bike.load) == ("paused", None)
    headset.worn = HeadsetState()
    rig.play(1)
    assert rig.station.phase == "paused"  # it is his pause now
    tap(remote, Button.PAUSE)
    rig.play(0.1)
    assert rig.station.phase == "playing"


async def test_a_tap_lasts_long_enough_and_a_press_with_two_meanings_does_one_thing(remote, handlebar):
    tap(remote, Button.SELECT, Button.SHIFT_UP)
    held = [polled(handlebar, now_s).controls for now_s in (0, 0.25, 0.35)]
    assert held == [ControlsMessage(glance="right"), ControlsMessage(glance="right"), ControlsMessage()]


async def test_a_glance_button_answers_a_question_unless_it_was_already_down(remote, handlebar):
    remote.press(Button.SHIFT_DOWN)
    polled(handlebar, 0)
    assert polled(handlebar, 1, is_asking=True).controls == ControlsMessage(glance="left")
    remote.release(Button.SHIFT_DOWN)
    tap(remote, Button.SHIFT_DOWN)
    assert polled(handlebar, 2, is_asking=True).controls == ControlsMessage(move=Stick(left=1))


async def test_the_riders_map_beats_the_usual_and_a_tracked_head_stays_one(remote, handlebar):
    handlebar.mapped = {"shift_up": "pass", "up": None}
    tap(remote, Button.SHIFT_UP)
    tap(remote, Button.UP)
    rider = polled(handlebar, 0, source=Source.HEADSET)
    assert (rider.controls, rider.source) == (ControlsMessage(pass_=True), Source.HEADSET)


async def test_between_sessions_a_press_is_told_and_starts_nothing(remote, handlebar):
    heard = []
    handlebar.on_press = heard.append
    rig, _ = pedalled(handlebar=handlebar)
    tap(remote, Button.PAUSE)
    rig.play(0.2)
    assert (heard, rig.station.phase) == (["pause"], "idle")


async def test_check_buzzes_once_and_never_during_a_question(remote, handlebar):
    right = FRAME.cues.model_copy(update={"check": "right"})
    handlebar.on_published(FRAME.model_copy(update={"cues": right, "others_hidden": True}))
    handlebar.on_published(FRAME)
    await until(lambda: len(remote.written) > 1)
    handlebar.on_published(FRAME)
    handlebar.on_published(FRAME.model_copy(update={"cues": right}))
    await until(lambda: len(remote.written) > 2)
    assert [buzz[:2].hex() for buzz in remote.written[1:]] == ["0304", "0302"]  # long, then double
