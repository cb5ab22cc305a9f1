"""A painter under a runtime that, like SteamVR on Linux, does not leave our OpenGL context current."""

import glfw
import xr

from tests.rigs.eyes import RecordingRenderer

RENDERER = f"{__name__}:RobbedRenderer"
THIEVES = (
    "create_session",
    "create_swapchain",
    "enumerate_swapchain_images",
    "begin_frame",
    "wait_swapchain_image",
    "release_swapchain_image",
    "end_frame",
)


class RobbedRenderer(RecordingRenderer):
    def __init__(self, gl, *arguments):
        super().__init__(gl, *arguments)
        for name in THIEVES:
            setattr(xr, name, _stealing(getattr(xr, name)))


def _stealing(call):
    def steal(*arguments):
        result = call(*arguments)
        glfw.make_context_current(None)
        return result

    return steal
