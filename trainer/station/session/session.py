"""One activity with its ride and its recording, from the start to the final ratings."""

import math
import secrets
import uuid
from collections.abc import Sequence
from concurrent.futures import Executor

from profiles.comfort import Comfort
from profiles.match import MAX_SEED
from trainer.bus.messages import Frame, Ratings, Reading, Report, SessionPhase
from trainer.bus.messages.hud import ActivityHud
from trainer.bus.messages.sound import Sound
from trainer.modes.controls import Source
from trainer.modes.haptics import Haptic
from trainer.modes.interface import Publication, RiderInput, Setup
from trainer.modes.outcome import Outcome
from trainer.modes.registry import find_mode
from trainer.modes.result_text import result_lines
from trainer.review.recording.activity import recording_of
from trainer.station.inputs.devices import RiderDevices
from trainer.station.planning.session_plan import SessionPlan
from trainer.station.session.ride import Ride


class Session:
    def __init__(
        self,
        plan: SessionPlan,
        rider: RiderDevices,
        comfort: Comfort,
        executor: Executor | None,
        *,
        is_demo: bool,
    ) -> None:
        self.plan = plan
        self.is_recorded = plan.rider is not None and not is_demo
        self.id = uuid.uuid4().hex
        self.seed = secrets.randbelow(MAX_SEED + 1) if plan.settings.seed is None else plan.settings.seed
        self.settings = plan.settings.model_copy(update={"seed": self.seed})
        self.mode = find_mode(self.settings.mode)(self.settings)
        fixture, planned = (plan.part.fixture, plan.part.planned) if plan.part else (None, None)
        self.activity = self.mode.begin(
            Setup(
                *(
                    self.id,
                    self.seed,
                    rider.source,
                    comfort,
                    plan.past,
                    self.is_recorded,
                    plan.best,
                    executor,
                ),
                club=fixture.club if fixture else None,
            )
        )
        self._limit_s = planned.most_s if planned else math.inf  # so that a ride keeps to the minutes given
        self.recording = recording_of(self.activity)
        self.pedals_are_legs = self.mode.pedals_are_legs
        self.ride = Ride(plan)
        self.yaw_gain = comfort.yaw_gain  # fixed for the session
        self.outcome: Outcome | None = None
        self.report = Report(session=self.id)  # blank until the end
        self.phase: SessionPhase = "playing"
        self.pause_reason: str | None = None
        self.is_over = False
        self.news: Sequence[Publication] = ()  # to publish, of the tick just played
        self.has_been_commanded = False  # by a person, with a mode's action or by taking the controls
        self.saved_as: str | None = None  # while that file holds all that has been played
        self._sounds: list[Sound] = []
        self._reading: Reading | None = None
        self._reading_version = object()

    def frame(self) -> Frame | None:
        return self.activity.frame(self.ride.cue)

    def hud(self) -> ActivityHud:
        return self.activity.hud(self.ride.cue)

    def ratings(self) -> Ratings:
        return self.activity.ratings(final=self.phase == "finished")

    def reading(self) -> Reading | None:
        """So far, once either is measured. It may be asked for at every tick."""
        if (version := (self.activity.ratings_version, self.phase)) != self._reading_version:
            reading = self.ratings().reading
            is_measured = reading.picture.score is not None or reading.choice.score is not None
            self._reading, self._reading_version = reading if is_measured else None, version
        return self._reading

    def play_tick(self, rider: RiderDevices, comfort: Comfort) -> Sequence[Haptic]:
        ride, controls = self.ride, rider.controls
        self.has_been_commanded |= self.mode.is_coached and rider.source is Source.REMOTE
        effort_pct = ride.legs(rider.reading, rider.effort_pct(ride.full_effort_w))
        faces_forward = controls.face_upfield or rider.asks_upfield
        step = self.activity.step(
            RiderInput(controls, rider.source, effort_pct, faces_forward, comfort, rider.head_trail)
        )
        ride.set_load(step.resistance, rider.reading, step.lap)
        self.is_over = ride.is_over or (step.is_over and (self.mode.ends_a_workout or not ride.runner))
        if ride.time_s >= self._limit_s:
            self.is_over = True
            if ride.runner:
                ride.runner.run_out_of_time()
        self._tell(step.news)
        self._sounds += step.sounds
        if self.recording and step.has_advanced:
            self.saved_as = None
            self.recording.after_step(ride.cue)
        return step.haptics

    def take_sounds(self) -> list[Sound]:
        """Of the ticks played since it was last asked."""
        sounds, self._sounds = self._sounds, []
        return sounds

    def pause(self, reason: str | None = None) -> None:
        self.phase, self.pause_reason = "paused", reason
        self.ride.pause()
        self._tell(self.activity.pause())

    def resume(self) -> None:
        self.phase, self.pause_reason = "playing", None

    def finish(self) -> None:
        self.phase, self.pause_reason = "finished", None
        self.ride.finish()
        self._tell(self.activity.finish())
        self.report = self.activity.report() or Report(session=self.id)
        tip = " ".join([*result_lines(self.activity.results()), self.report.tip]).strip()
        ratings = self.ratings()
        self.outcome = Outcome(ratings.habits, ratings.reading, self.report.model_copy(update={"tip": tip}))

    def _tell(self, news: Sequence[Publication]) -> None:
        self.news = news
        if self.recording:
            self.recording.on_news(news)
