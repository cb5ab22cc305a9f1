"""Obeys whoever has a say: the clock, the pedals, the headset's menu and the `command` topic."""

import logging
import math
from functools import partial

from profiles.names import LegsName
from profiles.riders import name_key
from profiles.settings import GUEST, Settings
from trainer.bus.messages import Command, SessionChoices
from trainer.errors import UserError
from trainer.modes.choices import programme_in
from trainer.modes.registry import find_mode
from trainer.station.command_queue import NOT_STARTED, CommandQueue, objection_to
from trainer.station.game_saver import GameSaver
from trainer.station.headset_ui import HeadsetUi
from trainer.station.inputs.devices import RiderDevices
from trainer.station.lifecycle import SessionLifecycle
from trainer.station.planning.next_session import NextSession
from trainer.station.planning.programme_plan import find_programme
from trainer.station.planning.session_plan import checked_choices
from trainer.station.sign_in import SignIn

_MENU_ACTION = {"idle": "start", "finished": "start", "playing": "pause", "paused": "resume"}

log = logging.getLogger(__name__)


class CommandDispatcher:
    def __init__(
        self,
        settings: Settings,
        lifecycle: SessionLifecycle,
        rider: RiderDevices,
        headset_ui: HeadsetUi,
        commands: CommandQueue,
        saver: GameSaver,
        sign_in: SignIn,
        next_session: NextSession,
    ) -> None:
        self._pedals_are_legs = runs_on_pedals(settings)
        self._settings = settings
        self._lifecycle = lifecycle
        self._rider = rider
        self._headset_ui = headset_ui
        self._commands = commands
        self._saver = saver
        self._sign_in = sign_in
        self._next = next_session
        self._choices_to_vet = SessionChoices()
        self._stop_at_s = math.inf

    @property
    def pedalling_starts_it(self) -> bool:
        lifecycle = self._lifecycle
        return self._pedals_are_legs and not (
            lifecycle.schedule.has_next_part or lifecycle.start_defaults.is_report_unread
        )

    def open(self, now_s: float) -> None:
        if self._settings.starts_at_once:
            self._lifecycle.start_at_s = now_s
        if self._settings.duration is not None:
            self._stop_at_s = now_s + self._settings.duration

    def leave_it_to_the_menu(self, now_s: float) -> None:
        """Nothing starts or resumes by itself under someone who is choosing."""
        if self._settings.duration is None:
            self._lifecycle.start_at_s = math.inf
        if programme := self._lifecycle.schedule.in_break:
            programme.hold(now_s)
        if self._lifecycle.phase == "paused":
            self._lifecycle.act("pause", now_s)
        else:
            self._rider.pedals.wait_for_a_rest()

    def pass_to_the_mode(self, now_s: float) -> None:
        session = self._lifecycle.session
        for command, reply in self._commands.take_urgent(now_s):
            try:
                if session is None:
                    raise UserError(NOT_STARTED)
                if command.action not in session.mode.actions:
                    raise UserError(f"The mode {session.settings.mode} takes no {command.action}.")
                if session.phase != "playing":
                    raise UserError(f"The session is {session.phase}.")
                session.has_been_commanded = True
                session.activity.handle_command(command)
            except UserError as refusal:
                reply(str(refusal), None)
            else:
                reply(None, None)

    def take_next(self, now_s: float) -> None:
        lifecycle, headset_ui = self._lifecycle, self._headset_ui
        lifecycle.forget_stale_choices(now_s)
        are_pedals_a_switch = self.pedalling_starts_it and headset_ui.allows_pedalling_off(now_s)
        is_pedalled_off = are_pedals_a_switch and self._rider.pedals.ask_for_a_start
        if now_s >= lifecycle.start_at_s or (is_pedalled_off and not lifecycle.is_in_session):
            lifecycle.act("start", now_s)
        elif now_s >= self._stop_at_s:
            lifecycle.act("stop", now_s)
        elif self._rider.pressed_menu and not headset_ui.ignores_input(now_s):
            if lifecycle.phase != "finished" or lifecycle.is_under_way:  # a stray press must spare a report
                lifecycle.act(_MENU_ACTION[lifecycle.phase], now_s)
        elif (order := headset_ui.take_order()) and not self._objection_to(order):
            if order == "save" and lifecycle.session:
                self._saver.save(lifecycle.session, None, self._tell_the_menu)
            else:
                lifecycle.act(order, now_s)
        # A game is theirs who has the seat when its file is ready.
        elif command := self._commands.take_next(now_s, is_seat_held=self._saver.is_writing):
            self._handle_command(command, now_s)
        elif (programme := lifecycle.schedule.in_break) and programme.is_due(now_s):
            lifecycle.act("skip", now_s)
        self._sign_in.is_held = self._saver.is_writing

    def poll_background_work(self, now_s: float) -> None:
        """The sign-ins, starts and saves that have been waiting for the disk or the kiosk."""
        self._saver.update()
        try:
            if self._sign_in.is_vetted():
                self._take_choices(self._choices_to_vet, now_s)
            elif self._sign_in.admit_once_known(self._commands.taken_id, now_s):
                self.leave_it_to_the_menu(now_s)
                self._commands.answer(None, now_s)
        except UserError as refusal:
            self._commands.answer(str(refusal), now_s)
        try:
            if plan := self._lifecycle.schedule.take_plan():
                self._sign_in.follow_start(plan, self._commands.taken_id)
                is_demo = self._rider.is_bot and self._sign_in.is_demo_for(plan)
                self._lifecycle.start(plan, now_s, is_demo=is_demo)
                self._commands.answer(None, now_s)
        except UserError as refusal:
            self._refuse_start(refusal, now_s)

    def publish_next(self, now_s: float) -> None:
        lifecycle, own = self._lifecycle, self._lifecycle.start_defaults
        if lifecycle.phase == "playing" and self._next.is_of_this_rider and not self._next.is_awaited:
            return
        chosen = own.chosen or self._headset_ui.choices(now_s) or SessionChoices()
        if chosen.rider == own.signed_in:  # a page sends them back, perhaps after a new name
            chosen = chosen.model_copy(update={"rider": None})
        self._next.update(lifecycle.next_choices(now_s), chosen, lifecycle.is_in_session, now_s)

    def close(self, now_s: float) -> None:
        self._next.stop_waiting()
        self._commands.refuse_waiting("The station is shutting down.")
        if self._lifecycle.is_in_session:
            self._lifecycle.act("stop", now_s)
        self._saver.close()
        self._sign_in.close()
        self._next.forget_the_last_turn()

    def _objection_to(self, action: str) -> str | None:
        return objection_to(action, self._lifecycle.phase, self._lifecycle.schedule.has_next_part)

    def _handle_command(self, command: Command, now_s: float) -> None:
        lifecycle = self._lifecycle
        if refusal := self._objection_to(command.action):
            self._commands.answer(refusal, now_s)
        elif command.action == "start" and command.if_free and self._sign_in.is_taken:
            self._commands.answer("Someone is using this bike.", now_s)
        elif command.action == "choose":
            self._choose(command, now_s)
        elif command.action == "sign_in" and command.rider:
            self._sign_in.ask_to_admit(command.rider, command.pin)
        elif command.action == "sign_in":
            self._commands.answer(f"Give `rider`: a name, or {GUEST}.", now_s)
        elif command.action == "sign_out":
            self._sign_in.sign_out()
            self._commands.answer(None, now_s)
        elif command.action == "save" and lifecycle.session:
            self._saver.save(lifecycle.session, command.name, self._commands.put_off(now_s))
        else:
            if command.action == "start" and command.if_free:  # it is for someone new
                lifecycle.start_defaults.chosen = None
                self._headset_ui.choose(SessionChoices())
                self._sign_in.end_a_guests_turn()
            lifecycle.act(command.action, now_s, _own_choices(command))
            if not lifecycle.is_planning:
                self._commands.answer(None, now_s)

    def _choose(self, command: Command, now_s: float) -> None:
        try:
            choices = self._lifecycle.start_defaults.named(checked_choices(command))
            if name := programme_in(choices, self._settings):
                find_programme(name)
        except UserError as refusal:
            self._commands.answer(str(refusal), now_s)
            return
        if command.rider and name_key(command.rider) != GUEST:
            self._choices_to_vet = choices
            self._sign_in.check_rider(command.rider)
        else:
            self._take_choices(choices, now_s)

    def _take_choices(self, choices: SessionChoices, now_s: float) -> None:
        if (programme := self._lifecycle.schedule.in_break) and not programme.is_meant_by(choices):
            self._lifecycle.act("stop", now_s)
        self._lifecycle.start_defaults.choose(choices, now_s)
        self._headset_ui.choose(choices)
        self.leave_it_to_the_menu(now_s)
        self._next.once_published(partial(self._commands.put_off(now_s), None, None))

    def _tell_the_menu(self, why_not: str | None, _game: str | None) -> None:
        if why_not:
            self._headset_ui.refuse(why_not)

    def _refuse_start(self, refusal: UserError, now_s: float) -> None:
        if programme := self._lifecycle.schedule.in_break:
            programme.hold(now_s)
        if self._commands.is_answering:
            self._commands.answer(str(refusal), now_s)
        elif self._settings.duration is not None:
            raise refusal  # there is nothing else to run for
        else:
            log.warning("Cannot start. %s", refusal)
            self._headset_ui.refuse(str(refusal))
            self._lifecycle.start_at_s = math.inf
            self._rider.pedals.wait_for_a_rest()


def _own_choices(command: Command) -> SessionChoices | None:
    """None leaves them to `next`. A start on a free bike takes none from whoever was there before."""
    has_own = command.model_dump(include=set(SessionChoices.model_fields), exclude_none=True)
    return command if has_own or command.if_free else None


def runs_on_pedals(station: Settings) -> bool:
    if station.legs is LegsName.PEDALS and programme_in(SessionChoices(), station):
        return True  # every part does, whatever the mode
    return find_mode(station.mode).runs_on_pedals(station.legs)
