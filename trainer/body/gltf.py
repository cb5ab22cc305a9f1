"""The footballer as a glTF file, which both the headset and the page load."""

from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from trainer.body import glb, mesh, mesh_digits
from trainer.body.kits import KITS, SKINS, KitPart
from trainer.body.mesh_shapes import Surface
from trainer.body.moves import Move
from trainer.body.moves.baked import Baked, baked_for_playing, with_baked
from trainer.body.skeleton import JOINT_INDEX, JOINTS, rest_positions

_ATTRIBUTES = {"NORMAL": "normal", "JOINTS_0": "joints", "WEIGHTS_0": "weights", "_PART": "part"}


@lru_cache(2)
def footballer_glb(baked: Baked | None = None) -> bytes:
    """With the built-in moves, or with those that a user has baked in their place."""
    moves = with_baked(baked)
    file = glb.Writer()
    unbind = np.tile(np.eye(4, dtype=np.float32), (len(JOINTS), 1, 1))
    unbind[:, 3, :3] = -rest_positions()  # glTF stores columns
    hips = JOINT_INDEX["hips"]
    return file.pack(
        {
            "scenes": [{"nodes": [hips, len(JOINTS)]}],
            "nodes": [*_joint_nodes(), {"name": "footballer", "mesh": 0, "skin": 0}],
            "skins": [
                {
                    "joints": list(range(len(JOINTS))),
                    "skeleton": hips,
                    "inverseBindMatrices": file.add(unbind),
                }
            ],
            "materials": [
                {"name": "kit", "pbrMetallicRoughness": {"metallicFactor": 0, "roughnessFactor": 0.85}}
            ],
            "meshes": [
                _mesh(file, "footballer", mesh.footballer(), _ATTRIBUTES),
                _mesh(file, "digits", mesh_digits.digits(), _ATTRIBUTES | {"_GLYPH": "glyph"}),
            ],
            "animations": [_animation(file, name, move) for name, move in moves.items()],
            "extras": {"parts": [part.name.lower() for part in KitPart], "kits": KITS, "skins": SKINS},
        }
    )


def station_footballer_glb(data_dir: Path | None) -> bytes:
    return footballer_glb(data_dir and baked_for_playing(data_dir))


def _joint_nodes() -> list[dict[str, Any]]:
    nodes = []
    for joint in JOINTS:
        node: dict[str, Any] = {"name": joint.name, "translation": joint.offset}
        if children := [index for index, child in enumerate(JOINTS) if child.parent == joint.name]:
            node["children"] = children
        nodes.append(node)
    return nodes


def _mesh(file: glb.Writer, name: str, surface: Surface, fields: dict[str, str]) -> dict[str, Any]:
    vertices, indices = np.unique(surface, return_inverse=True)
    home = np.array(KITS["home"], dtype=np.float32)
    attributes = {
        "POSITION": file.add(vertices["position"], glb.VERTICES, bounded=True),
        "COLOR_0": file.add(home[vertices["part"].astype(int)], glb.VERTICES),
        **{attribute: file.add(vertices[field], glb.VERTICES) for attribute, field in fields.items()},
    }
    triangles = file.add(indices.astype(np.uint16), glb.INDICES)
    return {"name": name, "primitives": [{"attributes": attributes, "indices": triangles, "material": 0}]}


def _animation(file: glb.Writer, name: str, move: Move) -> dict[str, Any]:
    rotations, hips = move.sample()
    times = file.add(np.linspace(0, 1, len(hips), dtype=np.float32), bounded=True)
    tracks = [(joint, "rotation", rotations[:, joint]) for joint in range(len(JOINTS))]
    tracks.append((JOINT_INDEX["hips"], "translation", hips))
    return {
        "name": name,
        "samplers": [
            {"input": times, "output": file.add(keys), "interpolation": "LINEAR"} for _, _, keys in tracks
        ],
        "channels": [
            {"sampler": index, "target": {"node": joint, "path": path}}
            for index, (joint, path, _) in enumerate(tracks)
        ],
        "extras": {"loops": move.loops},
    }
