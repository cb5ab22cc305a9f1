"""What a controller's ray is on."""

from typing import NamedTuple

from devices.headset.interface import Ray
from trainer.headset.scene import Beam
from trainer.headset.tabletop import board
from trainer.headset.tabletop.surfaces import BOARD, TOP, Point, is_on_top

STRAY_BEAM_M = 0.6


class Aim(NamedTuple):
    beam: Beam | None = None
    on_top: Point | None = None
    on_board: Point | None = None  # anywhere in its plane, so that a scrub may wander off the timeline
    control: str | None = None
    past_top: Point | None = None  # in its plane but off its edge, as through a keeper's head

    @property
    def level_with_top(self) -> Point | None:
        return self.on_top or self.past_top


def aim_of(ray: Ray | None) -> Aim:
    if ray is None:
        return Aim()
    on_top, on_board = TOP.met_by(ray), BOARD.met_by(ray)
    if on_top and is_on_top(on_top):
        return Aim(Beam(start=ray.origin, end=TOP.in_rider_space(on_top), lands=True), on_top, on_board)
    if on_board and board.is_on_board(on_board):
        beam = Beam(start=ray.origin, end=BOARD.in_rider_space(on_board), lands=True)
        return Aim(beam, None, on_board, board.control_at(on_board))
    x, y, z = (start + STRAY_BEAM_M * way for start, way in zip(ray.origin, ray.direction, strict=True))
    return Aim(Beam(start=ray.origin, end=(x, y, z), lands=False), None, on_board, past_top=on_top)
