"""A move: a pose for each phase from 0 to 1, and what the director must know to play it."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from trainer.body.moves.pose import Pose, solve
from trainer.body.moves.rotations import Vector

KEYS = 33


@dataclass(frozen=True, slots=True)
class Move:
    pose_at: Callable[[float], Pose]
    loops: bool = False
    seconds: float = 1.0  # how long it lasts, unless it is played by distance
    stride_m: float = 0.0  # the ground one cycle of a gait covers
    pace_mps: float = 0.0  # the speed over the ground that a move played by time is drawn for
    contact: float = 0.0  # the phase at which it meets the ball
    ball: Vector | None = None  # the ball's centre then: left, up, ahead

    def sample(self) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
        """Rotations [keys, joints, xyzw] and the hips' place [keys, xyz], evenly from phase 0 to 1."""
        solved = [solve(self.pose_at(key / (KEYS - 1))) for key in range(KEYS)]
        rotations = np.array([joints for joints, _ in solved], dtype=np.float32)
        return rotations, np.array([hips for _, hips in solved], dtype=np.float32)

    def mirrored(self) -> "Move":
        ball = self.ball and (-self.ball[0], self.ball[1], self.ball[2])
        return replace(self, pose_at=lambda phase: self.pose_at(phase).mirrored(), ball=ball)


def both_sides(name: str, right: Move) -> dict[str, Move]:
    return {f"{name}_left": right.mirrored(), f"{name}_right": right}
