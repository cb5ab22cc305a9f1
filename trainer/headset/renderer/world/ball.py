"""The ball, which rolls as far as it travels."""

import math

import numpy as np

from trainer.body.scenery.shapes import globe, lathe
from trainer.headset.renderer.world.frame_arrays import Floats
from trainer.headset.renderer.world.shading import Shading, set_uniforms

RADIUS_M = 0.11
AIRBORNE_M = 0.1
SPIN_IN_AIR = 0.2  # of the turning that rolling would give

_VERTEX = """
uniform vec4 ball;  // centre and radius
uniform mat3 spin;
in vec3 corner;
out vec3 on_ball;
out vec3 normal;

void main() {
    on_ball = corner;
    normal = spin * corner;
    gl_Position = projected(ball.xyz + ball.w * normal);
}
"""
_FRAGMENT = """
in vec3 on_ball;
in vec3 normal;
out vec4 pixel;

void main() {
    // Twelve patches, at the corners of an icosahedron. They fade when too small to see.
    vec3 p = abs(normalize(on_ball));
    vec3 nearness = 0.5257 * p + 0.8507 * p.yzx;
    float nearest = max(nearness.x, max(nearness.y, nearness.z)), blur = length(fwidth(on_ball));
    float dark = covered(nearest, 0.955, 2, 0.2 * blur + 1e-4) * (1 - smoothstep(0.4, 0.9, blur));
    pixel = vec4(vec3(mix(1.15, 0.06, dark) * daylight(normalize(normal))), 1);
}
"""


class Ball:
    def __init__(self, shading: Shading) -> None:
        self._program = shading.program(_VERTEX, _FRAGMENT)
        sphere = shading.gl.buffer(lathe(0, 0, globe(1, 12), (1, 1, 1), sides=20))
        self._array = shading.gl.vertex_array(self._program, [(sphere, "3f 3x4", "corner")])
        self._place: Floats = np.zeros(3)
        self._spin: Floats = np.eye(3)

    def place(self, bottom: Floats, size: float = 1) -> None:
        self._spin = rolled((bottom - self._place) / size, bottom[2] > AIRBORNE_M) @ self._spin
        self._place = bottom
        (x, y, z), radius_m = bottom, size * RADIUS_M
        set_uniforms(self._program, ball=(x, y, z + radius_m, radius_m), spin=tuple(self._spin.T.flat))

    def draw(self) -> None:
        self._array.render()


def rolled(travel: Floats, airborne: bool) -> Floats:
    """The turn that a ball makes on the way."""
    turn = math.hypot(travel[0], travel[1]) / RADIUS_M * (SPIN_IN_AIR if airborne else 1)
    heading, cos, sin = math.atan2(travel[1], travel[0]), math.cos(turn), math.sin(turn)
    x, y, sag = math.cos(heading), math.sin(heading), cos - 1
    return np.array(
        [
            [1 + sag * x * x, sag * x * y, sin * x],
            [sag * x * y, 1 + sag * y * y, sin * y],
            [-sin * x, -sin * y, cos],
        ]
    )
