"""What draws the picture inside the headset process."""

from dataclasses import dataclass
from typing import Protocol

import moderngl

from devices.headset.poses import Matrix

SRGB8_ALPHA8 = 0x8C43  # the OpenGL format of every eye's target


@dataclass(frozen=True, slots=True)
class Eye:
    """Both spaces are in metres, with +x forward, +y left and +z up.

    Rider space is level, and has its origin and forward where the head was when it was recentred.
    Head space moves with the head.
    """

    rider_to_clip: Matrix
    head_to_clip: Matrix
    target: moderngl.Framebuffer


class Renderer(Protocol):
    def __init__(self, gl: moderngl.Context) -> None: ...

    def load(self, scene: bytes) -> None:
        """Take in a new scene. `draw` is called before the first one too."""

    def prepare(self, now_s: float, head: Matrix) -> None:
        """Once a frame, before its eyes. `now_s` is monotonic, and `head` is in rider space."""

    def draw(self, eye: Eye) -> None:
        """Fill the eye's target."""
