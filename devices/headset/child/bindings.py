"""Which of OpenXR's three OpenGL bindings to use."""

from collections.abc import Collection
from enum import StrEnum

from devices.headset import problems
from devices.headset.problems import HeadsetError

OPENGL_EXTENSION = "XR_KHR_opengl_enable"
EGL_EXTENSION = "XR_MNDX_egl_enable"
PRESENCE_EXTENSION = "XR_EXT_user_presence"


class Binding(StrEnum):
    EGL = "egl"
    GLX = "glx"
    WGL = "wgl"

    @property
    def extensions(self) -> list[str]:
        return [OPENGL_EXTENSION, EGL_EXTENSION] if self is Binding.EGL else [OPENGL_EXTENSION]


def choose_binding(platform: str, offered: Collection[str], wanted: str | None) -> Binding:
    """EGL comes first on Linux, because it needs no X server."""
    possible = [Binding.WGL] if platform == "win32" else [Binding.EGL, Binding.GLX]
    if not wanted:
        return possible[0] if EGL_EXTENSION in offered else possible[-1]
    if wanted.lower() not in possible:
        raise HeadsetError(problems.unknown_binding(wanted, possible))
    return Binding(wanted.lower())
