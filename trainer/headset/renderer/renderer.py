"""The match from the human's place on the pitch."""

import math
from functools import cache

import moderngl
import numpy as np

from devices.headset import poses
from devices.headset.renderer import SRGB8_ALPHA8, Eye
from trainer.angles import wrap_deg
from trainer.body.gltf import footballer_glb
from trainer.headset.renderer.overlay import Overlay
from trainer.headset.renderer.table.view import TableView
from trainer.headset.renderer.viewpoint import rider_to_pitch
from trainer.headset.renderer.world.footballer import Footballer
from trainer.headset.renderer.world.frame_arrays import FrameArrays
from trainer.headset.renderer.world.instants import Instants
from trainer.headset.renderer.world.playback import Playback
from trainer.headset.renderer.world.world import World
from trainer.headset.scene import Scene

GL_FRAMEBUFFER_SRGB = 0x8DB9
SAMPLES = 4  # without multisampling, distant legs and posts shimmer


class MatchRenderer:
    def __init__(self, gl: moderngl.Context) -> None:
        footballer = Footballer(footballer_glb())
        self._gl = gl
        self._canvas = cache(self._make_canvas)
        self._world, self._overlay = World(gl, footballer), Overlay(gl)
        self._table = TableView(gl, self._world, self._overlay)
        self._playback, self._instants = Playback(footballer.cycles), Instants(footballer.cycles)
        self._scene = Scene()
        self._pitch_to_rider = poses.inverse(rider_to_pitch(self._scene, None, np.eye(4)))
        gl.enable_direct(GL_FRAMEBUFFER_SRGB)

    def load(self, scene: bytes) -> None:
        self._scene = Scene.model_validate_json(scene)
        frame = self._scene.frame
        self._playback.add(FrameArrays.of(frame) if frame else None)
        if table := self._scene.table:
            self._table.load(table, self._instants.at(table), self._scene)
        else:
            self._overlay.load(self._scene)

    def prepare(self, now_s: float, head: poses.Matrix) -> None:
        scene = self._scene
        if scene.table:
            return
        frame = self._instants.at(scene.replay) if scene.replay else self._playback.at(now_s)
        saddle = rider_to_pitch(scene, frame, head)
        self._pitch_to_rider = poses.inverse(saddle)
        self._world.place(frame, saddle[:3] @ head[:, 3], scene)
        self._overlay.prepare(now_s, head, self._bearing_of_marked(frame, saddle @ head))

    def draw(self, eye: Eye) -> None:
        canvas = self._canvas(eye.target.size)
        canvas.use()
        if self._scene.table:
            self._table.draw(eye)
        else:
            canvas.clear(alpha=1.0)
            self._world.draw(eye.rider_to_clip @ self._pitch_to_rider)
            self._overlay.draw(eye)
        self._gl.copy_framebuffer(eye.target, canvas)

    def _bearing_of_marked(self, frame: FrameArrays | None, head_to_pitch: poses.Matrix) -> float | None:
        """In degrees to the left of the nose."""
        if frame is None or (row := frame.row_of(self._scene.marked)) is None:
            return None
        x, y = frame.places[row] - head_to_pitch[:2, 3]
        return wrap_deg(math.degrees(math.atan2(y, x)) - poses.yaw_deg(head_to_pitch))

    def _make_canvas(self, size: tuple[int, int]) -> moderngl.Framebuffer:
        samples = min(SAMPLES, self._gl.max_samples)
        return self._gl.framebuffer(
            self._gl.texture(size, 4, samples=samples, internal_format=SRGB8_ALPHA8),
            self._gl.depth_renderbuffer(size, samples=samples),
        )
