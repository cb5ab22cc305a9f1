"""The one place where a session starts, pauses and ends, and where the station changes hands.

The pedals, the menu, the timers and the `command` topic all call `request`, which `phases.py` guards.
"""

from concurrent.futures import Executor

from profiles.riders import name_key
from profiles.settings import GUEST, Settings
from trainer.bus.messages import Command, SessionChoices, SessionPhase
from trainer.errors import UserError
from trainer.history.records.requests import RiderResponse
from trainer.station.headset_ui import HeadsetUi
from trainer.station.inputs.devices import RiderDevices
from trainer.station.phases import IN_SESSION, NOT_STARTED, refusal_of
from trainer.station.planning.schedule import Schedule
from trainer.station.planning.session_plan import SessionPlan
from trainer.station.reporting.history_writer import HistoryWriter
from trainer.station.reporting.publisher import Publisher
from trainer.station.rider_check import MustLeaveError
from trainer.station.session.auto_pause import AutoPause
from trainer.station.session.session import Session
from trainer.station.sign_in import SignIn


class StateMachine:
    def __init__(
        self,
        settings: Settings,
        rider: RiderDevices,
        headset_ui: HeadsetUi,
        schedule: Schedule,
        sign_in: SignIn,
        history_writer: HistoryWriter,
        publisher: Publisher,
        activity_executor: Executor | None,
    ) -> None:
        self.session: Session | None = None  # a finished one stays until the next starts
        self.is_start_due = False  # as the station's settings ask, with nobody's say
        self.schedule = schedule
        self.defaults = sign_in.defaults
        self._settings = settings
        self._rider = rider
        self._headset_ui = headset_ui
        self._sign_in = sign_in
        self._history_writer = history_writer
        self._publisher = publisher
        self._activity_executor = activity_executor
        self._auto_pause = AutoPause(rider)
        self._command_id: str | int | None = None  # of the newest request

    @property
    def phase(self) -> SessionPhase:
        return self.session.phase if self.session else "idle"

    @property
    def is_in_session(self) -> bool:
        return self.phase in IN_SESSION

    @property
    def is_under_way(self) -> bool:
        return self.is_in_session or self.schedule.has_next_part

    @property
    def is_taken(self) -> bool:
        """So that a start by the staff would be stored as somebody's, or end their programme."""
        return self._sign_in.is_claimed or self.is_under_way

    @property
    def is_waiting(self) -> bool:
        """For the disk or the kiosk. No other request is made until `poll` has ended the last."""
        return self.schedule.is_planning or self._sign_in.is_asking

    def refusal_of(self, action: str) -> UserError | None:
        return refusal_of(action, self.phase, has_next_part=self.schedule.has_next_part)

    def request(self, action: str, now_s: float, command: Command | None = None) -> None:
        """Raises the `UserError` that says why not. A `save` changes nothing here, so is only checked."""
        if refusal := self.refusal_of(action):
            raise refusal
        self._command_id = command.id if command else None
        if action == "start":
            self._request_start(command, now_s)
        elif action == "skip" and self.schedule.in_break:
            self.schedule.ask_for_next_part()
        elif action == "choose" and command:
            self._request_choices(command, now_s)
        elif action == "sign_in" and command:
            if guest := self._sign_in.ask_to_admit(command.rider, command.pin):
                self._admit(guest, now_s)
        elif action == "sign_out":
            self._sign_out()
        elif action != "save":
            self._change_phase(action, now_s)

    def pass_to_activity(self, command: Command) -> None:
        if (session := self.session) is None:
            raise UserError(NOT_STARTED, code="not_started")
        if command.action not in session.mode.actions:
            raise UserError(f"The mode {session.settings.mode} takes no {command.action}.", code="wrong_mode")
        if session.phase != "playing":
            raise UserError(f"The session is {session.phase}.", code=session.phase)
        session.has_been_commanded = True
        session.activity.handle_command(command)

    def poll(self, now_s: float) -> None:
        """Ends a request that was waiting, if it can. Raises the `UserError` that says why it failed."""
        if choices := self._sign_in.vetting.take():
            self._choose(choices, now_s)
        if found := self._sign_in.admission.take():
            self._admit(found, now_s)
        try:
            if plan := self.schedule.take_plan():
                self._start(plan, now_s)
        except UserError:
            if programme := self.schedule.in_break:
                programme.hold(now_s)
            raise

    def hold(self, now_s: float) -> None:
        """Nothing starts or resumes by itself under someone who is choosing."""
        if self._settings.duration is None:
            self.is_start_due = False
        if programme := self.schedule.in_break:
            programme.hold(now_s)
        if self.phase == "paused":
            self._change_phase("pause", now_s)
        else:
            self._rider.pedals.wait_for_a_rest()

    def play(self, now_s: float) -> None:
        if (session := self.session) is None:
            return
        reason, programme = self._auto_pause.reason(session, now_s), self.schedule.programme
        if reason and reason != session.pause_reason:
            session.pause(reason)
            self._publisher.news(session)
        elif reason != session.pause_reason:
            session.resume()
        if programme and programme.is_in_break and not self.schedule.is_planning:
            session.pause_reason = programme.update_break(now_s)
            if programme.is_abandoned(now_s):
                self._change_phase("stop", now_s)
        if session.phase != "playing":
            return
        if programme:
            programme.watch_the_rider()
        self._headset_ui.play_haptics(session.play_tick(self._rider, self._headset_ui.comfort), now_s)
        self._publisher.news(session)
        self._history_writer.after_tick(session, now_s)
        if session.is_over:
            self._change_phase("skip", now_s)

    def check_rider(self, now_s: float, *, is_anyone_there: bool, is_saving: bool) -> None:
        """They may have been renamed, locked or deleted elsewhere, or have walked away."""
        sign_in = self._sign_in
        try:
            if changed := sign_in.rider_check.take_change(now_s):
                self._update_rider(changed)
        except MustLeaveError:
            with sign_in.in_private():
                self.vacate(now_s)
        is_active = is_anyone_there or self.phase == "playing" or self.schedule.is_planning
        if sign_in.has_timed_out(self.session, now_s, is_active=is_active) and not is_saving:
            if self.session is None:
                sign_in.keep_cap(now_s)
            self.vacate(now_s)

    def vacate(self, now_s: float) -> None:
        if self.is_in_session:
            self._change_phase("stop", now_s)
        self._sign_out()

    def clear(self) -> None:
        """Between sessions: the last one goes, with its unsaved game and the rest of its programme."""
        if self.session is not None:
            self.session = self.schedule.programme = None
            self.defaults.is_report_unread = False
            self._publisher.blanks()
        self._sign_in.forget_who_rode()

    def next_choices(self, now_s: float) -> SessionChoices:
        return self.defaults.choices(self._headset_ui.choices(now_s), now_s)

    def forget_stale_choices(self, now_s: float, *, has_an_agenda: bool) -> None:
        if self.defaults.has_just_lapsed(now_s):
            self._forget_the_ftp()
            if has_an_agenda:  # or the menu would open on yesterday's game, and not on today's ride
                self._headset_ui.open_on_today()
            if self.defaults.chosen:
                self.defaults.chosen = None
                self._headset_ui.choose(self.defaults.named(SessionChoices()))

    def _request_start(self, command: Command | None, now_s: float) -> None:
        if command:
            self.schedule.check_formations(command)
        if command and command.if_free:  # it is for someone new, and takes no choices from the last
            if self.is_taken:
                raise UserError("Someone is using this bike.", code="occupied")
            self.defaults.chosen = None
            self._headset_ui.choose(SessionChoices())
            if self._sign_in.has_had_a_guest(self.session):  # whose games must not wait for the next person
                self._sign_out()
        elif command and not command.model_dump(include=set(SessionChoices.model_fields), exclude_none=True):
            command = None
        self._rider.resumed_at_s = now_s
        if (programme := self.schedule.in_break) and (command is None or programme.is_meant_by(command)):
            self.schedule.ask_for_next_part()
        else:
            self.schedule.ask_for(self.defaults.named(command) if command else self.next_choices(now_s))

    def _start(self, plan: SessionPlan, now_s: float) -> None:
        sign_in, rider, choices = self._sign_in, self._rider, self.schedule.choices
        if sign_in.is_anothers(plan, self.session):  # it takes the station from whoever had it
            chosen = self.defaults.chosen
            self._publisher.blanks()
            sign_in.pass_to(None, self._command_id)
            self.defaults.chosen = chosen
        sign_in.note_who_rides(plan)
        self.defaults.start(plan.given_cap_w, choices.rider)
        self._headset_ui.show_session(plan, choices)
        is_demo = rider.is_bot and sign_in.is_demo_for(plan)
        self.session = Session(
            plan, rider, self._headset_ui.comfort, self._activity_executor, is_demo=is_demo
        )
        self.is_start_due = False
        self._history_writer.begin(self.session, now_s)
        self._auto_pause.start_afresh(now_s)
        self._publisher.changes(self.session)

    def _change_phase(self, action: str, now_s: float) -> None:
        session = self.session
        assert session is not None
        if action == "pause":
            session.pause()
            self._publisher.news(session)
        elif action == "resume":
            self._rider.resumed_at_s = now_s
            session.resume()
        else:
            if action == "stop":
                self.schedule.programme = None
            self._finish(session, now_s)
        self._auto_pause.start_afresh(now_s)
        self._publisher.changes(session)

    def _finish(self, session: Session, now_s: float) -> None:
        """In a programme, its break begins. A programme stopped in a break has no session left to finish."""
        if session.phase != "finished":
            session.finish()
            self._publisher.news(session)
            self._history_writer.finish(session)
        is_retested = (verdict := session.ride.verdict) and verdict.ftp_w and session.is_recorded
        if is_retested or self._sign_in.may_leave_unannounced(session):
            self._forget_the_ftp()
        self.defaults.finish(now_s)
        self._rider.pedals.wait_for_a_rest()
        programme = self.schedule.programme
        session.pause_reason = programme.begin_break(now_s) if programme and programme.next_part else None

    def _forget_the_ftp(self) -> None:
        self._headset_ui.forget_the_ftp()
        self.defaults.forget_the_ftp()

    def _request_choices(self, command: Command, now_s: float) -> None:
        choices = self.defaults.named(self.schedule.checked(command))
        if command.rider and name_key(command.rider) != GUEST:
            self._sign_in.ask_to_vet(command.rider, choices)
        else:
            self._choose(choices, now_s)

    def _choose(self, choices: SessionChoices, now_s: float) -> None:
        if (programme := self.schedule.in_break) and not programme.is_meant_by(choices):
            self._change_phase("stop", now_s)
        self.defaults.choose(choices, now_s)
        self._headset_ui.choose(choices)
        self.hold(now_s)

    def _admit(self, found: RiderResponse, now_s: float) -> None:
        sign_in, profile = self._sign_in, found.member.profile if found.member else None
        is_signed_in = sign_in.is_signed_in(found)
        if is_signed_in or sign_in.is_riding(found):  # they may ride first, and sign in after
            self._update_rider(found)
        else:
            self.clear()
        if not is_signed_in:
            sign_in.pass_to(found, self._command_id)
            self._headset_ui.hand_to(profile.name if profile else GUEST, profile)
        sign_in.seen_s = now_s
        self.hold(now_s)

    def _sign_out(self) -> None:
        self.clear()
        self._sign_in.pass_to(None, None)
        self._headset_ui.hand_to(None, None)

    def _update_rider(self, changed: RiderResponse) -> None:
        if names := self._sign_in.update_rider(changed):
            self._headset_ui.rename(*names)
            if self.schedule.programme:
                self.schedule.programme.rename(*names)
            if self.session:
                self.session.settings = self.session.settings.model_copy(update={"rider": names[1]})
