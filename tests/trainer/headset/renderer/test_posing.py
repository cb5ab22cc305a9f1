import numpy as np
import pytest

from tests.rigs.frames import frame, player
from trainer.body.gltf import footballer_glb
from trainer.body.moves import MOVES
from trainer.body.skeleton import JOINT_INDEX, rest_positions
from trainer.headset.renderer.world.footballer import Footballer
from trainer.headset.renderer.world.frame_arrays import FrameArrays
from trainer.headset.renderer.world.posing import Poser


@pytest.fixture(scope="module")
def footballer():
    return Footballer(footballer_glb())


def posed(poser, tick=0, **fields):
    return poser.skinning(FrameArrays.of(frame(player(1, **fields), tick=tick)))[0]


def place(skinning, name):
    return skinning[JOINT_INDEX[name], :3] @ (*rest_positions()[JOINT_INDEX[name]], 1)


def heading_deg(skinning, name):
    x, y = skinning[JOINT_INDEX[name], :2, 2]
    return np.degrees(np.arctan2(y, x))


def test_he_stands_at_his_place_with_his_left_on_his_left(footballer):
    skinning = posed(Poser(footballer), x_m=10, y_m=-4, heading_deg=90)
    assert place(skinning, "head") == pytest.approx((10, -4, 1.59), abs=0.1)
    assert place(skinning, "hand_left")[0] < 9.9 < 10.1 < place(skinning, "hand_right")[0]


def test_hips_chest_and_head_each_point_their_own_way(footballer):
    skinning = posed(Poser(footballer), hips_deg=150, facing_deg=-170, gaze_deg=120)
    headings = [heading_deg(skinning, name) for name in ("hips", "chest", "head")]
    assert headings == pytest.approx([150, -170, 120], abs=5)


def test_every_move_is_sampled_from_its_own_keys(footballer):
    for phase, key in ((0.0, 0), (1.0, -1)):
        poses = footballer.sample(tuple(MOVES), np.full(len(MOVES), phase))
        for pose, move in zip(poses, MOVES.values(), strict=True):
            rotations, hips = move.sample()
            assert abs((pose[:-1] * rotations[key]).sum(axis=1)) == pytest.approx(1, abs=1e-5)
            assert pose[-1, :3] == pytest.approx(hips[key])


def test_a_new_move_fades_in_by_the_games_clock(footballer):
    sprint = {"move": "sprint", "move_phase": 0.4}
    arms = np.s_[JOINT_INDEX["upper_arm_left"] : JOINT_INDEX["hand_left"], :3, :3]  # his boots stay planted
    poser, goal = Poser(footballer), posed(Poser(footballer), **sprint)
    gaps = [abs(posed(poser) - goal)[arms].sum()]
    gaps += [abs(posed(poser, tick, **sprint) - goal)[arms].sum() for tick in (1, 4, 4, 8)]
    assert gaps[0] > gaps[1] > 0.7 * gaps[0] > gaps[2] == gaps[3] > gaps[4] == pytest.approx(0)


def test_an_unknown_move_is_shown_as_standing(footballer):
    assert np.array_equal(posed(Poser(footballer), move="cartwheel"), posed(Poser(footballer)))
