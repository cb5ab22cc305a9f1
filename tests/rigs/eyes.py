"""Frames to paint, and reading back what was painted."""

import os
from itertools import cycle
from pathlib import Path

import numpy as np

from trainer.bus.messages import Cues, Frame, FrameBall, FramePlayer, Pitch, Score
from trainer.scene.painter import MatchPainter

RECORDING_PAINTER = f"{__name__}:RecordingPainter"


class RecordingPainter(MatchPainter):
    """Leaves each eye's newest swapchain image in the folder named by EYES_FOLDER."""

    def __init__(self, gl):
        super().__init__(gl)
        self._names = cycle(["left.npy", "right.npy"])

    def draw(self, eye):
        super().draw(eye)
        partial = Path(os.environ["EYES_FOLDER"], "partial.npy")
        np.save(partial, pixels(eye.target))
        partial.replace(partial.with_name(next(self._names)))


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
    return frame.model_dump_json().encode()


def find(image, thing):
    """The middle of a thing's pixels as (right, up), each from -1 to 1, or None if it is out of sight."""
    rows, columns = np.nonzero(mask(image, thing))
    if not len(rows):
        return None
    height, width, _ = image.shape
    return 2 * (columns.mean() + 0.5) / width - 1, 1 - 2 * (rows.mean() + 0.5) / height


def mask(image, thing):
    red, green, blue = np.moveaxis(image.astype(int), 2, 0)
    return {
        "home": (red < 30) & (blue > 150),
        "away": (red > 180) & (green < 0.7 * red) & (blue < 55),
        "arrow": (red > 250) & (green > 220) & (blue < 10),
        "effort": (red > 180) & (green < 40) & (blue > 70),
        "white": (red > 190) & (abs(red - blue) < 4),
        "black": (red < 30) & (green < 30) & (blue < 35),
        "skin": (red > 200) & (abs(green - 164) < 6) & (abs(blue - 124) < 6),
        "sky": (abs(red - 169) < 5) & (blue > 230),
    }[thing]
