"""Every player in three draw calls: shadows, bodies and shirt numbers."""

from functools import cache

import moderngl
import numpy as np

from trainer.body.kits import SKINS, KitPart, dressed
from trainer.body.mesh_digits import glyphs
from trainer.body.skeleton import HEIGHT_M
from trainer.headset.renderer.world.footballer import Footballer
from trainer.headset.renderer.world.frame_arrays import Floats, FrameArrays, Shirt
from trainer.headset.renderer.world.posing import Poser
from trainer.headset.renderer.world.shading import Shading, set_uniforms

HIPS_BELOW_EYES_M = 0.6  # at least, however low the eyes are set or high the rider's player jumps

# A row of `players` is one man: three texels a joint, his glyphs and whether he is the rider, his colours.
_SKINNING = """
uniform sampler2D players;
in vec3 position;
in vec4 joints;
in vec4 weights;

vec4 texel(int column) { return texelFetch(players, ivec2(column, gl_InstanceID), 0); }
mat3x4 joint(int index) { return mat3x4(texel(3 * index), texel(3 * index + 1), texel(3 * index + 2)); }
mat3x4 skinning() { return joint(int(joints.x)) * weights.x + joint(int(joints.y)) * weights.y; }
"""
_BODY_VERTEX = """
uniform int details, above_waist, shirt, trim;
uniform vec3 waist;
in vec3 normal;
in float part;
in float glyph;
centroid out vec3 colour;

void main() {
    vec4 who = texel(details);
    bool rider = who.z > 0;
    if (glyph >= 0 && (rider || (glyph != who.x && glyph != who.y))) {
        gl_Position = vec4(2, 2, 2, 1);
        return;
    }
    // The rider's own trunk, arms and head would swing through the view, so they fold into the waist.
    bool folded = rider && (above_waist >> int(joints.x) & 1) == 1;
    mat3x4 pose = folded ? joint(0) : skinning();
    gl_Position = projected(vec4(folded ? waist : position, 1) * pose);
    int worn = rider && part == trim && position.y > 0.9 ? shirt : int(part);  // no stripe across the fold
    colour = texel(details + 1 + worn).rgb * daylight(normalize(vec4(normal, 0) * pose));
}
"""
_BODY_FRAGMENT = """
centroid in vec3 colour;
out vec4 pixel;

void main() { pixel = vec4(colour, 1); }
"""
_SHADOW_VERTEX = """
void main() {
    vec3 at = vec4(position, 1) * skinning();
    gl_Position = projected(vec3(at.xy - SUN.xy / SUN.z * at.z, 0));
}
"""
_SHADOW_FRAGMENT = """
out vec4 pixel;

void main() {
    pixel = vec4(0, 0.005, 0.02, 0.5);
    gl_FragDepth = 0.99999;  // all at one depth, so that no spot is darkened twice
}
"""


class Players:
    def __init__(self, shading: Shading, footballer: Footballer) -> None:
        self._gl, self._footballer, self._poser = shading.gl, footballer, Poser(footballer)
        self._details = 3 * len(footballer.joints)
        self._texture = cache(lambda rows: self._gl.texture(self._table.shape[1::-1], 4, dtype="f4"))
        self._shirts: tuple[Shirt, ...] = ()
        self._table = self._dress(())

        body = shading.program(_SKINNING + _BODY_VERTEX, _BODY_FRAGMENT)
        spine = footballer.joints["spine"]
        above_waist = {spine}
        for joint, parent in footballer.parents.items():
            if parent in above_waist:
                above_waist.add(joint)
        set_uniforms(
            body,
            details=self._details,
            shirt=KitPart.SHIRT,
            trim=KitPart.TRIM,
            above_waist=sum(1 << joint for joint in above_waist),
            waist=tuple(-footballer.unbind[spine, :3, 3]),
        )
        self._bodies, self._numbers = self._array(body, "footballer"), self._array(body, "digits")
        shadow = shading.program(_SKINNING + _SHADOW_VERTEX, _SHADOW_FRAGMENT)
        self._shadows = self._array(shadow, "footballer")

    def place(self, frame: FrameArrays, rider: int | None, eyes_m: float, size: float = 1) -> None:
        """The player in row `rider` is shown from the waist down, and kept below eyes at that height."""
        if frame.shirts != self._shirts:
            self._shirts, self._table = frame.shirts, self._dress(frame.shirts)
        if count := len(self._shirts):
            skinning = self._poser.skinning(frame)
            if size != 1:
                skinning[:, :, :3] *= size
                skinning[:, :, :2, 3] += (1 - size) * frame.places[:, None]
            if rider is not None:
                hips_m = skinning[rider, 0, 2] @ (*self._footballer.offsets[0], 1)
                skinning[rider, :, 2] *= np.clip((eyes_m - HIPS_BELOW_EYES_M) / max(hips_m, 0.1), 0.1, 1)
            self._table[:, : self._details] = skinning[:, :, :3].reshape(count, -1, 4)
            self._table[:, self._details, 2] = np.arange(count) == rider
            self._texture(count).write(self._table)

    def crown_heights_m(self) -> Floats:
        """How far off the ground the top of each head was last placed."""
        heights: Floats = self._table[:, 3 * self._footballer.joints["head"] + 2] @ np.array(
            [0, HEIGHT_M, 0, 1]
        )
        return heights

    def draw_shadows(self) -> None:
        self._draw(self._shadows)

    def draw(self) -> None:
        self._draw(self._bodies)
        self._draw(self._numbers)

    def _draw(self, array: moderngl.VertexArray) -> None:
        if count := len(self._shirts):
            self._texture(count).use(0)
            array.render(instances=count)

    def _dress(self, shirts: tuple[Shirt, ...]) -> np.ndarray:
        table = np.zeros((len(shirts), self._details + 1 + len(KitPart), 4), dtype=np.float32)
        for row, shirt in zip(table, shirts, strict=True):
            row[self._details, :2] = glyphs(shirt.number)
            row[self._details + 1 :, :3] = dressed(shirt.kit, shirt.id % len(SKINS))
        return table

    def _array(self, program: moderngl.Program, mesh: str) -> moderngl.VertexArray:
        attributes, indices = self._footballer.mesh(mesh)
        attributes.setdefault("_GLYPH", np.full_like(attributes["_PART"], -1))
        named = {name.strip("_0").lower(): values for name, values in attributes.items()}
        buffers = [
            (self._gl.buffer(values.astype(np.float32)), f"{values.shape[1]}f", name)
            for name, values in named.items()
            if name in program
        ]
        return self._gl.vertex_array(program, buffers, self._gl.buffer(indices), index_element_size=2)
