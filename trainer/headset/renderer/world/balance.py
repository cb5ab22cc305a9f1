"""Leans each player into his turns, starts and stops, and keeps a boot that is down where it landed.

The page's `stadium/balance.ts` does the same for one player at a time.
"""

from math import exp

import numpy as np

from sim.constants import GRAVITY
from trainer.body.skeleton import HEEL, JOINT_INDEX, LEG_M, SHIN_M, THIGH_M, TOE
from trainer.headset.renderer.world.frame_arrays import Floats

DOWN_M = 0.012  # a heel or toe lower than this grips the grass
# In a gait, a boot is held until it is out of the grass. A touch must meet the ball, so is let go at once.
GRASS_M, FADING_M = 0.055, 0.025
MOST_HELD_M = 0.25  # from where the move has the boot; there, he takes a step
STEP_S, STEP_M = 0.16, 0.08
RELEASE_S = 0.06
MOST_SINK_M = 0.08  # of the hips, to keep a held boot in reach
PLACED_MPS = 14  # anything faster was put in place for a restart
SMOOTHING_S = 0.1
UPRIGHT_S = 0.04  # a touch is keyed upright, and would miss the ball if he leaned
LEAN_SHARE = 0.6  # of the lean that would balance his acceleration: his legs do the rest
MOST_LEAN_RAD = 0.26

_THIGHS, _SHINS, _FEET = (
    slice(JOINT_INDEX[f"{bone}_left"], None, JOINT_INDEX["foot_right"] - JOINT_INDEX["foot_left"])
    for bone in ("thigh", "shin", "foot")
)
_SOLE = np.array([(*HEEL, 1), (*TOE, 1)]).T
_CROSS = np.cross(np.eye(3)[:, None], np.eye(3)).reshape(9, 3)


def soles(joints: Floats) -> Floats:
    """[..., left or right, xyz, heel or toe], from each joint's matrix to the pitch."""
    ends: Floats = joints[..., _FEET, :3, :] @ _SOLE
    return ends


class Balance:
    """It follows one run of frames. After a jump in time, make another."""

    def __init__(self, places: Floats) -> None:
        self._places = places
        self._velocity, self._lean = np.zeros_like(places), np.zeros_like(places)
        self._moving = np.zeros((len(places), 1), dtype=bool)  # whether the velocity is known
        self._held = np.zeros((len(places), 2, 2))
        self._stepping_s = np.zeros((len(places), 2, 1))  # still to go
        self._soles = np.full((len(places), 2, 3, 2), 1.0)

    def apply(self, joints: Floats, places: Floats, running: Floats, seconds: float) -> None:
        """Changes `joints`. `running` is 1 for each player in a move that loops, and otherwise 0."""
        ends = soles(joints)
        if seconds:
            self._follow(places, running[:, None], seconds)
            self._hold(ends, running, seconds)
        self._soles = ends

        feet = joints[:, _FEET].copy()
        feet[..., :2, 3] += self._held
        feet[..., 2, 3:] += STEP_M * np.sqrt(np.sin(self._stepping_s / STEP_S * np.pi))
        feet[..., 2, 3] -= np.minimum(ends[:, :, 2].min(axis=-1), 0)
        joints[:] = _tilts(self._lean, places)[:, None] @ joints
        _reach(joints, feet)

    def _follow(self, places: Floats, running: Floats, seconds: float) -> None:
        velocity = (places - self._places) / seconds
        moving = _lengths(velocity) < PLACED_MPS
        gain = (velocity - self._velocity) * (moving & self._moving)
        share = 1 - exp(-seconds / SMOOTHING_S)
        wanted = _at_most(gain * (share / seconds * LEAN_SHARE / GRAVITY), MOST_LEAN_RAD) * running
        self._lean += (wanted - self._lean) * np.where(running, share, 1 - exp(-seconds / UPRIGHT_S))
        self._places, self._velocity, self._moving = places, velocity - gain * (1 - share), moving

    def _hold(self, ends: Floats, running: Floats, seconds: float) -> None:
        self._stepping_s = np.maximum(self._stepping_s - seconds, 0)
        heights = np.maximum(np.maximum(ends[:, :, 2], self._soles[:, :, 2]), DOWN_M)
        steps = ends[:, :, :2] - self._soles[:, :, :2]
        step = np.where(heights[..., 1:] <= heights[..., :1], steps[..., 1], steps[..., 0])
        lowest = heights.min(axis=-1, keepdims=True)
        in_grass = np.minimum(np.maximum((GRASS_M - lowest) / FADING_M, 0), 1) * running[:, None, None]
        grip = np.maximum(in_grass, lowest == DOWN_M)
        grip *= self._stepping_s == 0
        held = (self._held - grip * step) * np.exp((grip - 1) * (seconds / RELEASE_S)) * self._moving[:, None]
        self._stepping_s[(_lengths(held) > MOST_HELD_M) & (grip > 0)] = STEP_S
        self._stepping_s *= self._moving[:, None]
        self._held = _at_most(held, MOST_HELD_M)


