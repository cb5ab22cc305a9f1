"""What a finished session came to, for the menu."""

from typing import NamedTuple

from trainer.bus.messages import Habit, Report


class Outcome(NamedTuple):
    habits: list[Habit]
    report: Report
