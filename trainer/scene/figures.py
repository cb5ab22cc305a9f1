"""The things that move, each modelled at the origin and facing +x."""

from trainer.scene import colours
from trainer.scene.shapes import TINT, Mesh, arc, box, joined, patch, polygon, sphere, stroke

EYE_HEIGHT_M = 1.7
BALL_RADIUS_M = 0.11
ARROW_DISTANCE_M = 1.5


def body() -> Mesh:
    parts = [
        box((-0.12, 0.12), (-0.22, 0.22), (0.95, 1.53), TINT),
        box((0.12, 0.13), (-0.22, 0.22), (1.26, 1.36), colours.WHITE),  # a band on the chest only
        box((-0.12, 0.12), (-0.2, 0.2), (0.68, 0.95), colours.WHITE),
    ]
    for side in (1, -1):
        leg, arm = (side * 0.04, side * 0.18), (side * 0.22, side * 0.32)
        parts += [
            box((-0.07, 0.07), leg, (0.48, 0.68), colours.SKIN),
            box((-0.07, 0.07), leg, (0.08, 0.48), TINT),
            box((-0.08, 0.22), leg, (0, 0.08), colours.BLACK),
            box((-0.06, 0.06), arm, (1.12, 1.5), TINT),
            box((-0.05, 0.3), arm, (1.03, 1.12), colours.SKIN),
        ]
    return joined(parts)


def head() -> Mesh:
    return joined(
        [
            box((0, 0.11), (-0.09, 0.09), (1.54, 1.77), colours.SKIN),
            box((-0.11, 0), (-0.1, 0.1), (1.54, 1.77), colours.HAIR),
            box((-0.11, 0.11), (-0.1, 0.1), (1.77, 1.82), colours.HAIR),
            *(box((0.11, 0.115), (y, y + 0.035), (1.68, 1.71), colours.BLACK) for y in (-0.06, 0.025)),
        ]
    )


def footing() -> Mesh:
    """A ring on the grass that points the way the torso faces."""
    return joined(
        [stroke(arc((0, 0), 0.45)[::2], 0.05, TINT), patch([(0.4, 0.22), (0.4, -0.22), (0.85, 0)], TINT)]
    )


def ball() -> Mesh:
    return sphere(BALL_RADIUS_M, colours.WHITE)


def ball_shadow() -> Mesh:
    return patch(arc((0, 0), 1.4 * BALL_RADIUS_M), colours.BLACK)


def arrow(side: int) -> Mesh:
    """In head space, low in the view, on the side it points to: 1 is left and -1 is right."""
    parts = []
    for colour, rim in ((colours.BLACK, 0.015), (colours.ARROW, 0.0)):
        shaft = [
            (out, up * (0.04 + rim)) for out, up in ((0.14 - rim, -1), (0.35, -1), (0.35, 1), (0.14 - rim, 1))
        ]
        tip = [(0.34 - rim, -0.11 - 2 * rim), (0.5 + 2 * rim, 0), (0.34 - rim, 0.11 + 2 * rim)]
        parts += [
            polygon([(ARROW_DISTANCE_M, side * out, up - 0.55) for out, up in outline], colour)
            for outline in (shaft, tip)
        ]
    return joined(parts)
