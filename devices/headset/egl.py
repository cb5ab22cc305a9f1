"""An OpenGL context with no window, and its OpenXR binding."""

import ctypes
import os

import moderngl
import xr
from OpenGL import EGL
from OpenGL.error import Error as OpenGLError

from devices.headset import problems
from devices.headset.problems import HeadsetError

EXTENSIONS = ("XR_KHR_opengl_enable", "XR_MNDX_egl_enable")

_CONFIG = (
    *(EGL.EGL_SURFACE_TYPE, EGL.EGL_PBUFFER_BIT),
    *(EGL.EGL_RENDERABLE_TYPE, EGL.EGL_OPENGL_BIT),
    EGL.EGL_NONE,
)
_VERSION = (
    *(EGL.EGL_CONTEXT_MAJOR_VERSION, 3),
    *(EGL.EGL_CONTEXT_MINOR_VERSION, 3),
    *(EGL.EGL_CONTEXT_OPENGL_PROFILE_MASK, EGL.EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT),
    EGL.EGL_NONE,
)


def open_graphics() -> tuple[moderngl.Context, xr.GraphicsBindingEGLMNDX]:
    """Makes a context current on this thread."""
    os.environ.setdefault("EGL_PLATFORM", "surfaceless")
    configs, found = (EGL.EGLConfig * 1)(), EGL.EGLint()
    try:
        display = EGL.eglGetDisplay(EGL.EGL_DEFAULT_DISPLAY)
        EGL.eglInitialize(display, None, None)
        EGL.eglBindAPI(EGL.EGL_OPENGL_API)
        EGL.eglChooseConfig(display, _CONFIG, configs, 1, found)
        context = EGL.eglCreateContext(display, configs[0], EGL.EGL_NO_CONTEXT, _VERSION)
        EGL.eglMakeCurrent(display, EGL.EGL_NO_SURFACE, EGL.EGL_NO_SURFACE, context)
    except OpenGLError as error:
        raise HeadsetError(problems.NO_OPENGL) from error
    moderngl.init_context()
    lookup = ctypes.cast(ctypes.CDLL("libEGL.so.1").eglGetProcAddress, xr.PFN_xrEglGetProcAddressMNDX)
    return moderngl.get_context(), xr.GraphicsBindingEGLMNDX(lookup, display, configs[0], context)
