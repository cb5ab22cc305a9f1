"""Each move on its own."""

from math import cos, radians, sin

import numpy as np
import pytest

from tests.rigs.posing import DOWN_M, keys_of, posed, soles
from trainer.body.moves import MOVES
from trainer.body.moves.postures import STYLES
from trainer.body.skeleton import JOINT_INDEX, JOINTS
from trainer.motion.match_figures import gap_m

GAITS = [gait for style in STYLES for gait in style.gaits]
BY_FOOT = ("pass", "shoot", "receive", "stretch", "cushion", "set_up_touch", "tackle")


def joint(move, phase, name):
    return posed(move, phase)[1][JOINT_INDEX[name]]


def test_every_move_is_smooth_and_the_loops_join_up():
    for name, move in MOVES.items():
        rotations, hips = keys_of(name)
        assert rotations.shape == (len(hips), len(JOINTS), 4)
        assert np.allclose(np.linalg.norm(rotations, axis=2), 1, atol=1e-5), name
        assert (rotations[1:] * rotations[:-1]).sum(axis=2).min() > cos(radians(50) / 2), name
        if move.loops:
            assert np.allclose(rotations[0], rotations[-1], atol=1e-4), name
            assert np.allclose(hips[0], hips[-1], atol=1e-4), name


def test_nothing_goes_under_the_grass():
    for name in MOVES:
        for phase in np.linspace(0, 1, 14):
            turns, places = posed(name, phase)
            assert soles(turns, places)[..., 1].min() > -0.01, (name, phase)
            assert places[:, 1].min() > 0.03, (name, phase)


def test_a_planted_foot_goes_back_at_the_speed_of_the_ground():
    for name, legs, _ in GAITS:
        start, end = -0.2 * legs.stance, 0.45 * legs.stance
        before, after = (soles(*posed(name, phase % 1))[0] for phase in (start, end))
        way = np.array([sin(radians(legs.heading)), 0, cos(radians(legs.heading))])
        heel_and_toe = np.linalg.norm(after - before + way * (end - start) * legs.stride_m, axis=1)
        assert heel_and_toe.min() < 0.02, name


@pytest.mark.parametrize(("name", "flies"), [("walk", False), ("jog", True), ("run", True), ("sprint", True)])
def test_a_runner_leaves_the_ground_and_a_walker_does_not(name, flies):
    highest = max(soles(*posed(name, phase))[..., 1].min() for phase in np.linspace(0, 0.5, 17))
    assert (highest > DOWN_M) == flies
    assert joint(name, 0.25, "foot_right")[2] > joint(name, 0.25, "foot_left")[2]
    assert joint(name, 0.25, "hand_left")[2] > joint(name, 0.25, "hand_right")[2]


def test_the_named_foot_is_on_the_ball_at_contact():
    for name, move in MOVES.items():
        if name.startswith(BY_FOOT):
            sole = soles(*posed(name, move.contact))[0 if name.endswith("left") else 1]
            assert gap_m(*sole, np.array(move.ball)) < 0.07, name


def test_each_tell_changes_his_outline():
    def span_m(move):
        return joint(move, 0, "hand_left")[0] - joint(move, 0, "hand_right")[0]

    assert joint("head_drop_running", 0, "head")[1] < joint("jog", 0, "head")[1] - 0.08
    assert span_m("arms_out_running") > span_m("jog") + 0.7
    assert joint("set_up_touch_right", 0.8, "foot_right")[0] < -0.3
    assert joint("plant_right", 1, "hand_left")[1] > joint("plant_right", 1, "neck")[1]
    assert joint("backswing_right", 0.3, "foot_right")[1] > 0.55


def test_plant_runs_into_backswing_and_backswing_into_the_strike():
    assert np.allclose(posed("plant_left", 1)[1], posed("backswing_left", 0)[1], atol=1e-4)
    strike = posed("shoot_left", MOVES["shoot_left"].contact)[1]
    assert np.allclose(posed("backswing_left", 1)[1], strike, atol=0.03)
