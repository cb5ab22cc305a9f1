"""Reads a BVH take: where its joints are, at the footballer's size, with +Y up."""

import gzip
import re
import warnings
import zlib
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sim.constants import GRAVITY
from trainer.body.skeleton import SHIN_M, THIGH_M
from trainer.errors import UserError
from trainer.motion.signals import Floats, lengths, runs

MOST_TAKES = 5000
MOST_BYTES = 64 * 2**20  # of one, unpacked
LEAST_FPS, MOST_FPS = 24, 1000
SHORTEST_S = 0.5
# Carnegie Mellon captured these two subjects at 60 frames a second, and its files say 120.
HALF_RATE = re.compile(r"(141|143)_\d+")
_NAME = re.compile(rb"\b((?:ROOT|JOINT)[ \t]+)([^\r\n{]+)")
AIRBORNE_M = 0.1
SHORTEST_FLIGHT = 7  # frames
STANDING_FALL = 0.15  # of gravity; under this, something holds him up
LEAST_FALL, MOST_FALL = 0.4, 2.2  # of gravity; a frame rate that is out by two makes it out by four


class BadTakeError(Exception):
    """Its message is the cause, and goes after the take's name."""


class Take(NamedTuple):
    name: str
    fps: float
    joints: Mapping[str, Floats]  # by the bone map's keys: [frames, xyz], in metres


def takes_in(folder: Path) -> list[Path]:
    """In the order of their names, so that the result does not depend on the folders that they are in."""
    if not folder.is_dir():
        raise UserError(f"{folder} is not a folder. Give the folder that holds the BVH takes.")
    paths = []
    for path in folder.rglob("*"):
        if (
            path.name.lower().endswith((".bvh", ".bvh.gz"))
            and not path.name.startswith(".")
            and path.is_file()
        ):
            paths.append(path)
        if len(paths) > MOST_TAKES:
            raise UserError(f"{folder} holds over {MOST_TAKES:,} takes. Give a folder with fewer.")
    if not paths:
        raise UserError(f"{folder} holds no .bvh or .bvh.gz file.")
    return sorted(paths, key=lambda path: (path.name.lower(), path))


def read_take(path: Path, bones: Mapping[str, str]) -> Take:
    name = re.sub(r"(?i)\.bvh(\.gz)?$", "", path.name)
    names, places, fps = _parsed(path)
    if HALF_RATE.fullmatch(name) and round(fps) == 120:
        fps = 60.0
    if not LEAST_FPS <= fps <= MOST_FPS:
        raise BadTakeError(f"it has {fps:.4g} frames a second, and needs {LEAST_FPS} to {MOST_FPS}")
    if len(places) < SHORTEST_S * fps:
        raise BadTakeError(f"it lasts under {SHORTEST_S} s")
    if not np.isfinite(places).all():
        raise BadTakeError("a value is not a number")
    columns = {_bare(name): column for column, name in enumerate(names)}
    if missing := [ours for ours, theirs in bones.items() if _bare(theirs) not in columns]:
        raise BadTakeError(f"it has no joint {bones[missing[0]]!r}; name its {missing[0]} with --bones")
    # The first frame is often a T-pose, added for rigging.
    take = Take(
        name, fps, _fitted({ours: places[1:, columns[_bare(theirs)]] for ours, theirs in bones.items()})
    )
    _check_gravity(take)
    return take


def middle(joints: Mapping[str, Floats], joint: str) -> Floats:
    return (joints[f"left_{joint}"] + joints[f"right_{joint}"]) / 2


def _bare(joint: str) -> str:
    """Without the rig's name that exporters put in front."""
    return joint.rpartition(":")[2].lower().replace(" ", "_")


def _parsed(path: Path) -> tuple[list[str], Floats, float]:
    try:
        from pybvh.io import read_bvh_file
    except ImportError:
        raise UserError("Reading takes needs the extra `mocap`: pip install '.[mocap]'.") from None

    try:
        with (gzip.open if path.suffix.lower() == ".gz" else open)(path, "rb") as file:
            content = file.read(MOST_BYTES + 1)
    except (OSError, EOFError, zlib.error) as error:
        raise BadTakeError(f"it cannot be read: {error}") from None
    if len(content) > MOST_BYTES:
        raise BadTakeError(f"it is over {MOST_BYTES // 2**20} MiB")
    with TemporaryDirectory() as folder, warnings.catch_warnings(action="ignore"):
        plain = Path(folder) / "take.bvh"  # pybvh reads only a file with that ending
        # It would also cut a name, such as `Bip01 L Thigh`, at its first space.
        plain.write_bytes(_NAME.sub(lambda name: name[1] + b"_".join(name[2].split()), content))
        try:
            bvh = read_bvh_file(plain, world_up="+y")
            return list(bvh.joint_names), bvh.joint_positions(), 1 / bvh.frame_time
        except (ValueError, LookupError, ArithmeticError, RecursionError) as error:
            cause = str(error).replace(str(plain), path.name)
            raise BadTakeError(f"it is not BVH that can be read: {cause}") from None


def _fitted(joints: Mapping[str, Floats]) -> dict[str, Floats]:
    """BVH states neither its unit nor which way is up, so the leg gives one and the trunk the other."""
    bones = [
        float(np.median(lengths(joints[f"{side}_{end}"] - joints[f"{side}_{start}"])))
        for side in ("left", "right")
        for start, end in (
            ("hip", "knee"),
            ("knee", "ankle"),
            ("ankle", "toe"),
            ("shoulder", "elbow"),
            ("elbow", "wrist"),
        )
    ]
    across = [
        lengths(joints[f"left_{joint}"] - joints[f"right_{joint}"]).min() for joint in ("hip", "shoulder")
    ]
    if min(bones + across) <= 0.02 * max(bones):
        raise BadTakeError("two of its mapped joints are in one place; see --bones")
    upright = (middle(joints, "shoulder") - middle(joints, "ankle")).mean(axis=0)
    axis = int(abs(upright).argmax())
    up, left = np.eye(3)[axis] * np.sign(upright[axis]), np.eye(3)[(axis + 2) % 3]
    to_ours = np.array([left, up, np.cross(left, up)]).T * (THIGH_M + SHIN_M) / (bones[0] + bones[1])
    return {name: places @ to_ours for name, places in joints.items()}


def _check_gravity(take: Take) -> None:
    """A body in the air shows whether the frame rate is true."""
    feet = np.array(
        [take.joints[f"{side}_{end}"][:, 1] for side in ("left", "right") for end in ("ankle", "toe")]
    )
    airborne: NDArray[np.bool_] = (feet - np.percentile(feet, 5, axis=1, keepdims=True)).min(
        axis=0
    ) > AIRBORNE_M
    trunk = middle(take.joints, "shoulder") - middle(take.joints, "hip")
    airborne &= trunk[:, 1] > 0.7 * lengths(trunk)  # in a roll, his back holds him up
    height = np.mean(
        [middle(take.joints, joint)[:, 1] for joint in ("shoulder", "hip", "hip", "knee")], axis=0
    )
    falls = [
        -2 * np.polyfit(np.arange(end - start) / take.fps, height[start:end], 2)[0]
        for start, end in runs(airborne)
        if end - start >= SHORTEST_FLIGHT
    ]
    falls = [fall for fall in falls if fall > STANDING_FALL * GRAVITY]
    if falls and not LEAST_FALL < (fall := float(np.median(falls))) / GRAVITY < MOST_FALL:
        raise BadTakeError(
            f"he falls at {fall:.1f} m/s² instead of {GRAVITY:.1f}, so its Frame Time must be wrong"
        )
