"""A flat sheet of plates, arrows and letters, drawn in one call.

A sheet is laid out in degrees as seen at its middle, with +x right and +y up.
"""

import math
from collections.abc import Callable, Sequence
from itertools import chain
from typing import TypeVarTuple, cast

import moderngl
import numpy as np
from numpy.typing import NDArray

from devices.headset import poses
from devices.headset.poses import Matrix
from trainer.headset.renderer.overlay.palette import Ink
from trainer.headset.scene import Box

Content = TypeVarTuple("Content")
Quad = tuple[float, ...]  # its box, its detail, its ink and its shape
QUAD_NUMBERS = 13
LETTER, PLATE, ARROW, RIM = range(4)  # the shaders' shapes

VERTEX_SHADER = """
#version 330 core
uniform mat4 to_clip;
in vec4 box;
in vec4 detail;
in vec4 ink;
in float shape;
out vec2 spot;
flat out vec2 half_size;
flat out vec4 quad_detail;
flat out vec4 quad_ink;
flat out int quad_shape;

void main() {
    quad_shape = int(shape);
    half_size = (box.zw - box.xy) / 2;
    float soft_edge = quad_shape == 0 ? 0.0 : 0.15;
    spot = (2 * vec2(gl_VertexID & 1, gl_VertexID >> 1) - 1) * (half_size + soft_edge);
    gl_Position = to_clip * vec4((box.xy + box.zw) / 2 + spot, 0, 1);
    quad_detail = detail;
    quad_ink = ink;
}
"""
FRAGMENT_SHADER = """
#version 330 core
uniform sampler2D atlas;
uniform float opacity;
in vec2 spot;
flat in vec2 half_size;
flat in vec4 quad_detail;
flat in vec4 quad_ink;
flat in int quad_shape;
out vec4 pixel;

float outside_plate(vec2 at, vec2 reach, float radius) {
    vec2 beyond = abs(at) - reach + radius;
    return length(max(beyond, 0)) + min(max(beyond.x, beyond.y), 0) - radius;
}

float outside_arrow(vec2 at) {
    float neck = half_size.x - half_size.y;
    float tip = max((at.x + abs(at.y) - half_size.x) * 0.7071, neck - at.x);
    float shaft = outside_plate(at + vec2(half_size.y / 4, 0), half_size - half_size.y * vec2(0.25, 0.6), 0);
    return min(tip, max(shaft, (at.x + abs(at.y) - half_size.x) * 0.7071));
}

void main() {
    vec2 texel = mix(quad_detail.xy, quad_detail.zw, spot / half_size / 2 + 0.5);
    float cover = texture(atlas, texel / textureSize(atlas, 0), -0.5).r;  // half a level sharper
    float pixel_size = length(fwidth(spot)) * 0.7071;
    if (quad_shape == 1) {
        cover = 0.5 - outside_plate(spot, half_size, quad_detail.x) / pixel_size;
    } else if (quad_shape == 2) {
        cover = 0.5 - (outside_arrow(spot * vec2(quad_detail.x, 1)) + quad_detail.y) / pixel_size;
    } else if (quad_shape == 3) {
        float lit = 1 - smoothstep(quad_detail.x, quad_detail.y, degrees(atan(radians(length(spot)))));
        cover = 1 - lit * lit;  // squared, as the eye would see an even ramp of light as a hard edge
    }
    pixel = vec4(quad_ink.rgb, quad_ink.a * clamp(cover, 0, 1) * opacity);
}
"""


def plate(box: Box, ink: Ink, radius: float = 0.8) -> Quad:
    left, bottom, right, top = box
    return *box, min(radius, (right - left) / 2, (top - bottom) / 2), 0, 0, 0, *ink, PLATE


def arrow(box: Box, rightwards: int, ink: Ink, inset: float = 0) -> Quad:
    return *box, rightwards, inset, 0, 0, *ink, ARROW


def rim(clear_deg: float, dark_deg: float, ink: Ink) -> Quad:
    """Covers all that is further than an angle from the sheet's middle, out to the edge of any lens."""
    reach = math.degrees(math.tan(math.radians(85)))
    return -reach, -reach, reach, reach, clear_deg, dark_deg, 0, 0, *ink, RIM


def facing(distance_m: float, up_deg: float = 0) -> Matrix:
    """From a sheet to the space it hangs in: ahead of the origin, and square on to it."""
    degree_m = distance_m * math.radians(1)
    cos, sin = math.cos(math.radians(up_deg)), math.sin(math.radians(up_deg))
    return np.array(
        [
            [0, -sin * degree_m, 0, cos * distance_m],
            [-degree_m, 0, 0, 0],
            [0, cos * degree_m, 0, sin * distance_m],
            [0, 0, 0, 1],
        ]
    )


def shifted(up: float) -> Matrix:
    """Slides a sheet within its own plane."""
    return poses.upright(0, up, 0, 0)


class QuadBatch:
    def __init__(self, program: moderngl.Program) -> None:
        self._to_clip = cast(moderngl.Uniform, program["to_clip"])
        self._opacity = cast(moderngl.Uniform, program["opacity"])
        self._quads = program.ctx.buffer(reserve=1, dynamic=True)
        self._array = program.ctx.vertex_array(
            program, [(self._quads, "4f 4f 4f f/i", "box", "detail", "ink", "shape")]
        )
        self._content: object = None
        self._count = 0

    def show(self, lay_out: Callable[[*Content], Sequence[Quad]], *content: *Content) -> None:
        """Lay the content out, unless it is showing already. Later quads cover earlier ones."""
        if content == self._content:
            return
        quads = lay_out(*content)
        self.fill(np.fromiter(chain.from_iterable(quads), np.float32).reshape(-1, QUAD_NUMBERS))
        self._content = content

    def fill(self, quads: NDArray[np.float32]) -> None:
        """With a row for each quad."""
        self._content, self._count = None, len(quads)
        if self._count:
            self._quads.orphan(quads.nbytes)
            self._quads.write(quads)

    def draw(self, space_to_clip: Matrix, place: Matrix, opacity: float = 1) -> None:
        if self._count and opacity > 0:
            self._to_clip.write((space_to_clip @ place).T.astype(np.float32).tobytes())
            self._opacity.value = opacity
            self._array.render(moderngl.TRIANGLE_STRIP, vertices=4, instances=self._count)
