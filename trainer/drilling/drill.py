"""What a drill must say: who plays, how a rep begins, and how it is judged."""

import random
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import ClassVar, NamedTuple

from profiles.levels import Level
from trainer.bus.messages import EffortCue
from trainer.drilling.play import Play, Point
from trainer.drilling.steps import Step


class Role(NamedTuple):
    """Where he stands, and what he does from the whistle. Yours is followed only while the AI steers."""

    at: Point
    steps: Sequence[Step] = ()


class SetUp(NamedTuple):
    """On a full pitch, with you attacking +x. Write it for one side: half of the reps are mirrored."""

    ball_with: str
    roles: Mapping[str, Role]


class Verdict(NamedTuple):
    success: bool
    reason: str  # a few words after "You ...", or a short sentence of its own


class Luck:
    """Only `random()` is used, the one part of Python's generator that is the same in every version."""

    def __init__(self, seed: int) -> None:
        self._random = random.Random(seed).random

    def between(self, low: float, high: float) -> float:
        return low + (high - low) * self._random()

    def chance(self, probability: float) -> bool:
        return self._random() < probability

    def either_side(self) -> int:
        return 1 if self.chance(0.5) else -1


class Drill(ABC):
    """One object serves one rep, so the judge may keep count of what it has seen."""

    name: ClassVar[str]
    title: ClassVar[str]
    brief: ClassVar[str]
    ours: ClassVar[Mapping[str, int]]  # names to shirt numbers: you and at least one more. Keepers are added
    theirs: ClassVar[Mapping[str, int]]
    limit_s: ClassVar[float]
    effort: ClassVar[EffortCue]
    view_deg: ClassVar[float] = 0.0  # how far left of up the pitch a rep's view opens; never mirrored
    has_sure_feet: ClassVar[bool] = False  # your team never miscontrols, so only choices lose a rep

    def __init__(self, luck: Luck, level: Level, hardness: float) -> None:
        """`level` is the opponents'. `hardness` is 0 at recreational and 1 at pro, and may pass either."""
        self.luck = luck
        self.level = level
        self.hardness = hardness

    def by_level(self, recreational: float, pro: float) -> float:
        return recreational + (pro - recreational) * self.hardness

    @property
    def effort_now(self) -> EffortCue:
        """What the rider is called to do. A drill with a second phase calls that too."""
        return self.effort

    @property
    def calls_for_a_sprint(self) -> bool:
        """If not, hard pedalling alone never takes you past a run, where you would overshoot and tire."""
        return True

    @abstractmethod
    def set_up(self) -> SetUp: ...

    @abstractmethod
    def judge(self, play: Play) -> Verdict | None:
        """Asked twenty times a second. None plays on."""

    @abstractmethod
    def judge_at_the_whistle(self, play: Play) -> Verdict:
        """The ball is dead or the time is up, and `judge` has said nothing."""
