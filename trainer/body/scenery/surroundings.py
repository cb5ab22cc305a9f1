"""What stands round the pitch. Each side is different, so that a glance tells which way you face.

The colours are muted and unlike any kit, so that a player stands out against all of it.
"""

import random

import numpy as np

from profiles.formats import Pitch
from trainer.body.kits import SKINS, linear
from trainer.body.scenery.shapes import Mesh, box, joined, lathe, polygon, turned, two_sided

BOARDS = (linear("56636b"), linear("66757c"))
CONCRETE, STEEL, ROOF = linear("c9ced3"), linear("6c767c"), linear("525c64")
STEPS = (linear("7f8689"), linear("8d9294"))
BRICK, GLASS, LAMPS = linear("ab8570"), linear("4a5c68"), linear("e9e6d2")
BARK, HILLS = linear("54463a"), linear("86a79c")
LEAVES = [linear(green) for green in ("3f7540", "4d8443", "346843", "5b8f49")]
COATS = [linear(coat) for coat in ("4c5a70", "7b5f5c", "aab0b2", "42474d", "66755f", "998d73", "6c6480")]

RUN_OFF_M = 5
BOARD_HEIGHT_M, BOARD_LENGTH_M = 0.9, 7.2
STEP_DEPTH_M, STEP_HEIGHT_M = 0.9, 0.55
BROADLEAF, CONIFER = (
    ((0, 0.18), (0.75, 0.27), (1, 0.5), (0.7, 0.8), (0, 1)),
    ((0, 0.15), (0.75, 0.15), (0, 1.1)),
)


def surroundings(pitch: Pitch) -> Mesh:
    """A roofed stand on home's left, trees on their right, a terrace ahead and the clubhouse behind."""
    chance = random.Random(0)
    x, y = pitch.length_m / 2 + RUN_OFF_M, pitch.width_m / 2 + RUN_OFF_M
    half = joined(
        [_boards(x, y), turned(_boards(y, x), 90), *(_floodlight(x + 3, s * (y + 3)) for s in (1, -1))]
    )
    stand = joined([_terrace(y + 3, 0.6 * x, 10, chance), _roof(y + 3, 0.6 * x, 10)])
    trees = [_tree(along, -y - chance.uniform(7, 18), chance) for along in np.arange(-x - 20, x + 20, 5.5)]
    trees += [_tree(-x - chance.uniform(16, 28), along, chance) for along in np.arange(-y, y + 10, 11)]
    trees += [_tree(x + chance.uniform(16, 28), along, chance) for along in np.arange(-y, y + 20, 8)]
    trees += [
        _tree(side * along, y + chance.uniform(8, 20), chance)
        for side in (1, -1)
        for along in np.arange(0.6 * x + 7, x + 20, 8)
    ]
    return joined(
        [
            half,
            turned(half, 180),
            turned(stand, 90),
            _terrace(x + 3, 0.6 * y, 6, chance),
            turned(_clubhouse(x + 5), 180),
            *trees,
            _hills(chance),
        ]
    )


def lettering(pitch: Pitch) -> Mesh:
    """A strip in front of the boards. In place of a colour, each corner has its place counted in boards."""
    x, y = pitch.length_m / 2 + RUN_OFF_M - 0.05, pitch.width_m / 2 + RUN_OFF_M - 0.05
    strips = []
    for quarter, (away, end) in enumerate([(x, y), (y, x)] * 2):
        corners = [(away, end, 0), (away, -end, 0), (away, -end, BOARD_HEIGHT_M), (away, end, BOARD_HEIGHT_M)]
        strip = polygon(corners, (0, 0, 0))
        strip[:, 3], strip[:, 4] = (strip[:, 1] < 0) * round(2 * end / BOARD_LENGTH_M), strip[:, 2] > 0
        strips.append(turned(strip, 90 * quarter))
    return joined(strips)


def _boards(away: float, half_length: float) -> Mesh:
    edges = np.linspace(-half_length, half_length, round(2 * half_length / BOARD_LENGTH_M) + 1)
    return joined(
        box((away, away + 0.1), (edges[index], edges[index + 1]), (0, BOARD_HEIGHT_M), BOARDS[index % 2])
        for index in range(len(edges) - 1)
    )


