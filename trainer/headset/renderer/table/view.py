"""Draws a `Table`. What lies flat is painted in order, and only what stands on the pitch needs depth."""

from collections import defaultdict

import moderngl

from devices.headset.poses import Matrix
from devices.headset.renderer import Eye
from trainer.headset.renderer.overlay.painter import SheetPainter
from trainer.headset.renderer.streamed import Streamed
from trainer.headset.renderer.table import room
from trainer.headset.renderer.table.flat import Flat
from trainer.headset.renderer.table.layout import TableLayout
from trainer.headset.renderer.world.scenery import SOLID, VERTEX
from trainer.headset.renderer.world.shading import table_edges
from trainer.headset.renderer.world.world import World
from trainer.headset.scene import Scene, Table


class TableView:
    def __init__(
        self, gl: moderngl.Context, world: World, painter: SheetPainter, layout: TableLayout
    ) -> None:
        self._gl, self._world, self._painter, self._layout = gl, world, painter, layout
        program = world.shading.program(VERTEX, SOLID)
        self._streams = defaultdict[Flat, Streamed](lambda: Streamed(program, "3f 3f", "corner", "paint"))
        self._top_edges = self._rim_edges = b""

    def load(self, table: Table, scene: Scene) -> None:
        """Once it has been laid out."""
        layout = self._layout
        assert layout.standing is not None
        self._world.place_model(layout.standing, table, layout.line_m, layout.ball_size, scene)
        self._top_edges = table_edges(layout.pitch_to_top, table.reach)
        self._rim_edges = table_edges(layout.pitch_to_top, room.over_rim(table.reach))

    def draw(self, eye: Eye) -> None:
        gl, layout = self._gl, self._layout
        top_to_clip = eye.rider_to_clip @ layout.top_to_rider
        pitch_to_clip: Matrix = top_to_clip @ layout.pitch_to_top
        gl.fbo.clear(*room.WALL, 1.0)
        gl.enable_only(moderngl.NOTHING)
        self._draw(layout.floor, eye.rider_to_clip)
        self._draw(layout.rim, top_to_clip)
        self._painter.draw(layout.behind(), eye)
        with self._world.shading.cut_to(self._top_edges):
            self._world.draw_model_ground(pitch_to_clip)
            self._draw(layout.marks, pitch_to_clip)
            self._draw(layout.pointing, pitch_to_clip)
        self._painter.draw(layout.lying(), eye)
        with self._world.shading.cut_to(self._rim_edges):
            self._draw(layout.under_ball, pitch_to_clip)
            self._world.draw_model_figures(pitch_to_clip)
        gl.enable_only(moderngl.DEPTH_TEST)
        self._draw(layout.beam, eye.rider_to_clip)

    def _draw(self, flat: Flat, to_clip: Matrix) -> None:
        if count := len(flat.corners):
            self._world.shading.look(to_clip)
            self._streams[flat].holding(flat.corners).render(vertices=count)
