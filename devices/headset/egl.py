"""An OpenGL context with no window, and its OpenXR binding."""

import ctypes
import os
from functools import partial

import moderngl
import xr
from OpenGL import EGL
from OpenGL.error import Error as OpenGLError

from devices.headset import problems
from devices.headset.graphics import OLDEST_OPENGL, GlVersion, Graphics, NativeContext
from devices.headset.problems import HeadsetError

_CONFIG = (
    *(EGL.EGL_SURFACE_TYPE, EGL.EGL_PBUFFER_BIT),
    *(EGL.EGL_RENDERABLE_TYPE, EGL.EGL_OPENGL_BIT),
    EGL.EGL_NONE,
)


def open_graphics(version: GlVersion = OLDEST_OPENGL) -> Graphics:
    profile = (
        *(EGL.EGL_CONTEXT_MAJOR_VERSION, version[0]),
        *(EGL.EGL_CONTEXT_MINOR_VERSION, version[1]),
        *(EGL.EGL_CONTEXT_OPENGL_PROFILE_MASK, EGL.EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT),
        EGL.EGL_NONE,
    )
    os.environ.setdefault("EGL_PLATFORM", "surfaceless")
    configs, found = (EGL.EGLConfig * 1)(), EGL.EGLint()
    try:
        display = EGL.eglGetDisplay(EGL.EGL_DEFAULT_DISPLAY)
        EGL.eglInitialize(display, None, None)
        EGL.eglBindAPI(EGL.EGL_OPENGL_API)
        EGL.eglChooseConfig(display, _CONFIG, configs, 1, found)
        context = EGL.eglCreateContext(display, configs[0], EGL.EGL_NO_CONTEXT, profile)
        make_current = partial(EGL.eglMakeCurrent, display, EGL.EGL_NO_SURFACE, EGL.EGL_NO_SURFACE, context)
        make_current()
    except OpenGLError as error:
        raise HeadsetError(problems.NO_OPENGL) from error
    moderngl.init_context()
    lookup = ctypes.cast(ctypes.CDLL("libEGL.so.1").eglGetProcAddress, xr.PFN_xrEglGetProcAddressMNDX)
    binding = xr.GraphicsBindingEGLMNDX(lookup, display, configs[0], context)
    return Graphics(moderngl.get_context(), NativeContext(binding, make_current))
