"""Starts, plays, pauses and finishes one session after another, and tells all who need to know."""

import math

from profiles.settings import Settings
from trainer.bus.messages import SessionChoices, SessionPhase
from trainer.station.commands import ALLOWED_WHILE
from trainer.station.headset.cockpit import Cockpit
from trainer.station.planning.own_starts import OwnStarts
from trainer.station.planning.programme import ProgrammeRun
from trainer.station.planning.schedule import Schedule
from trainer.station.playing.auto_pause import AutoPause
from trainer.station.playing.session import Session
from trainer.station.reporting.logbook import Logbook
from trainer.station.reporting.reporter import Reporter
from trainer.station.sensing.rider import Rider

REMATCH_DELAY_S = 15


class Conductor:
    def __init__(
        self,
        settings: Settings,
        rider: Rider,
        cockpit: Cockpit,
        schedule: Schedule,
        logbook: Logbook,
        reporter: Reporter,
    ) -> None:
        self.session: Session | None = None  # a finished one stays until the next starts
        self.own_starts = OwnStarts()
        self.start_at_s = math.inf
        self._plays_on = settings.simulate
        self._rider = rider
        self._cockpit = cockpit
        self.schedule = schedule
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
        return self.schedule.is_planning

    def act(self, action: str, now_s: float, choices: SessionChoices | None = None) -> None:
        session, schedule = self.session, self.schedule
        if (programme := schedule.in_break) and _goes_on(programme, action, choices):
            schedule.ask_for_next_part()
            return
        if action == "start" or session is None:
            own = self.own_starts
            schedule.ask_for(own.named(choices or own.choices(self._cockpit.choices(now_s), now_s)))
            return
        if action == "pause":
            session.pause()
        elif action == "resume":
            session.resume()
        elif action == "skip":
            self._finish(session, now_s)
        else:
            schedule.programme = None
            self._finish(session, now_s)
        self._auto_pause.start_afresh(now_s)
        self._reporter.changes(session)

    def clear(self) -> None:
        """Between sessions: the last one goes, with its unsaved game and the rest of its programme."""
        if self.session is not None:
            self.session = self.schedule.programme = None
            self.wipe_what_is_retained()

    def wipe_what_is_retained(self) -> None:
        self._reporter.blanks()

    def start_once_planned(self, now_s: float) -> bool:
        """Whether it has just started. Raises the `UserError` that says why it will not."""
        plan = self.schedule.take_plan()
        if plan is None:
            return False
        self.own_starts.last_cap_w, self.own_starts.chosen = plan.settings.load_cap, None
        self._cockpit.seat(plan, self.schedule.choices)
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
        if programme := self.schedule.in_break:
            self._take_a_break(programme, session, now_s)
        if session.phase != "playing":
            return
        if self.schedule.programme:
            self.schedule.programme.watch_the_rider()
        controls, effort_pct = rider.controls, rider.effort_pct(session.settings.ftp)
        session.view.turn(controls.turn, controls.face_upfield or rider.asks_upfield, self._cockpit.comfort)
        events = session.play_tick(controls, rider.source, rider.reading, effort_pct)
        if session.mode.is_coached:
            self._cockpit.feel(session, events, now_s)
        self._reporter.news(session)
        self._logbook.after_tick(session, now_s)
        if session.is_over:
            self.act("skip", now_s)
            if self._plays_on and not self.schedule.has_next_part:
                self.start_at_s = now_s + REMATCH_DELAY_S

    def _finish(self, session: Session, now_s: float) -> None:
        """In a programme, its break begins. A programme stopped in a break has no session left to finish."""
        if session.phase != "finished":
            session.finish()
            self._logbook.finish(session)
        self.own_starts.finished_at_s = now_s
        self._rider.pedals.wait_for_a_rest()
        session.pause_reason = None
        if self.schedule.programme and self.schedule.has_next_part:
            self.schedule.programme.begin_break(now_s)
            session.pause_reason = self.schedule.programme.follow_break(now_s)

    def _take_a_break(self, programme: ProgrammeRun, session: Session, now_s: float) -> None:
        if self.is_planning:
            return
        session.pause_reason = programme.follow_break(now_s)
        if programme.is_abandoned(now_s):
            self.act("stop", now_s)


def _goes_on(programme: ProgrammeRun, action: str, choices: SessionChoices | None) -> bool:
    return action == "skip" or (action == "start" and (choices is None or programme.is_meant_by(choices)))
