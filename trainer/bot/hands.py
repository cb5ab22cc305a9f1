"""What the bot means to do with his hands, and the thumbs and fingers that do it."""

import math
from typing import NamedTuple

from devices.headset.interface import Controller
from sim.codes import Request
from trainer.modes.football.controls import MOVE_DEAD_ZONE


class BotControls(NamedTuple):
    direction_deg: float = 0.0  # from up the pitch
    pace: float = 0.0  # 0 to 1 of a run
    sprint: bool = False
    open_body: bool = False
    request: Request = Request.NONE

    def controllers(self, view_turned_deg: float = 0.0) -> tuple[Controller, Controller]:
        tilt = MOVE_DEAD_ZONE + (1 - MOVE_DEAD_ZONE) * self.pace if self.pace else 0.0
        angle = math.radians(self.direction_deg - view_turned_deg)
        left = Controller(
            stick_x=-tilt * math.sin(angle),
            stick_y=tilt * math.cos(angle),
            trigger=float(self.sprint),
            primary=self.request == Request.TACKLE,
            secondary=self.request == Request.LOFT,
        )
        right = Controller(
            squeeze=float(self.open_body),
            primary=self.request == Request.PASS,
            secondary=self.request == Request.SHOOT,
        )
        return left, right
