"""Stands every player's skeleton on the pitch at once."""

import numpy as np

from sim.codes import DT
from trainer.headset.renderer.world.balance import Balance
from trainer.headset.renderer.world.footballer import Footballer, blend
from trainer.headset.renderer.world.frame_arrays import Floats, FrameArrays, wrapped

FADE_S = 0.12
TWISTED = ("spine", "chest", "neck", "head")

# The file has him facing +Z with +Y up; on the pitch he faces +x with +z up.
_TO_PITCH = np.array([[0.0, 0, 1], [1, 0, 0], [0, 1, 0]])


class Poser:
    def __init__(self, footballer: Footballer) -> None:
        self._footballer = footballer
        self._twisted = [footballer.joints[name] for name in TWISTED]
        self._last: FrameArrays | None = None
        self._shown = self._fading_from = self._changed_ticks = np.empty(0)
        self._balance = Balance(np.empty((0, 2)))

    def skinning(self, frame: FrameArrays) -> Floats:
        """For each player and joint, the matrix from the mesh at rest to the pitch."""
        skinning: Floats = self.joints(frame) @ self._footballer.unbind
        return skinning

    def joints(self, frame: FrameArrays) -> Floats:
        """For each player and joint, the matrix from the joint's own axes to the pitch."""
        seconds = self._seconds_to(frame)
        footballer, poses = self._footballer, self._poses(frame, flowing=seconds is not None)
        joints = np.zeros((len(poses), len(footballer.joints), 4, 4))
        joints[..., :3, :3] = rotations(poses[:, :-1])
        joints[..., :3, 3] = footballer.offsets
        joints[..., 3, 3] = 1
        joints[:, 0, :3, 3] = poses[:, -1, :3]

        twists_deg = wrapped(np.diff(frame.headings_deg)).repeat(2, axis=1) / 2
        joints[:, self._twisted, :3, :3] = _about_y(twists_deg) @ joints[:, self._twisted, :3, :3]
        joints[:, 0, :3] = _TO_PITCH @ _about_y(frame.headings_deg[:, 0]) @ joints[:, 0, :3]
        joints[:, 0, :2, 3] += frame.places
        for joint, parent in footballer.parents.items():
            joints[:, joint] = joints[:, parent] @ joints[:, joint]

        if seconds is None:
            self._balance = Balance(frame.places)
        running = np.array([move in footballer.cycles for move in frame.moves], dtype=np.float64)
        self._balance.apply(joints, frame.places, running, seconds or 0.0)
        return joints

    def _seconds_to(self, frame: FrameArrays) -> float | None:
        """None after a jump in time, when there is nothing to carry on from."""
        if self._last is None or self._last.shirts != frame.shirts:
            return None
        seconds = (frame.tick - self._last.tick) * DT
        return seconds if 0 <= seconds < FADE_S else None

    def _poses(self, frame: FrameArrays, flowing: bool) -> Floats:
        """A new move fades in from whatever was last shown, by the game's clock."""
        poses, last = self._footballer.sample(frame.moves, frame.phases), self._last
        if last is None or not flowing:
            self._fading_from, self._changed_ticks = poses.copy(), np.full(len(poses), -np.inf)
        elif last.moves != frame.moves:
            changed = np.not_equal(last.moves, frame.moves)
            self._fading_from[changed], self._changed_ticks[changed] = self._shown[changed], last.tick
        shares = np.minimum((frame.tick - self._changed_ticks) * DT / FADE_S, 1)
        self._last, self._shown = frame, blend(self._fading_from, poses, shares)
        return self._shown


def _term(a: Floats, b: Floats) -> Floats:
    """With a unit quaternion for both, its matrix."""
    along, across = np.outer(a[:3], b[:3]), np.cross(np.eye(3), b[:3])
    term: Floats = (a[3] * b[3] - along.trace()) * np.eye(3) + 2 * along + 2 * a[3] * across
    return term


_TERMS = np.array([_term(a, b) for a in np.eye(4) for b in np.eye(4)]).reshape(16, 9)


def rotations(quaternions: Floats) -> Floats:
    """Matrices from xyzw quaternions of any length. One product, since each call to numpy costs the frame."""
    parts = quaternions.reshape(-1, 4).T.copy()
    pairs = (parts[:, None] * (parts / (parts * parts).sum(axis=0))).reshape(16, -1)
    matrices: Floats = (pairs.T @ _TERMS).reshape(*quaternions.shape[:-1], 3, 3)
    return matrices


def _about_y(degrees: Floats) -> Floats:
    radians = np.radians(degrees)
    turns = np.zeros((*degrees.shape, 3, 3))
    turns[..., 0, 0] = turns[..., 2, 2] = np.cos(radians)
    turns[..., 0, 2] = np.sin(radians)
    turns[..., 2, 0] = -turns[..., 0, 2]
    turns[..., 1, 1] = 1
    return turns
