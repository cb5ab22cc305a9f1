"""What Monado's swapchains hold, through each binding that Linux has."""

from contextlib import ExitStack

import numpy as np
import pytest

from devices.headset.interface import HeadsetState
from devices.headset.problems import BINDING_VARIABLE
from tests.rigs.headset import running, state_of
from tests.rigs.waiting import until
from tests.rigs.xvfb import xvfb

pytest.importorskip("moderngl", reason="needs the headset extra")

from tests.rigs import eyes

pytestmark = pytest.mark.slow

RENDERERS = {"egl": eyes.RECORDING_RENDERER, "glx": "tests.rigs.context_thief:RobbedRenderer"}


@pytest.fixture(params=RENDERERS)
def renderer(request, monkeypatch, tmp_path, runtime):
    monkeypatch.setenv("EYES_FOLDER", str(tmp_path))
    monkeypatch.setenv(BINDING_VARIABLE, request.param)
    with ExitStack() as stack:
        if request.param == "glx":
            monkeypatch.setenv("DISPLAY", stack.enter_context(xvfb()))
        yield RENDERERS[request.param]


def staged(ahead, arrow):
    """An opponent in front of you and a team-mate on your left, attacking towards +x or -x."""
    x_m, y_m = 10, -5
    others = eyes.player(1, "away", x_m + 3 * ahead, y_m), eyes.player(2, "home", x_m, y_m + 4 * ahead)
    return eyes.scene(*others, at=(x_m, y_m), view_deg=90 - 90 * ahead, arrow=arrow)


async def test_the_eyes_see_the_match_in_stereo_from_your_place_and_follow_the_head(
    runtime, renderer, tmp_path
):
    async def look(yaw_deg, arrow):
        def is_drawn(seen):
            frame = seen.scene.frame
            return frame and frame.cues.arrow == arrow and abs(seen.head_yaw_deg - yaw_deg) < 0.01

        runtime.send(HeadsetState(head_yaw_deg=yaw_deg))
        return await eyes.sight(tmp_path, is_drawn, f"the picture at {yaw_deg} degrees")

    async with running(renderer) as headset:
        for ahead, side, rightwards in ((1, "left", -1), (-1, "right", 1)):
            headset.show(staged(ahead, side))  # at first, before there is a child to show it
            await until(lambda: state_of(headset))

            front = await look(0, side)
            in_left, in_right = (eyes.find_player(image, "away") for image in (front.left, front.right))
            assert in_left > 0 > in_right
            assert (in_left + in_right) / 2 == pytest.approx(0, abs=0.01)
            assert eyes.find_player(front.left, "home") is None
            arrow = eyes.find_arrow(front.left)
            assert np.sign(arrow[0]) == np.sign(eyes.find_arrow(front.right)[0]) == rightwards

            assert eyes.find_player((await look(-20, side)).left, "away") < -0.2

            turned = await look(90, side)
            assert eyes.find_player(turned.left, "home") == pytest.approx(0, abs=0.03)
            assert eyes.find_player(turned.left, "away") is None
            assert eyes.find_arrow(turned.left) == pytest.approx(arrow, abs=0.01)
    assert runtime.validation_errors() == []
