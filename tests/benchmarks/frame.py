"""Our own CPU work for a stereo frame. Run as `.ci/with-programs python -m tests.benchmarks.frame`.

It plays a real 11v11 match to the painter at 90 Hz, with a turning head, a shoulder arrow and the vignette,
and takes the CPU time of the painting thread over load, prepare and both eyes, overlay included.
Then it does the same for a saved 11v11 game on the table.
With no GPU, the driver would shade vertices on that thread too. So every draw call is made, but cut to one
triangle, on a 16 x 16 target: the calls and the uploads are in the figure, and a GPU's work is not.
"""

import math
import tempfile
import time
from pathlib import Path

import numpy as np

from devices.headset import poses
from devices.headset.egl import open_graphics
from devices.headset.painter import SRGB8_ALPHA8, Eye
from sim.codes import TICKS_PER_S
from tests.rigs.draws import draw_calls, match_scenes
from tests.rigs.tabletop import TableDriver, at_pitch
from trainer.scene.model import Scene
from trainer.scene.painter import MatchPainter

SECONDS = 20
DISPLAY_HZ = 90
WARM_UP_FRAMES = DISPLAY_HZ  # the driver compiles shaders on first use
TARGET_MS, TARGET_CALLS = 4, 30
LENS = poses.projection(-0.8, 0.8, -0.8, 0.8)


def busiest(scene):
    scene = Scene.model_validate_json(scene)
    cues = scene.frame.cues.model_copy(update={"arrow": scene.frame.cues.arrow or "left"})
    frame = scene.frame.model_copy(update={"cues": cues})
    return scene.model_copy(update={"frame": frame, "vignette": 0.5}).model_dump_json().encode()


def table_scenes():
    """A saved game playing, zoomed in, under a beam that never rests. Also the station's time for a tick."""
    with tempfile.TemporaryDirectory() as folder:
        at, scenes, ticks_ms = TableDriver(Path(folder)), [], []
        at.draw((-20, 10), (10, 0))
        at.press("Zoom", "Play")
        still = at.table
        for tick in range(SECONDS * TICKS_PER_S):
            aim, start = at_pitch(still, 15 * math.sin(tick / 50), 0), time.thread_time()
            at.hold(aim=aim)
            ticks_ms.append(1000 * (time.thread_time() - start))
            scenes.append(at.menu.headset.scene)
    return scenes, ticks_ms


def measure(scenes):
    """For each frame: the milliseconds of load, prepare and draw, and the draw calls an eye."""
    gl = open_graphics().gl
    painter, loaded, rows = MatchPainter(gl), None, []
    target = gl.framebuffer(gl.texture((16, 16), 4, internal_format=SRGB8_ALPHA8))
    with draw_calls() as calls:
        for frame in range(SECONDS * DISPLAY_HZ):
            now_s, scene = frame / DISPLAY_HZ, scenes[frame * TICKS_PER_S // DISPLAY_HZ]
            head = poses.upright(0, 0, 0, 60 * math.sin(2 * now_s))
            views = [LENS @ poses.inverse(head @ poses.upright(0, y, 0, 0)) for y in (0.032, -0.032)]
            eyes = [Eye(view, view @ head, target) for view in views]
            calls.clear()
            marks = [time.thread_time()]
            if scene is not loaded:
                painter.load(loaded := scene)
            marks.append(time.thread_time())
            painter.prepare(now_s, head)
            marks.append(time.thread_time())
            for eye in eyes:
                painter.draw(eye)
            marks.append(time.thread_time())
            rows.append((*np.diff(marks) * 1000, len(calls) / len(eyes)))
    return np.array(rows[WARM_UP_FRAMES:])


def report(rows):
    for name, column in zip(("load", "prepare", "draw"), rows.T, strict=False):
        print(f"{name:8} mean {column.mean():.2f} ms")
    median, p99 = np.percentile(rows[:, :3].sum(axis=1), (50, 99))
    print(f"stereo frame, 22 players: median {median:.2f} ms, p99 {p99:.2f} ms (target {TARGET_MS})")
    print(f"draw calls an eye: at most {rows[:, 3].max():.0f} (target {TARGET_CALLS})")


if __name__ == "__main__":
    print("A match")
    report(measure([busiest(scene) for scene in match_scenes(SECONDS, from_s=5)]))
    print("The table")
    on_the_table, station_ms = table_scenes()
    report(measure(on_the_table))
    median, p99 = np.percentile(station_ms, (50, 99))
    print(f"the station's tick: median {median:.2f} ms, p99 {p99:.2f} ms")
