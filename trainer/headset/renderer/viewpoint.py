"""Where on the pitch the rider's saddle stands."""

from devices.headset import poses
from trainer.headset.renderer.world.frame_arrays import FrameArrays
from trainer.headset.scene import Scene

BESIDE_PITCH_M = 2
IDLE_X_M = -14  # with no match: short of the centre circle, looking over it at a goal


def standpoint(frame: FrameArrays | None) -> tuple[float, float, float]:
    """A place and a heading. With no human in the match, it is a spectator's beside the halfway line."""
    if frame is None:
        return IDLE_X_M, 0.0, 0.0
    if frame.you is None:
        return 0.0, -frame.width_m / 2 - BESIDE_PITCH_M, frame.view_deg
    x, y = frame.places[frame.you].tolist()
    return x, y, frame.view_deg


def rider_to_pitch(scene: Scene, frame: FrameArrays | None, head: poses.Matrix) -> poses.Matrix:
    """Always level."""
    x, y, view_deg = standpoint(frame)
    return poses.upright(x, y, scene.eye_height_m, view_deg) @ _extra_turn(head, scene.yaw_gain)


def _extra_turn(head: poses.Matrix, yaw_gain: float) -> poses.Matrix:
    """About the head itself, so that turning it never swings the rider sideways."""
    x, y = head[:2, 3]
    return poses.upright(x, y, 0, (yaw_gain - 1) * poses.yaw_deg(head)) @ poses.upright(-x, -y, 0, 0)
