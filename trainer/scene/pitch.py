"""The grass, its markings, the goals and the boards around them."""

import math
from itertools import pairwise

import numpy as np

from profiles.formats import Pitch
from trainer.scene import colours
from trainer.scene.shapes import Mesh, Spot, arc, box, half_turned, joined, patch, rectangle, stroke

LINE_M = 0.12
STRIPES = 14
HORIZON_M = 250
RUN_OFF_M = 5
BOARD_HEIGHT_M = 0.9
NET_DEPTH_M = 1.6
CORD_M = 0.015


def ground(pitch: Pitch) -> Mesh:
    """Flat layers, to be drawn in this order with no depth test."""
    half_length, half_width = pitch.length_m / 2, pitch.width_m / 2
    edges = np.linspace(-half_length, half_length, STRIPES + 1)
    end = _end_lines(pitch)
    return joined(
        [
            rectangle((-HORIZON_M, HORIZON_M), (-HORIZON_M, HORIZON_M), colours.SURROUND),
            *(
                rectangle(stripe, (-half_width, half_width), colours.GRASS[index % 2])
                for index, stripe in enumerate(pairwise(edges))
            ),
            _line([(0, -half_width), (0, half_width)]),
            _line(arc((0, 0), pitch.restart_distance_m)),
            _spot((0, 0)),
            end,
            half_turned(end),
        ]
    )


def furniture(pitch: Pitch) -> Mesh:
    x, y = pitch.length_m / 2 + RUN_OFF_M, pitch.width_m / 2 + RUN_OFF_M
    half = joined(
        [
            _goal(pitch),
            box((x, x + 0.1), (-y, y), (0, BOARD_HEIGHT_M), colours.BOARDS),
            box((-x, x), (y, y + 0.1), (0, BOARD_HEIGHT_M), colours.BOARDS),
        ]
    )
    return joined([half, half_turned(half)])


def _line(path: list[Spot]) -> Mesh:
    return stroke(path, LINE_M, colours.WHITE)


def _spot(centre: Spot) -> Mesh:
    return patch(arc(centre, 0.15), colours.WHITE)


def _end_lines(pitch: Pitch) -> Mesh:
    goal_line, touchline = pitch.length_m / 2, pitch.width_m / 2

    def area(depth_m: float, width_m: float) -> Mesh:
        front, side = goal_line - depth_m, width_m / 2
        return _line([(goal_line, side), (front, side), (front, -side), (goal_line, -side)])

    penalty_spot = (goal_line - pitch.penalty_spot_m, 0.0)
    outside_box_rad = math.acos((pitch.box_depth_m - pitch.penalty_spot_m) / pitch.restart_distance_m)
    return joined(
        [
            _line([(0, touchline), (goal_line, touchline), (goal_line, -touchline), (0, -touchline)]),
            area(pitch.box_depth_m, pitch.box_width_m),
            area(pitch.goal_area_depth_m, pitch.goal_width_m + 2 * pitch.goal_area_depth_m),
            _spot(penalty_spot),
            _line(
                arc(
                    penalty_spot,
                    pitch.restart_distance_m,
                    math.pi - outside_box_rad,
                    math.pi + outside_box_rad,
                )
            ),
            _line(arc((goal_line, touchline), 1, math.pi, 1.5 * math.pi)),
            _line(arc((goal_line, -touchline), 1, 0.5 * math.pi, math.pi)),
        ]
    )


def _goal(pitch: Pitch) -> Mesh:
    front, side, top = pitch.length_m / 2, pitch.goal_width_m / 2, pitch.goal_height_m
    back = front + NET_DEPTH_M
    frame = (front, front + LINE_M)
    parts = [
        box(frame, (side, side + LINE_M), (0, top), colours.WHITE),
        box(frame, (-side - LINE_M, -side), (0, top), colours.WHITE),
        box(frame, (-side - LINE_M, side + LINE_M), (top, top + LINE_M), colours.WHITE),
    ]
    for y in np.linspace(-side, side, 17):
        parts.append(box((back, back + CORD_M), (y, y + CORD_M), (0, top), colours.NET))
        parts.append(box((front, back), (y, y + CORD_M), (top, top + CORD_M), colours.NET))
    for z in np.linspace(0, top, 7):
        parts.append(box((back, back + CORD_M), (-side, side), (z, z + CORD_M), colours.NET))
        parts += [box((front, back), (y, y + CORD_M), (z, z + CORD_M), colours.NET) for y in (-side, side)]
    return joined(parts)
