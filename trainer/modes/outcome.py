"""What a finished session came to, for the menu."""

from typing import NamedTuple

from trainer.bus.messages import Habit, Reading, Report


class Outcome(NamedTuple):
    habits: list[Habit]
    reading: Reading
    report: Report
