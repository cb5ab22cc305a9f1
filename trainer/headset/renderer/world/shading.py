"""What all of the world's shaders share: the viewpoint and the light."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, cast

import moderngl
import numpy as np

from devices.headset.poses import Matrix
from trainer.body.scenery.sky import AMBIENT, OVERHEAD, SUN, SUNLIGHT

VIEW_BINDING = 3
CLIP_DISTANCES = range(0x3000, 0x3004)  # GL_CLIP_DISTANCE0 and the next three
_UNCUT = bytes(64)

_PRELUDE = f"""#version 330 core
layout(std140) uniform View {{ mat4 to_clip; mat4 to_edges; }};
const vec3 SUN = vec3{SUN};

float daylight(vec3 normal) {{
    return {AMBIENT} + {OVERHEAD} * normal.z + {SUNLIGHT} * max(dot(normal, SUN), 0.0);
}}
"""
# Goes round each vertex shader's own `main`, so that any of them can be cut off at a table's edges.
_CUTTING = """
out float gl_ClipDistance[4];
vec4 inside = vec4(0);

vec4 projected(vec3 place) {{
    inside = to_edges * vec4(place, 1);
    return to_clip * vec4(place, 1);
}}
#define main place_vertex
{}
#undef main
void main() {{
    place_vertex();
    for (int edge = 0; edge < 4; edge++) gl_ClipDistance[edge] = inside[edge];
}}
"""
_FILTERS = """
// How much of a pixel, `blur` wide and centred on `at`, lies between `low` and `high`.
float covered(float at, float low, float high, float blur) {
    return max(min(at + blur / 2, high) - max(at - blur / 2, low), 0.0) / blur;
}

// The same for stripes that fill the first `share` of every unit.
float striped(float at, float share) {
    float blur = max(fwidth(at), 1e-4);
    vec2 ends = at + vec2(-blur, blur) / 2;
    vec2 sums = floor(ends) * share + min(fract(ends), share);
    return (sums.y - sums.x) / blur;
}
"""


class Shading:
    def __init__(self, gl: moderngl.Context) -> None:
        self.gl = gl
        self._view = gl.buffer(reserve=128, dynamic=True)
        self._to_edges = _UNCUT

    def program(self, vertex: str, fragment: str) -> moderngl.Program:
        program = self.gl.program(_PRELUDE + _CUTTING.format(vertex), _PRELUDE + _FILTERS + fragment)
        cast(moderngl.UniformBlock, program["View"]).binding = VIEW_BINDING
        return program

    def look(self, to_clip: Matrix) -> None:
        self._view.orphan()
        self._view.write(to_clip.T.astype(np.float32).tobytes() + self._to_edges)
        self._view.bind_to_uniform_block(VIEW_BINDING)

    @contextmanager
    def cut_to(self, edges: bytes) -> Iterator[None]:
        """From the next `look`, only what is inside these `table_edges` is drawn."""
        self._to_edges = edges
        for distance in CLIP_DISTANCES:
            self.gl.enable_direct(distance)
        yield
        self._to_edges = _UNCUT  # Mesa's software renderer cuts even with the distances switched off
        for distance in CLIP_DISTANCES:
            self.gl.disable_direct(distance)


def table_edges(pitch_to_top: Matrix, reach: tuple[float, float]) -> bytes:
    """Four upright planes on the pitch. They are the same for both eyes, wherever the head goes."""
    x, y = reach
    edges: Matrix = np.array([[1, 0, 0, x], [-1, 0, 0, x], [0, 1, 0, y], [0, -1, 0, y]]) @ pitch_to_top
    return edges.T.astype(np.float32).tobytes()


def set_uniforms(program: moderngl.Program, **values: Any) -> None:
    for name, value in values.items():
        cast(moderngl.Uniform, program[name]).value = value
