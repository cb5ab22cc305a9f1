"""What the station sees of a headset, real or simulated."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Protocol

from devices.status import DeviceStatus


class Hand(StrEnum):
    LEFT = "left"
    RIGHT = "right"


@dataclass(frozen=True, slots=True)
class Ray:
    """In rider space: metres from the recentred head, with +x forward, +y left and +z up."""

    origin: tuple[float, float, float]
    direction: tuple[float, float, float]  # of length 1


@dataclass(frozen=True, slots=True)
class Controller:
    """One Touch controller, at rest if missing or asleep. The stick's +x is right and +y is away."""

    stick_x: float = 0.0
    stick_y: float = 0.0
    trigger: float = 0.0
    squeeze: float = 0.0
    primary: bool = False  # A, or X on the left
    secondary: bool = False  # B, or Y on the left
    stick_click: bool = False
    menu: bool = False  # left only
    aim: Ray | None = None  # where it points, while it is tracked


@dataclass(frozen=True, slots=True)
class HeadsetState:
    """Yaw is from the recentred forward and positive to the left; pitch is positive up."""

    head_yaw_deg: float = 0.0
    head_pitch_deg: float = 0.0
    left: Controller = Controller()
    right: Controller = Controller()


@dataclass(frozen=True, slots=True)
class Buzz:
    hand: Hand
    amplitude: float
    seconds: float


class Headset(Protocol):
    @property
    def status(self) -> DeviceStatus: ...

    def state(self, now_s: float) -> HeadsetState | None:
        """The newest pose and controls, or None when the headset is absent, unfocused or silent."""

    def buzz(self, buzz: Buzz) -> None:
        """Vibrate a controller. Never waits."""

    def recentre(self) -> None:
        """Take forward, and the height of the eyes, from where the head is now. Never waits."""

    def show(self, scene: bytes) -> None:
        """Hand the painter its newest scene, which is opaque here. Never waits."""

    async def run(self) -> None:
        """Keep a session going until cancelled, and leave no process behind."""
