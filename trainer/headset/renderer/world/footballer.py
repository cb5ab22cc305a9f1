"""The footballer's glTF file, read into arrays."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from trainer.body.glb import Reader
from trainer.headset.renderer.world.frame_arrays import Floats

RESTING_MOVE = "stand"


class Footballer:
    """A pose is a row of four for each joint's quaternion, then one for the hips' translation."""

    def __init__(self, glb: bytes) -> None:
        self._file = Reader(glb)
        document = self._file.document
        skin = document["skins"][0]
        nodes = [document["nodes"][index] for index in skin["joints"]]
        self.joints = {node["name"]: index for index, node in enumerate(nodes)}
        self.parents = dict(
            sorted((child, index) for index, node in enumerate(nodes) for child in node.get("children", ()))
        )
        self.offsets = np.array([node["translation"] for node in nodes])
        self.unbind = self._file.values(skin["inverseBindMatrices"]).reshape(-1, 4, 4).transpose(0, 2, 1)

        animations = document["animations"]
        self.cycles = frozenset(move["name"] for move in animations if move["extras"]["loops"])
        self._moves = {move["name"]: index for index, move in enumerate(animations)}
        keys = [self._poses(move) for move in animations]
        self._keys = np.concatenate(keys)
        self._counts = np.array([len(poses) for poses in keys])
        self._starts = self._counts.cumsum() - self._counts

    def mesh(self, name: str) -> tuple[dict[str, NDArray[Any]], NDArray[Any]]:
        """Its attributes by name, and its triangles' indices."""
        primitive = next(m for m in self._file.document["meshes"] if m["name"] == name)["primitives"][0]
        return self._file.meshes()[name], self._file.values(primitive["indices"])

    def sample(self, moves: tuple[str, ...], phases: Floats) -> Floats:
        """A pose for each move, with quaternions of about unit length."""
        which = [self._moves.get(move, self._moves[RESTING_MOVE]) for move in moves]
        spans = self._counts[which] - 1
        along = phases.clip(0, 1) * spans
        key = np.minimum(along.astype(int), spans - 1)
        rows = self._starts[which] + key
        return blend(self._keys[rows], self._keys[rows + 1], along - key)

    def _poses(self, animation: dict[str, Any]) -> Floats:
        samplers = animation["samplers"]
        poses = np.zeros((len(self._file.values(samplers[0]["input"])), len(self.joints) + 1, 4))
        for channel in animation["channels"]:
            target, keys = channel["target"], self._file.values(samplers[channel["sampler"]]["output"])
            if target["path"] == "rotation":
                poses[:, target["node"]] = keys
            else:
                poses[:, -1, :3] = keys
        return poses


def blend(start: Floats, end: Floats, shares: Floats) -> Floats:
    """Between two poses of each player, with each joint turning the short way."""
    signs = np.copysign(1, np.einsum("pjq,pjq->pj", start, end))
    signs[:, -1] = 1
    blended: Floats = start + (end * signs[..., None] - start) * shares[:, None, None]
    return blended
