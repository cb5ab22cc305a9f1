"""What floats in the world, facing the viewer: energy bars, a ring round a far ball, a player's marker."""

import moderngl
import numpy as np

from trainer.body.kits import linear
from trainer.headset.renderer.overlay.palette import MARK
from trainer.headset.renderer.world.ball import RADIUS_M
from trainer.headset.renderer.world.frame_arrays import Floats, FrameArrays
from trainer.headset.renderer.world.shading import Shading, set_uniforms

BAR_HEIGHT_M = 2.08
HEADROOM_M = 0.2  # a jumping head lifts the bar, and a bobbing one does not
# Light, middling and dark, so that they can be told apart without their hues.
BURST, RECOVERABLE, GONE = linear("b6ff7a"), linear("c08a4e"), linear("3a1c24")
BALL_RING = linear("ffffff")

_VERTEX = """
uniform vec3 viewer;
in vec3 centre;
in vec2 energy;  // -1 for the ball, and -2 for the marker
out vec2 at;
flat out vec2 levels;
flat out float strength;

void main() {
    at = 2 * vec2(gl_VertexID & 1, gl_VertexID >> 1) - 1;
    levels = energy;
    float away = distance(centre, viewer);
    vec3 ahead = (centre - viewer) / away;
    vec3 right = normalize(vec3(ahead.y, -ahead.x, 0) + 1e-6), up = cross(right, ahead);
    bool ball = energy.x == -1, marker = energy.x == -2;
    // Each keeps a readable size far off, and is gone before it comes close enough to be in the way.
    vec2 size = ball ? vec2(0.12 + 0.011 * away) : vec2(1, 0.17) * (0.17 + 0.011 * away);
    strength = ball ? 0.85 * smoothstep(12.0, 20.0, away) : smoothstep(1.0, 2.0, away);
    if (marker) {
        size = vec2(0.05 + 0.028 * away);
        strength = 1;
    }
    gl_Position = projected(centre + right * at.x * size.x + up * (at.y + float(marker)) * size.y);
    if (ball || marker) gl_Position.z = -0.99 * abs(gl_Position.w);  // never lost behind a player
}
"""
_FRAGMENT = """
uniform vec3 burst, recoverable, gone, ring, mark;
in vec2 at;
flat in vec2 levels;
flat in float strength;
out vec4 pixel;

void main() {
    vec2 blur = fwidth(at) + 1e-4;
    if (levels.x == -2) {  // a triangle on its point, with a dark edge
        float inside = min((at.y + 1) * 0.447 - abs(at.x) * 0.894, 0.8 - at.y);
        pixel = vec4(mark * covered(inside, 0.12, 2, blur.x), covered(inside, 0, 2, blur.x));
        return;
    }
    if (levels.x < 0) {
        float radius = length(at), edged = covered(radius, 0.62, 0.92, blur.x);
        pixel = vec4(ring * covered(radius, 0.68, 0.86, blur.x) / max(edged, 1e-3), edged * strength);
        return;
    }
    vec2 ends = 0.96 * (2 * levels - 1);
    vec3 colour = burst * covered(at.x, -0.96, ends.x, blur.x)
        + recoverable * covered(at.x, ends.x, ends.y, blur.x) + gone * covered(at.x, ends.y, 0.96, blur.x);
    pixel = vec4(colour * covered(at.y, -0.72, 0.72, blur.y), strength);
}
"""


class Billboards:
    def __init__(self, shading: Shading) -> None:
        self._program = shading.program(_VERTEX, _FRAGMENT)
        set_uniforms(
            self._program, burst=BURST, recoverable=RECOVERABLE, gone=GONE, ring=BALL_RING, mark=MARK[:3]
        )
        self._signs = shading.gl.buffer(reserve=20, dynamic=True)
        self._array = shading.gl.vertex_array(self._program, [(self._signs, "3f 2f/i", "centre", "energy")])
        self._count = 0

    def place(
        self, frame: FrameArrays, rider: int | None, marked: int | None, viewer: Floats, crowns_m: Floats
    ) -> None:
        """The player in row `marked` has the marker in place of his bar."""
        shown, energies = frame.in_focus & (np.arange(len(frame.shirts)) != rider), frame.energies
        if marked is not None:
            energies = energies.copy()
            shown[marked], energies[marked] = True, -2
        signs = np.empty((shown.sum() + 1, 5), dtype=np.float32)
        signs[:-1, :2], signs[:-1, 3:] = frame.places[shown], energies[shown]
        signs[:-1, 2] = np.maximum(BAR_HEIGHT_M, crowns_m[shown] + HEADROOM_M)
        signs[-1] = (*frame.ball[:2], frame.ball[2] + RADIUS_M, -1, -1)
        self._count = len(signs)
        self._signs.orphan(signs.nbytes)
        self._signs.write(signs)
        set_uniforms(self._program, viewer=tuple(viewer))

    def draw(self) -> None:
        self._array.render(moderngl.TRIANGLE_STRIP, vertices=4, instances=self._count)
