"""Our own CPU work for a stereo frame, beside a frame with nothing in its scene."""

from statistics import median

from devices.headset.problems import HeadsetError
from sim.codes import TICKS_PER_S
from trainer.app.bench.figures import Baseline, CannotRunError, Figure, at_most, p99
from trainer.app.bench.rigs.scenes import match_scenes, table_scenes
from trainer.headset.scene import Scene

SECONDS = 10
EMPTY_S = 3
TARGET_MS, TARGET_CALLS = 4, 30


def measure() -> list[Figure]:
    try:
        from devices.headset.egl import open_graphics
        from trainer.app.bench.rigs.painting import paint

        gl = open_graphics().gl
    except (ImportError, AttributeError, OSError, HeadsetError):  # with no libEGL, PyOpenGL's is the second
        raise CannotRunError("It needs the `headset` extra, and OpenGL through EGL.") from None
    empty_ms, empty_calls = paint(gl, [Scene().model_dump_json().encode()] * EMPTY_S * TICKS_PER_S)
    figures = []
    for name, scenes in (("Match", match_scenes), ("Tabletop", table_scenes)):
        frames_ms, calls = paint(gl, scenes(SECONDS))
        for label, pick in (("median", median), ("p99", p99)):
            empty = Baseline("empty scene", pick(empty_ms))
            figures.append(Figure(f"{name}, {label}", pick(frames_ms), "ms", empty, at_most(TARGET_MS)))
        empty = Baseline("empty scene", empty_calls)
        figures.append(Figure(f"{name}, draw calls", calls, "an eye", empty, at_most(TARGET_CALLS)))
    return figures
