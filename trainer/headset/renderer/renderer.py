"""The match from the human's place on the pitch."""

from functools import cache
from pathlib import Path

import moderngl

from devices.headset import poses
from devices.headset.renderer import SRGB8_ALPHA8, Eye
from trainer.body.gltf import station_footballer_glb
from trainer.headset.renderer.layout import SceneLayout
from trainer.headset.renderer.overlay.painter import SheetPainter
from trainer.headset.renderer.table.view import TableView
from trainer.headset.renderer.world.footballer import Footballer
from trainer.headset.renderer.world.world import World

GL_FRAMEBUFFER_SRGB = 0x8DB9
SAMPLES = 4  # without multisampling, distant legs and posts shimmer


class MatchRenderer:
    def __init__(self, gl: moderngl.Context, data_dir: str | None = None) -> None:
        footballer = Footballer(station_footballer_glb(Path(data_dir) if data_dir else None))
        self._gl = gl
        self._canvas = cache(self._make_canvas)
        self._layout = layout = SceneLayout(footballer.cycles)
        self._world, self._painter = World(gl, footballer), SheetPainter(gl, layout.overlay.atlas)
        self._table = TableView(gl, self._world, self._painter, layout.table)
        gl.enable_direct(GL_FRAMEBUFFER_SRGB)

    def load(self, scene: bytes) -> None:
        self._layout.load(scene)
        if table := self._layout.scene.table:
            self._table.load(table, self._layout.scene)

    def prepare(self, now_s: float, head: poses.Matrix) -> None:
        layout = self._layout
        layout.prepare(now_s, head)
        if not layout.scene.table:
            self._world.place(layout.frame, layout.rider_to_pitch[:3] @ head[:, 3], layout.scene)

    def draw(self, eye: Eye) -> None:
        canvas = self._canvas(eye.target.size)
        canvas.use()
        if self._layout.scene.table:
            self._table.draw(eye)
        else:
            canvas.clear(alpha=1.0)
            self._world.draw(eye.rider_to_clip @ poses.inverse(self._layout.rider_to_pitch))
            self._painter.draw(self._layout.overlay.sheets(), eye)
        self._gl.copy_framebuffer(eye.target, canvas)

    def _make_canvas(self, size: tuple[int, int]) -> moderngl.Framebuffer:
        samples = min(SAMPLES, self._gl.max_samples)
        return self._gl.framebuffer(
            self._gl.texture(size, 4, samples=samples, internal_format=SRGB8_ALPHA8),
            self._gl.depth_renderbuffer(size, samples=samples),
        )
