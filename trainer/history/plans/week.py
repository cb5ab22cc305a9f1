"""What each day that is left of a week is for: a test, a hard ride or an easy one."""

from datetime import date, timedelta
from itertools import combinations, pairwise

from profiles.names import IntensityName
from profiles.training import TRAINING
from trainer.history.plans.plan import Plan
from trainer.history.plans.rides import RAMP_TEST_TOP, Outline, Rider, ride_of
from trainer.history.plans.training_log import Test, TrainingLog

RULES = TRAINING.hard
DAY = timedelta(1)
LEAST_CAPS = {IntensityName.TEMPO: 1.0, IntensityName.INTERVALS: 1.2}  # of FTP: any less flattens the efforts
DAYS_THAT_NEED_RECOVERY = 5
WIDEST_GAP_DAYS = 3  # that is worth anything, between hard days
ENOUGH_MINUTES = 30  # for a hard ride to be more than its warm-up
NEW_FTP_RISE = 1.03
MOST_TRIES = 2  # at a ramp test that keeps giving no FTP
OPENING_WEEKS = 2  # after which a test that was skipped is given up
RAMP_TEST_MINUTES = TRAINING.parts["ramp-test"].most_s // 60


class Week:
    """As it stands on one day, before that day's ride."""

    def __init__(self, plan: Plan, rider: Rider, log: TrainingLog, today: date) -> None:
        self._plan, self._rider, self._log, self._today = plan, rider, log, today
        self.number = plan.week_of(today)
        self.is_easy = self.number >= plan.weeks or plan.is_easy(self.number)
        self.failures = log.failures(today, rider.ftp_w)
        last_ride, hard_ftp_w = log.last_ride(today), log.ftp_of_last_hard_day()
        self.is_after_failure = last_ride is not None and last_ride in self.failures
        self.is_after_layoff = (
            last_ride is not None
            and last_ride >= plan.starts_on
            and (today - last_ride).days > RULES.layoff_days
        )
        self.has_new_ftp = hard_ftp_w is not None and rider.ftp_w > NEW_FTP_RISE * hard_ftp_w
        self._days = [day for day in plan.ride_days_of(self.number) if day >= today]
        lately = (today - back * DAY for back in range(WIDEST_GAP_DAYS + 1))
        self._last_hard = next(filter(log.is_hard, lately), today - (WIDEST_GAP_DAYS + 1) * DAY)

    @property
    def is_after_hard_day(self) -> bool:
        return self._today - self._last_hard <= DAY

    def outline(self) -> dict[date, Outline]:
        ramp_day = next(filter(self._may_hold_the_ramp_test, self._days), None)
        hard: dict[date, IntensityName | None] = dict(self._hard_rides(ramp_day))
        if ramp_day:
            hard[ramp_day] = None
        outlines = {day: Outline(hard[day] if day in hard else self._easy(day, hard)) for day in self._days}
        for day, outline in outlines.items():
            tested, minutes = outline._replace(has_reading_test=True), self._plan.minutes_on(day)
            if self._owes_reading_test(day) and ride_of(tested, minutes, self._rider).minutes <= minutes:
                # It is too light to warm up for a hard match.
                is_hard_match = day in hard and day != ramp_day
                return outlines | {day: Outline(IntensityName.ENDURANCE, True) if is_hard_match else tested}
        return outlines

    def _easy(self, day: date, hard: dict[date, IntensityName | None]) -> IntensityName:
        follows_hard = day - DAY in hard or day - self._last_hard <= DAY
        is_first = day == self._days[0]
        needs_it = follows_hard and self._plan.days_a_week >= DAYS_THAT_NEED_RECOVERY
        is_recovery = needs_it or (is_first and self.is_after_failure)
        return IntensityName.RECOVERY if is_recovery else IntensityName.ENDURANCE

    def _is_fresh(self, day: date) -> bool:
        needs_an_easy_one = day == self._days[0] and (self.is_after_failure or self.is_after_layoff)
        return day - self._last_hard > DAY and not needs_an_easy_one

    def _owes_reading_test(self, day: date) -> bool:
        closes_from = self._plan.ride_days_of(self._plan.weeks - 1)[-2]
        return self._is_owed(day, "reading-test", closes_from)

    def _may_hold_the_ramp_test(self, day: date) -> bool:
        plan, tests = self._plan, self._log.tests("ramp-test")
        if why_no_ramp_test(plan, self._rider) or plan.minutes_on(day) < RAMP_TEST_MINUTES:
            return False
        is_in_doubt = (
            len(self.failures) > 1
            and self.number < plan.weeks - 2
            and all((day - each.day).days >= RULES.retest_after_days for each in tests)
        )
        return self._is_fresh(day) and (
            is_in_doubt or self._is_owed(day, "ramp-test", _closing_ramp_day(plan))
        )

    def _is_owed(self, day: date, test: Test, closes_from: date) -> bool:
        plan, is_opening = self._plan, self.number < OPENING_WEEKS
        tries = self._log.tests(test, plan.starts_on if is_opening else plan.days_of(plan.weeks - 1)[0])
        is_untaken = len(tries) < MOST_TRIES and not any(each.is_measured for each in tries)
        return is_untaken and (is_opening or day >= closes_from)

    def _hard_rides(self, ramp_day: date | None) -> dict[date, IntensityName]:
        """As many as are left, as far apart as can be, sparing the long days for endurance."""
        plan, log = self._plan, self._log
        if self.is_easy or len(self.failures) > 1 or self._rider.cap < LEAST_CAPS[IntensityName.TEMPO]:
            return {}
        ridden = sum(map(log.is_hard, plan.days_of(self.number)))
        left = min(RULES.days_a_week, plan.days_a_week - 1) - ridden - bool(ramp_day)
        after = ramp_day or self._last_hard
        free = [
            day
            for day in self._days
            if self._is_fresh(day) and day > after and day + DAY != _closing_ramp_day(plan)
        ]

        def worth(days: tuple[date, ...]) -> tuple[int, int, int]:
            gap = min((later - earlier).days for earlier, later in pairwise((after, *days)))
            minutes = list(map(plan.minutes_on, days))
            return sum(each >= ENOUGH_MINUTES for each in minutes), min(gap, WIDEST_GAP_DAYS), -sum(minutes)

        for count in range(left, 0, -1):
            if apart := [days for days in combinations(free, count) if worth(days)[1] > 1]:
                first, *rest = max(apart, key=worth)
                is_top = not (ridden or ramp_day) and self._is_ready_for_intervals
                kind = IntensityName.INTERVALS if is_top else IntensityName.TEMPO
                return {first: kind} | dict.fromkeys(rest, IntensityName.TEMPO)
        return {}

    @property
    def _is_ready_for_intervals(self) -> bool:
        is_held_back = bool(self.failures) or self.has_new_ftp or self.is_after_layoff
        return self.number > 0 and not is_held_back and self._rider.cap >= LEAST_CAPS[IntensityName.INTERVALS]


def _closing_ramp_day(plan: Plan) -> date:
    days = plan.ride_days_of(plan.weeks - 1)
    return max((day for day in days if plan.minutes_on(day) >= RAMP_TEST_MINUTES), default=date.max)


def why_no_ramp_test(plan: Plan, rider: Rider) -> str | None:
    if rider.cap_w and rider.cap_w < (needed_w := round(RAMP_TEST_TOP * rider.ftp_w)):
        return f"There is no ramp test, which needs a load cap of at least {needed_w} W."
    if max(plan.minutes) < RAMP_TEST_MINUTES:
        return f"There is no ramp test, which needs a day with {RAMP_TEST_MINUTES} minutes."
    return None
