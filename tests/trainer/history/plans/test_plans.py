from datetime import date, timedelta
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from profiles.names import IntensityName
from tests.rigs.calendar_riders import HABITS, check_weeks, follow, hard_days_in_a_row
from trainer.history.plans.calendar import as_asked, calendar_of
from trainer.history.plans.day import plan_day
from trainer.history.plans.plan import Availability, Plan
from trainer.history.plans.reasons import why
from trainer.history.plans.rides import Rider
from trainer.history.plans.training_log import Ridden, TrainingLog

MONDAY = date(2027, 1, 4)
SAM = Rider(200, None)


def plan_of(minutes=(45, 0, 45, 0, 45, 60, 0), weeks=6, starts_on=MONDAY):
    return Plan.of(Availability(weeks=weeks, minutes=minutes), starts_on)


def on(days):
    return MONDAY + timedelta(days)


def keen_until(plan, days, rider=SAM):
    log, _ = follow(plan, rider, "keen", 0)
    return TrainingLog(each for each in log.sessions if each.day < on(days))


def told(plan, log, days, rider=SAM):
    today = plan_day(plan, rider, log, on(days))
    return today.ride, why(plan, rider, log, today, None)


days = st.tuples(*[st.just(0) | st.integers(20, 120)] * 7).filter(lambda each: 2 <= sum(map(bool, each)) <= 6)
plans = st.builds(plan_of, days, st.integers(4, 12), st.dates(MONDAY, on(6)))
riders = st.builds(Rider, st.just(200), st.none() | st.integers(60, 400))


@settings(max_examples=120, deadline=None, derandomize=True)
@given(plans, riders, st.sampled_from(HABITS), st.integers(0, 999))
def test_any_plan_keeps_to_the_rules(plan, rider, habit, seed):
    log, rides = follow(plan, rider, habit, seed)
    weeks = list(check_weeks(plan, rider, log))
    assert hard_days_in_a_row(log) == []
    assert all(ride.minutes <= plan.minutes_on(day) for day, ride in rides.items())
    assert all(part.intensity <= rider.cap and part.most_s >= 300 for r in rides.values() for part in r.parts)
    assert all(any(week.is_easy for week in weeks[first : first + 4]) for first in range(len(weeks) - 3))
    for week in weeks[1:]:
        is_only_its_tests = week.has_a_test and week.load < 70  # which are never made shorter
        if week.rise is not None and not (week.is_at_the_least or is_only_its_tests):
            assert week.rise <= (-0.3 if week.is_easy else 0.1)


@settings(max_examples=40, deadline=None, derandomize=True)
@given(plans)
def test_a_keen_rider_rides_what_the_calendar_foretold_and_is_tested_at_both_ends(plan):
    calendar, log = calendar_of(plan, SAM, TrainingLog(), plan.starts_on), TrainingLog()
    for foretold in (day for week in calendar.weeks for day in week.days):
        ride = plan_day(plan, SAM, log, foretold.day).ride
        assert (foretold.title, foretold.minutes) == ((ride.title, ride.minutes) if ride else ("", 0))
        log.add(as_asked(ride, foretold.day, SAM) if ride else ())
    for test in ("reading-test", "ramp-test")[: 1 if calendar.note else 2]:
        opening, closing = (plan.week_of(each.day) for each in log.sessions if each.test == test)
        assert (opening, closing) == (0, plan.weeks - 1)


def test_a_keen_riders_load_does_grow():
    plan = plan_of()
    loads = [week.load for week in check_weeks(plan, SAM, follow(plan, SAM, "keen", 0)[0])]
    assert loads[0] < loads[1] < loads[3] < loads[4]
    assert loads[4] > 1.15 * loads[0]


def test_a_missed_hard_ride_moves_on_and_is_not_made_up_for():
    plan = plan_of()
    log = keen_until(plan, 7)
    assert told(plan, log, 7)[0].intensity is IntensityName.INTERVALS
    ride, reason = told(plan, log, 9)
    assert ride.intensity is IntensityName.INTERVALS
    assert ride.minutes <= 45 * plan.share_of_minutes(1) + 1
    assert "You missed Monday" in reason
    assert calendar_of(plan, SAM, log, on(9)).weeks[1].days[0].outcome == "missed"


@pytest.mark.parametrize("how", [{"seconds": 400, "is_played_out": False}, {"stress": 15}])
def test_a_hard_ride_given_up_or_ridden_feebly_brings_a_light_one_and_no_intervals(how):
    plan = plan_of()
    *before, match = keen_until(plan, 8).sessions
    log = TrainingLog([*before, match._replace(**how)])
    ride, reason = told(plan, log, 9)
    assert (ride.intensity, "too much" in reason) == (IntensityName.RECOVERY, True)
    titles = [day.title for week in calendar_of(plan, SAM, log, on(9)).weeks[1:4] for day in week.days]
    assert titles.count("Intervals") == 1, "only the one that was failed"
    interrupted = TrainingLog([*before, match._replace(**how, is_interrupted=True)])
    assert told(plan, interrupted, 9)[0].intensity is not IntensityName.RECOVERY


