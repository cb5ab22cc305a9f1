"""Either controller alone, as the six keys that work the menu."""

import math
from enum import Enum, auto

from devices.headset.interface import Controller, HeadsetState
from trainer.modes.controls import LET_GO, PULLED

FIRST_REPEAT_S = 0.45
REPEAT_S = 0.15


class Key(Enum):
    UP = auto()
    DOWN = auto()
    LEFT = auto()
    RIGHT = auto()
    PRESS = auto()
    BACK = auto()


class Keys:
    def __init__(self) -> None:
        self._hands = (_Hand(), _Hand())

    def wait_for_release(self) -> None:
        """Whatever is held now was meant for something else."""
        self._hands = (_Hand(), _Hand())

    def read(self, state: HeadsetState, now_s: float) -> Key | None:
        left, right = self._hands
        from_left, from_right = left.read(state.left, now_s), right.read(state.right, now_s)
        return from_right or from_left


class _Hand:
    """Every control starts out as held, so none counts until it has been seen at rest."""

    def __init__(self) -> None:
        self._is_pulled = self._is_tilted = self._primary = self._secondary = True
        self._direction = Key.UP
        self._repeat_s = math.inf

    def read(self, controller: Controller, now_s: float) -> Key | None:
        button, stick = self._button(controller), self._stick(controller, now_s)
        return button or stick

    def _button(self, controller: Controller) -> Key | None:
        is_pulled = controller.trigger >= (LET_GO if self._is_pulled else PULLED)
        presses = (is_pulled and not self._is_pulled) or (controller.primary and not self._primary)
        goes_back = controller.secondary and not self._secondary
        self._is_pulled, self._primary, self._secondary = is_pulled, controller.primary, controller.secondary
        return Key.PRESS if presses else Key.BACK if goes_back else None

    def _stick(self, controller: Controller, now_s: float) -> Key | None:
        """A push keeps the direction it began in, since a thumb wanders on a moving bike."""
        x, y, was_tilted = controller.stick_x, controller.stick_y, self._is_tilted
        self._is_tilted = math.hypot(x, y) >= (LET_GO if was_tilted else PULLED)
        if self._is_tilted and not was_tilted:
            sideways, upright = (Key.RIGHT if x > 0 else Key.LEFT), (Key.UP if y > 0 else Key.DOWN)
            self._direction = sideways if abs(x) > abs(y) else upright
            self._repeat_s = now_s + FIRST_REPEAT_S
        elif self._is_tilted and now_s >= self._repeat_s:
            self._repeat_s = now_s + REPEAT_S
        else:
            return None
        return self._direction
