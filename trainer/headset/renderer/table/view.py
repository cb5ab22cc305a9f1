"""Draws a `Table`. What lies flat is painted in order, and only what stands on the pitch needs depth."""

from dataclasses import replace

import moderngl
import numpy as np

from devices.headset.poses import Matrix
from devices.headset.renderer import Eye
from trainer.headset.renderer.overlay import Overlay
from trainer.headset.renderer.overlay.quad_batch import QuadBatch
from trainer.headset.renderer.table import board, flat, marks, room
from trainer.headset.renderer.table.badges import badges
from trainer.headset.renderer.table.flat import Flat
from trainer.headset.renderer.world.frame_arrays import FrameArrays
from trainer.headset.renderer.world.scenery import VERTEX
from trainer.headset.renderer.world.shading import table_edges
from trainer.headset.renderer.world.world import World
from trainer.headset.scene import Scene, Table

FAR_OFF_M = 1000  # a player who steps off the table goes whole, and is not sliced by its edge


class TableView:
    def __init__(self, gl: moderngl.Context, world: World, overlay: Overlay) -> None:
        self._gl, self._world, self._overlay = gl, world, overlay
        program = world.shading.program(VERTEX, flat.FRAGMENT_SHADER)
        self._floor, self._rim, self._marks, self._pointing, self._beam = (
            Flat(world.shading, program) for _ in range(5)
        )
        self._under_ball = Flat(world.shading, program)
        self._numbers, self._board, self._playhead = (QuadBatch(overlay.program) for _ in range(3))
        self._top_to_rider = self._pitch_to_top = self._board_to_rider = np.eye(4)
        self._top_edges = self._rim_edges = b""
        self._framing: object = None

    def load(self, table: Table, moment: FrameArrays, scene: Scene) -> None:
        self._stand(table)
        pen, unit_m = self._overlay.layout, 1 / float(self._pitch_to_top[2, 2])
        places = moment.places @ self._pitch_to_top[:2, :2].T + self._pitch_to_top[:2, 3]
        is_on_top = np.logical_and(*(abs(places) <= table.reach).T)
        standing = replace(moment, places=np.where(is_on_top.reshape(-1, 1), moment.places, FAR_OFF_M))
        self._world.place_model(standing, table.before.pitch, table.figure_size, unit_m, scene)
        self._numbers.fill(badges(pen, moment, places, is_on_top))
        self._floor.show(room.floor, scene.eye_height_m)
        self._rim.show(room.rim, table.reach)
        self._beam.show(room.beam, table.beam)
        self._marks.show(marks.marks, table.marks, unit_m)
        self._under_ball.show(marks.under_ball, float(moment.ball[0]), float(moment.ball[1]), unit_m)
        self._pointing.show(marks.pointing, table.stroke, table.cursor, unit_m)
        self._board.show(board.board, pen, table.board)
        self._playhead.show(board.playhead, pen, table.board.timeline, table.played, table.clock)

    def draw(self, eye: Eye) -> None:
        gl, top_to_clip = self._gl, eye.rider_to_clip @ self._top_to_rider
        pitch_to_clip: Matrix = top_to_clip @ self._pitch_to_top
        gl.fbo.clear(*room.WALL, 1.0)
        gl.enable_only(moderngl.NOTHING)
        self._floor.draw(eye.rider_to_clip)
        self._rim.draw(top_to_clip)
        self._overlay.set_gl_state()
        self._board.draw(eye.rider_to_clip, self._board_to_rider)
        self._playhead.draw(eye.rider_to_clip, self._board_to_rider)
        with self._world.shading.cut_to(self._top_edges):
            self._world.draw_model_ground(pitch_to_clip)
            self._marks.draw(pitch_to_clip)
            self._pointing.draw(pitch_to_clip)
        self._overlay.set_gl_state()
        self._numbers.draw(eye.rider_to_clip, self._top_to_rider)
        with self._world.shading.cut_to(self._rim_edges):
            self._under_ball.draw(pitch_to_clip)
            self._world.draw_model_figures(pitch_to_clip)
        gl.enable_only(moderngl.DEPTH_TEST)
        self._beam.draw(eye.rider_to_clip)

    def _stand(self, table: Table) -> None:
        transforms = table.top_to_rider, table.pitch_to_top, table.board_to_rider
        if (transforms, table.reach) != self._framing:
            self._framing = transforms, table.reach
            self._top_to_rider, self._pitch_to_top, self._board_to_rider = np.array(transforms).reshape(
                3, 4, 4
            )
            self._top_edges = table_edges(self._pitch_to_top, table.reach)
            self._rim_edges = table_edges(self._pitch_to_top, room.over_rim(table.reach))
