"""Follows a workout through a ride: the workout sets the load, and holding its target gives the legs."""

from dataclasses import dataclass
from functools import cached_property

from devices.bike.interface import BikeReading, Load
from profiles.workouts.limits import MAX_CUE_CHARACTERS
from profiles.workouts.model import StepKind, Workout
from trainer.modes.workouts.fixed_watts import suited_to
from trainer.modes.workouts.metrics import zone_of
from trainer.modes.workouts.ramp_test import RampResult, RampTest, cap_warning

ALL_OUT_LOAD_SHARE = 1.5  # something to sprint against; it is not held
HELD_WITHIN_SHARE = 0.05
HELD_WITHIN_W = 5
# After a step up, the trainer takes a while to get there and the bike a second more to say so.
# So what the rider owes waits, then rises a little more slowly than the load did.
GRACE_S = 3
OWED_RISE_S = 4
FASTEST_OWED_RISE_W_PER_S = 100
MAX_EFFORT_PCT = 1000
OPENING_S = 15


@dataclass(frozen=True, slots=True)
class Progress:
    name: str
    step: int  # from 1
    steps: int
    kind: StepKind
    step_left_s: float
    left_s: float
    target_w: int | None
    next_target_w: int | None
    zone: int | None
    cadence_rpm: tuple[int, int] | None
    text: str | None


