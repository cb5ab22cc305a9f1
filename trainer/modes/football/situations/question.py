"""A decision that is about to come up, with its choices already valued."""

from dataclasses import dataclass
from typing import NamedTuple

from sim.codes import NOBODY, Order
from sim.inputs import EngineInput
from trainer.bus.messages import Choice, Grade

NO_ORDER = EngineInput(autopilot=True)


class Option(NamedTuple):
    word: str
    order: Order
    target: int | None = None

    @property
    def inputs(self) -> EngineInput:
        return NO_ORDER._replace(order=self.order, order_to=NOBODY if self.target is None else self.target)


@dataclass(frozen=True)
class Valued:
    option: Option
    choice: Choice
    worth: float  # in goals
    grade: Grade
    reason: str


@dataclass(frozen=True)
class Question:
    tick: int  # he takes the ball on this one, and the order goes in with the next
    choices: tuple[Valued, ...]

    @property
    def best(self) -> Valued:
        return max(self.choices, key=lambda valued: valued.worth)
