"""Decides one day of a plan: its ride, sized to what is left of the week's load, and why."""

from datetime import date
from itertools import takewhile
from typing import Literal

from profiles.names import IntensityName
from profiles.training import TRAINING
from trainer.bus.messages import Payload
from trainer.history.plans.plan import Plan
from trainer.history.plans.rides import Outline, PlannedRide, Rider, ride_of
from trainer.history.plans.training_log import TrainingLog
from trainer.history.plans.week import Week

LOAD = TRAINING.load
SHORTEST_MINUTES = TRAINING.minutes.shortest_ride
SHORTEST_WITH_A_TEST = SHORTEST_MINUTES + 2  # which leaves time for a league match
LEAST_ATTENDANCE = 0.4

DayState = Literal["due", "done", "rest", "full", "over"]


class PlanDay(Payload):
    day: date
    state: DayState  # `full` is a riding day in a week that has had all its load
    ride: PlannedRide | None = None  # while it is due
    is_shortened: bool = False


def plan_day(plan: Plan, rider: Rider, log: TrainingLog, day: date) -> PlanDay:
    """A plan stays open for one more week, only for a closing test that was missed."""
    if log.is_done(day):
        return PlanDay(day=day, state="done")
    if not 0 <= plan.week_of(day) <= plan.weeks:
        return PlanDay(day=day, state="over" if day > plan.last_day else "rest")
    week = Week(plan, rider, log, day)
    outlines = week.outline()
    if day > plan.last_day:
        outlines = {each: outline for each, outline in outlines.items() if _is_a_test(outline)}
    if day not in outlines:
        return PlanDay(day=day, state="over" if day > plan.last_day and not outlines else "rest")
    whole = {each: _whole_ride(plan, rider, week, each, outline) for each, outline in outlines.items()}
    left = (
        load_limit(plan, rider, log, week.number) - log.load(plan.days_of(week.number))
    ) / log.stress_ratio()
    ride = _within(left, day, outlines, whole, rider, _attendance(plan, log, week.number))
    return PlanDay(day=day, state="due" if ride else "full", ride=ride, is_shortened=ride != whole[day])


def load_limit(plan: Plan, rider: Rider, log: TrainingLog, week: int) -> float:
    """It follows what was ridden, so load that was missed is never built on."""
    recent = range(week - LOAD.recent_weeks, week)
    heaviest = max(log.load(plan.days_of(each), rider.ftp_w) for each in recent)
    if week == 0:
        return max((1 + LOAD.weekly_rise) * heaviest, LOAD.heaviest_opening)
    if week >= plan.weeks or plan.is_easy(week):
        return LOAD.easy_week * max(heaviest, least_load(plan, rider))
    return max((1 + LOAD.weekly_rise) * heaviest, least_load(plan, rider))


def least_load(plan: Plan, rider: Rider) -> float:
    """That a full week may always ask for, however little was ridden before it."""
    hours = LOAD.opening_share * plan.fewest_minutes / 60
    opening = 100 * rider.intensity_factor(IntensityName.ENDURANCE) ** 2 * hours
    return LOAD.least_of_opening * min(opening, LOAD.heaviest_opening)


def _attendance(plan: Plan, log: TrainingLog, week: int) -> float:
    """The share of their days that they rode, in the recent full weeks."""
    recent = (each for each in range(max(week - LOAD.recent_weeks, 0), week) if not plan.is_easy(each))
    days = [day for each in recent for day in plan.ride_days_of(each) if day >= plan.changed_on]
    return max(sum(map(log.is_done, days)) / len(days), LEAST_ATTENDANCE) if days else 1


def _is_a_test(outline: Outline) -> bool:
    return outline.intensity is None or outline.has_reading_test


def _shortest(outline: Outline) -> int:
    return SHORTEST_WITH_A_TEST if outline.has_reading_test else SHORTEST_MINUTES


def _whole_ride(plan: Plan, rider: Rider, week: Week, day: date, outline: Outline) -> PlannedRide:
    given = plan.minutes_on(day)
    most = min(given, TRAINING.minutes.longest_ride[outline.intensity]) if outline.intensity else given
    share = plan.share_of_minutes(week.number) * (LOAD.easy_week_minutes if week.is_easy else 1)
    return ride_of(outline, max(round(share * most), _shortest(outline)), rider)


def _within(
    left: float,
    day: date,
    outlines: dict[date, Outline],
    whole: dict[date, PlannedRide],
    rider: Rider,
    attendance: float,
) -> PlannedRide | None:
    """The week's matches shrink alike until they fit. A test is never dropped.

    Load is kept back only for as many days as this rider turns up, or each miss would shrink the next week.
    """
    outline = outlines[day]
    if outline.intensity is None:
        return whole[day]
    ramp_test = sum(ride.stress for ride in whole.values() if ride.intensity is None)
    later = sum(
        ride.stress * (1 if ride.has("reading-test") else attendance)
        for each, ride in whole.items()
        if ride.intensity and each != day
    )
    allowed = whole[day].stress * (left - ramp_test) / (whole[day].stress + later)
    for minutes in range(whole[day].minutes, _shortest(outline) - 1, -1):
        if (ride := ride_of(outline, minutes, rider)).stress <= allowed:
            return ride
    return _lightened(left, day, outlines, whole[day].minutes, rider)


def _lightened(
    left: float, day: date, outlines: dict[date, Outline], most_minutes: int, rider: Rider
) -> PlannedRide | None:
    """It cannot shrink enough, so it is made easier until each later day can still have a ride."""

    def lightest(outline: Outline) -> PlannedRide:
        intensity = outline.intensity and IntensityName.RECOVERY
        return ride_of(outline._replace(intensity=intensity), _shortest(outline), rider)

    outline, shortest = outlines[day], _shortest(outlines[day])
    later = [(other, lightest(other).stress) for each, other in outlines.items() if each != day]
    easier = takewhile(lambda intensity: intensity is not outline.intensity, IntensityName)
    rides = [ride_of(outline, shortest, rider)] + [
        ride_of(outline._replace(intensity=intensity), minutes, rider)
        for intensity in reversed(list(easier))
        for minutes in range(most_minutes, shortest - 1, -1)
    ]
    if fitting := [ride for ride in rides if ride.stress <= left - sum(stress for _, stress in later)]:
        return fitting[0]
    fits = rides[-1].stress <= left - sum(stress for other, stress in later if _is_a_test(other))
    return rides[-1] if fits or outline.has_reading_test else None
