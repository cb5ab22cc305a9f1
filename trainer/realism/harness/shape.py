"""How ten seconds of play look, from positions alone, so that real and simulated play are measured alike.

Each window is turned so that the side with the ball for most of it attacks +x.
"""

from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sim.codes import AWAY, HOME
from trainer.realism.harness.geometry import change_per_s, hull_areas, lengths
from trainer.realism.tracking.clip import FRAME_S, Array, Clip
from trainer.realism.tracking.touches import Touch, completed_passes, possession

WINDOW_FRAMES = round(10 / FRAME_S)
HULL_EVERY_FRAMES = 10
HEADING_LAG_FRAMES = round(2 / FRAME_S)
SMOOTHING = np.array([1, 2, 3, 2, 1]) / 9  # over a second, so that a tracker's jitter does not count
STANDING_MPS = 0.5
BACK_LINE = 4

Figures = dict[str, Array]  # one value for each window


def window_figures(clip: Clip, touched: list[Touch], length_m: float) -> Figures:
    """Windows overlap by half. One in which nobody has the ball is left out."""
    holders = possession(clip, touched)
    frames = np.arange(0, len(holders) - WINDOW_FRAMES + 1, WINDOW_FRAMES // 2)[:, None] + np.arange(
        WINDOW_FRAMES
    )
    held = [(holders[frames] == team).sum(axis=1) for team in (HOME, AWAY)]
    attackers = (held[AWAY] > held[HOME]).astype(int)
    known = held[HOME] + held[AWAY] > 0
    frames, attackers = frames[known], attackers[known]
    if not len(frames):
        return {}

    padded = np.pad(clip.players, ((2, 2), (0, 0), (0, 0)), mode="edge")
    smooth = np.lib.stride_tricks.sliding_window_view(padded, len(SMOOTHING), axis=0) @ SMOOTHING
    # Attackers and their keeper, then defenders and theirs.
    orders = np.array([np.lexsort((~clip.outfield, clip.teams != team)) for team in (HOME, AWAY)])
    turn = (1 - 2 * attackers)[:, None, None]
    places = smooth[frames.T[:, :, None], orders[attackers][None]] * turn
    ball = (clip.ball[frames.T] * turn[:, 0])[1:-1]
    ours, theirs = np.split(places[1:-1], 2, axis=2)
    our_run, their_run = (side[:, :, :-1] for side in np.split(change_per_s(places), 2, axis=2))
    attack, defence = ours[:, :, :-1], theirs[:, :, :-1]
    return (
        _running(np.concatenate([our_run, their_run], axis=2))
        | _marking(attack, defence, our_run, their_run)
        | _about_the_ball(attack, defence, ball)
        | _block("attack", attack, our_run)
        | _block("defence", defence, their_run)
        | _passing(clip, touched, frames[:, 0])
        | {
            "keeper_behind_attack": (attack[..., 0].min(axis=2) - ours[:, :, -1, 0]).mean(axis=0),
            "keeper_off_line": length_m / 2 - theirs[:, :, -1, 0].mean(axis=0),
        }
    )


# From here on, arrays are (frame, window, player, xy).
def _likeness(one: Array, other: Array) -> Array:
    """Of two sets of velocities: 1 when they are the same."""

    def dot(a: Array, b: Array) -> Array:
        return np.asarray(np.einsum("fwpc,fwpc->w", a, b))

    return np.asarray(dot(one, other) / np.sqrt(dot(one, one) * dot(other, other)))


def _apart(one: Array, other: Array) -> Array:
    dx, dy = (one[:, :, :, None, axis] - other[:, :, None, :, axis] for axis in (0, 1))
    return np.asarray(dx * dx + dy * dy)


def _running(velocity: Array) -> Figures:
    speed = lengths(velocity)
    each = speed.mean(axis=0)
    return {
        "mean_speed": each.mean(axis=1),
        "speed_spread": each.std(axis=1) / each.mean(axis=1),
        "standing": 100 * (speed < STANDING_MPS).mean(axis=(0, 2)),
        "keeps_heading": _likeness(velocity[:-HEADING_LAG_FRAMES], velocity[HEADING_LAG_FRAMES:]),
        "mean_acceleration": lengths(change_per_s(velocity)).mean(axis=(0, 2)),
    }


def _marking(attack: Array, defence: Array, our_run: Array, their_run: Array) -> Figures:
    squared = _apart(defence, attack)
    nearest = squared.argmin(axis=3)[..., None]
    line = np.sort(defence[..., 0], axis=2)[..., -BACK_LINE:]
    return {
        "moves_with_man": _likeness(their_run, np.take_along_axis(our_run, nearest, axis=2)),
        "marking_distance": np.sqrt(np.median(np.take_along_axis(squared, nearest, axis=3), axis=(0, 2, 3))),
        "line_spread": line.std(axis=2).mean(axis=0),
        "front_man_short": (line[..., -1] - attack[..., 0].max(axis=2)).mean(axis=0),
        "centres_apart": lengths(attack.mean(axis=2) - defence.mean(axis=2)).mean(axis=0),
    }


def _about_the_ball(attack: Array, defence: Array, ball: Array) -> Figures:
    x, y = ball[..., 0], ball[..., 1]
    attackers_m, defenders_m = (np.sort(lengths(side - ball[:, :, None])) for side in (attack, defence))
    by_frame = {
        "line_from_ball": defence[..., 0].max(axis=2) - x,
        "ahead_of_ball": (attack[..., 0] > x[..., None]).sum(axis=2),
        "goal_side": (defence[..., 0] > x[..., None]).sum(axis=2),
        "first_defender": defenders_m[..., 0],
        "third_defender": defenders_m[..., 2],
        "third_attacker": attackers_m[..., 2],
        "shift_to_ball": defence[..., 1].mean(axis=2) * np.sign(y),
        "ball_upfield": x,
        "ball_wide": np.abs(y),
    }
    return {name: values.mean(axis=0) for name, values in by_frame.items()} | {"ball_across": np.ptp(y, 0)}


def _block(name: str, side: Array, velocity: Array) -> Figures:
    count = side.shape[2]
    to_mate = np.sqrt((_apart(side, side) + np.diag(np.full(count, np.inf))).min(axis=3))
    sampled = side[::HULL_EVERY_FRAMES]
    return {
        f"{name}_together": lengths(velocity.sum(axis=2)).sum(axis=0) / lengths(velocity).sum(axis=(0, 2)),
        f"{name}_depth": np.ptp(side[..., 0], axis=2).mean(axis=0),
        f"{name}_width": np.ptp(side[..., 1], axis=2).mean(axis=0),
        f"{name}_hull": hull_areas(sampled.reshape(-1, count, 2)).reshape(len(sampled), -1).mean(axis=0),
        f"{name}_spacing": to_mate.mean(axis=(0, 2)),
        f"{name}_spacing_spread": to_mate.std(axis=2).mean(axis=0),
    }


def _passing(clip: Clip, touched: list[Touch], starts: NDArray[Any]) -> Figures:
    passes = completed_passes(clip, touched)
    inside = [[made for made in passes if start <= made.frame < start + WINDOW_FRAMES] for start in starts]
    return {
        "window_passes": np.array([float(len(made)) for made in inside]),
        "window_pass_length": np.array(
            [sum(p.length_m for p in made) / max(len(made), 1) for made in inside]
        ),
        "return_passes": np.array(
            [float(sum(one.passer == other.receiver for one, other in pairwise(made))) for made in inside]
        ),
    }
