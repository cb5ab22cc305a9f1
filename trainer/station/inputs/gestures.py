"""What the controllers mean in play, where that depends on what they did a moment ago."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from devices.headset.interface import Controller, HeadsetState
from profiles.comfort import Layout
from trainer.angles import clamp
from trainer.bus.messages import ControlsMessage
from trainer.modes.controls import LET_GO, PULLED, from_headset

LOFT_HOLD_S = 0.3

_AT_REST: dict[str, Any] = {"trigger": 0.0, "squeeze": 0.0, "primary": False, "secondary": False}


class Play(NamedTuple):
    """What the controllers' meaning depends on."""

    is_defending: bool = False
    is_receiving: bool = False
    is_asking: bool = False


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
        self._grips = _Grips()
        self._is_pressed_in = self._has_turned = False
        self._was_centred = False

    def read(self, state: HeadsetState, play: Play, now_s: float) -> GestureResult:
        left, right = self._left.drop(state.left), self._right.drop(state.right)
        if left is not state.left or right is not state.right:
            state = replace(state, left=left, right=right)
        side = self._layout.viewing_hand
        hand: Controller = getattr(state, side)
        self._update_click(hand, play.is_asking and self._layout.is_one_handed)
        if self._is_pressed_in or (self._has_turned and play.is_asking):
            without_stick: dict[str, Any] = {side: replace(hand, stick_x=0.0, stick_y=0.0)}
            state = replace(state, **without_stick)
        controls = from_headset(state, self._layout)
        meant = {"open_body": self._grips.read([hand] if self._layout.is_one_handed else [left, right])}
        if self._layout.is_one_handed:
            meant |= self._one_thumb.read(hand, play, now_s)
        controls = controls.model_copy(update=meant)
        if not self._is_pressed_in:
            return GestureResult(controls)
        if abs(hand.stick_x) > abs(hand.stick_y):
            return GestureResult(controls.model_copy(update={"turn": clamp(-hand.stick_x, 1)}))
        return GestureResult(controls, upfield=hand.stick_y >= PULLED, pause=hand.stick_y <= -PULLED)

    def _update_click(self, hand: Controller, is_answering: bool) -> None:
        """A stick that clicks because it is being pushed hard asks for nothing.

        If it is also the one that answers, a flick never turns the view, and a turn under way never answers.
        """
        is_tilted = math.hypot(hand.stick_x, hand.stick_y) >= LET_GO
        is_sideways = is_tilted and abs(hand.stick_x) > abs(hand.stick_y)
        is_flick = is_answering and is_sideways and not self._has_turned
        self._is_pressed_in = hand.stick_click and (self._is_pressed_in or self._was_centred) and not is_flick
        self._has_turned = is_tilted and (self._has_turned or (self._is_pressed_in and is_sideways))
        self._was_centred = not hand.stick_click and not is_tilted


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


class _Grips:
    """A press is timed, so each squeeze is one: a shaking hand's is not two, nor is one hidden by the other
    hand's hold on the handlebars.
    """

    def __init__(self) -> None:
        self._down: set[int] = set()

    def read(self, hands: Sequence[Controller]) -> bool:
        was = self._down
        self._down = {
            at for at, hand in enumerate(hands) if hand.squeeze >= (LET_GO if at in was else PULLED)
        }
        return bool(self._down) and not (was and self._down - was)


class _OneThumb:
    """Four requests from two buttons. The lower passes if tapped and lofts if held.

    As the ball comes there is no time to see which, so it passes at once.
    """

    def __init__(self) -> None:
        self._pressed_s: float | None = None
        self._has_lofted = self._is_first_time = False
        self._upper: str | None = None

    def read(self, hand: Controller, play: Play, now_s: float) -> dict[str, bool]:
        is_fresh = self._pressed_s is None
        self._is_first_time = hand.primary and (self._is_first_time or (is_fresh and play.is_receiving))
        passes = self._is_first_time or not (hand.primary or is_fresh or self._has_lofted)
        if not hand.primary or self._is_first_time:
            self._pressed_s = None
        elif self._pressed_s is None:
            self._pressed_s = now_s
        self._has_lofted = self._pressed_s is not None and now_s - self._pressed_s >= LOFT_HOLD_S
        # Settled at the press, or a tackle that won the ball would go on to shoot it.
        self._upper = (
            (self._upper or ("tackle" if play.is_defending else "shoot")) if hand.secondary else None
        )
        return {"pass_": passes, "loft": self._has_lofted} | ({self._upper: True} if self._upper else {})
