"""What the controllers mean in play, where that depends on what they did a moment ago."""

import math
from dataclasses import replace
from typing import Any, NamedTuple

from devices.headset.interface import Controller, HeadsetState
from profiles.comfort import Layout
from trainer.angles import clamp
from trainer.bus.messages import ControlsMessage
from trainer.modes.controls import LET_GO, PULLED, from_headset

LOFT_HOLD_S = 0.3

_AT_REST: dict[str, Any] = {"trigger": 0.0, "primary": False, "secondary": False}


class GestureResult(NamedTuple):
    controls: ControlsMessage
    upfield: bool = False  # for the view to face up the pitch again
    pause: bool = False


class ButtonGestures:
    """Make a new one whenever play begins or goes on: what is held then does nothing until it is let go."""

    def __init__(self, layout: Layout, held: HeadsetState) -> None:
        self._layout = layout
        self._left, self._right = _HeldOver(held.left), _HeldOver(held.right)
        self._one_thumb = _OneThumb()
        self._is_pressed_in = False
        self._was_centred = False

    def read(self, state: HeadsetState, is_defending: bool, now_s: float) -> GestureResult:
        left, right = self._left.drop(state.left), self._right.drop(state.right)
        if left is not state.left or right is not state.right:
            state = replace(state, left=left, right=right)
        side = self._layout.viewing_hand
        hand: Controller = getattr(state, side)
        self._update_click(hand)
        if self._is_pressed_in:
            without_stick: dict[str, Any] = {side: replace(hand, stick_x=0.0, stick_y=0.0)}
            state = replace(state, **without_stick)
        controls = from_headset(state, self._layout)
        if self._layout.is_one_handed:
            controls = controls.model_copy(update=self._one_thumb.read(hand, is_defending, now_s))
        if not self._is_pressed_in:
            return GestureResult(controls)
        if abs(hand.stick_x) > abs(hand.stick_y):
            return GestureResult(controls.model_copy(update={"turn": clamp(-hand.stick_x, 1)}))
        return GestureResult(controls, upfield=hand.stick_y >= PULLED, pause=hand.stick_y <= -PULLED)

    def _update_click(self, hand: Controller) -> None:
        """A stick that clicks because it is being pushed hard asks for nothing."""
        self._is_pressed_in = hand.stick_click and (self._is_pressed_in or self._was_centred)
        self._was_centred = not hand.stick_click and math.hypot(hand.stick_x, hand.stick_y) < LET_GO


class _HeldOver:
    def __init__(self, held: Controller) -> None:
        self._names = _down(held)

    def drop(self, controller: Controller) -> Controller:
        if not self._names:
            return controller
        self._names &= _down(controller)
        return replace(controller, **{name: _AT_REST[name] for name in self._names})


def _down(controller: Controller) -> set[str]:
    return {name for name in _AT_REST if getattr(controller, name) >= LET_GO}


class _OneThumb:
    """Four requests from two buttons. The lower passes if tapped and lofts if held."""

    def __init__(self) -> None:
        self._pressed_s: float | None = None
        self._has_lofted = False
        self._upper: str | None = None

    def read(self, hand: Controller, is_defending: bool, now_s: float) -> dict[str, bool]:
        passes = not hand.primary and self._pressed_s is not None and not self._has_lofted
        if not hand.primary:
            self._pressed_s = None
        elif self._pressed_s is None:
            self._pressed_s = now_s
        self._has_lofted = self._pressed_s is not None and now_s - self._pressed_s >= LOFT_HOLD_S
        # Settled at the press, or a tackle that won the ball would go on to shoot it.
        self._upper = (self._upper or ("tackle" if is_defending else "shoot")) if hand.secondary else None
        return {"pass_": passes, "loft": self._has_lofted} | ({self._upper: True} if self._upper else {})
