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
    """SteamVR's calls can leave its own context current, so `make_current` comes before all drawing."""

    binding: ctypes.Structure
    make_current: Callable[[], object]
    pump_events: Callable[[], object] = lambda: None


class Graphics(NamedTuple):
    gl: moderngl.Context
    native: NativeContext
