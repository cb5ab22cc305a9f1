"""One game with its coach and its ride, from the start to the final ratings."""

import math
import secrets
import uuid

from devices.bike.interface import BikeReading
from profiles.comfort import Comfort
from profiles.match import MAX_SEED
from sim.view import Event
from trainer.body.frames import Frames, event, pitch
from trainer.bus import messages
from trainer.bus.messages import Command, ControlsMessage, Cues, Frame, Ratings, Report, SessionPhase
from trainer.bus.topics import EVENT
from trainer.coach.coach import CoachCues
from trainer.errors import UserError
from trainer.headset.menu.state import Outcome
from trainer.modes.football.controls import view_rad
from trainer.modes.interface import Publication
from trainer.modes.registry import find_mode
from trainer.modes.result_text import tally_lines
from trainer.review.frames import FRAME_TICKS
from trainer.review.recording.live import GameRecorder, RecordedGame
from trainer.station.inputs.devices import Source
from trainer.station.inputs.view import View
from trainer.station.planning.session_plan import SessionPlan
from trainer.station.session.coaching import Coaching
from trainer.station.session.ride import Ride


class Session:
    def __init__(self, plan: SessionPlan, source: Source, comfort: Comfort, *, is_demo: bool = False) -> None:
        settings = plan.settings
        self.plan = plan
        self.is_recorded = plan.rider is not None and not is_demo
        self.id = uuid.uuid4().hex
        self.seed = secrets.randbelow(MAX_SEED + 1) if settings.seed is None else settings.seed
        self.settings = settings.model_copy(update={"seed": self.seed})
        self.mode = find_mode(settings.mode)(self.settings)
        self._game = self.mode.set_up(self.seed)
        if self.is_recorded:
            self.mode.set_personal_best(plan.best)
        self.pedals_are_legs = self.mode.pedals_are_legs
        self.ride = Ride(plan)
        self.yaw_gain = comfort.yaw_gain  # fixed for the session
        self.coaching = Coaching(self.id, plan, source, comfort, self.mode)
        self.view = View()
        self._frames = Frames()
        self.outcome: Outcome | None = None
        self.report = Report(session=self.id)  # blank until the end
        self.snapshot = self._game.snapshot()
        self.cues = CoachCues()
        self.phase: SessionPhase = "playing"
        self.pause_reason: str | None = None
        self.is_over = False
        self.news: list[Publication] = []  # to publish, of the tick just played
        self.has_been_commanded = False  # by a person, with one of the mode's actions
        self.saved_as: str | None = None  # while that file holds all that has been played
        self._recording = GameRecorder(self._game, self.frame())

    @property
    def tank(self) -> float:
        human = self.snapshot.human
        return 1.0 if human is None else min(max(self.snapshot.players[human].burst / 100, 0.0), 1.0)

    @property
    def is_defending(self) -> bool:
        owner, players, human = self.snapshot.ball.owner, self.snapshot.players, self.snapshot.human
        return owner is not None and human is not None and players[owner].team != players[human].team

    def frame(self) -> Frame:
        """What the rider sees."""
        if slow_motion := self.mode.slow_motion:
            return slow_motion.frame(math.degrees(view_rad(self.snapshot, self.view.turned_deg)))
        return self._live_frame()

    def _live_frame(self) -> Frame:
        coached = self.cues
        cues = Cues(
            arrow=coached.arrow,
            check=coached.check,
            effort=self.ride.cue,
            strength=round(coached.strength, 2),
        )
        return self._frames.of(self.snapshot, view_rad(self.snapshot, self.view.turned_deg), cues)

    def footage(self) -> RecordedGame:
        return self._recording.copy(self._live_frame())

    def ratings(self) -> Ratings:
        return self.coaching.ratings(final=self.phase == "finished")

    def verdict(self) -> tuple[Ratings | None, Report | None]:
        """What is kept of the coach's work so far."""
        full_report = self.coaching.full_report(pitch(self.snapshot))
        return self.ratings() if full_report else None, full_report

    def handle_command(self, command: Command) -> None:
        if command.action not in self.mode.actions:
            raise UserError(f"The mode {self.settings.mode} takes no {command.action}.")
        if self.phase != "playing":
            raise UserError(f"The session is {self.phase}.")
        self.has_been_commanded = True
        self.mode.handle_command(command)

    def play_tick(
        self, controls: ControlsMessage, source: Source, reading: BikeReading, effort_pct: int
    ) -> list[Event]:
        mode, ride, half, turned_deg = self.mode, self.ride, self.snapshot.half, self.view.turned_deg
        cuts, was_live, was_slow = mode.reset_count, mode.is_live, mode.slow_motion
        slow_motion = mode.interlude(controls)
        if slow_motion is not was_slow:
            self.view.turned_deg = turned_deg = 0.0
        if slow_motion:
            self.view.shade(slow_motion.snapshot)
            self._ride_on(reading, effort_pct)
            return []
        controls = self.coaching.in_the_picture(controls, source)
        inputs = mode.inputs(controls, self.snapshot, ride.legs(reading, effort_pct), turned_deg)
        events = self._game.step(inputs)
        self.snapshot = snapshot = self._game.snapshot()
        self.view.shade(snapshot)
        self._frames.on_events(events)
        if mode.reset_count != cuts:  # nobody finishes a stride or a dive in the next rep
            self._frames, self.view.turned_deg = Frames(), 0.0
        if was_live:
            self.cues = self.coaching.observe(snapshot, events, view_rad(snapshot, turned_deg), inputs)
        else:
            self.cues = self.coaching.between_reps(snapshot, view_rad(snapshot, turned_deg), inputs)
        posts = mode.observe(snapshot, events, self.id)
        ride.set_load(mode.resistance_target(snapshot), reading, half)
        is_played_out = mode.is_over(snapshot, events) and (mode.ends_a_workout or not ride.runner)
        self.is_over = is_played_out or ride.is_over
        self.news = [Publication(EVENT, told) for told in self._told(events)] + posts
        self._record()
        return events

    def pause(self, reason: str | None = None) -> None:
        self.phase, self.pause_reason = "paused", reason
        self.ride.pause()
        self.news = self.mode.pause(self.id)
        self._recording.on_news(told for _, told in self.news)

    def resume(self) -> None:
        self.phase, self.pause_reason = "playing", None

    def finish(self) -> None:
        self.phase, self.pause_reason, self.cues = "finished", None, CoachCues()
        self.ride.finish()
        self.mode.close()
        self.report = self.coaching.report(pitch(self.snapshot))
        tip = " ".join([*tally_lines(self.mode.tally()), self.report.tip]).strip()
        self.outcome = Outcome(self.ratings().habits, self.report.model_copy(update={"tip": tip}))

    def _ride_on(self, reading: BikeReading, effort_pct: int) -> None:
        """The game stands still, but the legs and a workout's clock do not."""
        self.ride.legs(reading, effort_pct)
        self.ride.set_load(self.mode.resistance_target(self.snapshot), reading, self.snapshot.half)
        self.news, self.is_over = [], self.ride.is_over

    def _told(self, events: list[Event]) -> list[messages.Event]:
        snapshot, told = self.snapshot, [event(happened, self.id) for happened in events]
        if side := self.cues.buzz:
            when = {"session": self.id, "tick": snapshot.tick, "clock_s": round(snapshot.clock_s, 2)}
            told.append(
                messages.Event(
                    kind="check", team=self.settings.team, player=snapshot.human, side=side, **when
                )
            )
        return told

    def _record(self) -> None:
        self.saved_as = None
        self._recording.on_news(told for _, told in self.news)
        if self.snapshot.tick % FRAME_TICKS == 0:
            self._recording.take(self.frame())
