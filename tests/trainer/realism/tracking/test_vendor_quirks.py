"""What vendors really write, and what happens to their files on the way."""

import bz2
import json
import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.rigs.vendors import BODIES, WRITERS, files, match, truth
from trainer.errors import UserError
from trainer.realism.tracking.providers import PROVIDERS, ProviderName
from trainer.realism.tracking.vendor_files import clip_names, convert_match, convert_some

pytest.importorskip("kloppy")
EVERYONE = tuple((team, player) for team, player, *_ in BODIES)


def assert_the_whole_match(name, paths):
    clips = convert_match(name, paths).clips
    assert [clip.recording.labels for clip in clips] == [EVERYONE] * 3
    for clip, start_s in zip(clips, (0, 5, 0), strict=True):
        expected = [truth(start_s + 0.2 * frame) for frame in range(10)]
        np.testing.assert_allclose(clip.recording.positions, expected, atol=0.05)
    return [clip.recording for clip in clips]


def without(shirts, when=lambda t: True):
    def change(frame):
        kept = [(man, xy) for man, xy in frame.players if not (man[1] in shirts and when(frame.t))]
        return frame._replace(players=kept)

    return change


@pytest.mark.parametrize("name", ProviderName)
def test_men_who_blink_out_of_shot_are_bridged_and_marked(name, tmp_path):
    first, *_ = assert_the_whole_match(name, files(tmp_path, name, without({3}, lambda t: 0.5 < t < 0.9)))
    assert np.argwhere(first.bridged).tolist() == [[3, 2], [3, 7], [4, 2], [4, 7]]


@pytest.mark.parametrize("name", ProviderName)
def test_a_team_whose_keeper_is_unseen_has_no_gk(name, tmp_path):
    clips = convert_some(name, files(tmp_path, name, without({1}))).clips
    assert {clip.recording.labels for clip in clips} == {tuple(man for man in EVERYONE if man[1] != "gk")}
    assert all(clip.recording.clip().outfield.all() for clip in clips)


@pytest.mark.parametrize("name", ["skillcorner", "pff", "signality", "statsperform", "hawkeye"])
def test_the_keeper_is_the_vendors_even_with_a_defender_behind_him(name, tmp_path):
    def on_the_line(frame):
        behind = [frame.players[0][1][0] * 1.03, 0]
        return frame._replace(players=[(m, behind if m == ("home", 2) else xy) for m, xy in frame.players])

    clips = convert_some(name, files(tmp_path, name, on_the_line)).clips
    assert {clip.keeper_shirts for clip in clips} == {("1", "1")}


@pytest.mark.parametrize("name", ProviderName)
def test_a_second_half_alone(name, tmp_path):
    [clip] = convert_some(name, files(tmp_path, name, lambda f: f if f.period == 2 else None)).clips
    assert clip.period == 2
    np.testing.assert_allclose(clip.recording.positions[0], truth(0), atol=0.011)


def test_pffs_extra_time_is_on_the_pitch_whichever_way_it_starts(tmp_path):
    paths = files(tmp_path, "pff", lambda frame: frame._replace(period=2 * frame.period - 1))
    assert len(assert_the_whole_match("pff", paths)) == 3


@pytest.mark.parametrize(("name", "lost"), [("secondspectrum", [0, 0, -10]), ("statsperform", None)])
def test_a_ball_that_is_not_tracked_is_bridged(name, lost, tmp_path):
    paths = files(tmp_path, name, lambda frame: frame._replace(ball=lost) if 0.3 < frame.t < 1.5 else frame)
    assert assert_the_whole_match(name, paths)[0].bridged[:, -1].sum() == 6


@pytest.mark.parametrize("target", [("home", -1), ("away", 0), ("other", 7)])
@pytest.mark.parametrize("form", ["dat", "json"])
def test_tracabs_other_targets_are_left_out(target, form, tmp_path):
    def as_json(line):
        number, men, ball = line.split(":")[:3]
        keys = "Team", "Target", "JerseyNumber", "X", "Y"
        men = [dict(zip(keys, map(json.loads, man.split(",")), strict=False)) for man in men.split(";")[:-1]]
        x, y, *_, status = ball.rstrip(";").split(",")
        ball = {"X": float(x), "Y": float(y), "BallStatus": status}
        return {"FrameCount": int(number), "PlayerPositions": men, "BallPosition": [ball]}

    paths = files(tmp_path, "tracab", lambda f: f._replace(players=[*f.players, (target, [10, 10])]))
    if form == "json":
        paths[1].write_text(json.dumps({"FrameData": list(map(as_json, paths[1].read_text().split()))}))
    assert_the_whole_match("tracab", paths)


