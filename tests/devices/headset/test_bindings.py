import subprocess
import sys

import pytest

from devices.headset.child.bindings import EGL_EXTENSION, OPENGL_EXTENSION, Binding, choose_binding
from devices.headset.problems import HeadsetError

BOTH = [OPENGL_EXTENSION, EGL_EXTENSION]

# pyopenxr's own Windows structures and WGL binding, over a stand-in for the window and the driver.
WGL_WITHOUT_WINDOWS = """
import ctypes, sys
from unittest import mock
import OpenGL, xr
OpenGL.WGL = sys.modules["OpenGL.WGL"] = wgl = mock.Mock(HGLRC=ctypes.c_void_p)
from xr.platform.windows import GraphicsBindingOpenGLWin32KHR
xr.GraphicsBindingOpenGLWin32KHR = GraphicsBindingOpenGLWin32KHR
wgl.wglGetCurrentDC.return_value, wgl.wglGetCurrentContext.return_value = 2**40 + 1, 2**40 + 2
from devices.headset import window
window.Window, window.moderngl = mock.Mock(), mock.Mock()

native = window.open_wgl((4, 3)).native
window.Window.assert_called_once_with((4, 3))
assert native.make_current is window.Window.return_value.make_current
assert native.binding.type == xr.StructureType.GRAPHICS_BINDING_OPENGL_WIN32_KHR
assert (native.binding.h_dc, native.binding.h_glrc) == (2**40 + 1, 2**40 + 2)
assert xr.SessionCreateInfo(next=native.binding).next
"""


@pytest.mark.parametrize(
    ("platform", "offered", "wanted", "binding"),
    [
        ("linux", BOTH, None, Binding.EGL),
        ("linux", [OPENGL_EXTENSION], "", Binding.GLX),
        ("linux", BOTH, "GLX", Binding.GLX),
        ("win32", [OPENGL_EXTENSION], None, Binding.WGL),
        ("win32", BOTH, None, Binding.WGL),
    ],
)
def test_the_binding_suits_the_system_and_the_runtime(platform, offered, wanted, binding):
    assert choose_binding(platform, offered, wanted) is binding
    assert set(binding.extensions) <= set(offered)


@pytest.mark.parametrize(
    ("platform", "wanted", "fix"), [("linux", "vulkan", "egl or glx"), ("win32", "egl", "wgl")]
)
def test_a_binding_that_the_system_lacks_is_refused_with_the_choices(platform, wanted, fix):
    with pytest.raises(HeadsetError, match=wanted) as refused:
        choose_binding(platform, BOTH, wanted)
    assert refused.value.status.fix.endswith(fix)


@pytest.mark.usefixtures("runtime")  # for the graphics libraries that come with it
def test_wgl_hands_the_runtime_the_whole_handles_of_the_current_context():
    python = subprocess.run([sys.executable, "-c", WGL_WITHOUT_WINDOWS], capture_output=True, text=True)
    assert python.returncode == 0, python.stderr
