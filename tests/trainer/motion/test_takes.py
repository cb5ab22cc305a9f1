import gzip

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.rigs.takes import Z_UP, bvh, jumping, travelling
from trainer.errors import UserError
from trainer.motion import takes
from trainer.motion.bone_map import CMU_BONES, read_bone_map
from trainer.motion.limbs import retarget_error_deg
from trainer.motion.retarget import retarget
from trainer.motion.steps import steps_of
from trainer.motion.takes import BadTakeError, read_take

pytest.importorskip("pybvh", reason="It needs the extra `mocap`.")

JOGGING = travelling("jog", 2.8, seconds=1.5)
JOG = bvh(JOGGING)


def read(folder, content, name="take.bvh", bones=CMU_BONES):
    (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return retarget(read_take(folder / name, bones))


def test_a_take_gives_back_its_speed_its_steps_and_its_limbs(tmp_path):
    take = read(tmp_path, JOG)
    steps = steps_of(take)
    assert [(step.kind, step.walks) for step in steps] == [("steady", False)] * 2
    assert [step.speed_mps for step in steps] == pytest.approx([2.8] * 2, abs=0.05)
    assert retarget_error_deg(take) < 3


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("TAKE.BVH.GZ", gzip.compress(JOG.encode())),
        ("crlf.bvh", JOG.replace("\n", "\r\n\r\n").replace(" ", "\t")),
        ("bom.bvh", "\ufeff" + JOG),
        ("centimetres.bvh", bvh(JOGGING, scale=100)),
        ("z_up.bvh", bvh(JOGGING, axes=Z_UP)),
        ("prefixed.bvh", bvh(JOGGING, rename=lambda name: f"rig:{name.lower()}")),
    ],
    ids=lambda value: value if len(value) < 20 else "",
)
def test_however_it_was_saved_it_reads_the_same(tmp_path, name, content):
    assert read(tmp_path, content, name).poses == pytest.approx(read(tmp_path, JOG).poses, abs=0.05)


def test_another_skeleton_needs_a_bone_map_and_is_told_so(tmp_path):
    other = JOG.replace("LeftLeg", "Bip01 L Calf")
    with pytest.raises(BadTakeError, match="no joint 'LeftLeg'; name its left_knee with --bones"):
        read(tmp_path, other)
    (path := tmp_path / "bones.toml").write_bytes(b'\xef\xbb\xbfLeft_Knee = "Bip01 L Calf"\r\n')
    assert np.array_equal(read(tmp_path, other, bones=read_bone_map(path)).poses, read(tmp_path, JOG).poses)


@pytest.mark.parametrize(
    ("text", "cause"), [("knee = 'x'", "keys are"), ("left_knee = 3", "in quotes"), ("a: b", "TOML")]
)
def test_a_bad_bone_map_is_refused(tmp_path, text, cause):
    (path := tmp_path / "bones.toml").write_text(text)
    with pytest.raises(UserError, match=cause):
        read_bone_map(path)


def test_the_two_mislabelled_subjects_are_corrected_and_any_other_is_caught_by_gravity(tmp_path):
    twice_too_fast = bvh(jumping(fps=60), fps=120)
    assert read(tmp_path, twice_too_fast, "143_01.bvh").fps == 60
    assert read(tmp_path, bvh(jumping(fps=60), fps=60), "141_01.bvh").fps == 60
    with pytest.raises(BadTakeError, match="falls at 39"):
        read(tmp_path, twice_too_fast, "16_01.bvh")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "not BVH"),
        (b"\xff\xfe\x00", "not BVH"),
        (JOG[: len(JOG) // 2], "not BVH"),
        (bvh([(pose, heading, place * np.nan) for pose, heading, place in JOGGING]), "not a number"),
        (bvh(JOGGING[:10]), "lasts under"),
        (bvh(JOGGING, fps=5), "5 frames a second"),
        (bvh(JOGGING, scale=0), "in one place"),
    ],
    ids=range(7),
)
def test_a_bad_take_is_refused_with_its_cause(tmp_path, content, cause):
    with pytest.raises(BadTakeError, match=cause):
        read(tmp_path, content)


def test_a_take_is_refused_past_its_size_however_well_it_packs(tmp_path, monkeypatch):
    monkeypatch.setattr(takes, "MOST_BYTES", 2**20)
    with pytest.raises(BadTakeError, match="over 1 MiB"):
        read(tmp_path, gzip.compress(bytes(2**21)), "big.bvh.gz")


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.integers(0, 400), st.sampled_from(["", "}", "{", "-1", "1e308", "0", "JOINT", "x"]))
def test_a_take_with_any_word_changed_is_read_or_refused(tmp_path_factory, place, word):
    words = JOG.replace("\n", " \n ").split(" ")
    words[place] = word
    try:
        take = read(tmp_path_factory.mktemp("take"), " ".join(words))
    except BadTakeError:
        return
    assert np.isfinite(take.poses).all()
