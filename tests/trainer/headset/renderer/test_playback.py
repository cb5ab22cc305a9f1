import random

import numpy as np
import pytest

from tests.rigs.frames import frame, player
from trainer.headset.renderer.world.frame_arrays import FrameArrays, between
from trainer.headset.renderer.world.playback import Playback

CYCLES = frozenset({"run"})


def running(tick):
    return FrameArrays.of(frame(player(0, tick / 10), tick=tick))


def halfway(earlier, later):
    return between(FrameArrays.of(earlier), FrameArrays.of(later.model_copy(update={"tick": 1})), 0.5, CYCLES)


def watch(playback, display_hz, seconds, arrivals_s):
    """Where the runner is in each frame. As in the headset, only the newest tick is loaded."""
    places, loaded = [], None
    for now_s in np.arange(0.01, seconds, 1 / display_hz):
        newest = np.searchsorted(arrivals_s, now_s) - 1
        if newest != loaded:
            playback.add(running(loaded := int(newest)))
        places.append(playback.at(now_s).places[0, 0])
    return np.array(places)


@pytest.mark.parametrize("display_hz", [45, 72, 90, 120])
def test_uneven_ticks_become_even_motion_that_is_little_behind(display_hz):
    chance = random.Random(1)
    places = watch(Playback(CYCLES), display_hz, 4, [t / 60 + chance.uniform(0, 0.004) for t in range(300)])
    assert np.diff(places)[2 * display_hz :] * display_hz == pytest.approx(6, rel=0.05)
    assert 0 < 4 - places[-1] / 6 < 0.06


def test_a_paused_game_stands_still_on_its_last_tick_and_resumes_without_a_jump():
    places = watch(Playback(CYCLES), 90, 3, [tick / 60 + (tick > 60) for tick in range(200)])
    assert set(places[100:175]) == {6}
    assert 0 <= np.diff(places).min() <= np.diff(places).max() < 0.08


@pytest.mark.parametrize("tick", [0, 900])
def test_a_new_match_or_a_long_gap_is_shown_at_once(tick):
    playback = Playback(CYCLES)
    for shown in (100, 101, tick):
        playback.add(running(shown))
    assert playback.at(0).tick == tick
    playback.add(None)
    assert playback.at(0) is None


def test_a_restart_jumps_while_the_others_glide():
    moment = halfway(
        frame(player(0), player(1), ball=(52, 0, 0)), frame(player(0, 0.1), player(1, 30), ball=(0, 0, 0))
    )
    assert (*moment.places[:, 0], moment.ball[0]) == (0.05, 30, 0)


@pytest.mark.parametrize(("start", "end", "shown"), [(0, 2, 1), (179, -179, -180), (0, 30, 30)])
def test_a_smooth_turn_glides_the_short_way_and_a_snap_turn_snaps(start, end, shown):
    assert halfway(frame(view_deg=start), frame(view_deg=end)).view_deg == shown


def test_a_player_turns_the_short_way():
    moment = halfway(frame(player(0, heading_deg=170)), frame(player(0, heading_deg=-170)))
    assert list(moment.headings_deg[0]) == [-180] * 3


@pytest.mark.parametrize(
    ("start", "end", "shown"),
    [
        (("run", 0.9), ("run", 0.06), 0.98),
        (("throw", 0.2), ("throw", 0.4), 0.3),
        (("throw", 1), ("throw", 0), 0),
        (("run", 0.1), ("throw", 0.3), 0.3),
    ],
)
def test_only_a_cycle_goes_through_the_wrap(start, end, shown):
    frames = [frame(player(0, move=move, move_phase=phase)) for move, phase in (start, end)]
    assert halfway(*frames).phases[0] == pytest.approx(shown)


def test_a_stride_runs_forwards_between_distant_frames_and_through_a_change_of_gait():
    earlier = FrameArrays.of(frame(player(0, move="jog", move_phase=0.1)))
    later = FrameArrays.of(frame(player(0, move="run", move_phase=0.8), tick=12))
    assert between(earlier, later, 6, frozenset({"jog", "run"})).phases == pytest.approx([0.45])


def test_players_vanish_and_return_at_once_while_the_tick_stands_still():
    playback, seen = Playback(CYCLES), []
    for at, (tick, is_hidden) in enumerate(
        [(1, False), (2, False), (3, True), (3, True), (3, False), (4, False)]
    ):
        shown = frame(player(0), player(1, tick / 10), tick=tick)
        playback.add(FrameArrays.of(shown.model_copy(update={"others_hidden": is_hidden})))
        seen.append(playback.at(at / 60).places[1:, 0].tolist())
    assert seen[2:5] == [[], [], [0.3]]
    assert 0.3 <= seen[5][0] <= 0.4
