"""Draws the scenery's glTF file."""

import moderngl
import numpy as np

from profiles.formats import Pitch
from trainer.body.glb import Reader
from trainer.headset.renderer.world.shading import Shading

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
SOLID = """
in vec3 colour;
out vec4 pixel;

void main() { pixel = vec4(colour, 1); }
"""
_NETTING = """
in vec3 colour;
out vec4 pixel;

void main() { pixel = vec4(vec3(0.85), 1 - (1 - striped(colour.x, 0.07)) * (1 - striped(colour.y, 0.07))); }
"""
_SKY = """
in vec3 at;
in vec3 colour;
out vec4 pixel;

void main() {
    float off_sun = distance(normalize(at), SUN);
    float glow = 0.3 * exp(-6 * off_sun) + smoothstep(0.035, 0.02, off_sun);
    pixel = vec4(colour + glow * vec3(1, 0.9, 0.6), 1);
}
"""


class Scenery:
    def __init__(self, shading: Shading, pitch: Pitch, glb: bytes) -> None:
        meshes = Reader(glb).meshes()

        def array(fragment: str, *names: str) -> moderngl.VertexArray:
            vertices = np.vstack([np.hstack(list(meshes[name].values())) for name in names if name in meshes])
            content = shading.gl.buffer(vertices), f"3f {vertices.shape[1] - 3}f", "corner", "paint"
            return shading.gl.vertex_array(shading.program(VERTEX, fragment), [content])

        self.pitch = pitch
        self.solids, self.nets = array(SOLID, "goals", "surroundings"), array(_NETTING, "nets")
        self.sky = array(_SKY, "sky") if "sky" in meshes else None
