"""How a team defends while an opponent carries the ball, judged from where men are and how they move."""

from itertools import groupby

import numpy as np

from sim.codes import AWAY, HOME
from trainer.realism.harness.geometry import hull_areas, lengths
from trainer.realism.harness.tally import Measurements
from trainer.realism.tracking.clip import FRAME_S, TEAMS
from trainer.realism.tracking.from_sim import Stretch

ON_HIM_M = 5.0
CLOSING_FROM_M = 15.0
CLOSING_MPS = 1.0
BREAKAWAY_FRAMES = round(2.0 / FRAME_S)


def measure_defending(stretch: Stretch, tally: Measurements) -> None:
    for team in (HOME, AWAY):
        _measure_defenders(stretch, team, tally)


def _measure_defenders(stretch: Stretch, team: int, tally: Measurements) -> None:
    players, clip = stretch.players, stretch.clip
    defending = clip.outfield & (clip.teams == team)
    attacking = clip.outfield & (clip.teams != team)
    owners = stretch.states["ball"]["owner"]
    frames = np.flatnonzero((owners >= 0) & attacking[owners])
    if not len(frames):
        return
    length_m = stretch.states["pitch"]["length_m"][0]
    direction = 1 if team == HOME else -1
    own_goal = np.array([-direction * length_m / 2, 0])
    defenders, carrier = clip.players[frames][:, defending], clip.players[frames, owners[frames]]
    times_s = stretch.start_s + frames * FRAME_S

    goal_side = lengths(defenders - own_goal) <= lengths(carrier - own_goal)[:, None]
    to_carrier = carrier[:, None] - defenders
    away_m = lengths(to_carrier)
    velocity = np.stack([players["vx"], players["vy"]], axis=-1)[frames][:, defending]
    closing_mps = (velocity * to_carrier).sum(axis=-1) / away_m
    pressing = (away_m < ON_HIM_M) | ((away_m < CLOSING_FROM_M) & (closing_mps > CLOSING_MPS))
    pressed = pressing.any(axis=1)
    only_beaten = pressed & ~(pressing & goal_side).any(axis=1)
    tally.average("only beaten men press", only_beaten[pressed])
    if only_beaten.any():
        tally.point_at("only beaten men press", times_s[only_beaten.argmax()])

    clear = np.flatnonzero(~goal_side.any(axis=1))
    for _, run in groupby(enumerate(clear), key=lambda item: frames[item[1]] - item[0]):
        first, *rest = (index for _, index in run)
        if len(rest) >= BREAKAWAY_FRAMES and abs(carrier[first, 0]) < length_m / 6:
            tally.note("breakaway", times_s[first])

    tally.average("block area", hull_areas(defenders[::3]))
    tally.average(f"{TEAMS[team]} line height", (defenders[..., 0] * direction).min(axis=1) + length_m / 2)
    space_m = lengths(clip.players[frames][:, attacking, None] - defenders[:, None]).min(axis=2)
    off_ball = np.flatnonzero(attacking) != owners[frames, None]
    tally.spread("space off ball", space_m[off_ball])
