"""Places where a coach would not want to find anyone."""

import numpy as np

from sim.codes import AWAY, HOME
from trainer.realism.harness.tally import Measurements
from trainer.realism.tracking.clip import FRAME_S
from trainer.realism.tracking.from_sim import Stretch

FAR_M = 25.0


def measure_positions(stretch: Stretch, tally: Measurements) -> None:
    clip = stretch.clip
    end_m = stretch.states["pitch"]["length_m"][0] / 2
    behind_keeper = np.zeros(len(clip.ball), dtype=bool)
    goal_hanging = behind_keeper.copy()
    for team, direction in ((HOME, 1), (AWAY, -1)):
        ups, ball_up = clip.players[:, :, 0] * direction, clip.ball[:, 0] * direction
        men, keeper = (
            ups[:, clip.outfield & (clip.teams == team)],
            ups[:, ~clip.outfield & (clip.teams == team)],
        )
        behind_keeper |= (men < keeper).any(axis=1) & (ball_up + end_m > FAR_M)
        goal_hanging |= (men > ball_up[:, None] + FAR_M).sum(axis=1) >= 2
    for name, frames in (("behind keeper", behind_keeper), ("goal hanging", goal_hanging)):
        tally.average(name, frames)
        if frames.any():
            tally.point_at(name, stretch.start_s + frames.argmax() * FRAME_S)