def test_a_rider_who_keeps_failing_is_tested_again():
    plan = plan_of(weeks=8)
    log, _ = follow(plan, SAM, "fails hard rides", 0)
    assert len([each for each in log.sessions if each.test == "ramp-test"]) > 2


def test_a_ramp_test_that_gave_no_ftp_is_ridden_once_more_before_any_hard_match():
    plan, log, titles = plan_of(), TrainingLog(), []
    for days in range(14):
        ride, _ = told(plan, log, days)
        log.add(
            part._replace(is_measured=False) if part.test == "ramp-test" else part
            for part in (as_asked(ride, on(days), SAM) if ride else ())
        )
        titles += [ride.title] if ride and ride.is_hard else []
    assert titles == ["Reading test and ramp test", "Ramp test"]
    assert "gave no FTP" in told(plan, log, 14)[1]


@settings(derandomize=True)
@given(st.integers(4, 12), st.integers(4, 12), st.integers(0, 83))
def test_a_change_of_length_still_leaves_an_easy_week_in_every_four(weeks, new_weeks, days):
    plan, days = plan_of(weeks=weeks), days % (7 * min(weeks, new_weeks))
    changed = Plan.of(Availability(weeks=new_weeks, minutes=plan.minutes), on(days), plan)
    assert all(changed.is_easy(week) == plan.is_easy(week) for week in range(days // 7))
    assert all(later - earlier <= 4 for earlier, later in pairwise((-1, *changed.easy_weeks)))
    assert (changed.easy_weeks[-1], changed.share_of_minutes(new_weeks - 1) <= 1.001) == (new_weeks - 1, True)


def test_many_more_minutes_do_not_make_the_load_jump():
    plan = plan_of((45, 0, 0, 45, 0, 0, 0))
    changed = Plan.of(Availability(weeks=6, minutes=(90, 90, 0, 90, 90, 120, 0)), on(7), plan)
    first, second, *_ = calendar_of(changed, SAM, keen_until(plan, 7), on(7)).weeks
    assert sum(day.load for day in second.days) <= 1.1 * sum(day.load for day in first.days)


def test_a_higher_ftp_holds_back_the_intervals_and_the_weeks_load():
    plan, stronger = plan_of(), Rider(230, None)
    log = keen_until(plan, 21)
    (usual, _), (ride, reason) = told(plan, log, 21), told(plan, log, 21, stronger)
    assert (usual.intensity, ride.intensity) == (IntensityName.INTERVALS, IntensityName.TEMPO)
    assert "230 W" in reason
    loads = [sum(d.load for d in calendar_of(plan, r, log, on(21)).weeks[3].days) for r in (SAM, stronger)]
    assert loads[1] * 230**2 < 1.05 * loads[0] * 200**2


def test_riding_outside_the_plan_counts():
    plan = plan_of()
    log = keen_until(plan, 7)
    log.add([Ridden(on(6), 3600, 85, 200)])
    ride, reason = told(plan, log, 7)
    assert (ride.is_hard, "back to back" in reason) == (False, True)
    log.add([Ridden(on(8), 5 * 3600, 250, 200)])
    assert plan_day(plan, SAM, log, on(9)).state == "full"


def test_after_weeks_away_the_first_ride_is_easy():
    plan = plan_of(weeks=8)
    ride, reason = told(plan, keen_until(plan, 9), 28)
    assert (ride.is_hard, "off the bike" in reason) == (False, True)


def test_a_missed_closing_test_is_offered_for_one_more_week():
    plan = plan_of()
    log = keen_until(plan, 40)
    assert plan_day(plan, SAM, log, on(42)).ride.has("ramp-test")
    assert plan_day(plan, SAM, log, on(49)).state == "over"
    assert plan_day(plan, SAM, keen_until(plan, 42), on(42)).state == "over"


@pytest.mark.parametrize(
    ("weeks", "minutes", "cause"),
    [
        (3, (30, 0, 30, 0, 0, 0, 0), "4 to 12 weeks"),
        (6, (30, 0, 0, 0, 0, 0, 0), "2 to 6 days"),
        (6, (30,) * 7, "a day off"),
        (6, (30, 0, -5, 0, 0, 0, 0), "20 to 120 minutes"),
    ],
)
def test_what_cannot_be_planned_says_why(weeks, minutes, cause):
    assert cause in Availability(weeks=weeks, minutes=minutes).objection