def _tilts(lean: Floats, places: Floats) -> Floats:
    """The least turn of the vertical towards each lean, about the grass under him."""
    rise = np.sqrt(1 - (lean * lean).sum(axis=1))
    tilts = np.zeros((len(lean), 4, 4))
    tilts[:, :2, :2] = np.eye(2) - lean[:, None] * (lean / (1 + rise)[:, None])[..., None]
    tilts[:, :2, 2], tilts[:, 2, :2], tilts[:, 2, 2], tilts[:, 3, 3] = lean, -lean, rise, 1
    tilts[:, :3, 3] = ((np.eye(3, 2) - tilts[:, :3, :2]) @ places[..., None])[..., 0]
    return tilts


def _reach(joints: Floats, feet: Floats) -> None:
    """Bends each leg, about the hinge that its knee has now, to put its foot there."""
    reach = feet[..., :3, 3] - joints[:, _THIGHS, :3, 3]
    longest_fall = np.sqrt(np.maximum(LEG_M**2 - reach[..., 0] ** 2 - reach[..., 1] ** 2, 0))
    sink = np.minimum(np.maximum((-reach[..., 2] - longest_fall).max(axis=1, keepdims=True), 0), MOST_SINK_M)
    joints[..., 2, 3] -= sink
    reach[..., 2] += sink

    length = _lengths(reach)
    along, length = reach / length, np.minimum(length, LEG_M)
    hinge = joints[:, _THIGHS, :3, 0]
    hinge = hinge - along * (hinge * along).sum(axis=-1, keepdims=True)
    hinge /= _lengths(hinge)
    ahead = (along[..., None] * hinge[..., None, :]).reshape(-1, 2, 9) @ _CROSS
    to_knee = (length + (THIGH_M**2 - SHIN_M**2) / length) / 2
    out = np.sqrt(np.maximum(THIGH_M**2 - to_knee**2, 0))

    place = joints[:, _THIGHS, :3, 3]
    for bones, bone_m, down, forwards in (
        (_THIGHS, THIGH_M, to_knee, out),
        (_SHINS, SHIN_M, length - to_knee, -out),
    ):
        bone, matrices = along * down + ahead * forwards, joints[:, bones, :3]
        matrices[..., 0], matrices[..., 1] = hinge, bone / -bone_m
        matrices[..., 2], matrices[..., 3] = (ahead * down - along * forwards) / bone_m, place
        place = place + bone
    feet[..., :3, 3] = place
    joints[:, _FEET] = feet


def _lengths(vectors: Floats) -> Floats:
    lengths: Floats = np.sqrt((vectors * vectors).sum(axis=-1, keepdims=True))
    return lengths


def _at_most(vectors: Floats, length: float) -> Floats:
    return vectors * (length / np.maximum(_lengths(vectors), length))
