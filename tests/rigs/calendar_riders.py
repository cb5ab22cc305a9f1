"""Modelled riders who follow a plan from day to day, and what a coach would check of their weeks."""

import random
from datetime import timedelta
from typing import NamedTuple

from trainer.history.plans.calendar import as_asked
from trainer.history.plans.day import least_load, plan_day
from trainer.history.plans.training_log import TrainingLog

HABITS = ("keen", "misses a third", "fails hard rides")
GIVES_UP_AFTER = 0.4  # of a hard match


def turns_up(habit, luck):
    return habit != "misses a third" or luck.random() >= 1 / 3


def follow(plan, rider, habit, seed):
    """With no station: each ride is within 3% of the stress asked. Gives the log, and each day's ride."""
    luck, log, rides = random.Random(seed), TrainingLog(), {}
    for day in (plan.starts_on + timedelta(each) for each in range(7 * plan.weeks)):
        if (ride := plan_day(plan, rider, log, day).ride) and turns_up(habit, luck):
            rides[day] = ride
            for part in as_asked(ride, day, rider, luck.uniform(0.97, 1.03)):
                gives_up = habit == "fails hard rides" and part.planned.is_hard and not part.test
                share = GIVES_UP_AFTER if gives_up else 1
                cut = {"seconds": round(share * part.seconds), "stress": share * part.stress}
                log.add([part._replace(**cut, is_played_out=not gives_up)])
    return log, rides


class WeekCheck(NamedTuple):
    load: float
    rise: float | None  # over the heaviest of the four weeks before
    is_at_the_least: bool  # it is no more than the plan may always ask
    is_easy: bool
    has_a_test: bool


def check_weeks(plan, rider, log):
    loads = [log.load(plan.days_of(week)) for week in range(plan.weeks)]
    for week, load in enumerate(loads):
        heaviest = max(loads[max(week - 4, 0) : week], default=0)
        yield WeekCheck(
            load,
            load / heaviest - 1 if heaviest else None,
            load <= 1.03 * least_load(plan, rider),
            plan.is_easy(week),
            any(each.test for day in plan.days_of(week) for each in log.on(day)),
        )


def hard_days_in_a_row(log):
    days = {each.day for each in log.sessions if log.is_hard(each.day)}
    return sorted(day for day in days if day - timedelta(1) in days)
