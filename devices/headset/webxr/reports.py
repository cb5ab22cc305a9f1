"""What the browser sends for each frame. Poses are in WebXR's axes, from the recentred head."""

import math
from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, TypeAdapter

from devices.headset import poses
from devices.headset.interface import Controller, HeadsetState, Pose, Ray
from devices.headset.motion import completed

FARTHEST_M = 1000
LATEST_MS = 1e13

_Metres = Annotated[float, Field(ge=-FARTHEST_M, le=FARTHEST_M)]
_Signed = Annotated[float, Field(ge=-1, le=1)]
_Pull = Annotated[float, Field(ge=0, le=1)]
_Quaternion = tuple[float, float, float, float]


def _unit(turn: _Quaternion) -> _Quaternion:
    length = math.hypot(*turn)
    if abs(length - 1) > 0.1:
        raise ValueError("an orientation is a quaternion of length 1")
    x, y, z, w = turn
    return x / length, y / length, z / length, w / length


class _Sent(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)


class XrPose(_Sent):
    position: tuple[_Metres, _Metres, _Metres]
    orientation: Annotated[_Quaternion, AfterValidator(_unit)]  # x, y, z, w

    @property
    def heading_deg(self) -> float:
        """As `Pose.heading_deg`, without the cost of a matrix."""
        _, y, _, w = self.orientation
        return math.remainder(2 * math.degrees(math.atan2(y, w)), 360)

    def matrix(self) -> poses.Matrix:
        return poses.from_openxr(self.orientation, self.position)


class XrController(_Sent):
    stick: tuple[_Signed, _Signed] = (0, 0)  # as a gamepad has it: right, and towards the rider
    trigger: _Pull = 0
    squeeze: _Pull = 0
    primary: bool = False
    secondary: bool = False
    stick_click: bool = False
    aim: XrPose | None = None
    grip: XrPose | None = None

    @property
    def presses(self) -> tuple[object, ...]:
        """It differs between two frames if something was pressed, flicked or let go."""
        analogue = *self.stick, self.trigger, self.squeeze
        return self.primary, self.secondary, self.stick_click, *map(round, analogue)

    def controller(self, time_s: float, previous: Controller | None) -> Controller:
        aim = self.aim.matrix() if self.aim else None
        return Controller(
            stick_x=self.stick[0],
            stick_y=-self.stick[1],
            trigger=self.trigger,
            squeeze=self.squeeze,
            primary=self.primary,
            secondary=self.secondary,
            stick_click=self.stick_click,
            aim=None if aim is None else Ray(tuple(aim[:3, 3].tolist()), tuple(aim[:3, 0].tolist())),
            grip=_pose(self.grip, time_s, previous.grip if previous else None),
        )


class XrFrameReport(_Sent):
    kind: Literal["frame"]
    time_ms: float = Field(ge=0, le=LATEST_MS)  # on the browser's own clock
    head: XrPose
    left: XrController = XrController()
    right: XrController = XrController()

    @property
    def time_s(self) -> float:
        return self.time_ms / 1000

    @property
    def presses(self) -> tuple[object, ...]:
        return self.left.presses, self.right.presses

    def state(self, previous: HeadsetState | None) -> HeadsetState:
        head = _pose(self.head, self.time_s, previous.head if previous else None)
        assert head is not None
        return HeadsetState(
            head=head,
            left=self.left.controller(self.time_s, previous.left if previous else None),
            right=self.right.controller(self.time_s, previous.right if previous else None),
        )


class XrAwayReport(_Sent):
    """In place of a frame, so that play stops at once and the station can say why."""

    kind: Literal["unfocused", "untracked", "out_of_contact", "left"]


XrReport = XrFrameReport | XrAwayReport

_REPORT = TypeAdapter[XrReport](Annotated[XrReport, Field(discriminator="kind")])


def parse_report(text: str | bytes) -> XrReport:
    """Raises pydantic's `ValidationError`."""
    return _REPORT.validate_json(text)


def _pose(sent: XrPose | None, time_s: float, previous: Pose | None) -> Pose | None:
    return completed(poses.from_matrix(sent.matrix(), time_s), previous) if sent else None
