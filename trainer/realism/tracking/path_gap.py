"""The path gap: how far from the real players the engine's are, beside guesses that know no football."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from trainer.realism.tracking.clip import FRAME_S, Array, Clip, Mask
from trainer.realism.tracking.moment import moment_at
from trainer.realism.tracking.play_on import format_of, play_on

HORIZON_S = 4.0
HORIZON_FRAMES = round(HORIZON_S / FRAME_S)
START_EVERY_FRAMES = round(1.0 / FRAME_S)
SHORTEST_S = HORIZON_S + FRAME_S  # a start needs the frame before it, for velocities
SEEDS = 8
DAMPING_S = 4.0
ELAPSED_S = FRAME_S * np.arange(HORIZON_FRAMES + 1)


class Guess(NamedTuple):
    heading: str
    description: str


# By the keys that the JSON report uses.
GUESSES = {
    "stand_still": Guess("Still", "Standing still"),
    "constant_velocity": Guess("Constant", "Constant velocity"),
    "damped_velocity": Guess("Damped", "Damped velocity"),
    "one_play_out": Guess("Play-out", "Engine, one play-out"),
    "mean_path": Guess(f"Mean of {SEEDS}", f"Engine, mean path of {SEEDS} seeds"),
}


@dataclass(frozen=True)
class Trial:
    """One start in one clip."""

    name: str
    clip: Clip
    frame: int
    played: Array  # the first seed's paths, as `play_on` gives them
    gaps_m: dict[str, Array]  # for each of GUESSES, the outfield players' mean at each of ELAPSED_S

    @property
    def judged(self) -> Mask:
        return judged(self.clip, self.frame)


def judged(clip: Clip, frame: int) -> Mask:
    """The outfield players who were really seen, from the frame before a start to its horizon."""
    if clip.bridged is None:
        return clip.outfield
    return np.asarray(clip.outfield & ~clip.bridged[frame - 1 : frame + HORIZON_FRAMES + 1].any(axis=0))


def start_frames(clip: Clip) -> list[int]:
    frames = range(1, len(clip.ball) - HORIZON_FRAMES, START_EVERY_FRAMES)
    return [frame for frame in frames if judged(clip, frame).any()]


def guessed_paths(clip: Clip, frame: int) -> dict[str, Array]:
    now = clip.players[frame]
    velocity = (now - clip.players[frame - 1]) / FRAME_S
    coasted_s = {
        "stand_still": 0 * ELAPSED_S,
        "constant_velocity": ELAPSED_S,
        "damped_velocity": -DAMPING_S * np.expm1(-ELAPSED_S / DAMPING_S),
    }
    return {guess: now + velocity * seconds[:, None, None] for guess, seconds in coasted_s.items()}


def run_trial(name: str, clip: Clip, frame: int, first_seed: int) -> Trial:
    moment, game_format = moment_at(clip, frame), format_of(clip)
    played = np.array([play_on(moment, game_format, first_seed + k, HORIZON_FRAMES) for k in range(SEEDS)])
    players = played[:, :, :-1]
    real = clip.players[frame : frame + HORIZON_FRAMES + 1]

    def gap(paths: Array) -> Array:
        return np.asarray(np.linalg.norm(paths - real, axis=-1)[:, judged(clip, frame)].mean(axis=1))

    gaps = {guess: gap(paths) for guess, paths in guessed_paths(clip, frame).items()}
    # Every seed is a play-out: their average says what one is worth, with less luck in it.
    gaps["one_play_out"] = np.mean([gap(paths) for paths in players], axis=0)
    gaps["mean_path"] = gap(players.mean(axis=0))
    return Trial(name, clip, frame, played[0].copy(), gaps)


def pooled_gaps(trials: Sequence[Trial]) -> dict[str, Array]:
    """Every player judged in every start counts once."""
    men = [np.count_nonzero(trial.judged) for trial in trials]
    return {
        guess: np.average([trial.gaps_m[guess] for trial in trials], axis=0, weights=men) for guess in GUESSES
    }


def summary(trials: Sequence[Trial]) -> dict[str, Any]:
    """At the horizon. There are no ratios if the damped guess is exact, as when nobody moves."""
    gaps = {guess: float(by_time[-1]) for guess, by_time in pooled_gaps(trials).items()}
    damped = gaps["damped_velocity"]
    return {
        "starts": len(trials),
        "gap_m": {guess: round(gap, 3) for guess, gap in gaps.items()},
        "ratio_to_damped": {
            guess: round(gap / damped, 3) if round(damped, 3) else None for guess, gap in gaps.items()
        },
    }
