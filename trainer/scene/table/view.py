"""Draws a `Table`. What lies flat is painted in order, and only what stands on the pitch needs depth."""

from dataclasses import replace

import moderngl
import numpy as np

from devices.headset.painter import Eye
from devices.headset.poses import Matrix
from trainer.scene.model import Table
from trainer.scene.overlay import Overlay
from trainer.scene.overlay.sheet import Sheet
from trainer.scene.table import chalk, flat, furniture, lettering
from trainer.scene.table.flat import Flat
from trainer.scene.world.moment import Moment, between
from trainer.scene.world.scenery import VERTEX
from trainer.scene.world.world import World

FAR_OFF_M = 1000  # a player who steps off the table goes whole, and is not sliced by its edge


class TableView:
    def __init__(self, gl: moderngl.Context, world: World, overlay: Overlay, cycles: frozenset[str]) -> None:
        self._gl, self._world, self._overlay, self._cycles = gl, world, overlay, cycles
        program = world.shading.program(VERTEX, flat.FRAGMENT_SHADER)
        self._floor, self._rim, self._marks, self._pointing, self._beam = (
            Flat(world.shading, program) for _ in range(5)
        )
        self._under_ball = Flat(world.shading, program)
        self._numbers, self._board, self._playhead = (Sheet(overlay.program) for _ in range(3))
        self._top_to_rider = self._pitch_to_top = self._board_to_rider = np.eye(4)
        self._reach = (0.0, 0.0)

    def load(self, table: Table, eye_height_m: float) -> None:
        self._top_to_rider, self._pitch_to_top, self._board_to_rider = (
            np.reshape(numbers, (4, 4))
            for numbers in (table.top_to_rider, table.pitch_to_top, table.board_to_rider)
        )
        self._reach, pen, unit_m = table.reach, self._overlay.pen, 1 / float(self._pitch_to_top[2, 2])
        moment = Moment.of(table.before)
        if table.after:
            moment = between(moment, Moment.of(table.after), table.tick, self._cycles)
        places = moment.places @ self._pitch_to_top[:2, :2].T + self._pitch_to_top[:2, 3]
        is_on_top = (abs(places) <= table.reach).all(axis=1)
        standing = replace(moment, places=np.where(is_on_top.reshape(-1, 1), moment.places, FAR_OFF_M))
        self._world.place_model(standing, table.before.pitch, table.figure_size, unit_m)
        in_view = np.flatnonzero(is_on_top).tolist()
        badges = [
            lettering.Badge(moment.shirts[row], row == moment.you, *places[row].tolist()) for row in in_view
        ]
        self._numbers.show(lettering.numbers, pen, badges)
        self._floor.show(furniture.floor, eye_height_m)
        self._rim.show(furniture.rim, table.reach)
        self._beam.show(furniture.beam, table.beam)
        self._marks.show(chalk.marks, table.marks, unit_m)
        self._under_ball.show(chalk.under_ball, float(moment.ball[0]), float(moment.ball[1]), unit_m)
        self._pointing.show(chalk.pointing, table.stroke, table.cursor, unit_m)
        self._board.show(lettering.board, pen, table.board)
        self._playhead.show(lettering.playhead, pen, table.board.timeline, table.played, table.clock)

    def draw(self, eye: Eye) -> None:
        gl, top_to_clip = self._gl, eye.rider_to_clip @ self._top_to_rider
        pitch_to_clip: Matrix = top_to_clip @ self._pitch_to_top
        gl.fbo.clear(*furniture.WALL, 1.0)
        gl.enable_only(moderngl.NOTHING)
        self._floor.draw(eye.rider_to_clip)
        self._rim.draw(top_to_clip)
        self._overlay.take_up_the_pen()
        self._board.draw(eye.rider_to_clip, self._board_to_rider)
        self._playhead.draw(eye.rider_to_clip, self._board_to_rider)
        with self._world.shading.cut_to(top_to_clip, self._reach):
            self._world.draw_model_ground(pitch_to_clip)
            self._marks.draw(pitch_to_clip)
            self._pointing.draw(pitch_to_clip)
        self._overlay.take_up_the_pen()
        self._numbers.draw(eye.rider_to_clip, self._top_to_rider)
        with self._world.shading.cut_to(top_to_clip, furniture.over_rim(self._reach)):
            self._under_ball.draw(pitch_to_clip)
            self._world.draw_model_figures(pitch_to_clip)
        gl.enable_only(moderngl.DEPTH_TEST)
        self._beam.draw(eye.rider_to_clip)
