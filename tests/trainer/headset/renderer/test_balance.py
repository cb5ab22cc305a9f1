import numpy as np
import pytest

from sim.codes import DT
from tests.rigs.frames import frame, player
from trainer.body.gltf import footballer_glb
from trainer.body.skeleton import JOINT_INDEX, JOINTS
from trainer.headset.renderer.world.balance import soles
from trainer.headset.renderer.world.footballer import Footballer
from trainer.headset.renderer.world.frame_arrays import FrameArrays
from trainer.headset.renderer.world.posing import Poser


@pytest.fixture(scope="module")
def footballer():
    return Footballer(footballer_glb())


def along(footballer, path, **fields):
    poser = Poser(footballer)
    frames = [frame(player(1, x_m=x, y_m=y, **fields), tick=tick) for tick, (x, y) in enumerate(path)]
    return np.array([poser.joints(FrameArrays.of(each))[0] for each in frames])


def test_a_boot_stays_put_while_he_drifts_and_then_steps(footballer):
    joints = along(footballer, [(0.01 * tick, 0) for tick in range(60)], move="chest")
    toes = soles(joints)[:, 0, :, 1]
    assert np.ptp(toes[:15], axis=0) == pytest.approx(0, abs=0.002)
    assert toes[:, 2].max() > 0.06
    assert toes[-1, 0] > toes[0, 0] + 0.3


@pytest.mark.parametrize("way", [(1, 0), (-1, 0), (0, 1)])
def test_he_leans_the_way_he_accelerates_and_no_bone_stretches(footballer, way):
    path = [2.0 * (tick * DT) ** 2 * np.array(way) for tick in range(40)]
    joints, still = along(footballer, path)[-1], along(footballer, path[-1:])[0]
    assert (joints - still)[JOINT_INDEX["head"], :2, 3] == pytest.approx(0.38 * np.array(way), abs=0.06)
    for joint, matrix in zip(JOINTS[1:], joints[1:], strict=True):
        assert joints[JOINT_INDEX[joint.parent]] @ (*joint.offset, 1) == pytest.approx(matrix[:, 3], abs=1e-6)


def test_being_put_in_place_for_a_restart_leaves_no_lean_and_no_boot_behind(footballer):
    placed = along(footballer, [(0, 0)] * 3 + [(9, 0)] * 3)[-1]
    assert placed == pytest.approx(along(footballer, [(9, 0)])[0], abs=1e-6)
