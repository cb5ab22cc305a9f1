"""The one controller that works the table: whichever was last used."""

import math
from typing import NamedTuple

from devices.headset.interface import Controller, Hand, HeadsetState
from trainer.modes.controls import LET_GO, PULLED

_CONTROLS = ("trigger", "squeeze", "primary", "secondary", "stick")


class Touch(NamedTuple):
    """The names are of a controller's fields, and `stick`."""

    controller: Controller
    held: frozenset[str]
    pressed: frozenset[str]  # since the last tick


class Pointer:
    """Every control starts out as held over from the menu, and counts once it has been seen at rest."""

    def __init__(self, hand: Hand) -> None:
        self.hand = hand
        self._down = dict.fromkeys(Hand, frozenset(_CONTROLS))
        self._held: frozenset[str] = frozenset()

    def read(self, state: HeadsetState) -> Touch:
        controllers = {Hand.LEFT: state.left, Hand.RIGHT: state.right}
        was, self._down = self._down, {hand: _down(controllers[hand], self._down[hand]) for hand in Hand}
        other = Hand.LEFT if self.hand is Hand.RIGHT else Hand.RIGHT
        is_only_one = controllers[other].aim and not controllers[self.hand].aim
        # The hand on the handlebars squeezes its grip without meaning anything by it.
        is_used = self._down[other] - was[other] - {"squeeze"}
        if not self._held - {"squeeze"} and (is_used or (is_only_one and not self._down[self.hand])):
            self.hand, self._held = other, frozenset()
        pressed = self._down[self.hand] - was[self.hand]
        self._held = (self._held | pressed) & self._down[self.hand]
        return Touch(controllers[self.hand], self._held, pressed)


def _down(controller: Controller, before: frozenset[str]) -> frozenset[str]:
    def travel(name: str) -> float:
        is_stick = name == "stick"
        return math.hypot(controller.stick_x, controller.stick_y) if is_stick else getattr(controller, name)

    return frozenset(name for name in _CONTROLS if travel(name) >= (LET_GO if name in before else PULLED))
