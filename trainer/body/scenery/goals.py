"""The goals, their nets and the corner flags."""

import numpy as np

from profiles.formats import Pitch
from trainer.body.kits import linear
from trainer.body.scenery.shapes import Mesh, Point, box, joined, lathe, polygon, turned, two_sided

LINE_M = 0.12  # the posts are as wide as the lines
WHITE = (1.4, 1.4, 1.4)  # gloss paint: white even in shade
FRAME = linear("9aa3a8")
FLAG = linear("f2e95c")
NET_ROOF_M, NET_FOOT_M, NET_MESH_M = 1.0, 2.0, 0.14


def frames_and_flags(pitch: Pitch) -> Mesh:
    line, side, top = pitch.length_m / 2, pitch.goal_width_m / 2, pitch.goal_height_m
    radius, back = LINE_M / 2, pitch.length_m / 2 + NET_FOOT_M
    parts = [
        box((line - radius, line + radius), (-side - LINE_M, side + LINE_M), (top, top + LINE_M), WHITE),
        box((back, back + 0.04), (-side, side), (0, 0.04), FRAME),
    ]
    for sign in (1, -1):
        post, flag = sign * (side + radius), sign * pitch.width_m / 2
        parts += [
            lathe(line, post, [(radius, 0), (radius, top)], WHITE, sides=12),
            box((line, back), (post - 0.02, post + 0.02), (0, 0.04), FRAME),
            box((line, line + NET_ROOF_M), (post - 0.02, post + 0.02), (top, top + 0.04), FRAME),
            lathe(line, flag, [(0.025, 0), (0.025, 1.6), (0, 1.62)], WHITE),
            two_sided(polygon([(line, flag, 1.6), (line, flag, 1.2), (line + 0.4, flag + 0.35, 1.36)], FLAG)),
        ]
    end = joined(parts)
    return joined([end, turned(end, 180)])


def nets(pitch: Pitch) -> Mesh:
    """In place of a colour, each corner has its place on the netting, counted in meshes."""
    line, side, top = pitch.length_m / 2, pitch.goal_width_m / 2 + LINE_M / 2, pitch.goal_height_m
    section = [(line, 0.0), (line, top), (line + NET_ROOF_M, top), (line + NET_FOOT_M, 0.0)]

    def panel(corners: list[Point], axes: list[int]) -> Mesh:
        mesh = polygon(corners, (0, 0, 0))
        mesh[:, 3:5] = mesh[:, axes] / NET_MESH_M
        return mesh

    def across(start: int, axes: list[int]) -> Mesh:
        (x0, z0), (x1, z1) = section[start : start + 2]
        return panel([(x0, -side, z0), (x0, side, z0), (x1, side, z1), (x1, -side, z1)], axes)

    sides = [panel([(x, y, z) for x, z in section], [0, 2]) for y in (-side, side)]
    end = np.concatenate([*sides, across(1, [0, 1]), across(2, [1, 2])])
    return joined([end, turned(end, 180)])
