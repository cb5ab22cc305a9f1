"""Draws docs/moves.png, the contact sheet. Run as `python -m tests.pictures.moves [PATH [MOVE...]]`."""

import sys
from math import cos, radians, sin

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from tests.rigs.posing import about_vertical, posed
from trainer.body.kits import dressed
from trainer.body.mesh import footballer
from trainer.body.moves import MOVES
from trainer.body.skeleton import rest_positions
from trainer.motion.match_figures import BALL_RADIUS_M

MESH, REST = footballer(), rest_positions()
GRASS, SHADOW, INK = (176, 208, 160), (146, 180, 132), (20, 30, 20)
LIGHT = np.array([-0.3, 0.6, 0.74])
FRAMES, SMOOTH = 5, 2
CELL_M = 1.3, 2.65
FROM_THE_FRONT = ("dive", "side_", "jockey_r", "shield_r", "hold_r", "keeper", "feint", "turn", "arms_out")


def camera(round_deg, down_deg=10):
    c, s = cos(radians(down_deg)), sin(radians(down_deg))
    return np.array([[1, 0, 0], [0, c, -s], [0, s, c]]) @ about_vertical(radians(round_deg))


def draw_player(pen, origin, scale, view, turns, places, ball=None, kit="home"):
    """Triangles from the furthest to the nearest, over his shadow. The third row of `view` faces the eye."""
    joints = MESH["joints"]
    moved = (
        np.einsum("vjab,vjb->vja", turns[joints], MESH["position"][:, None] - REST[joints]) + places[joints]
    )
    points = (moved * MESH["weights"][..., None]).sum(axis=1)

    def on_page(points):
        return (points @ view.T)[..., :2] * (scale, -scale) + origin

    for triangle in on_page(points * (1, 0, 1)).reshape(-1, 6).tolist():
        pen.polygon(triangle, SHADOW)
    seen = (points @ view.T).reshape(-1, 3, 3)
    normals = np.cross(seen[:, 1] - seen[:, 0], seen[:, 2] - seen[:, 0])
    normals /= np.linalg.norm(normals, axis=1, keepdims=True) + 1e-12
    lit = np.array(dressed(kit, 0))[MESH["part"][::3].astype(int)] * (0.6 + 0.4 * normals @ LIGHT)[:, None]
    colours = (255 * lit ** (1 / 2.2)).astype(int).tolist()
    faces = zip(seen[..., 2].mean(axis=1), on_page(points).reshape(-1, 6).tolist(), colours, strict=True)
    shapes = [face for face, normal in zip(faces, normals, strict=True) if normal[2] > 0]
    if ball is not None:
        centre, radius = on_page(np.array(ball)), BALL_RADIUS_M * scale
        shapes.append(((view @ ball)[2], [*(centre - radius), *(centre + radius)], None))
    for _, corners, colour in sorted(shapes, key=lambda shape: shape[0]):
        if colour:
            pen.polygon(corners, tuple(colour))
        else:
            pen.ellipse(corners, "white", INK, SMOOTH)


def phases(move):
    """A step of a gait; or the way into a touch and out of it, with the touch in the middle."""
    if move.loops:
        return np.linspace(0, 0.5, FRAMES)
    if move.contact == 1:
        return np.linspace(0, 1, FRAMES)
    return np.interp([0.1, 0.3, 0.5, 0.68, 0.86], [0, 0.5, 1], [0, move.contact, 1])


def contact_sheet(names, across, pixels_per_m):
    scale = SMOOTH * pixels_per_m
    width, height = (round(side * scale) for side in CELL_M)
    block = round((FRAMES + 0.5) * width)
    sheet = Image.new("RGB", (across * block, -(-len(names) // across) * height), GRASS)
    pen, font = ImageDraw.Draw(sheet), ImageFont.load_default(13 * SMOOTH)
    for index, name in enumerate(names):
        move, left, top = MOVES[name], index % across * block, index // across * height
        view = camera(20 if name.startswith(FROM_THE_FRONT) else 62)
        frames = list(enumerate(phases(move)))
        for frame, phase in frames[::2] if name.startswith("dive") else frames:  # a dive needs the room
            origin = left + (frame + 0.7) * width, top + height - 0.12 * scale
            ball = move.ball if phase == move.contact < 1 else None
            draw_player(pen, origin, scale, view, *posed(name, phase), ball)
        pen.text((left + 8, top + 0.25 * scale), name, INK, font)
    return sheet.reduce(SMOOTH)


def main(path="docs/moves.png", *names):
    if names:
        contact_sheet(names, across=3, pixels_per_m=90).save(path)
    else:
        unmirrored = [name for name in MOVES if not name.endswith("_left")]
        sheet = contact_sheet(unmirrored, across=5, pixels_per_m=46)
        sheet.quantize(32, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE).save(path, optimize=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
