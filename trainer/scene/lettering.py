"""A word on a plate, in head space. The letters are strokes on a grid 2 wide and 4 high."""

from trainer.scene import colours
from trainer.scene.shapes import Mesh, joined, rectangle, stroke

DISTANCE_M = 1.5
ABOVE_EYES_M = 0.36  # clear of the play, which is at the horizon and below
GRID_M = 0.022
ADVANCE = 3.2
STROKE = 0.6
MARGIN = 1.4

# Each stroke is a run of corners, and each corner two digits: across, then up.
_LETTERS = {
    " ": "",
    "A": "00 03 14 23 20, 02 22",
    "B": "12 23 14 04 00 10 21 12 02",
    "C": "24 04 00 20",
    "E": "24 04 00 20, 02 12",
    "G": "24 04 00 20 22 12",
    "I": "04 24, 14 10, 00 20",
    "K": "04 00, 24 02 20",
    "N": "00 04 20 24",
    "P": "00 04 24 22 02",
    "R": "00 04 24 22 02, 12 20",
    "S": "24 04 02 22 20 00",
    "T": "04 24, 14 10",
    "U": "04 00 20 24",
    "V": "04 10 24",
}


def sign(word: str) -> Mesh:
    half_width = ((len(word) - 1) * ADVANCE + 2) / 2
    parts = [
        rectangle((-half_width - MARGIN, half_width + MARGIN), (-2 - MARGIN, 2 + MARGIN), colours.EFFORT)
    ]
    for index, letter in enumerate(word):
        left = index * ADVANCE - half_width
        for corners in filter(None, _LETTERS[letter].split(",")):
            path = [(left + int(corner[0]), int(corner[1]) - 2.0) for corner in corners.split()]
            parts.append(stroke(path, STROKE, colours.WHITE))
    return _stood_up(joined(parts))


def _stood_up(flat: Mesh) -> Mesh:
    upright = flat.copy()
    upright[:, 0] = DISTANCE_M
    upright[:, 1] = -GRID_M * flat[:, 0]
    upright[:, 2] = GRID_M * flat[:, 1] + ABOVE_EYES_M
    return upright
