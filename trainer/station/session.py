"""One game with its coach and its ride, from the start to the final ratings."""

import secrets
import uuid

from devices.bike.interface import BikeReading
from profiles.comfort import Comfort
from profiles.match import MAX_SEED
from sim.view import Event
from trainer.body.frames import Frames, event, pitch
from trainer.bus import messages
from trainer.bus.messages import Cues, Frame, Input, SessionPhase
from trainer.coach.coach import Coach, CoachCues
from trainer.coach.geometry import clamp, wrap_deg
from trainer.coach.report import report
from trainer.controls import hands_on, view_rad
from trainer.menu.desk import Outcome
from trainer.modes import find_mode
from trainer.review.film import FRAME_TICKS
from trainer.review.recording import Footage, Recording
from trainer.station.plan import Plan
from trainer.station.ride import Ride
from trainer.station.rider import Source
from trainer.station.view import View

BEHIND_DEG = 179.9  # a look that the gain takes further is still over the same shoulder


class Session:
    def __init__(self, plan: Plan, source: Source, comfort: Comfort) -> None:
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
        self.yaw_gain = comfort.yaw_gain  # fixed for the session, as the coach's reach is
        self.coach = Coach(_reach_deg(comfort, source), settings.cues, plan.past)
        self.view = View()
        self._frames = Frames()
        self.outcome: Outcome | None = None
        self.snapshot = self._game.snapshot()
        self.cues = CoachCues()
        self.phase: SessionPhase = "playing"
        self.pause_reason: str | None = None
        self.is_over = False
        self.news: list[messages.Event] = []  # of the tick just played
        self.saved_as: str | None = None  # while that file holds all that has been played
        self._recording = Recording(self._game, self.frame())

    @property
    def looked_by_head(self) -> bool:
        """One spell on the glance buttons is enough for the ratings to say so."""
        return Source.HEADSET in self._sources and Source.REMOTE not in self._sources

    @property
    def tank(self) -> float:
        human = self.snapshot.human
        return 1.0 if human is None else min(max(self.snapshot.players[human].burst / 100, 0.0), 1.0)

    @property
    def is_defending(self) -> bool:
        owner, players, human = self.snapshot.ball.owner, self.snapshot.players, self.snapshot.human
        return owner is not None and human is not None and players[owner].team != players[human].team

    def frame(self) -> Frame:
        coached = self.cues
        cues = Cues(
            arrow=coached.arrow,
            check=coached.check,
            effort=self.ride.cue,
            strength=round(coached.strength, 2),
        )
        return self._frames.of(self.snapshot, view_rad(self.snapshot, self.view.turned_deg), cues)

    def footage(self) -> Footage:
        return self._recording.copy(self.frame())

    def play_tick(
        self, controls: Input, source: Source, reading: BikeReading, effort_pct: int
    ) -> list[Event]:
        self._sources.add(source)
        ride, half, turned_deg = self.ride, self.snapshot.half, self.view.turned_deg
        look_deg = controls.look_deg
        if source is Source.HEADSET and look_deg is not None and self.yaw_gain != 1:
            controls = controls.model_copy(update={"look_deg": wrap_deg(look_deg * self.yaw_gain)})
            look_deg = clamp(look_deg * self.yaw_gain, BEHIND_DEG)
        inputs = self._mode.inputs(controls, self.snapshot, ride.legs(reading, effort_pct), turned_deg)
        events = self._game.step(inputs)
        self.snapshot = self._game.snapshot()
        self.view.shade(self.snapshot)
        self._frames.hear(events)
        self.cues = self.coach.observe(
            self.snapshot, events, look_deg, view_rad(self.snapshot, turned_deg), hands_on(inputs)
        )
        ride.push_back(self._mode.push_back(self.snapshot), reading, half)
        is_played_out = self._mode.is_over(self.snapshot, events)
        self.is_over = ride.follower.is_over if ride.follower else is_played_out
        self._record(events)
        return events

    def _record(self, events: list[Event]) -> None:
        snapshot, self.saved_as = self.snapshot, None
        self.news = [event(happened, self.id) for happened in events]
        if side := self.cues.buzz:
            when = {"session": self.id, "tick": snapshot.tick, "clock_s": round(snapshot.clock_s, 2)}
            self.news.append(
                messages.Event(
                    kind="check", team=self.settings.team, player=snapshot.human, side=side, **when
                )
            )
        self._recording.hear(self.news)
        if snapshot.tick % FRAME_TICKS == 0:
            self._recording.take(self.frame())

    def pause(self, reason: str | None = None) -> None:
        self.phase, self.pause_reason = "paused", reason
        self.ride.pause()

    def resume(self) -> None:
        self.phase, self.pause_reason = "playing", None

    def finish(self) -> None:
        self.phase, self.pause_reason, self.cues = "finished", None, CoachCues()
        self.ride.finish()
        self.outcome = Outcome(self.coach.habits(), report(self.id, self.coach, pitch(self.snapshot)))


def _reach_deg(comfort: Comfort, source: Source) -> float:
    """In the picture's degrees. A glance button is a full check, however supple the rider's neck."""
    if source is Source.HEADSET:
        return min(comfort.reach_deg * comfort.yaw_gain, BEHIND_DEG)
    return min(comfort.reach_deg, Comfort().reach_deg)
