"""All that the engine hears from the human in one tick. Whole numbers only, so a log replays exactly."""

import struct
from collections.abc import Iterator
from typing import NamedTuple

from sim.codes import NOBODY, Order, Request

STICK_STEPS = 100
NO_BIKE = -1
LOG_ENTRY = struct.Struct("<4bh?Bh?Bb")  # one Inputs, field by field


class EngineInput(NamedTuple):
    """Directions are in pitch axes: +x is the way home attacks, +y is to its left."""

    move_x: int = 0  # -STICK_STEPS..STICK_STEPS; also aims kicks and pushes the first touch
    move_y: int = 0
    body_x: int = 0  # the way to turn the torso; at rest it follows the run or the ball
    body_y: int = 0
    gaze_deg: int = 0  # where the head points; aims a pass when the move stick is at rest
    sprint: bool = False
    request: Request = Request.NONE  # as held; the engine acts on the press
    effort_pct: int = NO_BIKE  # power as a percentage of FTP
    autopilot: bool = False  # the AI plays him wholly, and of the rest only an order and its stick are heard
    order: Order = Order.NONE  # for one tick, when he has the ball
    order_to: int = NOBODY  # the team-mate that a pass is for


def logged_inputs(input_log: bytes) -> Iterator[EngineInput]:
    for inputs in map(EngineInput._make, LOG_ENTRY.iter_unpack(input_log)):
        yield inputs._replace(request=Request(inputs.request), order=Order(inputs.order))
