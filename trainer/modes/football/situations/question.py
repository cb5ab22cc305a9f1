"""A decision that is about to come up, with its choices already valued."""

from dataclasses import dataclass

from trainer.bus.messages import Choice, Grade
from trainer.modes.football.playouts.option import Option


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
