"""Plays one set of tactics, and measures it against real tracking."""

import numpy as np

from profiles.match import MAX_MINUTES, MatchSetup, TeamSetup
from sim.codes import TICKS_PER_S
from sim.game import Game
from sim.setup import empty_pitch, line_up_for_kick_off
from sim.staging import stage
from sim.step import play_compiled_until
from sim.structs import as_array, fill
from trainer.realism.harness.run_games import measure_play
from trainer.realism.harness.shape import window_figures
from trainer.realism.harness.tally import Measurements
from trainer.realism.tracking.from_sim import tracked_stretches
from trainer.realism.tracking.moment import moment_at
from trainer.realism.tracking.path_gap import HORIZON_FRAMES, HORIZON_S, SEEDS, guessed_paths, start_frames
from trainer.realism.tracking.touches import touches

OUTLIER_SD = 2.5


def as_rows(figures):
    return np.concatenate([np.array(list(some.values())).T for some in figures if some])


def play(tactics, game_format, level, seed, minutes):
    """The game's tally, and the figures of its windows."""
    team = TeamSetup(level=level)
    setup = MatchSetup(seed=seed, format=game_format, minutes=minutes, home=team, away=team)
    m = empty_pitch(setup, setup.line_ups())
    fill(m.tactics, tactics)
    line_up_for_kick_off(m)
    tally, figures, before = Measurements(), [], None
    for stretch in tracked_stretches(Game(setup, m)):
        figures.append(measure_play(before, stretch, tally))
        before = stretch
    for some in figures:
        for name, values in some.items():
            tally.average(name, values)
    return tally, figures


class Tracking:
    """Real clips, ready to be compared with."""

    def __init__(self, clips):
        figures = [window_figures(clip, touches(clip), 105.0) for clip in clips]
        self.names = list(next(some for some in figures if some))
        rows = as_rows(figures)
        self.mean, self.deviation = rows.mean(axis=0), rows.std(axis=0)
        self.moments = self.moments_of(rows)
        states, ends, damped = [], [], []
        for clip in clips:
            for frame in start_frames(clip):
                game, ids = stage(MatchSetup(seed=frame, minutes=MAX_MINUTES), moment_at(clip, frame))
                real = np.full((22, 2), np.nan)
                real[np.array(ids)[clip.outfield]] = clip.players[frame + HORIZON_FRAMES, clip.outfield]
                guess = (
                    guessed_paths(clip, frame)["damped_velocity"][-1] - clip.players[frame + HORIZON_FRAMES]
                )
                states.append(game.state_bytes)
                ends.append(real)
                damped.append(np.linalg.norm(guess, axis=-1)[clip.outfield].mean())
        self.states, self.ends, self.damped = states, np.array(ends), np.array(damped)

    def moments_of(self, rows):
        """In real play's deviations: each measure's mean, its spread, and how each pair goes together."""
        z = (rows - self.mean) / self.deviation
        tame = OUTLIER_SD * np.tanh(z / OUTLIER_SD)
        pairs = (tame.T @ tame / len(z))[np.triu_indices(z.shape[1], 1)]
        return np.concatenate([z.mean(axis=0), np.abs(tame).mean(axis=0), pairs])

    def play_out_ratio(self, tactics, seed, starts):
        """Of the mean of SEEDS play-outs to the damped guess, estimated from two."""
        random = np.random.default_rng(seed)
        chosen = random.choice(len(self.states), min(starts, len(self.states)), replace=False)
        model = Game(MatchSetup(seed=0)).state
        fill(model.tactics, tactics)
        memory = bytearray(b"".join(self.states[i] for i in chosen) * 2)
        states = np.frombuffer(memory, dtype=as_array(model).dtype)
        states["tactics"] = as_array(model)["tactics"]
        states["random_state"] = random.integers(1 << 32, size=len(states))
        for second in range(1, round(HORIZON_S) + 1):
            states["event_count"] = 0
            play_compiled_until(states, second * TICKS_PER_S)
        one, other = np.split(np.stack([states["players"]["x"], states["players"]["y"]], axis=-1), 2)
        # A mean of two is off by the luck of two; this leaves in it only the luck of SEEDS.
        missed = np.nanmean((((one + other) / 2 - self.ends[chosen]) ** 2).sum(axis=-1), axis=1)
        luck = np.nanmean(((one - other + 0 * self.ends[chosen]) ** 2).sum(axis=-1), axis=1) / 2
        gaps = np.nanmean(np.linalg.norm((one + other) / 2 - self.ends[chosen], axis=-1), axis=1)
        shrink = np.sqrt(1 - (1 / 2 - 1 / SEEDS) * luck.sum() / missed.sum())
        return shrink * gaps.sum() / self.damped[chosen].sum()
