"""How a clip moves, from positions alone, so that real and simulated play are measured alike."""

import numpy as np

from sim.codes import AWAY, HOME
from trainer.realism.harness.geometry import change_per_s, hull_areas, lengths
from trainer.realism.harness.tally import Measurements
from trainer.realism.tracking.clip import Clip
from trainer.realism.tracking.touches import Touch, completed_passes, possession

CLUMP_M = 5.0
CLUMP_PLAYERS = 3
SHAPE_EVERY = 5  # frames: a team's shape changes slowly


def measure_movement(clip: Clip, touched: list[Touch], start_s: float, tally: Measurements) -> None:
    velocity = change_per_s(clip.players[:, clip.outfield])
    tally.count("clip minutes", clip.seconds / 60)
    tally.spread("speed", lengths(velocity))
    tally.spread("acceleration", lengths(change_per_s(velocity)))
    tally.spread("ball speed", lengths(change_per_s(clip.ball)))

    tally.count("tracked passes", len(completed_passes(clip, touched)))

    holders = possession(clip, touched)[::SHAPE_EVERY]
    sides = [clip.players[::SHAPE_EVERY, clip.outfield & (clip.teams == team)] for team in (HOME, AWAY)]
    for team, side in enumerate(sides):
        tally.average("depth", np.ptp(side[..., 0], axis=1))
        tally.average("width", np.ptp(side[..., 1], axis=1))
        areas = hull_areas(side)
        tally.average("hull with ball", areas[holders == team])
        tally.average("hull without ball", areas[holders == 1 - team])
        tally.spread("nearest opponent", lengths(side[:, :, None] - sides[1 - team][:, None]).min(axis=2))

    near = lengths(clip.players - clip.ball[:, None]) <= CLUMP_M
    clumped = np.any(
        [near[:, clip.teams == team].sum(axis=1) >= CLUMP_PLAYERS for team in (HOME, AWAY)], axis=0
    )
    tally.average("clumped", clumped)
    if clumped.any():
        tally.point_at("clumped", start_s + clip.seconds * clumped.argmax() / len(clumped))
