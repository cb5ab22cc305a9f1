"""An OpenGL context, and the way it is handed to the runtime."""

import ctypes
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import moderngl

GlVersion = tuple[int, int]

OLDEST_OPENGL: GlVersion = (3, 3)  # what the shaders need; a runtime may ask for more


@dataclass(frozen=True, slots=True)
class NativeContext:
    binding: ctypes.Structure
    make_current: Callable[[], object]
    pump_events: Callable[[], object] = lambda: None


class Graphics(NamedTuple):
    gl: moderngl.Context
    native: NativeContext

    def reclaim(self) -> None:
        """Comes between the runtime's use of OpenGL and ours, either way round.

        SteamVR can leave its own context current and an error pending, and fails on an error that it finds.
        """
        self.native.make_current()
        _ = self.gl.error  # reading it clears it
