"""Draws every copy of one mesh in one call."""

from collections.abc import Sequence
from typing import NamedTuple

import moderngl
import numpy as np

from trainer.scene import colours
from trainer.scene.shapes import Mesh

VERTEX_SHADER = """
#version 330 core
uniform mat4 to_clip;
in vec3 corner;
in vec4 paint;
in vec4 place;
in vec3 tint;
flat out vec3 colour;

void main() {
    float heading = radians(place.w);
    vec2 turned = mat2(cos(heading), sin(heading), -sin(heading), cos(heading)) * corner.xy;
    gl_Position = to_clip * vec4(place.xyz + vec3(turned, corner.z), 1);
    colour = paint.rgb + paint.a * tint;
}
"""
FRAGMENT_SHADER = """
#version 330 core
flat in vec3 colour;
out vec4 pixel;

void main() {
    pixel = vec4(colour, 1);
}
"""


class Copy(NamedTuple):
    x_m: float = 0
    y_m: float = 0
    z_m: float = 0
    heading_deg: float = 0
    tint: colours.Colour = colours.WHITE


class Batch:
    def __init__(self, program: moderngl.Program, mesh: Mesh, copies: Sequence[Copy] = ()) -> None:
        self._vertices = program.ctx.buffer(mesh)
        self._copies = program.ctx.buffer(reserve=1, dynamic=True)
        self._array = program.ctx.vertex_array(
            program,
            [(self._vertices, "3f 4f", "corner", "paint"), (self._copies, "4f 3f/i", "place", "tint")],
        )
        self.place(copies)

    def place(self, copies: Sequence[Copy]) -> None:
        self._count = len(copies)
        if copies:
            rows = np.array([(*copy[:4], *copy.tint) for copy in copies], dtype=np.float32)
            self._copies.orphan(rows.nbytes)
            self._copies.write(rows)

    def draw(self) -> None:
        if self._count:
            self._array.render(instances=self._count)

    def release(self) -> None:
        self._array.release()
        self._vertices.release()
        self._copies.release()
