from functools import partial
from typing import get_args

import pytest

from sim.codes import AWAY, HOME, EventKind, Foot
from tests.rigs.scenes import FIRST_OPPONENT, MATE, YOU, Scene, at
from trainer.bus.messages import HabitId
from trainer.coach import habits
from trainer.coach.habits import HabitCount
from trainer.coach.reception import Ending, InUse

YES, NO = HabitCount(1), HabitCount(0)


@pytest.fixture(params=[HOME, AWAY])
def scene_with(request):
    return partial(Scene, request.param)


@pytest.fixture
def scene(scene_with):
    return scene_with()


def received(scene, foot=Foot.RIGHT):
    scene.receive(foot)
    return scene.finish()


def test_scan_rate_is_over_the_last_ten_seconds(scene):
    scene.play(1)
    scene.glance(70)
    scene.play(9)
    for _ in range(3):
        scene.glance(-70)
    assert habits.scan_rate(received(scene)) == HabitCount(3, 10)


def test_the_window_is_shorter_when_the_team_has_just_won_the_ball(scene):
    scene.possession = 1 - scene.team
    scene.play(8)
    scene.glance(70)
    scene.possession = scene.team
    scene.glance(70)
    scene.play(1.4)
    assert habits.scan_rate(received(scene)) == pytest.approx((1, 2), abs=0.05)


@pytest.mark.parametrize(
    ("toucher", "expected"), [(MATE, HabitCount(1, 2)), (FIRST_OPPONENT, HabitCount(2, 2))]
)
def test_a_scan_is_badly_timed_if_it_hides_a_team_mates_touch(scene, toucher, expected):
    scene.play(1)
    scene.play(0.2, look=70)
    scene.step(70, [scene.event(EventKind.TOUCH, toucher)])
    scene.play(0.5)
    scene.step(None, [scene.event(EventKind.TOUCH, MATE)])
    scene.glance(-70)
    assert habits.scan_timing(received(scene)) == expected


def test_looking_away_as_the_pass_is_struck_is_badly_timed(scene):
    scene.play(1)
    scene.play(0.2, look=70)
    scene.pass_to_you(look=70)
    assert habits.scan_timing(received(scene)) == NO


@pytest.mark.parametrize(("look", "expected"), [(70, YES), (-70, NO)])
def test_a_scan_that_answers_check_is_well_timed_whatever_it_hides(scene_with, look, expected):
    scene = scene_with(opponents=[at(150, 4)])
    scene.play(3)
    assert scene.pass_to_you().buzz == "left"
    scene.play(0.2, look)
    scene.step(look, [scene.event(EventKind.TOUCH, MATE)])
    assert habits.scan_timing(received(scene)) == expected


def test_no_scans_leaves_no_timing_to_rate(scene):
    scene.play(2)
    assert habits.scan_timing(received(scene)) is None


@pytest.mark.parametrize(
    ("marker_deg", "look", "ago_s", "expected"),
    [
        (105, 60, 1, YES),
        (115, 60, 1, NO),
        (175, 70, 1, YES),  # comfortable reach is a full check
        (-175, 70, 1, NO),  # of that shoulder only
        (150, 70, 1.9, YES),
        (150, 70, 2.1, NO),
    ],
)
def test_shoulder_check_needs_the_nearest_man_behind_seen_lately(
    scene_with, marker_deg, look, ago_s, expected
):
    scene = scene_with(opponents=[at(10, 2), at(marker_deg, 5), at(100, 9)])
    scene.play(0.2, look)
    scene.play(ago_s)
    assert habits.shoulder_check(received(scene)) == expected


def test_behind_means_behind_the_torso_not_the_view(scene_with):
    scene = scene_with(mate=at(170, 15), opponents=[at(0, 3)])
    scene.play(3)
    assert habits.shoulder_check(received(scene)) is None
    scene.torso_deg = 170
    scene.play(3)
    assert habits.shoulder_check(received(scene)) == NO
    scene.glance(0)
    assert habits.shoulder_check(received(scene)) == YES


def test_a_glance_held_down_is_no_shoulder_check(scene_with):
    scene = scene_with(opponents=[at(150, 3)])
    scene.play(3, look=110)
    scene.receive(look=110)
    assert habits.shoulder_check(scene.finish()) == NO


