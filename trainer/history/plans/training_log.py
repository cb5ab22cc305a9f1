"""What a rider has ridden, in the plan or outside it, as a plan reads it."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import date
from typing import Literal, NamedTuple

from profiles.training import TRAINING
from trainer.history.plans.rides import PlannedPart

RULES = TRAINING.hard
ENOUGH_S = 300  # a match given up sooner was a false start, and the day's ride is still to come
ENOUGH_OF_A_RAMP_S = 600
RECENT_PARTS = 10
PRIOR_STRESS = 30  # counted as ridden just as asked, so that one odd ride proves little
STRESS_RATIOS = (0.75, 1.3)

Test = Literal["ramp-test", "reading-test"]


class Ridden(NamedTuple):
    """One session."""

    day: date
    seconds: int
    stress: float
    ftp_w: float
    test: Test | None = None  # a reading test counts only with a score
    planned: PlannedPart | None = None
    is_played_out: bool = True
    is_interrupted: bool = False  # by the station, so it says nothing of the rider
    is_measured: bool = True  # False for a ramp test that gave no FTP
    title: str = ""  # of the ride that it was a part of

    @property
    def intensity(self) -> float:
        return float((36 * self.stress / self.seconds) ** 0.5) if self.seconds else 0.0

    @property
    def counts(self) -> bool:
        return self.is_played_out or self.seconds >= (
            ENOUGH_OF_A_RAMP_S if self.test == "ramp-test" else ENOUGH_S
        )

    @property
    def is_main_part(self) -> bool:
        return self.planned is not None and self.planned.name in ("match", "ramp-test") and self.counts

    @property
    def is_failed(self) -> bool:
        """A hard match that was given up, or ridden well under what it asked; or a ramp test in vain."""
        planned = self.planned
        if not (planned and planned.is_hard and self.is_main_part) or self.is_interrupted:
            return False
        if self.test:
            return not self.is_measured
        is_short = not self.is_played_out and self.seconds < RULES.failed_below_time * planned.usual_s
        return is_short or self.intensity < RULES.failed_below_intensity * planned.intensity


class TrainingLog:
    """Oldest first."""

    def __init__(self, ridden: Iterable[Ridden] = ()) -> None:
        self.sessions: list[Ridden] = []
        self._by_day: defaultdict[date, list[Ridden]] = defaultdict(list)
        self.add(ridden)

    def add(self, ridden: Iterable[Ridden]) -> None:
        for each in ridden:
            self.sessions.append(each)
            self._by_day[each.day].append(each)

    def on(self, day: date) -> list[Ridden]:
        return self._by_day.get(day, [])

    def load(self, days: Iterable[date], ftp_w: float = 0) -> float:
        """With an FTP, a ride at a lower one counts for the less that its watts would be now."""
        sessions = (each for day in days for each in self.on(day))
        return sum(each.stress * (each.ftp_w / max(ftp_w, each.ftp_w)) ** 2 for each in sessions)

    def is_done(self, day: date) -> bool:
        return any(each.is_main_part for each in self.on(day))

    def is_hard(self, day: date) -> bool:
        sessions = [each for each in self.on(day) if each.counts]
        hard_s = sum(each.seconds for each in sessions if each.intensity >= RULES.intensity)
        return hard_s >= 60 * RULES.minutes or any(
            each.test == "ramp-test" or (each.planned and each.planned.is_hard) for each in sessions
        )

    def tests(self, test: Test, since: date = date.min) -> list[Ridden]:
        return [each for each in self.sessions if each.test == test and each.counts and each.day >= since]

    def last_ride(self, before: date) -> date | None:
        return max((each.day for each in self.sessions if each.counts and each.day < before), default=None)

    def failures(self, day: date, ftp_w: float) -> list[date]:
        """Those that still count: a lower FTP has dealt with any before it."""
        recent = (each for each in self.sessions if (day - each.day).days <= RULES.failure_counts_days)
        return [each.day for each in recent if each.ftp_w <= ftp_w and each.is_failed]

    def ftp_of_last_hard_day(self) -> float | None:
        hard = (
            each for each in reversed(self.sessions) if each.planned and each.planned.is_hard and each.counts
        )
        return next((each.ftp_w for each in hard), None)

    def stress_ratio(self) -> float:
        """Of what this rider rides to what is asked. Some push on in a match, and some trainers lag."""
        whole = [
            (each.stress, each.planned.stress)
            for each in self.sessions
            if each.planned and each.is_played_out and not (each.test or each.is_failed)
        ][-RECENT_PARTS:]
        ridden, asked = (sum(each) for each in zip((PRIOR_STRESS, PRIOR_STRESS), *whole, strict=True))
        return min(max(float(ridden / asked), STRESS_RATIOS[0]), STRESS_RATIOS[1])
