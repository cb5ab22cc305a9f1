"""A summer sky: a dome with the sun and a few clouds."""

import math
import random

import numpy as np

from trainer.body.kits import linear
from trainer.headset.renderer.world.scenery import VERTEX, mesh_array
from trainer.headset.renderer.world.shading import Shading
from trainer.headset.renderer.world.shapes import Mesh, globe, joined, lathe, polygon, turned

RADIUS_M = 410
HORIZON, ZENITH = linear("cfe3f2"), linear("5f9fe3")
CLOUD_TOP, CLOUD_BASE = linear("f6f9ff"), linear("d2e0f1")

_FRAGMENT = """
in vec3 at;
in vec3 colour;
out vec4 pixel;

void main() {
    float off_sun = distance(normalize(at), SUN);
    float glow = 0.3 * exp(-6 * off_sun) + smoothstep(0.035, 0.02, off_sun);
    pixel = vec4(colour + glow * vec3(1, 0.9, 0.6), 1);
}
"""


class Sky:
    def __init__(self, shading: Shading) -> None:
        chance = random.Random(1)
        clouds = [turned(_cloud(chance), degrees + chance.uniform(0, 20)) for degrees in range(0, 360, 33)]
        self._array = mesh_array(shading.program(VERTEX, _FRAGMENT), joined([_dome(), *clouds]))

    def draw(self) -> None:
        self._array.render()


def _dome() -> Mesh:
    dome = lathe(0, 0, globe(RADIUS_M, 24)[11:], HORIZON, sides=16)
    height = (dome[:, 2:3] / RADIUS_M).clip(0, 1)
    dome[:, 3:] = ZENITH + np.subtract(HORIZON, ZENITH) * (1 - height) ** 4
    return dome


def _cloud(chance: random.Random) -> Mesh:
    """A row of half discs on a flat base, paler towards the top."""
    base, size = chance.uniform(55, 170), chance.uniform(9, 16)
    away, angles = math.sqrt(RADIUS_M**2 - base**2) - 20, np.linspace(0, math.pi, 11)
    puffs = []
    for along, share in ((-2.2, 0.5), (-1, 0.95), (0.4, 1.2), (1.8, 0.7), (2.8, 0.35)):
        radius = size * share * chance.uniform(0.8, 1.2)
        rim = [(away, size * along + 1.4 * radius * math.cos(a), base + radius * math.sin(a)) for a in angles]
        puffs.append(polygon(rim, CLOUD_BASE))
    cloud = joined(puffs)
    cloud[:, 3:] += np.subtract(CLOUD_TOP, CLOUD_BASE) * (cloud[:, 2:3] - base) / size
    return cloud