def credit(decision):
    return decision and decision.credit


FREE, MARKED, NEITHER = [(8, 0)], [(2, 0)], [(4, 0)]


@pytest.mark.parametrize(
    ("ball_deg", "torso_deg", "opponents", "expected"),
    [
        (140, 70, FREE, 1),
        (-140, -70, FREE, 1),
        (180, 90, FREE, 1),
        (140, 140, FREE, 0),
        (140, 0, FREE, 0),
        (140, 70, MARKED, 0),
        (140, 140, MARKED, 1),
        (140, 70, NEITHER, None),
        (20, 20, FREE, None),
    ],
)
def test_body_shape_is_open_with_time_and_closed_with_a_man_on(
    scene_with, ball_deg, torso_deg, opponents, expected
):
    scene = scene_with(mate=at(ball_deg, 15), opponents=opponents)
    scene.torso_deg, scene.hands_on = torso_deg, InUse.KICKING if torso_deg == ball_deg else InUse.ALL
    assert credit(habits.body_shape(received(scene))) == expected


@pytest.mark.parametrize(
    ("passer_deg", "foot", "opponents", "expected"),
    [
        (70, Foot.RIGHT, FREE, 1),
        (70, Foot.LEFT, FREE, 0),
        (-70, Foot.LEFT, FREE, 1),
        (70, Foot.RIGHT, MARKED, 0),
        (70, Foot.LEFT, MARKED, 1),
        (70, Foot.NONE, FREE, None),
    ],
)
def test_back_foot_is_the_far_one_only_with_time(scene_with, passer_deg, foot, opponents, expected):
    scene = scene_with(mate=at(passer_deg, 15), opponents=opponents)
    scene.hands_on = InUse.KICKING if (foot, opponents) == (Foot.LEFT, MARKED) else InUse.ALL
    assert credit(habits.back_foot(received(scene, foot))) == expected


def test_opening_every_time_scores_nothing_however_it_happens_to_come_off(scene_with):
    scene = scene_with(mate=at(140, 15))
    for scene.opponents, scene.torso_deg in [(FREE, 70), (MARKED, 140)] * 4:
        received(scene)
    assert scene.habit("body_shape").score == 0


def touched(scene, turns):
    scene.receive()
    scene.step(events=[scene.event(EventKind.TURN, YOU)] * turns)
    return scene.finish()


@pytest.mark.parametrize(
    ("opponents", "turns", "expected"),
    [(FREE, True, 1), (FREE, False, 0), (MARKED, True, 0), (MARKED, False, 1), ([(-2, 0)], True, 1)],
)
def test_first_touch_goes_forward_when_that_way_is_open(scene_with, opponents, turns, expected):
    assert credit(habits.first_touch(touched(scene_with(opponents=opponents), turns))) == expected


@pytest.mark.parametrize(("opponent_m", "allowed_s"), [(1.5, 0.5), (4, 1.3), (8, 2.0)])
def test_release_allows_the_median_for_the_pressure_and_half_a_second(scene_with, opponent_m, allowed_s):
    scene = scene_with(opponents=[(opponent_m, 0)])
    for held_s, expected in [(allowed_s - 0.05, 1), (allowed_s + 0.05, 0)]:
        scene.receive()
        scene.play(held_s)
        assert credit(habits.release(scene.finish())) == expected


def test_a_ball_played_at_once_with_room_was_rushed(scene_with):
    assert credit(habits.release(received(scene_with(opponents=FREE)))) == 0


@pytest.mark.parametrize(
    ("kind", "player", "foot", "ending", "expected"),
    [
        (EventKind.SHOT, YOU, Foot.LEFT, Ending.PLAYED, 1),
        (EventKind.TACKLE, FIRST_OPPONENT, Foot.LEFT, Ending.LOST, 0),
        (EventKind.FOUL, FIRST_OPPONENT, Foot.NONE, Ending.WHISTLE, None),
        (EventKind.PASS, YOU, Foot.NONE, Ending.HEADED, None),
        (EventKind.MISCONTROL, YOU, Foot.NONE, Ending.MISCONTROLLED, None),
    ],
)
def test_release_counts_only_what_was_yours_to_decide(scene_with, kind, player, foot, ending, expected):
    scene = scene_with(opponents=MARKED)
    scene.receive()
    reception = scene.finish(kind, player, foot)
    assert (reception.ending, credit(habits.release(reception))) == (ending, expected)


