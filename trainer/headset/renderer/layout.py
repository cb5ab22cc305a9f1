"""Lays a scene out for a head: all that is decided before anything is drawn, by OpenGL or by a browser."""

import math

import numpy as np

from devices.headset import poses
from trainer.angles import wrap_deg
from trainer.headset.renderer.overlay import Overlay
from trainer.headset.renderer.table.layout import TableLayout
from trainer.headset.renderer.viewpoint import rider_to_pitch
from trainer.headset.renderer.world.frame_arrays import FrameArrays
from trainer.headset.renderer.world.instants import Instants
from trainer.headset.renderer.world.playback import Playback
from trainer.headset.scene import Scene


class SceneLayout:
    """`cycles` are the moves that loop, which matter only to whoever poses the players of `frame`."""

    def __init__(self, cycles: frozenset[str] = frozenset()) -> None:
        self.scene = Scene()
        self.overlay = Overlay()
        self.table = TableLayout(self.overlay.layout)
        self.frame: FrameArrays | None = None  # as of the last `prepare`, as is the next
        self.rider_to_pitch = rider_to_pitch(self.scene, None, np.eye(4))
        self._playback, self._instants = Playback(cycles), Instants(cycles)

    def load(self, scene: bytes) -> None:
        self.scene = Scene.model_validate_json(scene)
        frame = self.scene.frame
        self._playback.add(FrameArrays.of(frame) if frame else None)
        if table := self.scene.table:
            self.table.load(table, self._instants.at(table), self.scene.eye_height_m)
        else:
            self.overlay.load(self.scene)

    def prepare(self, now_s: float, head: poses.Matrix) -> None:
        scene = self.scene
        if scene.table:
            return
        self.frame = frame = self._instants.at(scene.replay) if scene.replay else self._playback.at(now_s)
        self.rider_to_pitch = saddle = rider_to_pitch(scene, frame, head)
        head_to_pitch, shout = saddle @ head, scene.hud.shout
        self.overlay.prepare(
            now_s,
            head,
            _bearing_deg(frame, scene.marked, head_to_pitch),
            _bearing_deg(frame, shout.player if shout else None, head_to_pitch),
            (frame.ball - head_to_pitch[:3, 3]) @ head_to_pitch[:3, :3] if frame else None,
        )


def _bearing_deg(frame: FrameArrays | None, player: int | None, head_to_pitch: poses.Matrix) -> float | None:
    """To the left of the nose."""
    if frame is None or (row := frame.row_of(player)) is None:
        return None
    x, y = frame.places[row] - head_to_pitch[:2, 3]
    return wrap_deg(math.degrees(math.atan2(y, x)) - poses.yaw_deg(head_to_pitch))
