"""Where a player or the ball was while unseen, as far as the sightings either side can tell.

Paths are (frame, xy) at a clip's frame rate, NaN where there is no position.
"""

from functools import cache
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from trainer.realism.tracking.clip import FRAME_S, Array, Mask
from trainer.realism.tracking.tracks import Tracks, runs

LONGEST_GAP_FRAMES = round(10.0 / FRAME_S)
GAP_ENDS_FRAMES = round(3.0 / FRAME_S)  # what is kept at each end of a longer gap
COAST_FRAMES = round(1.0 / FRAME_S)  # before his first sighting, and after his last
LONGEST_BALL_GAP_FRAMES = round(2.0 / FRAME_S)
GLITCH_FRAMES = round(1.0 / FRAME_S)
SPRINT_MPS = 10.0
RUN_MPS, BURST_M = 6.0, 6.0  # nobody keeps a sprint up: it gains him this much on a hard run
JUMP_MPS = 12.0  # a sprint, and a tracker's jitter on top
BALL_JUMP_MPS = 45.0
LONG_PASS_MPS = 30.0
MOMENTUM_S = 1.5  # how long a man's own run lasts
KEEPER_FOLLOWS = (0.4, 0.3)  # his share of the outfield's movement, along the pitch and across it
RUN_OFF_M = 7.0  # anyone further out is on the bench, or is where a tracker parks its lost targets


def without_glitches(tracks: Tracks) -> tuple[Array, Array]:
    """The players and the ball, less the sightings that cannot be true."""
    edge_m = np.array(tracks.pitch_m) / 2 + RUN_OFF_M
    players, ball = tracks.players.copy(), tracks.ball.copy()
    for path in (players, ball):
        path[~(np.abs(path) <= edge_m).all(axis=-1)] = np.nan
    _erase_spikes(ball, BALL_JUMP_MPS)
    for path in players.swapaxes(0, 1):
        _erase_spikes(path, JUMP_MPS)
        _make_room_for_jumps(path)
    return players, ball


def bridged_players(tracks: Tracks) -> Array:
    """Out of shot, a man moves with the rest of the players, and his own run dies away."""
    drift, half_m = _drift(tracks), np.array(tracks.pitch_m) / 2
    players = tracks.players.copy()
    for player, label in enumerate(tracks.labels):
        follows = KEEPER_FOLLOWS if label in tracks.keepers else (1.0, 1.0)
        _bridge(players[:, player], drift * follows, half_m)
    return players


def bridged_ball(tracks: Tracks) -> Array:
    """In a straight line, and only in play. Where it jumps, a frame is left empty: play breaks there."""
    ball = np.where(tracks.live[:, None], tracks.ball, np.nan)
    frames, speeds = _steps(ball)
    is_out = (np.abs(ball) > np.array(tracks.pitch_m) / 2).any(axis=1)
    for step in np.flatnonzero(np.diff(frames) > 1):
        a, b = frames[step : step + 2]
        stays_in_play = tracks.live[a:b].all() and not is_out[[a, b]].any()
        if b - a - 1 <= LONGEST_BALL_GAP_FRAMES and speeds[step] <= LONG_PASS_MPS and stays_in_play:
            ball[a : b + 1] = np.linspace(ball[a], ball[b], b - a + 1)
    ball[frames[1:][(speeds > BALL_JUMP_MPS) & (np.diff(frames) == 1)]] = np.nan
    return ball


def _seen(path: Array) -> Mask:
    return ~np.isnan(path[:, 0])


def _steps(path: Array) -> tuple[NDArray[np.intp], Array]:
    """The frames with a sighting, and the speed from each to the next."""
    frames = np.flatnonzero(_seen(path))
    return frames, np.linalg.norm(np.diff(path[frames], axis=0), axis=1) / (np.diff(frames) * FRAME_S)


def _speed(path: Array, a: int, b: int) -> float:
    return float(np.linalg.norm(path[b] - path[a]) / ((b - a) * FRAME_S))


def _can_run(path: Array, a: int, b: int) -> bool:
    return _speed(path, a, b) <= min(SPRINT_MPS, RUN_MPS + BURST_M / ((b - a) * FRAME_S))


def _erase_spikes(path: Array, jump_mps: float) -> None:
    """A track that leaps away and soon back has followed something else meanwhile."""
    frames, speeds = _steps(path)
    for away, back in pairwise(np.flatnonzero(speeds > jump_mps)):
        a, b = frames[away], frames[back + 1]
        if frames[back] - frames[away + 1] < GLITCH_FRAMES and _speed(path, a, b) <= jump_mps:
            path[a + 1 : b] = np.nan


