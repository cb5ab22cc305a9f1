"""Starts, plays, pauses and finishes one session after another, and tells all who need to know."""

import math

from profiles.settings import Settings
from trainer.bus.messages import SessionChoices, SessionPhase
from trainer.station.auto_pause import AutoPause
from trainer.station.cockpit import Cockpit
from trainer.station.commands import ALLOWED_WHILE
from trainer.station.lobby import Lobby
from trainer.station.logbook import Logbook
from trainer.station.own_starts import OwnStarts
from trainer.station.reporter import Reporter
from trainer.station.rider import Rider
from trainer.station.session import Session

REMATCH_DELAY_S = 15


class Conductor:
    def __init__(
        self,
        settings: Settings,
        rider: Rider,
        cockpit: Cockpit,
        lobby: Lobby,
        logbook: Logbook,
        reporter: Reporter,
    ) -> None:
        self.session: Session | None = None  # a finished one stays until the next starts
        self.own_starts = OwnStarts()
        self.start_at_s = math.inf
        self._plays_on = settings.simulate
        self._rider = rider
        self._cockpit = cockpit
        self._lobby = lobby
        self._logbook = logbook
        self._reporter = reporter
        self._auto_pause = AutoPause(rider)

    @property
    def phase(self) -> SessionPhase:
        return self.session.phase if self.session else "idle"

    @property
    def is_in_session(self) -> bool:
        return self.phase in ALLOWED_WHILE["stop"]

    @property
    def is_planning(self) -> bool:
        return self._lobby.is_planning

    def act(self, action: str, now_s: float, choices: SessionChoices | None = None) -> None:
        session = self.session
        if action == "start" or session is None:
            self._lobby.ask_for_plan(choices or self.own_starts.choices(self._cockpit.choices(now_s), now_s))
            return
        if action == "pause":
            session.pause()
        elif action == "resume":
            session.resume()
        else:
            session.finish()
            self.own_starts.finished_at_s = now_s
            self._logbook.finish(session)
            self._rider.pedals.wait_for_a_rest()
        self._auto_pause.start_afresh(now_s)
        self._reporter.changes(session)

    def start_once_planned(self, now_s: float) -> bool:
        """Whether it has just started. Raises the `UserError` that says why it will not."""
        plan = self._lobby.take_plan()
        if plan is None:
            return False
        self.own_starts.last_cap_w, self.own_starts.chosen = plan.settings.load_cap, None
        self._cockpit.seat(plan, self._lobby.choices)
        self.session = session = Session(plan, self._rider.source, self._cockpit.comfort)
        self.start_at_s = math.inf
        self._logbook.begin(session, now_s)
        self._auto_pause.start_afresh(now_s)
        self._reporter.changes(session)
        return True

    def play(self, now_s: float) -> None:
        session, rider = self.session, self._rider
        if session is None:
            return
        self._auto_pause.follow(session, now_s)
        if session.phase != "playing":
            return
        controls, effort_pct = rider.controls, rider.effort_pct(session.settings.ftp, now_s)
        session.view.turn(controls.turn, controls.face_upfield or rider.asks_upfield, self._cockpit.comfort)
        events = session.play_tick(controls, rider.source, rider.pedalling(now_s), effort_pct)
        if session.mode.is_coached:
            self._cockpit.feel(session, events, now_s)
        self._reporter.news(session)
        self._logbook.after_tick(session, now_s)
        if session.is_over:
            self.act("stop", now_s)
            if self._plays_on:
                self.start_at_s = now_s + REMATCH_DELAY_S
