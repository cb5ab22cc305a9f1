"""What the controller needs of a trainer's protocol, be it FTMS, FE-C or Wahoo's."""

import math
from abc import ABC, abstractmethod
from typing import NamedTuple

from devices.bike.control.abilities import ControlMode, Setting, Span
from devices.bike.control.pace import Pace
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


class Channel(ABC):
    """One trainer's controls. It outlives each link. Calls raise ControlError or LinkError."""

    repeat_after_s = math.inf  # How soon a setting is sent again though it has not changed.
    in_control = False
    halt: Problem | None = None  # Set while the machine has been stopped from the machine itself.
    was_misread = False  # The trainer turns out to have taken the last setting for another.

    @abstractmethod
    async def open(self, link: Link) -> dict[ControlMode, Span]:
        """Listen on a new link, and give the settings that the trainer claims. Writes nothing."""

    @abstractmethod
    async def take_control(self) -> None: ...

    @abstractmethod
    async def send(self, setting: Setting) -> None: ...

    async def start(self, stop_first: bool = False) -> None:
        """Start the machine, unless it is halted. Without `stop_first`, only once a link."""
        return  # Most run whenever they are pedalled.

    def resume(self, asked_at_s: float) -> bool:
        """The rider started or resumed at the station. Whether that ends a halt."""
        return False

    def _new_link(self, link: Link) -> None:
        self._link, self.in_control, self.pace = link, False, Pace()
