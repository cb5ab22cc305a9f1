"""The mown grass and all that is painted on it.

Each pixel works out how much of it a line covers, so a far line grows faint and never breaks up.
"""

import math

import moderngl
import numpy as np

from profiles.formats import Pitch
from trainer.body.kits import GRASS
from trainer.body.scenery.surroundings import RUN_OFF_M
from trainer.headset.renderer.overlay.palette import MARK
from trainer.headset.renderer.world.frame_arrays import FrameArrays
from trainer.headset.renderer.world.shading import Shading, set_uniforms
from trainer.headset.scene import ViewCone

HORIZON_M = 400
STRIPES = 18
MARK_RADIUS_M = 0.8
_GRAIN_TEXELS = 128

_VERTEX = """
in vec2 corner;
out vec2 at;

void main() {
    at = corner;
    gl_Position = projected(vec3(corner, 0));
}
"""
_FRAGMENT = """
uniform sampler2D grain;
uniform vec3 green, mark;
uniform vec2 corner_flag, box, goal_area;  // the areas as depth and half width
uniform float half_line, run_off, stripe, penalty_spot, circle;
uniform vec3 ball;
uniform vec4 rider;  // his place, and the way his torso faces
uniform vec3 marked;  // a player's place, and the radius of his ring
uniform vec4 eyes;  // a place, and the way it is looked from
uniform vec2 cone;  // the cosine and sine of half of the view, or zero
in vec2 at;
out vec4 pixel;

vec2 blur;

float inside(vec2 p, vec2 half_size) {
    return covered(p.x, -half_size.x, half_size.x, blur.x) * covered(p.y, -half_size.y, half_size.y, blur.y);
}
float outline(vec2 p, vec2 half_size) {
    return inside(p, half_size + half_line) - inside(p, half_size - half_line);
}
float ring(vec2 p, float inner, float outer) {
    float radius = max(length(p), 1e-4);
    return covered(radius, inner, outer, dot(abs(p) / radius, blur) + 1e-4);
}
float arc(vec2 p, float radius) { return ring(p, radius - half_line, radius + half_line); }
float spot(vec2 p) { return ring(p, -0.12, 0.12) * inside(p, vec2(0.12)); }

float markings() {
    vec2 p = abs(at), from_goal = p - vec2(corner_flag.x, 0), from_spot = from_goal + vec2(penalty_spot, 0);
    float within = covered(p.x, -half_line, half_line, blur.x) + arc(p, circle) + spot(p)
        + outline(from_goal, box) + outline(from_goal, goal_area) + spot(from_spot)
        + arc(from_spot, circle) * covered(from_goal.x, -1e3, -box.x, blur.x)
        + arc(p - corner_flag, 1) * inside(p - corner_flag, vec2(1.1));
    return min(outline(p, corner_flag) + within * inside(p, corner_flag), 1.0);
}

// Straight below the ball. It spreads and softens as the ball climbs, inside a ring that closes as it drops.
float ball_shadow() {
    vec2 p = at - ball.xy;
    float radius = 0.15 + 0.05 * ball.z, soft = 0.25 + 0.5 * min(ball.z / 4, 1.0);
    float shade = 1 - smoothstep(1 - soft, 1 + soft, length(p) / radius);
    float hoop = 0.2 + 0.16 * ball.z;
    return max(0.88 * shade, 0.7 * smoothstep(0.4, 1.0, ball.z) * ring(p, hoop, hoop + 0.06));
}

// A seated rider cannot feel which way his player's body is open, so a chevron shows it.
float chevron() {
    vec2 p = at - rider.xy;
    float ahead = dot(p, rider.zw), aside = abs(p.x * rider.w - p.y * rider.z), soft = blur.x + blur.y;
    return covered(ahead + 0.7 * aside, 1.2, 1.28, soft) * covered(aside, -1, 0.2, soft);
}

// How far a pixel is outside the view cone. With no cone, all is inside.
float outside_cone() {
    vec2 p = at - eyes.xy;
    float ahead = dot(p, eyes.zw), aside = abs(p.x * eyes.w - p.y * eyes.z);
    return clamp((aside * cone.x - ahead * cone.y) / (blur.x + blur.y), 0.0, 1.0);
}

void main() {
    blur = max(fwidth(at), 1e-4);
    vec2 swathes = at / stripe / 2;
    float mown = 0.26 * (striped(swathes.x, 0.5) - 0.5) + 0.07 * (striped(swathes.y, 0.5) - 0.5);
    float rough = 0.3 * texture(grain, at / 2.3).r + 0.12 * texture(grain, at / 61).r - 0.21;
    float kept = inside(at, corner_flag + run_off);
    vec3 colour = green * mix(vec3(0.95, 0.8, 0.7), vec3(1 + mown), kept);
    colour = mix(colour, vec3(0.88), max(markings(), 0.4 * chevron())) * (1 + rough);
    colour = mix(colour, vec3(0.22 * colour.g), 0.85 * outside_cone());
    colour = mix(colour, mark, ring(at - marked.xy, 0.75 * marked.z, marked.z));
    pixel = vec4(colour * (1 - ball_shadow()), 1);
}
"""
_NOWHERE = (1e4, 1e4, 0)


class Grass:
    def __init__(self, shading: Shading) -> None:
        gl = shading.gl
        self._program = shading.program(_VERTEX, _FRAGMENT)
        corners = HORIZON_M * np.array([(-1, -1), (1, -1), (-1, 1), (1, 1)], dtype=np.float32)
        self._array = gl.vertex_array(self._program, [(gl.buffer(corners), "2f", "corner")])
        self._grain = gl.texture((_GRAIN_TEXELS,) * 2, 1, np.random.default_rng(0).bytes(_GRAIN_TEXELS**2))
        self._grain.build_mipmaps()
        set_uniforms(self._program, green=GRASS, mark=MARK[:3], run_off=RUN_OFF_M)

    def mark_out(self, pitch: Pitch, line_m: float) -> None:
        set_uniforms(
            self._program,
            half_line=line_m / 2,
            corner_flag=(pitch.length_m / 2, pitch.width_m / 2),
            box=(pitch.box_depth_m, pitch.box_width_m / 2),
            goal_area=(pitch.goal_area_depth_m, pitch.goal_width_m / 2 + pitch.goal_area_depth_m),
            stripe=pitch.length_m / STRIPES,
            penalty_spot=pitch.penalty_spot_m,
            circle=pitch.restart_distance_m,
        )

    def place(self, frame: FrameArrays | None, rider: int | None) -> None:
        """With nothing highlighted."""
        stance: tuple[float, ...] = (*_NOWHERE, 0.0)
        if frame and rider is not None:
            stance = (*frame.places[rider], *_direction(frame.headings_deg[rider, 1]))
        ball = tuple(frame.ball) if frame else _NOWHERE
        set_uniforms(self._program, ball=ball, rider=stance, marked=_NOWHERE, cone=(0, 0))

    def highlight(self, frame: FrameArrays, marked: int | None, cone: ViewCone | None, size: float) -> None:
        """`marked` is a row, and the figures are `size` times life."""
        ring = _NOWHERE if marked is None else (*frame.places[marked], size * MARK_RADIUS_M)
        set_uniforms(self._program, marked=ring)
        if cone and frame.you is not None:
            eyes = (*frame.places[frame.you], *_direction(cone.heading_deg))
            set_uniforms(self._program, eyes=eyes, cone=_direction(cone.half_deg))

    def draw(self) -> None:
        self._grain.use(0)
        self._array.render(moderngl.TRIANGLE_STRIP)


def _direction(degrees: float) -> tuple[float, float]:
    return math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
