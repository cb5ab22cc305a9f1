"""The controllers as the `input` topic would give them."""

from dataclasses import replace
from enum import Enum, auto

from devices.headset.interface import Controller, HeadsetState
from profiles.comfort import Layout
from trainer.angles import clamp, wrap_deg
from trainer.bus.messages import ControlsMessage, Stick

BODY_DEAD_ZONE = 0.3  # wider, because the thumb brushes this stick on its way to A and B
PULLED = 0.5  # of a trigger's or a grip's travel
LET_GO = 0.3  # lower, so that a shaking hand does not press twice


class Source(Enum):
    NOBODY = auto()
    HEADSET = auto()
    REMOTE = auto()


def from_headset(state: HeadsetState, layout: Layout = Layout.LEFT_RIGHT) -> ControlsMessage:
    """The Touch layouts. A lone controller's two buttons are left to `trainer.station.inputs.gestures`."""
    is_mirrored = layout in (Layout.RIGHT_LEFT, Layout.RIGHT_ONLY)
    mover, kicker = (state.right, state.left) if is_mirrored else (state.left, state.right)
    if layout.is_one_handed:
        mover, kicker = replace(mover, primary=False, secondary=False), Controller()
    return ControlsMessage(
        move=_stick(mover),
        body=_stick(kicker),
        open_body=max(mover.squeeze, kicker.squeeze) >= PULLED,
        look_deg=wrap_deg(state.head_yaw_deg),
        sprint=max(mover.trigger, kicker.trigger) >= PULLED,
        pass_=kicker.primary,
        shoot=kicker.secondary,
        tackle=mover.primary,
        loft=mover.secondary,
    )


def _stick(controller: Controller) -> Stick:
    return Stick(forward=clamp(controller.stick_y, 1), left=clamp(-controller.stick_x, 1))
