"""A whole plan as it is shown: the days gone by, and those to come if each is ridden as asked."""

from collections.abc import Iterator
from datetime import date
from typing import Literal

from trainer.bus.messages import Payload
from trainer.history.plans.day import PlanDay, plan_day
from trainer.history.plans.plan import Plan
from trainer.history.plans.rides import PlannedRide, Rider
from trainer.history.plans.training_log import Ridden, TrainingLog
from trainer.history.plans.week import DAY, why_no_ramp_test

Outcome = Literal["to_come", "done", "failed", "missed", "own", "rest"]


class CalendarDay(Payload):
    day: date
    outcome: Outcome  # `own` is riding outside the plan
    title: str = ""
    minutes: int = 0
    load: int = 0
    is_hard: bool = False


class CalendarWeek(Payload):
    is_easy: bool
    days: list[CalendarDay]


class Calendar(Payload):
    plan: Plan
    weeks: list[CalendarWeek]
    is_over: bool
    note: str | None


def days_ahead(plan: Plan, rider: Rider, ridden: TrainingLog, today: date) -> Iterator[PlanDay]:
    log, day = TrainingLog(ridden.sessions), today
    while (decided := plan_day(plan, rider, log, day)).state != "over":
        yield decided
        if decided.ride:
            log.add(as_asked(decided.ride, day, rider, log.stress_ratio()))
        day += DAY


def as_asked(ride: PlannedRide, day: date, rider: Rider, ratio: float = 1) -> list[Ridden]:
    return [
        Ridden(
            day,
            part.usual_s,
            ratio * part.stress,
            rider.ftp_w,
            part.name if part.name in ("ramp-test", "reading-test") else None,
            part,
            title=ride.title,
        )
        for part in ride.parts
    ]


def calendar_of(plan: Plan, rider: Rider, log: TrainingLog, today: date) -> Calendar:
    ahead = {each.day: each.ride for each in days_ahead(plan, rider, log, today) if each.ride}
    ratio = log.stress_ratio()

    def shown(day: date) -> CalendarDay:
        if (ride := ahead.get(day)) is None:
            return _as_ridden(plan, rider, log, day, today)
        load = round(ratio * ride.stress + log.load([day]))
        return CalendarDay(
            day=day,
            outcome="to_come",
            title=ride.title,
            minutes=ride.minutes,
            load=load,
            is_hard=ride.is_hard,
        )

    weeks = [
        CalendarWeek(is_easy=plan.is_easy(week), days=list(map(shown, plan.days_of(week))))
        for week in range(plan.weeks)
    ]
    return Calendar(plan=plan, weeks=weeks, is_over=not ahead, note=why_no_ramp_test(plan, rider))


def _as_ridden(plan: Plan, rider: Rider, log: TrainingLog, day: date, today: date) -> CalendarDay:
    if not any(each.counts for each in log.on(day)):
        before = TrainingLog(each for each in log.sessions if each.day < day)
        was_due = plan.changed_on <= day < today and plan_day(plan, rider, before, day).ride is not None
        return CalendarDay(day=day, outcome="missed" if was_due else "rest", load=round(log.load([day])))
    sessions = log.on(day)
    main = next((each for each in sessions if each.is_main_part), None)
    return CalendarDay(
        day=day,
        outcome="own" if main is None else "failed" if main.is_failed else "done",
        title=main.title if main else "",
        minutes=round(sum(each.seconds for each in sessions) / 60),
        load=round(log.load([day])),
        is_hard=log.is_hard(day),
    )
