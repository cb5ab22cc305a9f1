"""A pitch from above, for plots to draw on."""

from math import acos, degrees

from matplotlib.axes import Axes
from matplotlib.patches import Arc, Circle, Patch, Rectangle

from profiles.formats import Pitch

# Home, then away, as on the page: blue and orange differ in lightness too, for colour blindness.
TEAM_COLOURS = ("#1673d1", "#ffab2e")
BALL_COLOUR = "#16161a"
GRASS_COLOUR = "#f6f9f4"
LINE_COLOUR = "#a3b0a3"
MARGIN_M = 3.0
NET_DEPTH_M = 1.5


def draw_pitch(axes: Axes, pitch: Pitch) -> None:
    """Sets the axes to metres from the centre spot, and draws under whatever else is plotted."""
    x, y = pitch.length_m / 2, pitch.width_m / 2
    axes.add_patch(Rectangle((-x, -y), 2 * x, 2 * y, facecolor=GRASS_COLOUR, linewidth=0, zorder=0))
    markings = [Circle((0, 0), pitch.restart_distance_m), *_half(pitch, 1), *_half(pitch, -1)]
    for marking in markings:
        marking.set(fill=False, edgecolor=LINE_COLOUR, linewidth=0.8, zorder=0.5)
        axes.add_patch(marking)
    axes.set(xlim=(-x - MARGIN_M, x + MARGIN_M), ylim=(-y - MARGIN_M, y + MARGIN_M), aspect="equal")
    axes.set_axis_off()


def _half(pitch: Pitch, end: int) -> list[Patch]:
    goal_line = end * pitch.length_m / 2
    boxes = [
        (pitch.length_m / 2, pitch.width_m),
        (pitch.box_depth_m, pitch.box_width_m),
        (pitch.goal_area_depth_m, pitch.goal_width_m + 2 * pitch.goal_area_depth_m),
        (-NET_DEPTH_M, pitch.goal_width_m),
    ]
    spot, across = (goal_line - end * pitch.penalty_spot_m, 0.0), 2 * pitch.restart_distance_m
    sweep = degrees(acos((pitch.box_depth_m - pitch.penalty_spot_m) / pitch.restart_distance_m))
    return [
        *(Rectangle((goal_line, -width / 2), -end * depth, width) for depth, width in boxes),
        Circle(spot, 0.15),
        Arc(spot, across, across, angle=90 + 90 * end, theta1=-sweep, theta2=sweep),
    ]
