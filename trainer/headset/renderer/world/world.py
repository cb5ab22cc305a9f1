"""The whole world, placed once a frame and drawn once an eye."""

from functools import cache

import moderngl
import numpy as np

from devices.headset.poses import Matrix
from profiles.formats import FORMATS
from trainer.body.scenery.gltf import goals_glb, pitch_of_size, scenery_glb
from trainer.body.scenery.goals import LINE_M
from trainer.bus.messages import Pitch
from trainer.headset.renderer.world.ball import Ball
from trainer.headset.renderer.world.billboards import Billboards
from trainer.headset.renderer.world.footballer import Footballer
from trainer.headset.renderer.world.frame_arrays import Floats, FrameArrays
from trainer.headset.renderer.world.grass import Grass
from trainer.headset.renderer.world.players import Players
from trainer.headset.renderer.world.scenery import Scenery
from trainer.headset.renderer.world.shading import Shading
from trainer.headset.scene import Scene, Table

BLENDING = moderngl.SRC_ALPHA, moderngl.ONE_MINUS_SRC_ALPHA, moderngl.ZERO, moderngl.ONE


class World:
    def __init__(self, gl: moderngl.Context, footballer: Footballer) -> None:
        self._gl = gl
        self.shading = shading = Shading(gl)
        self._grass, self._ball = Grass(shading), Ball(shading)
        self._players, self._signs = Players(shading, footballer), Billboards(shading)
        # Built now, so that starting a match does not cost a frame.
        self._sceneries = {
            f.pitch.length_m: Scenery(shading, f.pitch, scenery_glb(name)) for name, f in FORMATS.items()
        }
        self._scenery = self._sceneries[max(self._sceneries)]
        self._model = cache(self._make_model)
        self._model_scenery, self._model_stretch = self._scenery, np.ones(4)
        self._marked: tuple[Scenery, float] | None = None
        self._grass.place(None, None)
        self._in_play = False

    def place(self, frame: FrameArrays | None, viewer: Floats, scene: Scene) -> None:
        """`viewer` is where the head is: inside the rider's player, if there is one."""
        self._in_play, rider = frame is not None, frame.you if frame else None
        self._grass.place(frame, rider)
        if frame:
            self._scenery = self._sceneries[frame.length_m]
            self._players.place(frame, rider, viewer[2])
            self._ball.place(frame.ball)
            marked = frame.row_of(scene.marked)
            self._grass.highlight(frame, marked, scene.view_cone, 1)
            self._signs.place(frame, rider, marked, viewer, self._players.crown_heights_m())
        self._mark_out(self._scenery, LINE_M)

    def place_model(
        self, frame: FrameArrays, table: Table, line_m: float, ball_size: float, scene: Scene
    ) -> None:
        size = table.figure_size
        self._model_scenery, self._model_stretch = self._model(table.before.pitch), np.array([1, 1, size, 1])
        self._mark_out(self._model_scenery, line_m)
        self._grass.place(frame, None)
        self._grass.highlight(frame, frame.row_of(scene.marked), scene.view_cone, size)
        self._players.place(frame, None, 0, size)
        self._ball.place(frame.ball, ball_size)

    def draw(self, pitch_to_clip: Matrix) -> None:
        """Into the bound framebuffer, whose depth must be clear."""
        self._look(pitch_to_clip)
        if self._scenery.sky:
            self._scenery.sky.render()
        self._grass.draw()
        if self._in_play:
            self._draw_play()
        self._draw_scenery(self._scenery, with_signs=self._in_play)

    def draw_model_ground(self, pitch_to_clip: Matrix) -> None:
        self._look(pitch_to_clip)
        self._grass.draw()

    def draw_model_figures(self, pitch_to_clip: Matrix) -> None:
        self._look(pitch_to_clip)
        self._draw_play()
        self._look(pitch_to_clip * self._model_stretch)  # goals as tall as their keepers
        self._draw_scenery(self._model_scenery, with_signs=False)
        self._look(pitch_to_clip)
        self._gl.enable_only(moderngl.CULL_FACE)
        self._ball.draw()  # again, since it is usually lost among such large feet

    def _look(self, pitch_to_clip: Matrix) -> None:
        gl = self._gl
        self.shading.look(pitch_to_clip)
        gl.blend_func = BLENDING  # type: ignore[assignment]  # its stub lacks the four-factor form
        gl.depth_func = "<"
        gl.enable_only(moderngl.NOTHING)

    def _draw_play(self) -> None:
        self._gl.enable_only(moderngl.DEPTH_TEST | moderngl.BLEND | moderngl.CULL_FACE)
        self._players.draw_shadows()
        self._gl.enable_only(moderngl.DEPTH_TEST | moderngl.CULL_FACE)
        self._players.draw()
        self._ball.draw()

    def _draw_scenery(self, scenery: Scenery, *, with_signs: bool) -> None:
        gl = self._gl
        gl.enable_only(moderngl.DEPTH_TEST | moderngl.CULL_FACE)
        scenery.solids.render()
        gl.enable_only(moderngl.DEPTH_TEST | moderngl.BLEND)
        gl.fbo.depth_mask = False
        scenery.nets.render()
        if with_signs:
            self._signs.draw()
        gl.fbo.depth_mask = True

    def _mark_out(self, scenery: Scenery, line_m: float) -> None:
        if (scenery, line_m) != self._marked:
            self._marked = scenery, line_m
            self._grass.mark_out(scenery.pitch, line_m)

    def _make_model(self, pitch: Pitch) -> Scenery:
        size_m = pitch.length_m, pitch.width_m
        return Scenery(self.shading, pitch_of_size(*size_m), goals_glb(*size_m))
