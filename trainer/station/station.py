"""The station's tick: sense the rider, obey commands, play, report. Nothing here waits."""

import math

from pydantic import ValidationError

from devices.bike.interface import Bike
from devices.headset.interface import Headset
from profiles.settings import SessionSettings, Settings
from trainer.bus.messages import Command, SessionPhase
from trainer.bus.topics import REPLY
from trainer.errors import UserError
from trainer.station.commands import CommandQueue
from trainer.station.faults import describe_fault
from trainer.station.metronome import Metronome
from trainer.station.pilot import Pilot
from trainer.station.reporter import Publish, Reporter
from trainer.station.rider import Rider, Source
from trainer.station.session import Session
from trainer.words import quoted

REMATCH_DELAY_S = 15
HEADSET_AWAY = "The headset is off or has lost focus. Play goes on when it is back."

_ALLOWED_WHILE: dict[str, tuple[SessionPhase, ...]] = {
    "start": ("idle", "finished"),
    "pause": ("playing", "paused"),
    "resume": ("paused",),
    "stop": ("playing", "paused"),
}
_MENU_ACTION = {"idle": "start", "finished": "start", "playing": "pause", "paused": "resume"}


class Station:
    def __init__(
        self, settings: Settings, bike: Bike | None, headset: Headset | None, publish: Publish, now_s: float
    ) -> None:
        self._settings = settings
        self._rider = Rider(bike, headset)
        self._pilot = Pilot(settings, bike, headset)
        self._reporter = Reporter(self._rider, publish)
        self._commands = CommandQueue(self._obey, lambda reply: publish(REPLY, reply))
        self._metronome = Metronome(now_s)
        self._session: Session | None = None
        self.is_open = False
        self._headset_in_use = False
        self._start_at_s = math.inf
        self._stop_at_s = math.inf

    @property
    def deadline_s(self) -> float:
        """When `advance` next has work."""
        return self._metronome.deadline_s

    @property
    def phase(self) -> SessionPhase:
        return self._session.phase if self._session else "idle"

    @property
    def is_done(self) -> bool:
        """Whether the one session of `--duration` has been played."""
        return self._settings.duration is not None and self.phase == "finished"

    def open(self, now_s: float) -> None:
        """The engine is loaded. Until now devices were reported, and commands kept waiting."""
        self.is_open = True
        self._metronome = Metronome(now_s)
        if self._settings.starts_at_once:
            self._start_at_s = now_s
        if self._settings.duration is not None:
            self._stop_at_s = now_s + self._settings.duration

    def close(self) -> None:
        self._commands.refuse_waiting("The station is shutting down.")
        if self.phase in _ALLOWED_WHILE["stop"]:
            self._act("stop")

    def hear_command(self, payload: bytes) -> None:
        self._commands.hear(payload)

    def hear_input(self, payload: bytes, now_s: float) -> None:
        self._rider.remote.hear(payload, now_s)

    def hear_bike(self, now_s: float) -> None:
        self._reporter.telemetry(self._session, now_s)

    def advance(self, now_s: float) -> None:
        """Play the ticks that have fallen due."""
        ticks = self._metronome.take_due(now_s)
        for _ in range(ticks):
            if not self.is_done:
                self._tick(now_s)
        if ticks:
            self._reporter.after_ticks(ticks, self._session, now_s)

    def _tick(self, now_s: float) -> None:
        self._pilot.drive(self._session)
        self._rider.sense(now_s)
        if not self.is_open:
            return
        # Nothing is played in the tick that starts a session, so the bot has a hand in the first that is.
        if self._session is not None:
            self._follow_headset(self._session)
            if self.phase == "playing":
                self._play(self._session, now_s)
        if not self.is_done:
            self._take_orders(now_s)

    def _take_orders(self, now_s: float) -> None:
        if now_s >= self._start_at_s:
            self._act("start")
        elif now_s >= self._stop_at_s:
            self._act("stop")
        elif self._rider.pressed_menu:
            self._act(_MENU_ACTION[self.phase])
        else:
            self._commands.run_next(now_s)

    def _follow_headset(self, session: Session) -> None:
        """A player who can no longer see the game must not be left in it."""
        rider = self._rider
        if session.phase == "playing":
            if self._headset_in_use and rider.source is Source.NOBODY:
                session.pause(HEADSET_AWAY)
            self._headset_in_use = rider.source is Source.HEADSET
        elif session.pause_reason == HEADSET_AWAY and rider.wears_headset:
            session.resume()

    def _play(self, session: Session, now_s: float) -> None:
        rider = self._rider
        events = session.play_tick(
            rider.controls, rider.source, rider.effort_pct(session.settings.ftp, now_s)
        )
        if session.cues.buzz is not None:
            rider.buzz_check(session.cues.buzz)
        self._reporter.events(session, events)
        if session.is_over:
            self._act("stop")
            if self._settings.simulate:
                self._start_at_s = now_s + REMATCH_DELAY_S

    def _obey(self, command: Command) -> None:
        if command.action not in _ALLOWED_WHILE:
            raise UserError(
                f"There is no action {quoted(command.action)}. Give one of {', '.join(_ALLOWED_WHILE)}."
            )
        if self.phase not in _ALLOWED_WHILE[command.action]:
            possible = " or ".join(name for name, phases in _ALLOWED_WHILE.items() if self.phase in phases)
            raise UserError(f"Cannot {command.action} while the session is {self.phase}. Send {possible}.")
        self._act(command.action, command)

    def _act(self, action: str, command: Command | None = None) -> None:
        session = self._session
        if action == "start" or session is None:
            self._start(_session_settings(self._settings, command))
        elif action == "pause":
            session.pause()
        elif action == "resume":
            session.resume()
        else:
            session.finish()
        self._headset_in_use = False
        self._reporter.changes(self._session)

    def _start(self, settings: SessionSettings) -> None:
        self._session = Session(settings, self._rider.source)
        self._pilot.join(self._session)
        self._start_at_s = math.inf


def _session_settings(settings: Settings, command: Command | None) -> SessionSettings:
    """The station's own, but for what the command chooses."""
    names = set(SessionSettings.model_fields)
    chosen = command.model_dump(include=names, exclude_none=True) if command else {}
    try:
        return SessionSettings(**settings.model_dump(include=names) | chosen)
    except ValidationError as error:
        raise UserError(describe_fault(error)) from None
