"""Unlit triangles that may change every frame."""

from collections.abc import Callable
from typing import TypeVarTuple

import moderngl
import numpy as np

from devices.headset.poses import Matrix
from trainer.body.scenery.shapes import Mesh
from trainer.headset.renderer.world.shading import Shading

Content = TypeVarTuple("Content")

FRAGMENT_SHADER = """
in vec3 colour;
out vec4 pixel;

void main() { pixel = vec4(colour, 1); }
"""


class Flat:
    def __init__(self, shading: Shading, program: moderngl.Program) -> None:
        self._shading = shading
        self._corners = program.ctx.buffer(reserve=24, dynamic=True)
        self._array = program.ctx.vertex_array(program, [(self._corners, "3f 3f", "corner", "paint")])
        self._content: object = None
        self._count = 0

    def show(self, build: Callable[[*Content], list[Mesh]], *content: *Content) -> None:
        """Build the content, unless it is showing already."""
        if content == self._content:
            return
        meshes = build(*content)
        self._content, self._count = content, sum(map(len, meshes))
        if meshes:
            corners = np.concatenate(meshes)
            self._corners.orphan(corners.nbytes)
            self._corners.write(corners)

    def draw(self, to_clip: Matrix) -> None:
        if self._count:
            self._shading.look(to_clip)
            self._array.render(vertices=self._count)
