"""The whole world, placed once a frame and drawn once an eye."""

import moderngl

from devices.headset.poses import Matrix
from profiles.formats import FORMATS
from trainer.scene.world.ball import Ball
from trainer.scene.world.footballer import Footballer
from trainer.scene.world.grass import Grass
from trainer.scene.world.moment import Floats, Moment
from trainer.scene.world.players import Players
from trainer.scene.world.scenery import Scenery
from trainer.scene.world.shading import Shading
from trainer.scene.world.signs import Signs
from trainer.scene.world.sky import Sky


class World:
    def __init__(self, gl: moderngl.Context, footballer: Footballer) -> None:
        self._gl = gl
        self._shading = shading = Shading(gl)
        self._sky, self._grass, self._ball = Sky(shading), Grass(shading), Ball(shading)
        self._players, self._signs = Players(shading, footballer), Signs(shading)
        # Built now, so that starting a match does not cost a frame.
        self._sceneries = {f.pitch.length_m: Scenery(shading, f.pitch) for f in FORMATS.values()}
        self._lay_out(max(self._sceneries))
        self._grass.place(None, None)
        self._in_play = False

    def place(self, moment: Moment | None, viewer: Floats, rider: int | None) -> None:
        """`viewer` is where the head is, and `rider` the row of the player it is inside, if any."""
        self._in_play = moment is not None
        self._grass.place(moment, rider)
        if moment:
            if moment.length_m != self._scenery.pitch.length_m:
                self._lay_out(moment.length_m)
            self._players.place(moment, rider, viewer[2])
            self._ball.place(moment.ball)
            self._signs.place(moment, rider, viewer, self._players.crown_heights_m())

    def draw(self, pitch_to_clip: Matrix) -> None:
        """Into the bound framebuffer, whose depth must be clear."""
        gl = self._gl
        self._shading.look(pitch_to_clip)
        gl.blend_func = moderngl.SRC_ALPHA, moderngl.ONE_MINUS_SRC_ALPHA, moderngl.ZERO, moderngl.ONE
        gl.depth_func = "<"
        gl.enable_only(moderngl.NOTHING)
        self._sky.draw()
        self._grass.draw()
        if self._in_play:
            gl.enable_only(moderngl.DEPTH_TEST | moderngl.BLEND | moderngl.CULL_FACE)
            self._players.draw_shadows()
            gl.enable_only(moderngl.DEPTH_TEST | moderngl.CULL_FACE)
            self._players.draw()
            self._ball.draw()
        gl.enable_only(moderngl.DEPTH_TEST)
        self._scenery.solids.render()
        gl.enable_only(moderngl.DEPTH_TEST | moderngl.BLEND)
        gl.fbo.depth_mask = False
        self._scenery.nets.render()
        if self._in_play:
            self._signs.draw()
        gl.fbo.depth_mask = True

    def _lay_out(self, length_m: float) -> None:
        self._scenery = self._sceneries[length_m]
        self._grass.mark_out(self._scenery.pitch)
