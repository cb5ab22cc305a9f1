"""Where on the pitch the rider's saddle stands."""

from devices.headset import poses
from trainer.headset.renderer.world.frame_arrays import FrameArrays
from trainer.headset.scene import Scene

BESIDE_PITCH_M = 2
IDLE_X_M = -14  # with no match: short of the centre circle, looking over it at a goal


def rider_to_pitch(scene: Scene, frame: FrameArrays | None, head: poses.Matrix) -> poses.Matrix:
    """Always level. With no human in the match, it is a spectator's place beside the halfway line."""
    if frame is None:
        x, y, view_deg = IDLE_X_M, 0.0, 0.0
    elif frame.you is None:
        x, y, view_deg = 0, -frame.width_m / 2 - BESIDE_PITCH_M, frame.view_deg
    else:
        (x, y), view_deg = frame.places[frame.you], frame.view_deg
    return poses.upright(x, y, scene.eye_height_m, view_deg) @ _extra_turn(head, scene.yaw_gain)


def _extra_turn(head: poses.Matrix, yaw_gain: float) -> poses.Matrix:
    """About the head itself, so that turning it never swings the rider sideways."""
    x, y = head[:2, 3]
    return poses.upright(x, y, 0, (yaw_gain - 1) * poses.yaw_deg(head)) @ poses.upright(-x, -y, 0, 0)
