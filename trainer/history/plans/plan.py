"""What a rider asked for, which is all that is stored of a plan, and the calendar that follows from it."""

import math
from datetime import date, timedelta
from typing import Self

from pydantic import model_validator

from profiles.training import DAY_MINUTES, DAYS_A_WEEK, PLAN_WEEKS, TRAINING
from trainer.bus.messages import Payload

WEEK_DAYS = 7
LONGEST_BLOCK_WEEKS = 4


class Availability(Payload):
    weeks: int
    minutes: tuple[int, int, int, int, int, int, int]  # from Monday. 0 is a day off

    @property
    def objection(self) -> str | None:
        shortest, longest = DAY_MINUTES
        if not PLAN_WEEKS[0] <= self.weeks <= PLAN_WEEKS[1]:
            return f"A plan lasts {PLAN_WEEKS[0]} to {PLAN_WEEKS[1]} weeks."
        if not all(shortest <= each <= longest for each in self.minutes if each):
            return f"Give each day that you ride {shortest} to {longest} minutes."
        if not DAYS_A_WEEK[0] <= self.days_a_week <= DAYS_A_WEEK[1]:
            return f"Choose {DAYS_A_WEEK[0]} to {DAYS_A_WEEK[1]} days a week. Every week needs a day off."
        return None

    @property
    def days_a_week(self) -> int:
        return sum(map(bool, self.minutes))


class Plan(Availability):
    """Its weeks run from the day that it starts, and are numbered from 0."""

    starts_on: date
    changed_on: date  # before it, the rider had other days
    easy_weeks: tuple[int, ...]
    fewest_minutes: int  # in a week, of all that the rider has asked for in this plan

    @classmethod
    def of(cls, given: Availability, today: date, before: "Plan | None" = None) -> Self:
        """A change to `before` leaves the weeks that have begun as they were."""
        begun = before.week_of(today) + 1 if before else 0
        kept = [week for week in before.easy_weeks if week < begun] if before else []
        return cls(
            weeks=given.weeks,
            minutes=given.minutes,
            starts_on=before.starts_on if before else today,
            changed_on=today,
            easy_weeks=_with_easy_weeks(kept, begun, given.weeks),
            fewest_minutes=min(sum(given.minutes), before.fewest_minutes) if before else sum(given.minutes),
        )

    @model_validator(mode="after")
    def _can_be_ridden(self) -> Self:
        if objection := self.objection:
            raise ValueError(objection)
        return self

    @property
    def last_day(self) -> date:
        return self.days_of(self.weeks - 1)[-1]

    def week_of(self, day: date) -> int:
        return (day - self.starts_on).days // WEEK_DAYS

    def days_of(self, week: int) -> list[date]:
        return [self.starts_on + timedelta(WEEK_DAYS * week + each) for each in range(WEEK_DAYS)]

    def ride_days_of(self, week: int) -> list[date]:
        return [day for day in self.days_of(week) if self.minutes_on(day)]

    def minutes_on(self, day: date) -> int:
        return self.minutes[day.weekday()]

    def is_easy(self, week: int) -> bool:
        return week in self.easy_weeks

    def share_of_minutes(self, week: int) -> float:
        """It grows evenly, to all of them by the last full week if the load may rise that fast."""
        rules, full = TRAINING.load, [each for each in range(self.weeks) if not self.is_easy(each)]
        rise = min(rules.opening_share ** (-1 / (len(full) - 1)), 1 + rules.weekly_rise)
        return float(rules.opening_share * rise ** (sum(each <= week for each in full) - 1))


def _with_easy_weeks(kept: list[int], begun: int, weeks: int) -> tuple[int, ...]:
    """The weeks fall into blocks as equal as can be, and each block ends easily."""
    easy = list(kept)
    while (last := easy[-1] if easy else -1) < weeks - 1:
        left = weeks - 1 - last
        block = math.ceil(left / math.ceil(left / LONGEST_BLOCK_WEEKS))
        easy.append(min(max(last + block, begun), weeks - 1))
    return tuple(easy)
