"""The vendors' real files that kloppy installs."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from trainer.realism.tracking.bridging import bridged_players, without_glitches
from trainer.realism.tracking.clip_file import read_recording
from trainer.realism.tracking.raw_tracks import write_recording
from trainer.realism.tracking.tracks import runs
from trainer.realism.tracking.vendor_files import convert_some, read_tracks

SAMPLES = Path(pytest.importorskip("kloppy").__file__).parent / "tests" / "files"
pytestmark = pytest.mark.skipif(not SAMPLES.is_dir(), reason="this kloppy comes without its samples")


def samples(*names):
    return [SAMPLES / name for name in names]


def y_of(clip, team, shirt):
    return clip.recording.positions[0, clip.recording.labels.index((team, shirt)), 1]


def test_metrica_reads_epts_too_and_its_keepers_are_out_of_shot():
    clips = convert_some("metrica", samples("epts_metrica_metadata.xml", "epts_metrica_tracking.txt")).clips
    assert [(clip.period, clip.recording.seconds) for clip in clips] == [(1, 1.8), (2, 1.8)]
    first = clips[0].recording
    assert first.clip().outfield.all()
    assert np.abs(first.positions[0, first.labels.index(("home", "1"))]).tolist() == [20.37, 31.98]


@pytest.mark.parametrize("meta", ["statsperform_tracking_ma1.json", "statsperform_tracking_ma1.xml"])
def test_stats_performs_left_back_is_on_the_left(meta):
    first, second = convert_some("statsperform", samples(meta, "statsperform_tracking_ma25.txt")).clips
    assert (first.keeper_shirts, len(first.recording.labels), second.recording.seconds) == (
        ("40", "1"),
        23,
        6.4,
    )
    assert y_of(first, "home", "2") > 15 > -15 > y_of(first, "home", "26")


def test_pffs_left_back_is_on_the_left():
    paths = samples("pff_metadata_3812.json", "pff_rosters_3812.json", "pff_3812.jsonl")
    first = convert_some("pff", paths).clips[0]
    assert (first.keeper_shirts, len(first.recording.labels)) == (("16", "23"), 23)
    assert y_of(first, "home", "22") > 15 > -15 > y_of(first, "home", "21")


def test_signalitys_few_frames_give_both_halves_and_their_keepers():
    names = "meta_data", "venue_information", "p2_raw_data_subset", "p1_raw_data_subset"
    halves = read_tracks("signality", samples(*(f"signality_{name}.json" for name in names)))
    first = halves[1]
    assert (list(halves), first.seen[0].sum(), len(first.keepers)) == ([1, 2], 22, 2)
    assert first.players[0, first.labels.index(("home", "45"))] == pytest.approx([-47.76, 0.59], abs=0.1)


@pytest.mark.slow
def test_a_minute_of_hawkeye_breaks_where_the_ball_is_out():
    minute = (f"hawkeye_2_46.football.samples.{kind}" for kind in ("ball", "centroids"))
    clips, _, pitch_m = convert_some("hawkeye", samples("hawkeye_meta.xml", *minute))
    assert [(clip.period, len(clip.recording.labels)) for clip in clips] == [(2, 23)] * 2
    assert pitch_m == (106, 69)


@pytest.mark.slow
def test_a_whole_broadcast_match(tmp_path):
    paths = samples("skillcorner_match_data.json", "skillcorner_structured_data.json")
    clips = convert_some("skillcorner", paths).clips
    seconds = np.array([clip.recording.seconds for clip in clips])
    assert seconds[seconds >= 5].sum() >= 2000
    assert seconds.min() >= 2
    assert {shirt for clip in clips for shirt in clip.keeper_shirts} == {"1", "gk"}
    for clip in clips:
        write_recording(clip.recording, tmp_path / "clip.csv")
        again = read_recording(tmp_path / "clip.csv")
        assert np.count_nonzero(~again.clip().outfield) == clip.keeper_shirts.count("1")
        assert np.linalg.norm(np.diff(again.clip().players, axis=0), axis=-1).max() < 2.5


def bridging_errors_m(tracks, frames):
    """Hides stretches that were seen. For each hidden position, the error of the bridge and of a line."""
    truth, random = without_glitches(tracks)[0], np.random.default_rng(0)
    shown, hidden = truth.copy(), []
    for player in range(len(tracks.labels)):
        for run in runs(~np.isnan(truth[:, player, 0])):
            for start in range(run.start + 2 + random.integers(frames), run.stop - frames - 1, 4 * frames):
                shown[start : start + frames, player] = np.nan
                hidden.append((start, start + frames, player))
    bridged = bridged_players(replace(tracks, players=shown))
    for start, end, player in hidden:
        line = np.linspace(truth[start - 1, player], truth[end, player], frames + 2)[1:-1]
        yield np.linalg.norm([bridged[start:end, player], line] - truth[start:end, player], axis=-1)


@pytest.mark.slow
def test_bridges_lie_near_real_tracks_that_were_hidden():
    paths = samples("skillcorner_match_data.json", "skillcorner_structured_data.json")
    parts = [part for half in read_tracks("skillcorner", paths).values() for part in half.at_clip_rate()]
    for seconds, most_m in ((1, 0.5), (2, 0.6), (5, 1.6), (10, 3.5)):
        errors = np.hstack([each for part in parts for each in bridging_errors_m(part, 5 * seconds)])
        bridge, line = errors[:, ~np.isnan(errors[0])]
        print(f"| {seconds} s | {bridge.mean():.1f} | {np.percentile(bridge, 95):.1f} | {line.mean():.1f} |")
        assert bridge.mean() < most_m
