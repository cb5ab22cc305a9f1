"""What is heard, through a whole station."""

import math
from dataclasses import replace

import pytest

from profiles.reading import READING
from sim.codes import DT
from tests.rigs.listening import heard_in, louder_ear
from tests.rigs.menu import BACK, PAUSE, REST, MenuDriver
from tests.rigs.sighted_riders import FollowsTheCalls
from tests.rigs.station import HeldHeadset, pedalled
from trainer.angles import wrap_deg
from trainer.body.samples import SAMPLES
from trainer.coach import calls
from trainer.headset.mixer import RATE_HZ, Mixer
from trainer.modes.football.reading import choices

pytestmark = pytest.mark.engine

CALLS = ("man-on", "time", "turn", "here")


@pytest.fixture
def every_ball_is_called(monkeypatch):
    monkeypatch.setattr(calls, "RULES", calls.RULES.model_copy(update={"share": 1}))


def in_the_headset(**settings):
    headset = HeldHeadset()
    return MenuDriver(pedalled(200, headset=headset, **settings)[0], headset)


def names_in(rig):
    return [sound.name for sound in {s.id: s for each in rig.sent["sound"] for s in each.started}.values()]


def next_sound(menu, *names):
    """The message in which it starts, cut down to it."""

    def newest():
        sent = menu.rig.sent["sound"][-1:]
        return [sound for each in sent for sound in each.started if sound.name.startswith(names)]

    menu.rig.sent["sound"].clear()
    menu.rig.play_until(newest, limit_s=240)
    assert newest()[0] in menu.scene.sounds.started
    return menu.scene.sounds.model_copy(update={"started": newest(), "background": None})


def ear_of(sounds, yaw_deg):
    mixer = Mixer()
    mixer.yaw_deg = yaw_deg
    mixer.play(sounds)
    return louder_ear(mixer.mix(RATE_HZ))


@pytest.mark.usefixtures("every_ball_is_called")
@pytest.mark.parametrize(("team", "looked_deg"), [("home", 50), ("away", -50)])
def test_sides_agree_from_head_to_call_to_buzz(team, looked_deg):
    menu = in_the_headset(mode="outrider", team=team, cues="always", questions=False)
    menu.press("Start")
    menu.hold(replace(REST, head_yaw_deg=looked_deg), 2.5)
    check = next_sound(menu, "check")
    unchecked = "right" if looked_deg > 0 else "left"
    assert ear_of(check, menu.rig.you.gaze_deg) == menu.scene.frame.cues.check == unchecked
    assert menu.headset.buzzes[-1].hand == unchecked

    call = next_sound(menu, *CALLS)
    frame, shout = menu.scene.frame, menu.scene.hud.shout
    you, mate = frame.players[frame.you], frame.players[shout.player]
    assert mate.team == team
    assert call.started[0].name.startswith(shout.text.lower().replace(" ", "-").rstrip("!"))
    to_him_deg = math.degrees(math.atan2(mate.y_m - you.y_m, mate.x_m - you.x_m))
    for past_him_deg, ear in ((40, "right"), (-40, "left")):
        menu.hold(replace(REST, head_yaw_deg=wrap_deg(to_him_deg + past_him_deg - frame.view_deg)), 4 * DT)
        assert ear_of(call, menu.rig.you.gaze_deg) == ear


def test_a_pause_ends_the_sound_and_the_menu_turns_it_off():
    menu = in_the_headset()
    menu.press("Start")
    menu.rig.play(1)
    assert (menu.scene.sounds.background.name, menu.rig.newest("sound").in_headset) == ("crowd", True)
    menu.tap(PAUSE)
    menu.rig.play(1)
    last, sent = menu.rig.newest("sound"), len(menu.rig.sent["sound"])
    assert (last.started, last.background, menu.scene.sounds) == ([], None, None)
    menu.press("Comfort")
    menu.set("Sound", "Off")
    menu.tap(BACK)
    assert len(menu.rig.sent["sound"]) == sent
    menu.press("Resume")
    menu.rig.play(1)
    assert (menu.rig.station.phase, menu.scene.sounds) == ("playing", None)


def test_the_test_is_silent():
    rig, _ = pedalled(mode="test")
    rig.command("start")
    rig.play_until(lambda: any(question.answer for question in rig.sent["question"]), limit_s=30)
    assert rig.sent["sound"] == []
    assert not any(hud.shout for hud in rig.sent["hud"])


@pytest.mark.usefixtures("every_ball_is_called")
def test_a_drill_counts_down_and_gives_its_verdict_with_no_crowd_and_no_calls():
    rig, _ = pedalled(mode="turn-or-set", cues="always")
    rig.command("start")
    rig.play_until(lambda: any(event.kind == "rep" for event in rig.sent["event"]), limit_s=60)
    verdict = "won" if rig.newest("event").success else "lost"
    of_the_drill = [name for name in names_in(rig) if name.startswith(("pip", "whistle", verdict, *CALLS))]
    assert of_the_drill == ["pip", "pip", "pip", "whistle", verdict]
    assert not any(each.background for each in rig.sent["sound"])


@pytest.mark.usefixtures("every_ball_is_called")
def test_with_the_cues_off_a_match_has_its_sounds_but_no_calls():
    heard = heard_in(FollowsTheCalls(3), 3, mode="match", minutes=1.5, cues="off")
    names = {sound.name for sound in heard.sounds}
    assert {"whistle", "pass", "control", "touch", "stride-1", "half-time", "full-time"} <= names
    assert all((SAMPLES / f"{name}.wav").exists() for name in names)
    assert not [name for name in names if name.startswith((*CALLS, "check"))]
    assert not heard.calls


@pytest.mark.slow
@pytest.mark.usefixtures("every_ball_is_called")
def test_a_ball_that_is_called_brings_no_question_and_is_left_out_of_choice(monkeypatch):
    judged_s, judge_kick = [], choices.judge_kick
    monkeypatch.setattr(
        choices,
        "judge_kick",
        lambda game, passer: judged_s.append(game.snapshot().clock_s) or judge_kick(game, passer),
    )
    heard = heard_in(FollowsTheCalls(3), 3, mode="match", minutes=5, cues="always")
    asked_s = [question["tick"] * DT for question in heard.game.questions]
    warned_s = [call.clock_s + call.ahead_s for call in heard.calls if call.ahead_s is not None]
    assert min(len(asked_s), len(warned_s), len(judged_s)) >= 2
    assert not [
        call
        for call in heard.calls
        for at_s in asked_s
        if 0 <= at_s - call.clock_s < READING.calls.no_question_s - 0.1
    ]
    assert not [met_s for met_s in warned_s for at_s in judged_s if -0.1 <= at_s - met_s < 1]
