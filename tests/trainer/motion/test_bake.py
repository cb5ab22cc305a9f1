import json

import numpy as np
import pytest

from tests.rigs.takes import bvh, shooting, travelling
from trainer.app.cli import main
from trainer.body.gltf import footballer_glb, station_footballer_glb
from trainer.body.moves import MOVES
from trainer.body.moves.baked import FILE_NAME, read_baked, with_baked
from trainer.body.moves.postures import FREE
from trainer.motion.gait_figures import PEOPLE, timing

pytest.importorskip("pybvh", reason="It needs the extra `mocap`.")

WIDE_DEG = 30


def arms_wide(pose):
    """The actor's manner, which no built-in move has."""
    left, right = (arm._replace(out=WIDE_DEG) for arm in (pose.left_arm, pose.right_arm))
    return pose._replace(left_arm=left, right_arm=right)


def crouching(pose):
    return arms_wide(pose)._replace(hips=pose.hips._replace(drop=0.22))


def trainer(*arguments):
    with pytest.raises(SystemExit) as ended:
        main([str(each) for each in arguments])
    return ended.value.code or 0


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("takes")
    takes = {
        "walk": travelling("walk", 1.4, change=arms_wide),
        "run": travelling("run", 4.3, change=arms_wide),
        "start": travelling("jog", 1.6, 1.5, gain_mps2=2.6, change=arms_wide),
        "stop": travelling("jog", 5.4, 1.5, gain_mps2=-2.6, change=arms_wide),
        "cut": travelling("jog", 2.8, turn_rad_s=1.0, change=arms_wide),
        "press": travelling("jockey_left", 1.6, slant_rad=np.pi / 2, change=crouching),
    }
    for name, frames in takes.items():
        (folder / f"{name}.bvh").write_text(bvh(frames))
    (folder / "deeper").mkdir()
    (folder / "deeper" / "kick.bvh").write_text(bvh(shooting("left", change=arms_wide), fps=120))
    (folder / "broken.bvh").write_text("HIERARCHY")
    return folder


@pytest.fixture(scope="module")
def station(folder, tmp_path_factory):
    data_dir = tmp_path_factory.mktemp("station")
    assert trainer("motion", "bake", folder, "--data-dir", data_dir) == 0
    return data_dir


@pytest.fixture(scope="module")
def moves(station):
    return with_baked(read_baked(station))


@pytest.mark.parametrize(
    ("move", "take"),
    [
        ("walk_slow", "walk"),
        ("jog", "run"),
        ("sprint", "run"),
        ("start", "start"),
        ("stop_fast", "stop"),
        ("cut_left", "cut"),
        ("cut_right", "cut"),
        ("jockey_back", "press"),
    ],
)
def test_each_move_has_the_manner_of_the_right_take(station, moves, move, take):
    assert [clip.takes for clip in read_baked(station).clips if clip.move == move] == [(take,)]
    assert np.mean([moves[move].pose_at(key / 8).left_arm.out for key in range(8)]) == pytest.approx(
        WIDE_DEG, abs=5
    )


def test_a_run_is_warped_into_a_sprint_and_not_just_played_faster(moves):
    def highest_boot(name):
        return max(moves[name].pose_at(key / 32).left_boot.up for key in range(32))

    assert highest_boot("sprint") > highest_boot("run") + 0.15
    for speed, (steps, contact_s) in PEOPLE.items():
        assert timing(moves, speed)[1:] == (pytest.approx(steps, rel=0.1), pytest.approx(contact_s, abs=0.04))


def test_boots_are_pinned_and_loops_join_up(moves):
    for name, legs, _ in FREE.gaits[:10]:
        early, late = (moves[name].pose_at(share * legs.stance % 1).left_boot for share in (-0.3, 0.3))
        assert (early.up, late.up) == (0, 0)
        assert early.ahead - late.ahead == pytest.approx(0.6 * legs.stance * legs.stride_m, abs=0.005)
        assert moves[name].pose_at(0).channels() == pytest.approx(moves[name].pose_at(1).channels(), abs=0.01)


def test_a_left_footed_kick_serves_both_feet_and_meets_the_ball(moves):
    for side in ("left", "right"):
        ours, own = (each[f"shoot_{side}"].pose_at(MOVES["shoot_left"].contact) for each in (moves, MOVES))
        assert getattr(ours, f"{side}_boot") == pytest.approx(getattr(own, f"{side}_boot"), abs=0.01)
        assert ours.left_arm.out == pytest.approx(WIDE_DEG, abs=8)


def test_baking_twice_gives_the_same_bytes_and_names_the_bad_take(folder, station, tmp_path, capsys):
    assert trainer("motion", "bake", folder, "--data-dir", tmp_path) == 0
    assert (tmp_path / FILE_NAME).read_bytes() == (station / FILE_NAME).read_bytes()
    assert "Refused broken.bvh: it is not BVH" in capsys.readouterr().err


def test_a_bake_that_finds_nothing_keeps_the_last_one(station, tmp_path, capsys):
    before = (station / FILE_NAME).read_bytes()
    (tmp_path / "a.bvh").write_text("no")
    assert trainer("motion", "bake", tmp_path, "--data-dir", station) == 2
    assert "Nothing was baked" in capsys.readouterr().err
    assert (station / FILE_NAME).read_bytes() == before


def test_a_bone_map_with_joints_mixed_up_bakes_nothing(folder, tmp_path, capsys):
    (bones := tmp_path / "bones.toml").write_text('left_knee = "RightLeg"\nright_knee = "LeftLeg"')
    assert trainer("motion", "bake", folder, "--bones", bones, "--data-dir", tmp_path) == 2
    assert "check --bones" in capsys.readouterr().err


def test_the_renderers_get_the_baked_moves_and_a_damaged_file_stops_no_ride(station, tmp_path, caplog):
    assert station_footballer_glb(station) != footballer_glb(None)
    (tmp_path / FILE_NAME).write_text('{"format": 2}')
    assert station_footballer_glb(tmp_path) == footballer_glb(None)
    assert "from a later release" in caplog.text


@pytest.mark.engine
@pytest.mark.slow
def test_measure_gives_both_sets_of_figures(folder, station, capsys):
    assert trainer("motion", "measure", folder, "--data-dir", station, "--minutes", 1, "--json") == 0
    report = json.loads(capsys.readouterr().out)
    assert report["retarget_error_deg"] < 5
    for figures in (report["built_in"], report["baked"]):
        assert figures["skating_ratio"] < 0.04
        assert max(max(each["errors_deg"].values()) for each in figures["curves"]) < 10
    assert trainer("motion", "measure", "--data-dir", station, "--minutes", 1) == 0
    assert capsys.readouterr().out.count("The skating ratio is") == 2
