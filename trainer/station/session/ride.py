"""The cycling in a session: what the pedals give the player, what the bike asks back, and the figures."""

from typing import NamedTuple

from devices.bike.interface import BikeReading, Load
from sim.codes import TICKS_PER_S
from trainer.bus.messages import EffortCue
from trainer.modes.interface import ResistanceTarget
from trainer.modes.workouts.metrics import RideMeter
from trainer.modes.workouts.ramp_test import RampResult
from trainer.modes.workouts.runner import WorkoutRunner
from trainer.station.planning.session_plan import SessionPlan


class Second(NamedTuple):
    reading: BikeReading
    target_w: float | None
    lap: int


class Ride:
    """Each tick that is played calls `legs` before the step and `set_load` after it."""

    def __init__(self, plan: SessionPlan) -> None:
        self._ftp_w, self._cap_w = plan.settings.ftp, plan.settings.load_cap
        self.runner = (
            WorkoutRunner(plan.workout, self._ftp_w, self._cap_w, gentle=plan.is_gentle)
            if plan.workout
            else None
        )
        self.meter = RideMeter(self._ftp_w)
        self.load: Load | None = None
        self.cue: EffortCue | None = None
        self.second_just_ended: Second | None = None
        self._ticks = 0

    @property
    def time_s(self) -> int:
        return self._ticks // TICKS_PER_S

    @property
    def full_effort_w(self) -> float:
        """A trainer holds its rider under their cap, so a cap below the FTP must not cost them their legs."""
        return min(self._ftp_w, self._cap_w or self._ftp_w)

    @property
    def target_w(self) -> float | None:
        return self.load.watts if self.load and self.load.hold else None

    @property
    def verdict(self) -> RampResult | None:
        return self.runner.verdict if self.runner else None

    @property
    def is_over(self) -> bool:
        return self.runner is not None and self.runner.is_over

    def legs(self, reading: BikeReading, own_effort_pct: int | None) -> int | None:
        if self.runner is None:
            return own_effort_pct
        self.runner.advance(self._ticks / TICKS_PER_S, reading)
        return self.runner.effort_pct

    def set_load(self, play: ResistanceTarget, reading: BikeReading, lap: int) -> None:
        """The play sets the load wherever no workout does, which includes a workout's free ride."""
        if self.runner and (load := self.runner.load):
            self.load, self.cue = load, None  # a call to push would fight the workout
        else:
            watts = play.share * self._ftp_w
            self.load, self.cue = Load(min(watts, self._cap_w or watts), cap_w=self._cap_w), play.cue
        self._ticks += 1
        self.second_just_ended = None
        if self._ticks % TICKS_PER_S == 0:
            self.meter.add(reading.power_w)
            lap = self.runner.step_index if self.runner else lap
            self.second_just_ended = Second(reading, self.target_w, lap)

    def pause(self) -> None:
        self.load = self.cue = None
        if self.runner:
            self.runner.pause()

    def finish(self) -> None:
        self.load = self.cue = None
        if self.runner:
            self.runner.stop()
