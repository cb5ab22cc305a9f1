"""Paints scenes at 90 Hz with a turning head, and times our own part of each stereo frame.

With no GPU, the driver would shade vertices on the painting thread too. So every draw call is made, but cut
to one triangle, on a 16 x 16 target: the calls and the uploads are in the figure, and a GPU's work is not.
"""

import math
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any
from unittest.mock import patch

import moderngl

from devices.headset import poses
from devices.headset.renderer import SRGB8_ALPHA8, Eye
from sim.codes import TICKS_PER_S
from trainer.headset.renderer.renderer import MatchRenderer

DISPLAY_HZ = 90
WARM_UP_FRAMES = DISPLAY_HZ  # the driver compiles shaders on first use
LENS = poses.projection(-0.8, 0.8, -0.8, 0.8)
EYES_Y_M = (0.032, -0.032)


@contextmanager
def draw_calls() -> Iterator[list[moderngl.VertexArray]]:
    """Yields a list that gains an entry for each call, which reaches the driver with one triangle."""
    calls: list[moderngl.VertexArray] = []
    render = moderngl.VertexArray.render

    def first_triangle(array: moderngl.VertexArray, mode: int | None = None, *_: Any, **__: Any) -> None:
        calls.append(array)
        render(array, mode, vertices=3, instances=1)

    with patch.object(moderngl.VertexArray, "render", first_triangle):
        yield calls


def paint(gl: moderngl.Context, scenes: Sequence[bytes]) -> tuple[list[float], float]:
    """Each frame's milliseconds of CPU, and the most draw calls for an eye. There is a scene a tick."""
    renderer, loaded, frames_ms, most_calls = MatchRenderer(gl), None, [], 0
    target = gl.framebuffer(gl.texture((16, 16), 4, internal_format=SRGB8_ALPHA8))
    with draw_calls() as calls:
        for frame in range(len(scenes) * DISPLAY_HZ // TICKS_PER_S):
            now_s, scene = frame / DISPLAY_HZ, scenes[frame * TICKS_PER_S // DISPLAY_HZ]
            head = poses.upright(0, 0, 0, 60 * math.sin(2 * now_s))
            views = [LENS @ poses.inverse(head @ poses.upright(0, y_m, 0, 0)) for y_m in EYES_Y_M]
            eyes = [Eye(view, view @ head, target) for view in views]
            calls.clear()
            started_s = time.thread_time()
            if scene is not loaded:
                renderer.load(loaded := scene)
            renderer.prepare(now_s, head)
            for eye in eyes:
                renderer.draw(eye)
            frames_ms.append(1000 * (time.thread_time() - started_s))
            most_calls = max(most_calls, len(calls))
    return frames_ms[WARM_UP_FRAMES:], most_calls / len(EYES_Y_M)