def _terrace(away: float, half_length: float, steps: int, chance: random.Random) -> Mesh:
    parts, back = [], away + steps * STEP_DEPTH_M
    for step in range(steps):
        front, top = away + step * STEP_DEPTH_M, 1.2 + step * STEP_HEIGHT_M
        parts.append(box((front, back), (-half_length, half_length), (0, top), STEPS[step % 2]))
        seats = np.arange(-half_length + 1, half_length - 1, 0.8)
        parts += [_spectator(front + 0.3, seat, top, chance) for seat in seats if chance.random() < 0.45]
    wall = box((back, back + 0.2), (-half_length, half_length), (0, top + 1.3), STEEL)
    return joined([*parts, wall])


def _spectator(x: float, y: float, z: float, chance: random.Random) -> Mesh:
    coat = [(x, y - 0.27, z), (x, y + 0.27, z), (x, y + 0.21, z + 0.6), (x, y - 0.21, z + 0.6)]
    face = [(x, y - 0.09, z + 0.6), (x, y + 0.09, z + 0.6), (x, y + 0.1, z + 0.84), (x, y - 0.1, z + 0.84)]
    return joined([polygon(coat, chance.choice(COATS)), polygon(face, chance.choice(SKINS)[0])])[::-1]


def _roof(away: float, half_length: float, steps: int) -> Mesh:
    back, eaves = away + steps * STEP_DEPTH_M, 4.5 + steps * STEP_HEIGHT_M
    length = (-half_length - 0.5, half_length + 0.5)
    posts = [
        box((away + 2, away + 2.25), (y - 0.12, y + 0.12), (0, eaves), STEEL)
        for y in np.linspace(-half_length, half_length, 7)
    ]
    wall = box((back + 0.2, back + 0.5), length, (0, eaves), ROOF)
    return joined([*posts, wall, box((away - 1, back + 0.5), length, (eaves, eaves + 0.8), CONCRETE)])


def _clubhouse(away: float) -> Mesh:
    back, ridge = away + 8, away + 4
    parts = [box((away, back), (-14, 14), (0, 4), BRICK)]
    parts += [box((away - 0.1, away), (y - 1.2, y + 1.2), (1.5, 3.1), GLASS) for y in range(-12, 13, 4)]
    for x in (away - 0.6, back + 0.6):
        slope = [(x, -14.5, 3.9), (x, 14.5, 3.9), (ridge, 14.5, 7), (ridge, -14.5, 7)]
        parts.append(two_sided(polygon(slope, ROOF)))
    parts += [two_sided(polygon([(away, y, 4), (back, y, 4), (ridge, y, 6.9)], BRICK)) for y in (-14, 14)]
    return joined(parts)


def _floodlight(x: float, y: float) -> Mesh:
    mast = lathe(x, y, [(0.35, 0), (0.18, 20)], STEEL)
    return joined([mast, box((x - 0.3, x + 0.3), (y - 1.6, y + 1.6), (20, 22), LAMPS)])


def _tree(x: float, y: float, chance: random.Random) -> Mesh:
    height, spread = chance.uniform(8, 15), chance.uniform(3, 4.8)
    crown = [(spread * out, height * up) for out, up in chance.choice((BROADLEAF, BROADLEAF, CONIFER))]
    trunk = lathe(x, y, [(0.4, 0), (0.3, 0.3 * height)], BARK, sides=5)
    return joined([trunk, lathe(x, y, crown, chance.choice(LEAVES), sides=chance.choice((6, 7, 8)))])


def _hills(chance: random.Random) -> Mesh:
    hills = []
    for degrees in range(0, 360, 20):
        height, spread = chance.uniform(7, 20), chance.uniform(65, 85)
        profile = [(spread, 0), (0.55 * spread, 0.7 * height), (0.2 * spread, 0.97 * height), (0, height)]
        hills.append(turned(lathe(chance.uniform(250, 290), 0, profile, HILLS, sides=9), degrees))
    return joined(hills)
