"""The footballer posed as a renderer poses him, for measuring where his boots are and drawing him."""

from functools import cache
from math import cos, remainder, sin, tau

import numpy as np

from profiles.match import MatchSetup
from sim.codes import Foot
from sim.game import Game
from trainer.body.director import Director
from trainer.body.moves import MOVES
from trainer.body.skeleton import HEEL, JOINT_INDEX, JOINTS, TOE

DOWN_M = 0.006  # a heel or toe lower than this is on the grass
BOOTS = {Foot.LEFT: JOINT_INDEX["foot_left"], Foot.RIGHT: JOINT_INDEX["foot_right"]}


@cache
def keys_of(move):
    return MOVES[move].sample()


def about_vertical(angle):
    return np.array([[cos(angle), 0, sin(angle)], [0, 1, 0], [-sin(angle), 0, cos(angle)]])


def posed(move, phase, torso_rad=0.0, head_rad=0.0):
    """Each joint's rotation matrix and place, in the rig's own axes."""
    rotations, hips = keys_of(move)
    key = min(int(phase * (len(hips) - 1)), len(hips) - 2)
    share = phase * (len(hips) - 1) - key
    q = rotations[key] * (1 - share) + rotations[key + 1] * share
    x, y, z, w = (q / np.linalg.norm(q, axis=1, keepdims=True)).T
    local = np.eye(3) + 2 * np.array(
        [
            [-y * y - z * z, x * y - z * w, x * z + y * w],
            [x * y + z * w, -x * x - z * z, y * z - x * w],
            [x * z - y * w, y * z + x * w, -x * x - y * y],
        ]
    ).transpose(2, 0, 1)
    twists = {"spine": torso_rad, "chest": torso_rad, "neck": head_rad, "head": head_rad}
    turns, places = [local[0]], [hips[key] * (1 - share) + hips[key + 1] * share]
    for joint, own in zip(JOINTS[1:], local[1:], strict=True):
        parent = JOINT_INDEX[joint.parent]
        turn = turns[parent] @ own
        turns.append(about_vertical(twists[joint.name] / 2) @ turn if twists.get(joint.name) else turn)
        places.append(places[parent] + turns[parent] @ joint.offset)
    return np.array(turns), np.array(places)


def on_pitch(p, motion):
    """The same in the pitch's axes: x, y and up."""
    torso, head = remainder(p.facing_rad - motion.hips_rad, tau), remainder(p.gaze_rad - p.facing_rad, tau)
    turns, places = posed(motion.move, motion.phase, torso, head)
    c, s = cos(motion.hips_rad), sin(motion.hips_rad)
    axes = np.array([[-s, 0, c], [c, 0, s], [0, 1, 0]])
    return axes @ turns, places @ axes.T + (p.x, p.y, 0)


def soles(turns, places):
    """[left, right] by [heel, toe]."""
    return np.array([[places[j] + turns[j] @ end for end in (HEEL, TOE)] for j in BOOTS.values()])


def frame_table(seed, minutes, every=1, left_footers=False):
    """A match as (snapshot, events, motions), after every so many ticks."""
    game, director, frames = Game(MatchSetup(seed=seed, minutes=minutes)), Director(), []
    for p in game.state.players[1::2] if left_footers else ():
        p.left_footed = True
    while not game.finished:
        events = game.step(ticks=every)
        snapshot = game.snapshot()
        frames.append((snapshot, events, director.update(snapshot, events)))
    return frames
