"""Frames to paint, and reading back what was painted."""

import os
import pickle
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pytest

from devices.headset import poses
from devices.headset.renderer import SRGB8_ALPHA8
from tests.rigs.programs import require
from tests.rigs.waiting import until
from trainer.bus.messages import Cues, Frame, FrameBall, FramePlayer, Pitch, Score
from trainer.headset.renderer.renderer import MatchRenderer
from trainer.headset.scene import Scene

RECORDING_RENDERER = f"{__name__}:RecordingRenderer"


class Sight(NamedTuple):
    """One frame's swapchain images, with what they were drawn from."""

    scene: Scene
    head_yaw_deg: float
    left: np.ndarray
    right: np.ndarray


class RecordingRenderer(MatchRenderer):
    """Leaves the newest `Sight` in the folder named by EYES_FOLDER."""

    def __init__(self, gl, *arguments):
        super().__init__(gl, *arguments)
        self._shown = Scene()

    def load(self, scene):
        super().load(scene)
        self._shown = Scene.model_validate_json(scene)

    def prepare(self, now_s, head):
        super().prepare(now_s, head)
        self._yaw_deg, self._images = poses.yaw_deg(head), []

    def draw(self, eye):
        super().draw(eye)
        self._images.append(pixels(eye.target))
        if len(self._images) == 2:
            partial = Path(os.environ["EYES_FOLDER"], "partial")
            partial.write_bytes(pickle.dumps(Sight(self._shown, self._yaw_deg, *self._images)))
            partial.replace(partial.with_name("sight"))


def painting(size):
    """A painter, and a square to paint on."""
    require("monado-service")  # it comes with OpenGL on the CPU
    from devices.headset.egl import open_graphics

    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("EGL_PLATFORM", "surfaceless")
        gl = open_graphics().gl
    return MatchRenderer(gl), gl.framebuffer(gl.texture((size, size), 4, internal_format=SRGB8_ALPHA8))


def newest_sight(folder):
    path = folder / "sight"
    return pickle.loads(path.read_bytes()) if path.exists() else None


async def sight(folder, wanted, what):
    return await until(lambda: (seen := newest_sight(folder)) and wanted(seen) and seen, what)


def pixels(target):
    return np.frombuffer(target.read(), np.uint8).reshape(target.height, target.width, 3)[::-1]


def player(number, team, x_m, y_m, facing_deg=0.0, gaze_deg=None):
    return FramePlayer(
        id=number,
        team=team,
        number=number,
        keeper=False,
        x_m=x_m,
        y_m=y_m,
        facing_deg=facing_deg,
        gaze_deg=facing_deg if gaze_deg is None else gaze_deg,
        burst=100,
        energy=100,
    )


def scene(*others, at=(0, 0), view_deg=0.0, ball=(0, 200, 0), pitch=(105, 68), you=0, **cues):
    frame = Frame(
        tick=0,
        clock_s=0,
        play="play",
        score=Score(),
        pitch=Pitch(length_m=pitch[0], width_m=pitch[1]),
        ball=FrameBall(x_m=ball[0], y_m=ball[1], z_m=ball[2], owner=None),
        players=[player(0, "home", *at), *others],
        you=you,
        view_deg=view_deg,
        cues=Cues(**cues),
    )
    return Scene(frame=frame).model_dump_json().encode()


def find_arrow(image):
    """The middle of the yellow cue as (right, up), each from -1 to 1, or None if it is out of sight."""
    red, green, blue = np.moveaxis(image, 2, 0)
    rows, columns = np.nonzero((red > 250) & (green > 220) & (blue < 10))
    if not len(rows):
        return None
    height, width, _ = image.shape
    return 2 * (columns.mean() + 0.5) / width - 1, 1 - 2 * (rows.mean() + 0.5) / height


def find_player(image, team):
    """How far right a team's kit is, from -1 to 1, or None. The scoreboard, in the sky, is left out."""
    red, green, blue = np.moveaxis(image[int(0.53 * len(image)) :].astype(int), 2, 0)
    worn = {
        "home": (blue > 1.6 * green) & (blue > 3 * red) & (blue > 90),
        "away": (red > 1.3 * green) & (red > 4 * blue) & (red > 120),
    }[team]
    _, columns = np.nonzero(worn)
    return 2 * (columns.mean() + 0.5) / image.shape[1] - 1 if len(columns) else None


def lines_on_the_panel(image):
    """How many separate lines of writing there are on the dark plate in the middle of the view."""
    dark = image.max(axis=2) < 45
    rows, columns = (np.nonzero(dark.mean(axis) > 0.15)[0] for axis in (1, 0))
    if not (len(rows) and len(columns)):
        return 0
    plate = image[rows[0] : rows[-1], columns[0] + 2 : columns[-1] - 2]
    is_written = (plate.min(axis=2) > 130).sum(axis=1) >= 3
    return int((is_written[1:] & ~is_written[:-1]).sum())
