from math import exp

import numpy as np
import pytest

from profiles.names import FormatName
from tests.rigs.tracking import bodies, rows, save
from trainer.realism.tracking.clip_file import read_recording
from trainer.realism.tracking.gap_plot import gap_figure
from trainer.realism.tracking.moment import moment_at
from trainer.realism.tracking.path_gap import run_trial, start_frames, summary
from trainer.realism.tracking.play_on import format_of, play_on


@pytest.fixture
def walk(tmp_path):
    return lambda *args, **teams: read_recording(save(tmp_path / "clip.csv", rows(*args, **teams))).clip()


@pytest.mark.parametrize(
    ("a_side", "scale", "expected"),
    [(8, 0.65, "8v8"), (5, 0.65, "7v7"), (8, 1, "11v11"), (9, 0.65, "9v9"), (10, 0.65, "11v11")],
)
def test_the_format_follows_team_size_and_ground_covered(a_side, scale, expected, walk):
    assert format_of(walk(a_side=a_side, scale=scale)) == expected


@pytest.mark.parametrize(("seconds", "frames"), [(4, []), (4.2, [1]), (6.2, [1, 6, 11])])
def test_starts_come_every_second_with_a_frame_before_and_four_seconds_after(seconds, frames, walk):
    assert list(start_frames(walk(seconds))) == frames


def test_the_guesses_on_men_who_walk_straight(walk):
    outfield = [velocity for _, player, _, velocity in bodies() if player not in ("gk", "ball")]
    speed = np.linalg.norm(outfield, axis=1).mean()
    report = summary([run_trial("walk", walk(4.2), 1, 0)])
    assert report["gap_m"]["stand_still"] == pytest.approx(4 * speed, abs=0.001)
    assert report["gap_m"]["constant_velocity"] == 0
    assert report["gap_m"]["damped_velocity"] == pytest.approx(4 * speed * exp(-1), abs=0.001)
    assert report["ratio_to_damped"]["stand_still"] == pytest.approx(exp(1), abs=0.001)


def test_the_engines_gaps_are_those_of_eight_ordinary_play_outs(walk):
    clip = walk(4.2)
    ends = np.array(
        [play_on(moment_at(clip, 1), FormatName.ELEVEN, seed, 20)[-1, :-1] for seed in range(3, 11)]
    )
    misses = (ends - clip.players[-1])[:, clip.outfield]
    gaps = summary([run_trial("walk", clip, 1, 3)])["gap_m"]
    assert gaps["one_play_out"] == pytest.approx(np.linalg.norm(misses, axis=-1).mean(), abs=0.001)
    assert gaps["mean_path"] == pytest.approx(np.linalg.norm(misses.mean(axis=0), axis=-1).mean(), abs=0.001)


def test_there_are_no_ratios_to_a_perfect_guess(walk):
    clip = walk(4.2, a_side=4)
    clip.players[:] = clip.players[0]
    assert set(summary([run_trial("statues", clip, 1, 0)])["ratio_to_damped"].values()) == {None}


def test_the_picture_has_everyones_real_and_played_path(walk):
    clip = walk(4.2, a_side=4)
    trial = run_trial("walk", clip, 1, 0)
    drawn = [line.get_xydata().tolist() for line in gap_figure([trial]).axes[0].lines]
    paths = [*clip.players[1:].swapaxes(0, 1), clip.ball[1:], *trial.played.swapaxes(0, 1)]
    assert all(path.tolist() in drawn for path in paths)