class WorkoutRunner:
    """Call `advance` once a tick while the ride goes on, then read what you need."""

    def __init__(
        self, workout: Workout, ftp_w: float, cap_w: float | None = None, *, gentle: bool = False
    ) -> None:
        """`gentle`: the cap is the one for a rider who has given no FTP."""
        self.workout = suited_to(workout, ftp_w)
        self.effort_pct = 0  # 100 while the target is held; with no target, power over FTP or the cap
        self._ftp_w = ftp_w
        self._cap_w = cap_w
        self._test = RampTest(cap_w, gentle) if workout.is_ramp_test else None
        # What the rider must know first: that the watts are not the file's, or that a test cannot count.
        self._opening = [note for note in self.workout.notes if note not in workout.notes]
        if warning := cap_warning(self.workout, ftp_w, cap_w, gentle):
            self._opening.append(warning)
        self._ride_s = 0.0
        self._skipped_s = 0.0  # the stairs above the one that ended a ramp test
        self._owed_w = 0.0
        self._resumed_at_s = 0.0

    @property
    def step_index(self) -> int:
        return self.workout.step_index(self._at_s)

    @property
    def is_over(self) -> bool:
        return self._at_s >= self.workout.seconds

    @property
    def load(self) -> Load | None:
        """None in a free ride, and once the workout is over."""
        if (target_w := self._target_w(self._at_s)) is not None:
            return Load(target_w, hold=True, cap_w=self._cap_w)
        if self._kind is StepKind.ALL_OUT and not self.is_over:
            return Load(self._capped(ALL_OUT_LOAD_SHARE * self._ftp_w), cap_w=self._cap_w)
        return None

    @property
    def verdict(self) -> RampResult | None:
        """Set once, when a ramp test ends: the new FTP if there is one, and what to tell the rider."""
        return self._test.verdict if self._test else None

    def advance(self, ride_s: float, reading: BikeReading) -> None:
        """`ride_s` counts from 0 and stands still in a pause."""
        before_s, self._ride_s = self._ride_s, ride_s
        if int(ride_s) > int(before_s):
            self._judge_test(reading.power_w)
        self.effort_pct = self._legs(reading.power_w, ride_s - before_s)

    def pause(self) -> None:
        """The load goes light, so it must be built up again. A rest on the stairs spoils a ramp test."""
        if self._kind is StepKind.TEST:
            self._abandon_test("was paused")
        self._owed_w, self._resumed_at_s = 0.0, self._at_s

    def run_out_of_time(self) -> None:
        """A ramp test that is still climbing has shown the least that the FTP can be, so it counts."""
        if self._test and not self._test.verdict and self._kind is StepKind.TEST:
            self._test.reach_the_limit()

    def stop(self) -> None:
        """The session is ending, perhaps early. A ramp test has its verdict after this."""
        self._abandon_test("was stopped before your limit")

    def progress(self) -> Progress:
        workout, index, at_s = self.workout, self.step_index, self._at_s
        ends_s = workout.starts_s[index + 1]
        target_w, next_w = self._target_w(at_s), self._target_w(ends_s)
        return Progress(
            name=workout.name,
            step=index + 1,
            steps=len(workout.steps),
            kind=self._kind,
            step_left_s=max(ends_s - at_s, 0),
            left_s=max(workout.seconds - at_s, 0),
            target_w=None if target_w is None else round(target_w),
            next_target_w=None if next_w is None else round(next_w),
            zone=None if target_w is None else zone_of(target_w, self._ftp_w),
            cadence_rpm=workout.steps[index].cadence_rpm,
            text=self._text,
        )

    @property
    def _at_s(self) -> float:
        return round(self._ride_s + self._skipped_s, 6)

    @property
    def _kind(self) -> StepKind:
        return self.workout.steps[self.step_index].kind

    @property
    def _text(self) -> str | None:
        authors = self.workout.text(self._at_s)
        if not self._opening or self._at_s >= OPENING_S:
            return authors
        both = " ".join(filter(None, [*self._opening, authors]))
        return both if len(both) <= MAX_CUE_CHARACTERS else self._opening[-1]

    def _capped(self, watts: float) -> float:
        return watts if self._cap_w is None else min(watts, self._cap_w)

    def _target_w(self, at_s: float) -> float | None:
        watts = self.workout.watts(at_s, self._ftp_w)
        return None if watts is None else self._capped(watts)

    def _legs(self, power_w: int | None, passed_s: float) -> int:
        """Riding above the target earns nothing, so that the game never tempts anyone out of a recovery."""
        target_w = self._target_w(self._at_s)
        if target_w is None:
            self._owed_w = power_w or 0
            return min(round(100 * (power_w or 0) / self._capped(self._ftp_w)), MAX_EFFORT_PCT)
        if not self._is_settling:
            self._owed_w += min(target_w / OWED_RISE_S, FASTEST_OWED_RISE_W_PER_S) * passed_s
        self._owed_w = min(self._owed_w, target_w)
        if not power_w:
            return 100 if power_w == 0 and target_w <= HELD_WITHIN_W else 0
        enough_w = self._owed_w - max(HELD_WITHIN_SHARE * self._owed_w, HELD_WITHIN_W)
        return 100 if power_w >= enough_w else round(100 * power_w / enough_w)

    @property
    def _is_settling(self) -> bool:
        index = self.step_index
        # Some files draw a curve as a step a second, which must not be one long grace.
        changed_at_s = self.workout.starts_s[index] if self.workout.steps[index].seconds > GRACE_S else 0
        return self._at_s - max(changed_at_s, self._resumed_at_s) < GRACE_S

    def _judge_test(self, power_w: int | None) -> None:
        if self._test is None or self._test.verdict:
            return
        if self._at_s >= self._top_of_the_stairs_s:
            self._test.abandon("ran out of steps before your limit")
        elif self._kind is StepKind.TEST:
            self._test.add(power_w, self.workout.watts(self._at_s, self._ftp_w) or 0)
            if self.verdict:
                self._leave_the_stairs()

    def _abandon_test(self, because: str) -> None:
        if self._test and not self._test.verdict:
            self._test.abandon(because)
            self._leave_the_stairs()

    def _leave_the_stairs(self) -> None:
        if self._kind is StepKind.TEST:
            self._skipped_s = max(self._top_of_the_stairs_s - self._ride_s, 0)

    @cached_property
    def _top_of_the_stairs_s(self) -> float:
        last = max(index for index, step in enumerate(self.workout.steps) if step.kind is StepKind.TEST)
        return self.workout.starts_s[last + 1]
