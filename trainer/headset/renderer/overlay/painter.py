"""Draws sheets with OpenGL, each in one call."""

from collections import defaultdict
from collections.abc import Iterable
from typing import cast

import moderngl
import numpy as np

from devices.headset.renderer import Eye
from trainer.headset.renderer.overlay import shaders
from trainer.headset.renderer.overlay.atlas import MIPMAPS, SIDE_PX, Atlas
from trainer.headset.renderer.overlay.quad_batch import QuadBatch, Sheet
from trainer.headset.renderer.streamed import Streamed

# The picture stays opaque, for a runtime that looks at its alpha.
BLENDING = moderngl.SRC_ALPHA, moderngl.ONE_MINUS_SRC_ALPHA, moderngl.ONE, moderngl.ONE_MINUS_SRC_ALPHA

_PRELUDE = "#version 330 core\nuniform mat4 to_clip;\nvec4 encoded(vec4 light) { return light; }\n"


class SheetPainter:
    def __init__(self, gl: moderngl.Context, atlas: Atlas) -> None:
        self._gl, self._atlas = gl, atlas
        self._texture = gl.texture((SIDE_PX, SIDE_PX), 1, bytes(SIDE_PX**2))
        self._texture.anisotropy = 4
        program = gl.program(_PRELUDE + shaders.VERTEX, _PRELUDE + shaders.FRAGMENT)
        self._to_clip = cast(moderngl.Uniform, program["to_clip"])
        self._opacity = cast(moderngl.Uniform, program["opacity"])
        self._streams = defaultdict[QuadBatch, Streamed](
            lambda: Streamed(program, "4f 4f 4f f/i", "box", "detail", "ink", "shape")
        )

    def draw(self, sheets: Iterable[Sheet], eye: Eye) -> None:
        self._gl.enable_only(moderngl.BLEND)
        self._gl.blend_func = BLENDING  # type: ignore[assignment]  # its stub lacks the four-factor form
        self._use_atlas()
        for sheet in sheets:
            if sheet.is_visible:
                to_clip = eye.head_to_clip if sheet.follows == "head" else eye.rider_to_clip
                self._to_clip.write((to_clip @ sheet.place).T.astype(np.float32).tobytes())
                self._opacity.value = sheet.opacity
                quads = sheet.batch.quads
                array = self._streams[sheet.batch].holding(quads)
                array.render(moderngl.TRIANGLE_STRIP, vertices=4, instances=len(quads))

    def _use_atlas(self) -> None:
        if patches := self._atlas.take_patches():
            for viewport, coverage in patches:
                self._texture.write(coverage, viewport)
            self._texture.build_mipmaps(max_level=MIPMAPS)
        self._texture.use()
