from itertools import pairwise

import pytest

from profiles.names import CueName
from sim.codes import EventKind
from tests.rigs.reports import past_session
from tests.rigs.scenes import MATE, Scene, at
from trainer.coach.coach import Coach, CoachCues

GOOD = past_session(scan_rate=0.7, shoulder_check=1)
FAIR = past_session(scan_rate=0.44, shoulder_check=1)
POOR = past_session(scan_rate=0.1, shoulder_check=0.3)
SILENT = CoachCues(strength=0)


def scene_with(cues, past=()):
    scene = Scene(opponents=[at(150, 4)])
    scene.coach = Coach(cues=cues, past=past)
    return scene


def strength_after(*past, look=0):
    return scene_with(CueName.FADING, past).step(look).strength


def receive(scene, look):
    """Ten seconds, with the head going to `look` and back in each. Returns every tick's strength."""
    yaws = ([0] * 40 + [look] * 20) * 10
    strengths = [scene.step(yaw).strength for yaw in yaws]
    scene.receive(look=0)
    scene.owner = MATE
    scene.step(0, [scene.event(EventKind.PASS, 0, MATE)])
    return strengths


def test_cues_that_are_off_never_show_and_those_always_on_never_fade():
    off, always = scene_with(CueName.OFF), scene_with(CueName.ALWAYS, [GOOD] * 5)
    assert off.play(3, look=0) == off.pass_to_you(look=0) == SILENT
    always.play(3, look=0)
    assert always.pass_to_you(look=0) == CoachCues("left", "left", "left", strength=1)


def test_fainter_cues_are_earned_in_past_sessions_and_lost_in_them():
    assert strength_after() == strength_after(POOR) == strength_after(GOOD, GOOD, POOR) == 1
    assert 1 > strength_after(FAIR) > strength_after(FAIR, FAIR) > strength_after(GOOD, GOOD) == 0


def test_a_few_receptions_or_only_one_of_the_habits_earn_nothing():
    assert strength_after(past_session(samples=3, scan_rate=0.7, shoulder_check=1)) == 1
    assert strength_after(past_session(scan_rate=0.9, shoulder_check=0.3)) == 1


def test_the_head_and_the_glance_buttons_each_earn_their_own():
    buttons = GOOD.model_copy(update={"look_source": "glance_buttons"})
    assert (strength_after(buttons, look=None), strength_after(buttons, look=0)) == (0, 1)
    assert strength_after(GOOD, look=None) == 1


def test_cues_fade_smoothly_within_a_session_and_come_back():
    scene = scene_with(CueName.FADING)
    learning = [strength for _ in range(20) for strength in receive(scene, look=70)]
    slipping = [strength for _ in range(9) for strength in receive(scene, look=0)]
    assert (learning[0], learning[-1], slipping[-1]) == (1, 0, 1)
    assert learning == sorted(learning, reverse=True)
    assert max(abs(a - b) for a, b in pairwise(learning + slipping) if a and b) < 0.011


@pytest.mark.parametrize(
    ("cues", "past", "is_given"),
    [
        (CueName.ALWAYS, [], True),
        (CueName.FADING, [FAIR], True),
        (CueName.FADING, [GOOD, GOOD], False),
        (CueName.OFF, [], False),
    ],
)
def test_only_a_check_that_was_given_can_be_answered(cues, past, is_given):
    scene = scene_with(cues, past)
    scene.play(3, look=0)
    assert (scene.pass_to_you(look=0).buzz == "left") == is_given
    scene.play(0.2, look=0)
    scene.play(0.3, look=70)
    scene.step(70, [scene.event(EventKind.TOUCH, MATE)])
    scene.receive(look=0)
    (scan,) = scene.finish().contact.scans
    assert (scan.hid_touch, scan.answered_check, scan.is_well_timed) == (True, is_given, is_given)