def test_second_spectrums_metadata_needs_only_the_pitch_and_gives_the_keepers(tmp_path):
    meta, raw = files(tmp_path, "secondspectrum")
    sheet = [{"number": n, "position": "GK" if n == 2 else "CB", "optaId": None} for n in range(1, 6)]
    periods = [{"number": 1, "startFrameClock": 0, "endFrameClock": 7000}]
    meta.write_text(
        json.dumps({"pitchLength": 100, "pitchWidth": 64, "periods": periods, "homePlayers": sheet})
    )
    assert [clip.keeper_shirts for clip in convert_some("secondspectrum", (meta, raw)).clips] == [
        ("2", "1")
    ] * 3


def test_a_file_packed_with_bzip2(tmp_path):
    *others, raw = files(tmp_path, "pff")
    packed = raw.with_suffix(".jsonl.bz2")
    packed.write_bytes(bz2.compress(raw.read_bytes()))
    assert_the_whole_match("pff", [*others, packed])


def test_hawkeyes_files_come_in_any_order_but_in_pairs(tmp_path):
    paths = files(tmp_path, "hawkeye")
    assert_the_whole_match("hawkeye", paths[::-1])
    assert convert_match("hawkeye", paths).pitch_m == (100, 64)
    with pytest.raises(UserError, match=r"Minute 46 has .*more2\.txt but no \.centroids file"):
        convert_match("hawkeye", paths[:-1])


def test_a_clock_that_runs_twice_over_one_time_gives_clips_of_different_names(tmp_path):
    meta, raw = files(tmp_path, "tracab", lambda frame: frame if frame.period == 2 else None)
    raw.write_text(f"{raw.read_text()}\n{raw.read_text()}")
    names = clip_names("tracab", (meta, raw), convert_some("tracab", (meta, raw)).clips)
    assert names == ["match_p2_0000.0s", "match_p2_0000.0s_2"]


@pytest.mark.parametrize("name", [name for name in ProviderName if name != "metrica"])
def test_a_file_cut_short_is_refused_with_its_name_and_line(name, tmp_path):
    paths = files(tmp_path, name, lambda frame: frame if frame.period == 1 or frame.t <= 1 else None)
    text = paths[-1].read_text()[:-3]
    paths[-1].write_text(text)
    with pytest.raises(UserError, match=rf"match\.txt as .*line {len(text.splitlines())} is damaged or cut"):
        convert_match(name, paths)


def test_files_that_are_too_few_or_out_of_order_or_lack_an_entry(tmp_path):
    meta, rosters, raw = files(tmp_path, "pff")
    with pytest.raises(UserError, match=r"three files, not 2\. Give the metadata file, the rosters"):
        convert_match("pff", (meta, raw))
    with pytest.raises(UserError, match="it is out of order"):
        convert_match("pff", (rosters, meta, raw))
    meta.write_text(meta.read_text().replace("stadium", "ground"))
    with pytest.raises(UserError, match=r"\(there is no entry for 'stadium'\)"):
        convert_match("pff", (meta, rosters, raw))


@pytest.mark.parametrize("name", ProviderName)
@settings(derandomize=True, max_examples=25, deadline=None, database=None)
@given(st.randoms(use_true_random=False), st.text(',;:"\n{}[]<>-.e19é', max_size=4))
def test_damaged_files_convert_or_are_refused_in_plain_words(tmp_path_factory, name, random, junk):
    texts = list(WRITERS[name]([f for f in match(PROVIDERS[name].usual_hz) if f.period == 1 and f.t < 0.9]))
    which = random.randrange(len(texts))
    place = random.randrange(len(texts[which]))
    texts[which] = texts[which][:place] + junk + texts[which][place + random.randrange(12) :]
    paths = [tmp_path_factory.getbasetemp() / f"damaged{k}" for k in range(len(texts))]
    for path, text in zip(paths, texts, strict=True):
        path.write_bytes(text.encode())
    try:
        fine = all(np.isfinite(clip.recording.positions).all() for clip in convert_some(name, paths).clips)
    except UserError as error:
        fine = not re.search(r"Error|Exception|kloppy|\n", str(error))
    assert fine
