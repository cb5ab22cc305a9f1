import pytest

from sim.codes import AWAY, HOME, EventKind
from tests.rigs.scenes import FIRST_OPPONENT, MATE, Scene, at
from trainer.coach.coach import Coach, CoachCues

BEHIND_LEFT, BEHIND_RIGHT = at(150, 4), at(-150, 4)


@pytest.fixture(params=[HOME, AWAY])
def scene(request):
    return Scene(request.param, opponents=[BEHIND_LEFT, at(-120, 9)])


def test_the_arrow_comes_after_two_seconds_without_a_look(scene):
    assert scene.play(1.9, look=0).arrow is None
    assert scene.play(0.2, look=0).arrow == "left"


def test_no_arrow_unless_a_pass_could_reach_you(scene):
    scene.is_option = False
    assert scene.play(3, look=0).arrow is None
    scene.is_option = True
    assert scene.step(look=0).arrow == "left"


def test_each_side_has_its_own_clock(scene):
    scene.play(3, look=0)
    assert scene.step(look=60).arrow == "right"
    scene.play(1, look=0)
    assert scene.step(look=-60).arrow is None
    assert scene.play(0.9, look=0).arrow is None
    assert scene.play(0.2, look=0).arrow == "left"


@pytest.mark.parametrize("look", [-70, 30])
def test_the_wrong_way_or_half_a_look_does_not_clear_it(scene, look):
    scene.play(3, look=0)
    assert scene.play(0.5, look).arrow == "left"


def test_both_stale_points_at_the_nearest_opponent_not_seen(scene):
    scene.opponents = [at(30, 2), BEHIND_RIGHT, at(150, 6)]
    assert scene.play(3, look=0).arrow == "right"


def test_a_marker_straight_behind_does_not_make_it_flicker(scene):
    scene.play(2, look=0)
    arrows = set()
    for tick in range(25):
        scene.opponents = [at(179 * (-1) ** tick, 3)]
        arrows.add(scene.step(look=0).arrow)
    assert len(arrows) == 1
    assert None not in arrows


def test_a_short_reach_still_clears_it():
    scene = Scene(opponents=[BEHIND_LEFT], reach_deg=40)
    scene.play(3, look=0)
    assert scene.step(look=38).arrow == "right"


def test_a_screen_player_not_glancing_is_looking_at_the_ball(scene):
    scene.mate = at(80, 15)
    assert scene.play(3).arrow == "right"


def test_check_buzzes_once_on_the_arrows_side_and_shows_for_a_second(scene):
    scene.play(3, look=0)
    assert scene.pass_to_you(look=0) == CoachCues(arrow="left", check="left", buzz="left")
    assert scene.play(0.9, look=0) == CoachCues(arrow="left", check="left", buzz=None)
    assert scene.play(0.2, look=0).check is None


def test_check_ends_when_the_ball_arrives(scene):
    scene.pass_to_you()
    assert scene.receive().check is None


def test_check_fires_even_when_both_shoulders_are_fresh(scene):
    scene.glance(-50)
    scene.glance(50)
    scene.opponents = [BEHIND_RIGHT]
    assert scene.pass_to_you() == CoachCues(arrow=None, check="right", buzz="right")


def test_a_pass_to_somebody_else_does_not_buzz(scene):
    assert scene.step(events=[scene.event(EventKind.PASS, FIRST_OPPONENT, MATE)]).buzz is None


def test_a_match_with_no_rider_has_no_cues(scene):
    assert Coach().observe(scene.snapshot()._replace(human=None), [], 0, 0) == CoachCues()
