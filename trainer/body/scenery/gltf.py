"""The scenery as glTF files, which both the headset and the page load. Daylight is baked into the colours."""

from typing import Any

import numpy as np

from profiles.formats import FORMATS, Pitch
from profiles.names import FormatName
from trainer.body import glb
from trainer.body.scenery import goals, sky, surroundings
from trainer.body.scenery.shapes import Mesh

_Z_UP_TO_Y_UP = (-(0.5**0.5), 0, 0, 0.5**0.5)
_TEXTURED = {"nets": 0.14, "lettering": 0}  # how opaque each is to a viewer that gives it no texture


def scenery_glb(name: FormatName) -> bytes:
    pitch = FORMATS[name].pitch
    return _packed(
        goals=sky.lit(goals.frames_and_flags(pitch)),
        nets=goals.nets(pitch),
        surroundings=sky.lit(surroundings.surroundings(pitch)),
        lettering=surroundings.lettering(pitch),
        sky=sky.sky(),
    )


def goals_glb(length_m: float, width_m: float) -> bytes:
    """Only the goals and flags, for looking at a game from above."""
    pitch = pitch_of_size(length_m, width_m)
    return _packed(goals=sky.lit(goals.frames_and_flags(pitch)), nets=goals.nets(pitch))


def pitch_of_size(length_m: float, width_m: float) -> Pitch:
    """A tracked pitch may be any size, and takes its goals and markings from the nearest format."""
    nearest = min((each.pitch for each in FORMATS.values()), key=lambda pitch: abs(pitch.length_m - length_m))
    return nearest.model_copy(update={"length_m": length_m, "width_m": width_m})


def _packed(**meshes: Mesh) -> bytes:
    file = glb.Writer()
    return file.pack(
        {
            "extensionsUsed": ["KHR_materials_unlit"],
            "scenes": [{"nodes": list(range(len(meshes)))}],
            "nodes": [
                {"name": name, "mesh": at, "rotation": _Z_UP_TO_Y_UP} for at, name in enumerate(meshes)
            ],
            "materials": [_material(name) for name in meshes],
            "meshes": [
                {"name": name, "primitives": [{"attributes": _attributes(file, name, mesh), "material": at}]}
                for at, (name, mesh) in enumerate(meshes.items())
            ],
        }
    )


def _attributes(file: glb.Writer, name: str, mesh: Mesh) -> dict[str, int]:
    key, paint = (
        ("TEXCOORD_0", mesh[:, 3:5]) if name in _TEXTURED else ("COLOR_0", np.clip(mesh[:, 3:], 0, 1))
    )
    return {"POSITION": file.add(mesh[:, :3], glb.VERTICES, bounded=True), key: file.add(paint, glb.VERTICES)}


def _material(name: str) -> dict[str, Any]:
    material: dict[str, Any] = {"extensions": {"KHR_materials_unlit": {}}}
    if name in _TEXTURED:
        colour = {"baseColorFactor": (1, 1, 1, _TEXTURED[name])}
        material |= {"alphaMode": "BLEND", "doubleSided": True, "pbrMetallicRoughness": colour}
    return material
