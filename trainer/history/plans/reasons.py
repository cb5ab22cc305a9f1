"""Says why a day of a plan is as it is."""

from datetime import date

from profiles.names import IntensityName
from trainer.history.plans.day import PlanDay
from trainer.history.plans.plan import WEEK_DAYS, Plan
from trainer.history.plans.rides import HARD, PlannedRide, Rider
from trainer.history.plans.training_log import TrainingLog
from trainer.history.plans.week import DAY, Week

WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_PURPOSES = {
    IntensityName.RECOVERY: "Very light, to loosen your legs.",
    IntensityName.ENDURANCE: "Steady riding builds your base.",
    IntensityName.TEMPO: "A hard day: efforts above your FTP, with rests between.",
    IntensityName.INTERVALS: "The week's hardest day: big efforts, with short rests.",
}
_TITLES = {
    "done": "Today's ride is done",
    "rest": "Rest day",
    "full": "Rest day",
    "over": "Your plan is over",
}


def title_of(day: PlanDay) -> str:
    return day.ride.title if day.ride else _TITLES[day.state]


def why(plan: Plan, rider: Rider, log: TrainingLog, today: PlanDay, following: PlanDay | None) -> str:
    """`following` is the next day with a ride."""
    if today.ride:
        week = Week(plan, rider, log, today.day)
        place = f"Week {week.number + 1} of {plan.weeks}{', an easier one' if week.is_easy else ''}."
        lines = [
            place if week.number < plan.weeks else "You missed a closing test.",
            _purpose(plan, week, today.ride),
            _change(plan, rider, log, week, today),
        ]
    elif following and following.ride:
        is_tomorrow = following.day - today.day == DAY
        when = "tomorrow" if is_tomorrow else f"on {WEEKDAYS[following.day.weekday()]}"
        lines = [
            "This week has had all the load that it should." if today.state == "full" else None,
            f"Next is {following.ride.title.lower()}, {when}.",
        ]
    else:
        lines = ["No rides are left in it. See how far you have come, and make another."]
    return " ".join(filter(None, lines))


def _purpose(plan: Plan, week: Week, ride: PlannedRide) -> str:
    is_closing = week.number >= plan.weeks - 1
    if ride.intensity and not ride.has("reading-test"):
        return _PURPOSES[ride.intensity]
    if ride.intensity:
        return f"The test shows how well you read the game {'now' if is_closing else 'at the start'}."
    reason = "to see what you have gained" if is_closing else "which sets every load that follows"
    return f"The ramp test measures your FTP, {reason}. Ride until you cannot, then stop pedalling."


def _change(plan: Plan, rider: Rider, log: TrainingLog, week: Week, today: PlanDay) -> str | None:
    """The weightiest reason that the ride is not as it would have been."""
    assert today.ride is not None
    is_hard_match = today.ride.intensity in HARD
    tests = log.tests("ramp-test", plan.starts_on)
    if tests and not tests[-1].is_measured and tests[-1].day in week.failures:
        return "Your last ramp test gave no FTP. If it was too hard, lower your FTP under Profile."
    if week.is_after_failure:
        return "Your last hard ride was too much, so this one is light."
    if len(week.failures) > 1 and not week.is_easy:
        return "Two hard rides were too much, so there are none for a while. Your FTP may be set too high."
    if week.failures and is_hard_match:
        return "A recent hard ride was too much, so there are no intervals for now."
    if week.is_after_layoff:
        return "You have been off the bike for a while, so start gently."
    if week.has_new_ftp and today.ride.intensity:
        return f"Your FTP is now {rider.ftp_w:.0f} W, so the watts are higher."
    if missed := _last_missed(plan, log, today.day):
        return f"You missed {WEEKDAYS[missed.weekday()]}. Its load is not added to this ride."
    if week.is_after_hard_day:
        return "Hard days are never back to back."
    if today.is_shortened and not week.is_easy:
        return "It is short of your minutes, so that your weekly load rises slowly."
    return None


def _last_missed(plan: Plan, log: TrainingLog, today: date) -> date | None:
    """Only if it was the riding day before this one."""
    days = (today - back * DAY for back in range(1, WEEK_DAYS + 1))
    last = next(day for day in days if plan.minutes_on(day))
    return last if last >= plan.changed_on and not log.on(last) else None
