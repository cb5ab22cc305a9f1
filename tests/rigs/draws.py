"""Scenes from a real match, and a count of the draw calls that paint them."""

from contextlib import contextmanager
from unittest.mock import patch

import moderngl

from devices.headset.interface import HeadsetState
from sim.codes import DT, TICKS_PER_S
from tests.rigs.station import HeldHeadset, pedalled


def match_scenes(seconds, from_s=0, seed=1):
    """What the station sends the headset at each tick of an 11v11 Outrider match."""
    headset = HeldHeadset(HeadsetState())
    rig, _ = pedalled(190, headset=headset, seed=seed)
    assert rig.command("start", mode="outrider", format="11v11").ok
    rig.play(from_s)
    scenes = []
    for _ in range(round(seconds * TICKS_PER_S)):
        rig.play(DT)
        scenes.append(headset.scene)
    rig.close()
    return scenes


@contextmanager
def draw_calls():
    """Yields a list that gains an entry for each call.

    Each still reaches the driver, but with one triangle, which leaves a software rasteriser little to do.
    """
    calls, render = [], moderngl.VertexArray.render

    def first_triangle(array, mode=None, *_, **__):
        calls.append(array)
        render(array, mode, vertices=3, instances=1)

    with patch.object(moderngl.VertexArray, "render", first_triangle):
        yield calls
