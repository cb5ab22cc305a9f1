"""Starts, plays, pauses and finishes one session after another, and tells all who need to know."""

import math
from concurrent.futures import Executor

from profiles.riders import name_key
from profiles.settings import GUEST
from trainer.bus.messages import SessionChoices, SessionPhase
from trainer.history.records.client import RecordsClient
from trainer.station.command_queue import ALLOWED_WHILE
from trainer.station.headset_ui import HeadsetUi
from trainer.station.inputs.devices import RiderDevices
from trainer.station.planning.programme import ProgrammeRun
from trainer.station.planning.schedule import Schedule
from trainer.station.planning.session_plan import SessionPlan
from trainer.station.planning.start_defaults import StartDefaults, renamed
from trainer.station.reporting.history_writer import HistoryWriter
from trainer.station.reporting.publisher import Publisher
from trainer.station.session.auto_pause import AutoPause
from trainer.station.session.session import Session


class SessionLifecycle:
    def __init__(
        self,
        rider: RiderDevices,
        headset_ui: HeadsetUi,
        schedule: Schedule,
        history_writer: HistoryWriter,
        publisher: Publisher,
        records: RecordsClient,
        executor: Executor | None,
    ) -> None:
        self.session: Session | None = None  # a finished one stays until the next starts
        self.start_defaults = StartDefaults()
        self.start_at_s = math.inf
        self._rider = rider
        self._headset_ui = headset_ui
        self.schedule = schedule
        self._history_writer = history_writer
        self._publisher = publisher
        self._records = records
        self._executor = executor
        self._auto_pause = AutoPause(rider)

    @property
    def phase(self) -> SessionPhase:
        return self.session.phase if self.session else "idle"

    @property
    def is_in_session(self) -> bool:
        return self.phase in ALLOWED_WHILE["stop"]

    @property
    def is_under_way(self) -> bool:
        return self.is_in_session or self.schedule.has_next_part

    @property
    def is_planning(self) -> bool:
        return self.schedule.is_planning

    def next_choices(self, now_s: float) -> SessionChoices:
        return self.start_defaults.choices(self._headset_ui.choices(now_s), now_s)

    def act(self, action: str, now_s: float, choices: SessionChoices | None = None) -> None:
        session, schedule = self.session, self.schedule
        if action in ("start", "resume"):
            self._rider.resumed_at_s = now_s
        if (programme := schedule.in_break) and _goes_on(programme, action, choices):
            schedule.ask_for_next_part()
            return
        if action == "start" or session is None:
            schedule.ask_for(self.start_defaults.named(choices) if choices else self.next_choices(now_s))
            return
        if action == "pause":
            session.pause()
            self._publisher.news(session)
        elif action == "resume":
            session.resume()
        elif action == "skip":
            self._finish(session, now_s)
        else:
            schedule.programme = None
            self._finish(session, now_s)
        self._auto_pause.start_afresh(now_s)
        self._publisher.changes(session)

    def clear(self) -> None:
        """Between sessions: the last one goes, with its unsaved game and the rest of its programme."""
        if self.session is not None:
            self.session = self.schedule.programme = None
            self.start_defaults.is_report_unread = False
            self.wipe_what_is_retained()

    def wipe_what_is_retained(self) -> None:
        self._publisher.blanks()

    def forget_stale_choices(self, now_s: float) -> None:
        own = self.start_defaults
        if own.has_just_lapsed(now_s):
            self._forget_the_ftp()
            if own.chosen:
                own.chosen = None
                self._headset_ui.choose(own.named(SessionChoices()))

    def rename(self, old: str, new: str) -> None:
        """Wherever the rider who is here stands by name."""
        own = self.start_defaults
        own.signed_in = new if own.signed_in and name_key(own.signed_in) == name_key(old) else own.signed_in
        own.chosen = own.chosen and renamed(own.chosen, old, new)
        self._headset_ui.rename(old, new)
        if self.schedule.programme:
            self.schedule.programme.rename(old, new)
        if self.session:
            self.session.settings = self.session.settings.model_copy(update={"rider": new})

    def start(self, plan: SessionPlan, now_s: float, *, is_demo: bool) -> None:
        own, asked_for = self.start_defaults, self.schedule.choices.rider
        own.start(plan.given_cap_w)
        if own.chosen and name_key(own.chosen.rider or GUEST) != name_key(asked_for or GUEST):
            own.chosen = None  # they were somebody else's
        self._headset_ui.seat(plan, self.schedule.choices)
        self.session = session = Session(
            plan, self._rider, self._headset_ui.comfort, self._executor, is_demo=is_demo
        )
        self.start_at_s = math.inf
        self._history_writer.begin(session, now_s)
        self._auto_pause.start_afresh(now_s)
        self._publisher.changes(session)

    def play(self, now_s: float) -> None:
        session, rider = self.session, self._rider
        if session is None:
            return
        self._auto_pause.update(session, now_s)
        if programme := self.schedule.in_break:
            self._take_a_break(programme, session, now_s)
        if session.phase != "playing":
            return
        if self.schedule.programme:
            self.schedule.programme.watch_the_rider()
        self._headset_ui.play_haptics(session.play_tick(rider, self._headset_ui.comfort), now_s)
        self._publisher.news(session)
        self._history_writer.after_tick(session, now_s)
        if session.is_over:
            self.act("skip", now_s)

    def _finish(self, session: Session, now_s: float) -> None:
        """In a programme, its break begins. A programme stopped in a break has no session left to finish."""
        if session.phase != "finished":
            session.finish()
            self._history_writer.finish(session)
        is_retested = (verdict := session.ride.verdict) and verdict.ftp_w and session.is_recorded
        if is_retested or (self._records.in_gym and session.plan.rider is None):  # guests leave unannounced
            self._forget_the_ftp()
        self.start_defaults.finish(now_s)
        self._rider.pedals.wait_for_a_rest()
        session.pause_reason = None
        if self.schedule.programme and self.schedule.has_next_part:
            self.schedule.programme.begin_break(now_s)
            session.pause_reason = self.schedule.programme.follow_break(now_s)

    def _forget_the_ftp(self) -> None:
        self._headset_ui.forget_the_ftp()
        if chosen := self.start_defaults.chosen:
            self.start_defaults.chosen = chosen.model_copy(update={"ftp": None})

    def _take_a_break(self, programme: ProgrammeRun, session: Session, now_s: float) -> None:
        if self.is_planning:
            return
        session.pause_reason = programme.follow_break(now_s)
        if programme.is_abandoned(now_s):
            self.act("stop", now_s)


def _goes_on(programme: ProgrammeRun, action: str, choices: SessionChoices | None) -> bool:
    return action == "skip" or (action == "start" and (choices is None or programme.is_meant_by(choices)))
