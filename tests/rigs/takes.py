"""BVH takes of the project's own making: the footballer's moves, on an actor of any size, names and axes."""

import numpy as np

from trainer.body.moves import MOVES
from trainer.body.moves.pose import solve
from trainer.body.skeleton import JOINTS
from trainer.headset.renderer.world.posing import rotations

NAMES = {
    "thigh": "UpLeg",
    "shin": "Leg",
    "foot": "Foot",
    "upper_arm": "Arm",
    "forearm": "ForeArm",
    "hand": "Hand",
}
TOE_BASE = (0.0, -0.06, 0.14)
Z_UP = np.array([[1, 0, 0], [0, 0, -1], [0, 1, 0]])


def travelling(
    move, speed_mps, seconds=2.5, fps=60, gain_mps2=0.0, turn_rad_s=0.0, slant_rad=0.0, change=None
):
    """(pose, heading, place) for each frame. `change` gives the actor a manner of his own."""
    frames, place, covered_m = [], np.zeros(3), 0.0
    for frame in range(round(seconds * fps)):
        heading, step_m = 0.7 + turn_rad_s * frame / fps, (speed_mps + gain_mps2 * frame / fps) / fps
        pose = MOVES[move].pose_at(covered_m / MOVES[move].stride_m % 1)
        frames.append((change(pose) if change else pose, heading, place))
        way = heading + slant_rad
        place, covered_m = place + step_m * np.array([np.sin(way), 0, np.cos(way)]), covered_m + step_m
    return frames


def shooting(side, fps=120, change=None):
    move = MOVES[f"shoot_running_{side}"]
    times = np.arange(-0.4, move.seconds + 0.2, 1 / fps)
    poses = [move.pose_at(min(max(time / move.seconds, 0), 1)) for time in times]
    poses = [change(pose) if change else pose for pose in poses]
    return [
        (pose, 0.0, np.array([0, 0, move.pace_mps * max(t, 0)])) for pose, t in zip(poses, times, strict=True)
    ]


def jumping(fps=120):
    """Straight up, for half a second."""
    times = np.arange(-0.75, 0.75, 1 / fps)
    return [
        (MOVES["stand"].pose_at(0), 0.0, np.array([0, max(4.905 * (0.0625 - t * t), 0), 0])) for t in times
    ]


def bvh(frames, fps=60, scale=17.0, axes=None, rename=str):
    axes = np.eye(3) if axes is None else axes
    order, lines = [], ["HIERARCHY"]

    def describe(name, offset, channels):
        lines.extend([name, "{", "OFFSET " + " ".join(map(str, scale * axes @ offset)), channels])

    def add(index):
        joint, (bone, _, side) = JOINTS[index], JOINTS[index].name.rpartition("_")
        name = rename(side.title() + NAMES[bone] if bone else joint.name.title())
        order.append(index)
        if joint.parent:
            describe(f"JOINT {name}", joint.offset, "CHANNELS 3 Zrotation Yrotation Xrotation")
        else:
            describe(
                f"ROOT {name}",
                (0, 0, 0),
                "CHANNELS 6 Xposition Yposition Zposition Zrotation Yrotation Xrotation",
            )
        children = [each for each, child in enumerate(JOINTS) if child.parent == joint.name]
        for child in children:
            add(child)
        if bone == "foot":
            order.append(None)
            describe(
                f"JOINT {rename(side.title() + 'ToeBase')}",
                TOE_BASE,
                "CHANNELS 3 Zrotation Yrotation Xrotation",
            )
        if not children:
            lines.extend(["End Site", "{", "OFFSET 0 0 1", "}"] + ["}"] * (bone == "foot"))
        lines.append("}")

    add(0)
    lines += ["MOTION", f"Frames: {len(frames)}", f"Frame Time: {1 / fps:.7f}"]
    for pose, heading, place in frames:
        own, hips = solve(pose)
        turns, facing = (
            rotations(np.array(own)),
            rotations(np.array([0, np.sin(heading / 2), 0, np.cos(heading / 2)])),
        )
        turns[0] = facing @ turns[0]
        m = axes @ np.array([np.eye(3) if index is None else turns[index] for index in order]) @ axes.T
        zyx = np.arctan2(m[:, 1, 0], m[:, 0, 0]), -np.arcsin(m[:, 2, 0]), np.arctan2(m[:, 2, 1], m[:, 2, 2])
        values = [*scale * axes @ (place + facing @ hips), *np.degrees(zyx).T.flat]
        lines.append(" ".join(f"{value:.4f}" for value in values))
    return "\n".join(lines) + "\n"
