"""An OpenGL context in a hidden window, bound through GLX on Linux and WGL on Windows."""

import ctypes
import os
from collections.abc import Callable

os.environ["PYGLFW_LIBRARY_VARIANT"] = "x11"  # GLX needs X even on a Wayland desktop; read on import

import glfw
import moderngl
import xr
from xr.utils.gl import WGLGraphicsBinding
from xr.utils.gl.glfw_util import GLFWOffscreenContextProvider as Window

from devices.headset import problems
from devices.headset.graphics import GlVersion, Graphics, NativeContext
from devices.headset.problems import HeadsetError


def open_glx(version: GlVersion) -> Graphics:
    if not os.environ.get("DISPLAY"):
        raise HeadsetError(problems.NO_X_DISPLAY)
    return _open(version, _bind_glx)


def open_wgl(version: GlVersion) -> Graphics:
    return _open(version, lambda window: WGLGraphicsBinding(window).graphics_binding)


def _open(version: GlVersion, bind: Callable[[Window], ctypes.Structure]) -> Graphics:
    try:
        window = Window(version)
        window.make_current()
        moderngl.init_context()
    except RuntimeError as error:
        raise HeadsetError(problems.NO_OPENGL) from error
    # A window that ignores its messages, even a hidden one, holds up other programs on Windows.
    return Graphics(
        moderngl.get_context(), NativeContext(bind(window), window.make_current, glfw.poll_events)
    )


def _bind_glx(_: Window) -> ctypes.Structure:
    """pyopenxr's own binding leaves out the visual and its configuration, which OpenXR asks for."""
    from OpenGL import GLX

    display, context = GLX.glXGetCurrentDisplay(), GLX.glXGetCurrentContext()

    def ask(name: int) -> int:
        answer = ctypes.c_int()
        GLX.glXQueryContext(display, context, name, answer)
        return answer.value

    wanted = (ctypes.c_int * 3)(GLX.GLX_FBCONFIG_ID, ask(GLX.GLX_FBCONFIG_ID), 0)
    config = GLX.glXChooseFBConfig(display, ask(GLX.GLX_SCREEN), wanted, ctypes.c_int())[0]
    visual = ctypes.c_int()
    GLX.glXGetFBConfigAttrib(display, config, GLX.GLX_VISUAL_ID, visual)
    binding: ctypes.Structure = xr.GraphicsBindingOpenGLXlibKHR(
        display, visual.value, config, GLX.glXGetCurrentDrawable(), context
    )
    return binding
