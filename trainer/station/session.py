"""One game with its coach and its ride, from the start to the final ratings."""

import secrets
import uuid

from devices.bike.interface import BikeReading
from profiles.match import MAX_SEED
from sim.view import Event
from trainer.bus.messages import Input, SessionPhase
from trainer.coach.coach import Coach, CoachCues
from trainer.controls import hands_on, view_rad
from trainer.modes import find_mode
from trainer.station.plan import Plan
from trainer.station.ride import Ride
from trainer.station.rider import Source


class Session:
    def __init__(self, plan: Plan, source: Source) -> None:
        settings = plan.settings
        self.plan = plan
        self.id = uuid.uuid4().hex
        self.seed = secrets.randbelow(MAX_SEED + 1) if settings.seed is None else settings.seed
        self.settings = settings.model_copy(update={"seed": self.seed})
        self._mode = find_mode(settings.mode)(self.settings)
        self._game = self._mode.set_up(self.seed)
        self._sources = {source}
        self.pedals_are_legs = self._mode.pedals_are_legs
        self.ride = Ride(plan)
        self.coach = Coach()
        self.snapshot = self._game.snapshot()
        self.cues = CoachCues()
        self.phase: SessionPhase = "playing"
        self.pause_reason: str | None = None
        self.is_over = False

    @property
    def looked_by_head(self) -> bool:
        """One spell on the glance buttons is enough for the ratings to say so."""
        return Source.HEADSET in self._sources and Source.REMOTE not in self._sources

    @property
    def tank(self) -> float:
        human = self.snapshot.human
        return 1.0 if human is None else min(max(self.snapshot.players[human].burst / 100, 0.0), 1.0)

    def play_tick(
        self, controls: Input, source: Source, reading: BikeReading, effort_pct: int
    ) -> list[Event]:
        self._sources.add(source)
        ride, half = self.ride, self.snapshot.half
        inputs = self._mode.inputs(controls, self.snapshot, ride.legs(reading, effort_pct))
        events = self._game.step(inputs)
        self.snapshot = self._game.snapshot()
        self.cues = self.coach.observe(
            self.snapshot, events, controls.look_deg, view_rad(self.snapshot), hands_on(inputs)
        )
        ride.push_back(self._mode.push_back(self.snapshot), reading, half)
        is_played_out = self._mode.is_over(self.snapshot, events)
        self.is_over = ride.follower.is_over if ride.follower else is_played_out
        return events

    def pause(self, reason: str | None = None) -> None:
        self.phase, self.pause_reason = "paused", reason
        self.ride.pause()

    def resume(self) -> None:
        self.phase, self.pause_reason = "playing", None

    def finish(self) -> None:
        self.phase, self.pause_reason, self.cues = "finished", None, CoachCues()
        self.ride.finish()
