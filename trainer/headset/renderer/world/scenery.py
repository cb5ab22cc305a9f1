"""Draws all that stands still round a pitch of one size."""

import moderngl

from profiles.formats import Pitch
from trainer.headset.renderer.world import goals
from trainer.headset.renderer.world.shading import Shading
from trainer.headset.renderer.world.shapes import Mesh, joined
from trainer.headset.renderer.world.surroundings import surroundings

VERTEX = """
in vec3 corner;
in vec3 paint;
out vec3 at;
out vec3 colour;

void main() {
    at = corner;
    colour = paint;
    gl_Position = projected(corner);
}
"""
_SOLID = """
in vec3 at;
in vec3 colour;
out vec4 pixel;

void main() { pixel = vec4(colour * daylight(normalize(cross(dFdx(at), dFdy(at)))), 1); }
"""
_NETTING = """
in vec3 colour;
out vec4 pixel;

void main() {
    vec2 meshes = colour.xy / 0.14;
    pixel = vec4(vec3(0.85), 1 - (1 - striped(meshes.x, 0.07)) * (1 - striped(meshes.y, 0.07)));
}
"""


def mesh_array(program: moderngl.Program, mesh: Mesh) -> moderngl.VertexArray:
    return program.ctx.vertex_array(program, [(program.ctx.buffer(mesh), "3f 3f", "corner", "paint")])


class Scenery:
    def __init__(self, shading: Shading, pitch: Pitch, *, is_model: bool = False) -> None:
        self.pitch = pitch
        solids = joined([goals.frames_and_flags(pitch), *([] if is_model else [surroundings(pitch)])])
        self.solids = mesh_array(shading.program(VERTEX, _SOLID), solids)
        self.nets = mesh_array(shading.program(VERTEX, _NETTING), goals.nets(pitch))
