"""A summer sky: a dome with a few clouds, and the light that it gives."""

import math
import random

import numpy as np

from trainer.body.kits import linear
from trainer.body.scenery.shapes import Mesh, globe, joined, lathe, polygon, turned

SUN = (-0.25, -0.42, 0.87)  # high over the right touchline, so that neither team plays into it
# Plenty of light from the sky, so that a kit keeps its colour from the shaded side.
AMBIENT, OVERHEAD, SUNLIGHT = 0.56, 0.14, 0.46
RADIUS_M = 410
HORIZON, ZENITH = linear("cfe3f2"), linear("5f9fe3")
CLOUD_TOP, CLOUD_BASE = linear("f6f9ff"), linear("d2e0f1")


def sky() -> Mesh:
    chance = random.Random(1)
    clouds = [turned(_cloud(chance), degrees + chance.uniform(0, 15)) for degrees in range(0, 360, 24)]
    return joined(mesh[::-1] for mesh in (_dome(), *clouds))  # seen from inside


def lit(mesh: Mesh) -> Mesh:
    a, b, c = mesh[:, :3].reshape(-1, 3, 3).swapaxes(0, 1)
    normals = np.cross(b - a, c - a)
    normals /= np.linalg.norm(normals, axis=1, keepdims=True).clip(1e-9)
    light = AMBIENT + OVERHEAD * normals[:, 2] + SUNLIGHT * (normals @ SUN).clip(0)
    copy = mesh.copy()
    copy[:, 3:] *= light.repeat(3)[:, None]
    return copy


def _dome() -> Mesh:
    dome = lathe(0, 0, globe(RADIUS_M, 24)[11:], HORIZON, sides=16)
    height = (dome[:, 2:3] / RADIUS_M).clip(0, 1)
    dome[:, 3:] = ZENITH + np.subtract(HORIZON, ZENITH) * (1 - height) ** 4
    return dome


def _cloud(chance: random.Random) -> Mesh:
    """A row of half discs on a flat base, paler towards the top."""
    base, size = chance.uniform(55, 170), chance.uniform(9, 16)
    away, angles = math.sqrt(RADIUS_M**2 - base**2) - 35, np.linspace(0, math.pi, 11)
    puffs = []
    for along, share in ((-2.2, 0.5), (-1, 0.95), (0.4, 1.2), (1.8, 0.7), (2.8, 0.35)):
        radius = size * share * chance.uniform(0.8, 1.2)
        rim = [(away, size * along + 1.4 * radius * math.cos(a), base + radius * math.sin(a)) for a in angles]
        puffs.append(polygon(rim, CLOUD_BASE))
    cloud = joined(puffs)
    cloud[:, 3:] += np.subtract(CLOUD_TOP, CLOUD_BASE) * (cloud[:, 2:3] - base) / size
    return cloud
