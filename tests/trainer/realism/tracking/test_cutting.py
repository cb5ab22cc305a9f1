"""From tracks with gaps in them to clips, whoever filmed them."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.rigs.tracking import bodies
from trainer.realism.tracking.cutting import cut_into_clips
from trainer.realism.tracking.raw_tracks import Label
from trainer.realism.tracking.tracks import Tracks

HOME_KEEPER, HOME_2, HOME_3, ON_THE_BALL = 0, 1, 2, 5
KEEPERS = frozenset({Label("home", "1"), Label("away", "1")})


def filmed(seconds, hz=5, **known):
    """Everyone sways up and down the pitch together, and each drifts a little of his own accord."""
    everyone = bodies()
    times = np.arange(round(seconds * hz) + 1) / hz
    sway = np.column_stack([8 * np.sin(times / 3), 4 * np.sin(times / 4)])
    paths = np.stack(
        [
            place + (name != "gk") * sway + np.outer(np.sin(times / 5), velocity)
            for _, name, place, velocity in everyone
        ],
        axis=1,
    )
    labels = tuple(Label(team, "1" if name == "gk" else name) for team, name, *_ in everyone[:-1])
    return Tracks(labels, times, paths[:, :-1], paths[:, -1], np.ones(len(times), bool), (105, 68), **known)


def during(tracks, start_s, end_s):
    return (tracks.times > start_s) & (tracks.times < end_s)


def recordings(tracks):
    return [clip.recording for clip in cut_into_clips(tracks).clips]


def fastest_mps(recording):
    speeds = np.linalg.norm(np.diff(recording.positions, axis=0), axis=-1) / 0.2
    return speeds[:, :-1].max(), speeds[:, -1].max()


def test_whole_tracks_come_through_untouched():
    tracks = filmed(8)
    [clip] = recordings(tracks)
    assert clip.bridged is None
    assert (clip.positions[:, :-1] == tracks.players.round(2)).all()


@pytest.mark.parametrize("hz", [5, 12, 25])
def test_out_of_shot_a_man_moves_with_the_play_and_not_in_a_straight_line(hz):
    tracks, truth = filmed(12, hz), filmed(12).players[:, HOME_2]
    tracks.players[during(tracks, 1, 9), HOME_2] = np.nan
    [clip] = recordings(tracks)
    assert np.abs(np.linspace(truth[5], truth[45], 41) - truth[5:46]).max() > 5
    assert np.abs(clip.positions[:, HOME_2] - truth).max() < 0.2
    assert np.flatnonzero(clip.bridged[:, HOME_2]).tolist() == list(range(6, 45))


def test_a_man_missing_from_the_first_and_last_frames_is_kept():
    tracks = filmed(6)
    tracks.players[~during(tracks, 0.5, 5.5), HOME_2] = np.nan
    [clip] = recordings(tracks)
    assert (clip.seconds, len(clip.labels)) == (6, 23)
    np.testing.assert_allclose(clip.positions[:, HOME_2], filmed(6).players[:, HOME_2], atol=0.2)


def test_a_long_gap_is_not_made_up():
    tracks = filmed(30)
    tracks.players[during(tracks, 3, 27), HOME_2] = np.nan
    [clip] = recordings(tracks)
    assert (clip.seconds, ("home", "2") in clip.labels, len(clip.labels)) == (30, False, 22)


def test_play_is_cut_to_keep_a_man_who_comes_into_shot_and_has_the_ball():
    tracks = filmed(30)
    tracks.players[during(tracks, -1, 15), ON_THE_BALL] = np.nan
    clips = recordings(tracks)
    assert [("home", "6") in clip.labels for clip in clips] == [False, True]
    assert sum(len(clip.times) for clip in clips) == len(tracks.times)


def test_a_track_that_leaps_away_and_back_is_mended():
    tracks = filmed(6)
    tracks.players[10:13, HOME_2] += 25
    tracks.ball[20] = 0
    [clip] = recordings(tracks)
    np.testing.assert_allclose(clip.positions, recordings(filmed(6))[0].positions, atol=0.1)


@pytest.mark.parametrize(("metres", "is_kept"), [(4, True), (45, False)])
def test_a_track_that_leaps_for_good_never_teleports(metres, is_kept):
    tracks = filmed(8)
    tracks.players[20:, HOME_2, 0] += metres
    [clip] = recordings(tracks)
    assert (("home", "2") in clip.labels, fastest_mps(clip)[0] <= 10.1) == (is_kept, True)


@pytest.mark.parametrize("what", ["lost", "dead", "moved", "out"])
def test_play_breaks_where_the_ball_cannot_be_followed(what):
    tracks = filmed(14)
    if what == "dead":
        tracks.live[30:32] = False
    elif what == "lost":
        tracks.ball[30:45] = np.nan
    elif what == "moved":
        tracks.ball[30:, 0] += 30
    else:
        tracks.ball[:, 1] = 34.5
        tracks.ball[30:35] = np.nan
    assert [clip.times[0] < 6 < clip.times[-1] for clip in recordings(tracks)] == [False, False]


def test_frames_that_are_missing_altogether_are_bridged():
    tracks = filmed(8, hz=10)
    kept = ~during(tracks, 3, 4.4)
    arrays = {name: getattr(tracks, name)[kept] for name in ("times", "players", "ball", "live")}
    [clip] = recordings(replace(tracks, **arrays))
    assert (clip.seconds, clip.bridged.all(axis=1).sum()) == (8, 6)


def test_scraps_are_left_out():
    tracks = filmed(12)
    tracks.live[[1, 9]] = False
    clips, left_out = cut_into_clips(tracks)
    assert [clip.recording.seconds for clip in clips] == [10]
    assert left_out[1] == "the ball is in play and in view for 1.2 s. A clip needs 2 s."
    assert recordings(filmed(0.4)) == []


def test_defenders_on_opposite_wings_are_not_taken_for_keepers_on_the_wrong_axis():
    tracks = filmed(2)
    tracks.players[:, tracks.among(KEEPERS)] = np.nan
    tracks.players[..., 0] /= 4
    tracks.players[:, HOME_2], tracks.players[:, 12] = (-12, 28), (11, -27)
    [clip] = recordings(tracks)
    assert (len(clip.labels), clip.clip().outfield.all()) == (21, True)


def test_a_substitute_keeper_whom_the_sheet_does_not_list_keeps_goal():
    [clip] = cut_into_clips(filmed(2, keepers=frozenset({Label("home", "30"), Label("away", "1")}))).clips
    assert clip.keeper_ids == ("1", "1")


def test_a_listed_outfielder_never_keeps_goal_and_a_team_has_ten_at_most():
    tracks = filmed(2)
    [clip] = recordings(replace(tracks, outfielders=frozenset(tracks.labels)))
    assert (len(clip.labels), clip.clip().outfield.all()) == (21, True)


def test_an_unidentified_track_fills_the_gap_of_the_man_it_follows():
    tracks, stray = filmed(8), Label("home", "track77")
    players = np.concatenate([tracks.players, tracks.players[:, [HOME_2]]], axis=1)
    players[during(tracks, 2, 6), HOME_2] = players[~during(tracks, 2, 6), -1] = np.nan
    [clip] = recordings(
        replace(tracks, labels=(*tracks.labels, stray), players=players, unidentified=frozenset({stray}))
    )
    assert (clip.bridged, len(clip.labels)) == (None, 23)


@settings(derandomize=True, max_examples=40, deadline=None, database=None)
@given(st.integers(0, 10**6))
def test_whatever_the_camera_loses_clips_are_whole_and_nobody_teleports(seed):
    random, tracks = np.random.default_rng(seed), filmed(25, keepers=KEEPERS)
    for path in (*tracks.players.swapaxes(0, 1), tracks.ball):
        for _ in range(random.integers(4)):
            start = random.integers(len(path))
            span = slice(start, start + int(random.exponential(12)))
            path[span] += random.normal(0, 12, 2) if random.random() < 0.4 else np.nan
    for clip, keeper_ids in cut_into_clips(tracks).clips:
        player_mps, ball_mps = fastest_mps(clip)
        assert (player_mps < 12.1, ball_mps < 45.1, clip.seconds >= 0.8) == (True, True, True)
        assert set(keeper_ids) <= {"1", "gk"}