def _make_room_for_jumps(path: Array) -> None:
    """A small jump becomes a gap that he can run across. A large one becomes a gap that he cannot."""
    frames, speeds = _steps(path)
    for step in np.flatnonzero(speeds > np.where(np.diff(frames) == 1, JUMP_MPS, SPRINT_MPS)).tolist():
        if not _seen(path[frames[step : step + 2]]).all():
            continue  # it went with the jump before
        for room in range(1, GLITCH_FRAMES + 1):
            a, b = frames[max(step - room, 0)], frames[min(step + 1 + room, len(frames) - 1)]
            if _can_run(path, a, b):
                path[a + 1 : b] = np.nan
                break
        else:
            path[frames[step + 1]] = np.nan
    # What is left of a run of jumps.
    frames, speeds = _steps(path)
    path[frames[1:][(speeds > JUMP_MPS) & (np.diff(frames) == 1)]] = np.nan


def _drift(tracks: Tracks) -> Array:
    """How far the outfield players in view have moved, on average, since the first frame."""
    steps = np.diff(tracks.players[:, ~tracks.among(tracks.keepers)], axis=0)
    counts = np.count_nonzero(~np.isnan(steps), axis=1)
    mean = np.nansum(steps, axis=1) / np.maximum(counts, 1)
    for axis, in_view in enumerate(counts.T > 0):
        if in_view.any():  # play goes on while the camera looks away
            mean[:, axis] = np.interp(np.arange(len(mean)), np.flatnonzero(in_view), mean[in_view, axis])
    return np.concatenate([np.zeros((1, 2)), mean.cumsum(axis=0)])


def _bridge(path: Array, drift: Array, half_m: Array) -> None:
    own = path - drift
    for gap in runs(~_seen(path)):
        a, b = gap.start - 1, gap.stop
        if a >= 0 and b < len(path):
            if not _can_run(path, a, b):
                continue  # two men under one id
            ends = np.array([own[a], _velocity(own, a, -1), own[b], _velocity(own, b, 1)])
            guess = _on_the_pitch(_spline(b - a) @ ends + drift[a : b + 1], path[[a, b]], half_m)
            path[a : b + 1] = _no_faster_than_a_sprint(guess)
            if b - a - 1 > LONGEST_GAP_FRAMES:
                path[a + 1 + GAP_ENDS_FRAMES : b - GAP_ENDS_FRAMES] = np.nan
        elif a >= 0 or b < len(path):
            end, way = (a, 1) if a >= 0 else (b, -1)
            frames = end + way * np.arange(min(COAST_FRAMES, gap.stop - gap.start) + 1)
            coasted_s = -way * MOMENTUM_S * np.expm1(-FRAME_S * np.arange(len(frames)) / MOMENTUM_S)
            guess = own[end] + coasted_s[:, None] * _velocity(own, end, -way) + drift[frames]
            path[frames] = _no_faster_than_a_sprint(_on_the_pitch(guess, path[[end]], half_m))


def _velocity(path: Array, frame: int, way: int) -> Array:
    """From the sighting beside it, on the side away from the gap."""
    other = min(max(frame + way, 0), len(path) - 1)
    return np.asarray(np.nan_to_num((path[other] - path[frame]) / (way * FRAME_S)))


@cache
def _spline(steps: int) -> Array:
    """(frame, 4): weights of the start, its velocity, the end and its velocity, for a spline in tension.

    It is the likeliest path of a body whose velocity wanders and fades: a curve if short, a line if long.
    """
    t = FRAME_S * np.arange(steps + 1)
    early, late = np.exp(-t / MOMENTUM_S), np.exp((t - t[-1]) / MOMENTUM_S)
    place = np.column_stack([np.ones_like(t), t, early, late])
    velocity = np.column_stack([np.zeros_like(t), np.ones_like(t), -early / MOMENTUM_S, late / MOMENTUM_S])
    return np.asarray(place @ np.linalg.inv([place[0], velocity[0], place[-1], velocity[-1]]))


def _on_the_pitch(guess: Array, sightings: Array, half_m: Array) -> Array:
    """Or no further off it than he was seen."""
    edge_m = np.maximum(half_m, np.abs(sightings).max(axis=0))
    return np.asarray(guess.clip(-edge_m, edge_m))


def _no_faster_than_a_sprint(guess: Array) -> Array:
    """Straightened as far as it takes, between the same ends."""
    line = np.linspace(guess[0], guess[-1], len(guess))
    for bend in (1.0, 0.75, 0.5, 0.25):
        path = line + bend * (guess - line)
        if np.linalg.norm(np.diff(path, axis=0), axis=1).max() <= SPRINT_MPS * FRAME_S:
            return path
    return np.asarray(line[0] + (line - line[0]) * SPRINT_MPS / max(_speed(line, 0, 1), SPRINT_MPS))
