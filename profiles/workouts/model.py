"""A workout, whichever file it came from."""

from bisect import bisect_right
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from itertools import accumulate

ZONE_SHARES = (0.5, 0.65, 0.83, 0.98, 1.13, 1.35, 1.6)  # of FTP, well inside each of the seven


class StepKind(StrEnum):
    WARM_UP = "warm-up"
    STEADY = "steady"
    RAMP = "ramp"
    EFFORT = "effort"
    RECOVERY = "recovery"
    COOL_DOWN = "cool-down"
    FREE_RIDE = "free-ride"
    ALL_OUT = "all-out"
    TEST = "test"  # one stair of a ramp test


@dataclass(frozen=True, slots=True)
class Target:
    """Power in a straight line from `start` to `end`: shares of FTP, unless `in_watts`."""

    start: float
    end: float
    in_watts: bool = False


@dataclass(frozen=True, slots=True)
class Step:
    kind: StepKind
    seconds: float
    target: Target | None = None  # None in a free ride or an all-out effort
    cadence_rpm: tuple[int, int] | None = None  # lowest and highest

    def watts(self, into_s: float, ftp_w: float) -> float | None:
        if (target := self.target) is None:
            return None
        power = target.start + (target.end - target.start) * into_s / self.seconds
        return power if target.in_watts else power * ftp_w


@dataclass(frozen=True, slots=True)
class TextCue:
    at_s: float
    seconds: float
    text: str


@dataclass(frozen=True)
class Workout:
    name: str
    description: str
    steps: tuple[Step, ...]
    cues: tuple[TextCue, ...] = ()  # earliest first
    notes: tuple[str, ...] = ()  # where it is not ridden quite as the file has it

    @cached_property
    def starts_s(self) -> tuple[float, ...]:
        """When each step starts and, last, when the workout ends."""
        return tuple(round(at_s, 3) for at_s in accumulate((step.seconds for step in self.steps), initial=0))

    @property
    def seconds(self) -> float:
        return self.starts_s[-1]

    @cached_property
    def is_ramp_test(self) -> bool:
        return any(step.kind is StepKind.TEST for step in self.steps)

    def step_index(self, at_s: float) -> int:
        """The last step goes on counting once the workout is over."""
        return min(bisect_right(self.starts_s, at_s), len(self.steps)) - 1

    def watts(self, at_s: float, ftp_w: float) -> float | None:
        """None where there is no target, which includes after the end."""
        if at_s >= self.seconds:
            return None
        index = self.step_index(at_s)
        return self.steps[index].watts(at_s - self.starts_s[index], ftp_w)

    def text(self, at_s: float) -> str | None:
        """The newest cue, for as long as it is to be shown."""
        begun = bisect_right(self.cues, at_s, key=lambda cue: cue.at_s)
        if begun and at_s < (cue := self.cues[begun - 1]).at_s + cue.seconds:
            return cue.text
        return None