def test_being_fouled_does_not_excuse_having_dwelt(scene):
    scene.receive()
    scene.play(3)
    assert credit(habits.release(scene.finish(EventKind.FOUL, FIRST_OPPONENT))) == 0


@pytest.mark.parametrize(
    ("turns_when", "score"), [([FREE], 100), ([FREE, MARKED], 0), ([], 0), ([MARKED], 0)]
)
def test_only_a_touch_that_depends_on_the_marker_scores(scene, turns_when, score):
    for scene.opponents in [FREE, FREE, FREE, MARKED] * 2:
        touched(scene, scene.opponents in turns_when)
    assert scene.habit("first_touch").score == score


def test_a_ball_that_a_question_showed_him_is_rated_only_on_the_scans_before(scene_with):
    scene = scene_with(mate=at(140, 15), opponents=[at(-140, 6)])
    scene.play(1)
    scene.pass_to_you()
    scene.coach.leave_this_ball_out()
    reception = received(scene)
    assert [habit for habit, formula in habits.FORMULAS.items() if formula(reception)] == ["scan_rate"]
    assert habits.first_touch(received(scene))


def test_the_engine_gets_no_credit_for_an_unattended_player(scene_with):
    scene = scene_with(mate=at(60, 15))
    scene.hands_on = InUse.NOTHING
    scene.receive()
    scene.you = (3, 0)
    scene.play(1)
    reception = scene.finish()
    for formula in (habits.body_shape, habits.back_foot, habits.first_touch, habits.release):
        assert formula(reception) is None


def test_other_players_receptions_and_loose_balls_are_not_rated(scene):
    scene.step(events=[scene.event(EventKind.RECEPTION, MATE, YOU), scene.event(EventKind.RECOVERY, YOU)])
    scene.step(events=[scene.event(EventKind.PASS, YOU, MATE)])
    assert scene.coach.receptions_rated == 0


def test_fewer_than_three_receptions_is_not_measured_and_three_bad_ones_are_zero(scene):
    for count in (1, 2):
        scene.play(1)
        received(scene)
        assert scene.coach.receptions_rated == count
        assert {(habit.value, habit.score) for habit in scene.coach.habits()} == {(None, None)}
    received(scene)
    rating = scene.habit("scan_rate")
    assert (rating.value, rating.score, rating.samples) == (0, 0, 3)


def test_the_score_is_in_proportion_to_the_reference_and_stops_at_100(scene_with):
    scene = scene_with(opponents=[at(150, 5)])
    for looks in (True, False, False, False):
        scene.play(3)
        scene.play(0.2, 70 if looks else None)
        scene.play(0.5)
        received(scene)
    assert (scene.habit("shoulder_check").value, scene.habit("shoulder_check").score) == (0.25, 36)
    assert (scene.habit("scan_timing").value, scene.habit("scan_timing").score) == (1, 100)


def test_all_seven_carry_their_reference_and_no_target_passes_for_a_finding(scene):
    ratings = scene.coach.habits()
    assert tuple(habit.id for habit in ratings) == get_args(HabitId)
    assert [habit.reference for habit in ratings] == [0.44, 0.8, 0.7, 0.6, 0.6, 0.7, 0.5]
    assert [habit.basis for habit in ratings] == ["published", *["target"] * 6]
    assert [habit.formula for habit in ratings] == [1, 1, 2, 2, 2, 2, 2]


def test_the_record_has_what_is_needed_to_draw_it_in_pitch_axes():
    scene = Scene(AWAY, mate=(10, 5), opponents=[(-3, 1)])
    scene.play(1)
    scene.glance(-70)
    scene.play(1)
    contact = received(scene).contact
    assert (contact.passed_from, contact.behind, contact.attack_deg) == ((-10, -5), (3, -1), 180)
    assert [(round(scan.before_s, 1), scan.gaze_deg) for scan in contact.scans] == [(1.6, 110)]
