"""The match through OpenXR, which has no sound of its own: the streaming program carries the computer's."""

from concurrent.futures import Future, ThreadPoolExecutor

import moderngl

from devices.headset import poses
from devices.speakers import open_speakers
from trainer.headset.mixer import RATE_HZ, Mixer
from trainer.headset.renderer.renderer import MatchRenderer


class AudibleRenderer(MatchRenderer):
    def __init__(self, gl: moderngl.Context, data_dir: str | None = None) -> None:
        super().__init__(gl, data_dir)
        self._mixer = Mixer()
        self._speakers: Future[object] | None = None

    def load(self, scene: bytes) -> None:
        super().load(scene)
        sounds = self._layout.scene.sounds
        self._mixer.play(sounds)
        # Only now, since a streaming program makes its output the default as the headset connects.
        if sounds and not self._speakers:
            self._speakers = ThreadPoolExecutor(1, "speakers").submit(open_speakers, RATE_HZ, self._mix)

    def prepare(self, now_s: float, head: poses.Matrix) -> None:
        super().prepare(now_s, head)
        self._mixer.yaw_deg = poses.yaw_deg(self._layout.rider_to_pitch @ head)

    def _mix(self, frames: int) -> bytes:
        return self._mixer.mix(frames).tobytes()
