"""What the station sees of a headset, real or simulated."""

import math
from bisect import bisect_left
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple, Protocol

from devices.status import DeviceStatus

Vector = tuple[float, float, float]

STALE_S = 0.5  # a headset that has been silent for longer is not there


class Hand(StrEnum):
    LEFT = "left"
    RIGHT = "right"


@dataclass(frozen=True, slots=True)
class Ray:
    """In rider space: metres from the recentred head, with +x forward, +y left and +z up."""

    origin: Vector
    direction: Vector  # of length 1


@dataclass(frozen=True, slots=True)
class Pose:
    """A head or a hand at one moment, in rider space. A velocity that is not known is None.

    It is turned left by its yaw, then up by its pitch, then right side down by its roll. Unlike a quaternion,
    angles give a scripted yaw back to the last bit, so games repeat. `poses.to_matrix` is for geometry.
    """

    time_s: float = 0.0  # on the headset's own clock, which starts anywhere
    position: Vector = (0.0, 0.0, 0.0)
    yaw_deg: float = 0.0
    pitch_deg: float = 0.0
    roll_deg: float = 0.0
    velocity_mps: Vector | None = None
    angular_velocity_radps: Vector | None = None  # about rider space's axes

    @property
    def heading_deg(self) -> float:
        """The turn about the vertical. Unlike the yaw, it holds when looking at your feet."""
        if not self.roll_deg:
            return self.yaw_deg
        pitch, roll = math.radians(self.pitch_deg) / 2, math.radians(self.roll_deg) / 2
        twist = math.atan2(math.sin(pitch) * math.sin(roll), math.cos(pitch) * math.cos(roll))
        return math.remainder(self.yaw_deg + 2 * math.degrees(twist), 360)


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
    grip: Pose | None = None  # the fist, while it is tracked; +x runs from the little finger to the thumb


class HeadTrail(NamedTuple):
    """The head's heading in each recent frame of a headset whose frames arrive late."""

    now_s: float  # on the station's clock
    offset_s: float  # from a stamp to that clock
    stamps_s: tuple[float, ...]  # rising, and never none
    yaws_deg: tuple[float, ...]

    def has_reached(self, time_s: float) -> bool:
        return time_s - self.offset_s <= self.stamps_s[-1]

    def yaw_deg_at(self, time_s: float) -> float | None:
        """Between the frames on either side of that time, or None if there is not one on each."""
        stamp_s, stamps_s, yaws_deg = time_s - self.offset_s, self.stamps_s, self.yaws_deg
        after = bisect_left(stamps_s, stamp_s)
        if not 0 < after < len(stamps_s):
            return None
        share = (stamp_s - stamps_s[after - 1]) / (stamps_s[after] - stamps_s[after - 1])
        turn_deg = math.remainder(yaws_deg[after] - yaws_deg[after - 1], 360)
        return math.remainder(yaws_deg[after - 1] + share * turn_deg, 360)


_AT_REST, _AHEAD = Controller(), Pose()


@dataclass(frozen=True, slots=True, init=False)
class HeadsetState:
    head: Pose
    left: Controller
    right: Controller
    trail: HeadTrail | None  # only from a headset on the network

    def __init__(
        self,
        head_yaw_deg: float | None = None,
        head_pitch_deg: float | None = None,
        left: Controller = _AT_REST,
        right: Controller = _AT_REST,
        head: Pose = _AHEAD,
        trail: HeadTrail | None = None,
    ) -> None:
        """A yaw or a pitch is short for a head that is turned so, with no roll."""
        if head_yaw_deg is not None:
            head = replace(head, yaw_deg=head_yaw_deg, roll_deg=0.0)
        if head_pitch_deg is not None:
            head = replace(head, yaw_deg=head.heading_deg, pitch_deg=head_pitch_deg, roll_deg=0.0)
        object.__setattr__(self, "head", head)
        object.__setattr__(self, "left", left)
        object.__setattr__(self, "right", right)
        object.__setattr__(self, "trail", trail)

    @property
    def head_yaw_deg(self) -> float:
        """From the recentred forward, and positive to the left."""
        return self.head.heading_deg

    @property
    def head_pitch_deg(self) -> float:
        """Positive up."""
        return self.head.pitch_deg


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
        """Hand the renderer its newest scene, which is opaque here. Never waits."""

    async def run(self) -> None:
        """Keep a session going until cancelled, and leave no process behind."""
