"""What the controller needs of a trainer's protocol, be it FTMS or FE-C."""

from typing import NamedTuple, Protocol

from devices.bike.control.abilities import ControlMode, Setting, Span
from devices.bike.transport import Link


class Problem(NamedTuple):
    problem: str
    fix: str


class ControlError(Exception):
    """A command did not take effect, or nobody knows whether it did."""

    def __init__(self, problem: str, fix: str) -> None:
        super().__init__(problem)
        self.problem, self.fix = problem, fix


class NoReplyError(ControlError):
    pass


class SettingRefusedError(ControlError):
    """The trainer is listening, but will not take this value, or this kind of setting at all."""

    def __init__(self, problem: str, out_of_range: bool) -> None:
        super().__init__(problem, "Choose another control mode, or switch the bike off and on")
        self.out_of_range = out_of_range


class Channel(Protocol):
    """One trainer's controls. It outlives each link. Calls raise ControlError or LinkError."""

    repeat_after_s: float  # How soon a setting is sent again though it has not changed.
    in_control: bool
    halt: Problem | None  # Set while the rider has stopped the machine from the machine itself.

    async def open(self, link: Link) -> dict[ControlMode, Span]:
        """Listen on a new link, and give the settings that the trainer claims. Writes nothing."""

    async def take_control(self) -> None: ...

    async def start(self, stop_first: bool = False) -> None:
        """Start the machine, unless the rider has halted it. Without `stop_first`, only once a link."""

    async def send(self, setting: Setting) -> None: ...
