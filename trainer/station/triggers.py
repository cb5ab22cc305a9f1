"""Takes one request a tick to the state machine: a timer's, the pedals', the menu's or a command."""

import logging
import math

from profiles.names import LegsName
from profiles.settings import Settings
from trainer.bus.messages import Command, SessionChoices
from trainer.errors import UserError
from trainer.modes.choices import programme_in
from trainer.modes.registry import find_mode
from trainer.station.command_queue import CommandQueue, Respond
from trainer.station.game_saver import GameSaver
from trainer.station.headset_ui import HeadsetUi
from trainer.station.inputs.devices import RiderDevices
from trainer.station.planning.next_session import NextSession
from trainer.station.session.auto_pause import HEADSET_AWAY
from trainer.station.state_machine import StateMachine

_MENU_BUTTON = {"idle": "start", "finished": "start", "playing": "pause", "paused": "resume"}

log = logging.getLogger(__name__)


class Triggers:
    def __init__(
        self,
        settings: Settings,
        machine: StateMachine,
        rider: RiderDevices,
        headset_ui: HeadsetUi,
        commands: CommandQueue,
        saver: GameSaver,
        next_session: NextSession,
    ) -> None:
        self._settings = settings
        self._machine = machine
        self._rider = rider
        self._headset_ui = headset_ui
        self._commands = commands
        self._saver = saver
        self._next = next_session
        self._stop_at_s = math.inf
        self._is_on_pedals: bool | None = None
        self._unanswered: tuple[str, Respond] | None = None  # with its action

    @property
    def pedalling_starts_it(self) -> bool:
        machine = self._machine
        return self._next.is_on_pedals and not (
            machine.schedule.has_next_part or machine.defaults.is_report_unread
        )

    def open(self, now_s: float) -> None:
        self._machine.is_start_due = self._settings.starts_at_once
        if self._settings.duration is not None:
            self._stop_at_s = now_s + self._settings.duration

    def take_urgent(self, now_s: float) -> None:
        for command, respond in self._commands.take_urgent(now_s):
            try:
                self._machine.pass_to_activity(command)
            except UserError as refusal:
                respond(refusal)
            else:
                respond(None)

    def take_next(self, now_s: float) -> None:
        machine, headset_ui = self._machine, self._headset_ui
        machine.forget_stale_choices(now_s, has_an_agenda=self._next.today is not None)
        was_on_pedals, self._is_on_pedals = self._is_on_pedals, self._next.is_on_pedals
        if was_on_pedals is False and self._is_on_pedals and self._rider.pedals.are_going:
            self._rider.pedals.wait_for_a_rest()  # a ride has turned up under someone who is only spinning
        are_pedals_a_switch = self.pedalling_starts_it and headset_ui.allows_pedalling_off(now_s)
        is_pedalled_off = are_pedals_a_switch and self._rider.pedals.ask_for_a_start
        if (machine.is_start_due or is_pedalled_off) and not machine.is_in_session:
            machine.request("start", now_s)
        elif now_s >= self._stop_at_s:  # the run ends only with a finished session
            machine.request("stop" if machine.is_under_way else "start", now_s)
        elif self._rider.pressed_menu and not headset_ui.ignores_input(now_s):
            if machine.phase != "finished" or machine.is_under_way:  # a stray press must spare a report
                machine.request(self._meant_by_the_button(), now_s)
        elif (action := headset_ui.take_command()) and not machine.refusal_of(action):
            machine.request(action, now_s)
            if action == "save" and machine.session:
                self._saver.save(machine.session, None, self._respond_in_the_menu)
        # A game is theirs who is signed in when its file is ready.
        elif taken := self._commands.take_next(now_s, holds_sign_ins=self._saver.is_writing):
            self._handle_command(*taken, now_s)
        elif (programme := machine.schedule.in_break) and programme.is_due(now_s):
            machine.request("skip", now_s)

    def poll(self, now_s: float) -> None:
        """Answers whatever has been waiting for the disk or the kiosk."""
        self._saver.update()
        try:
            self._machine.poll(now_s)
        except UserError as refusal:
            if not self._answer(refusal):
                self._refuse_start(refusal)
        if not self._machine.is_waiting:
            self._answer(None)

    def close(self) -> None:
        refusal = UserError("The station is shutting down.", code="shutting_down")
        self._next.stop_waiting()
        self._answer(refusal)
        self._commands.close(refusal)

    def _meant_by_the_button(self) -> str:
        """Someone whose picture has frozen presses it to pause, and cannot see that the game has."""
        session = self._machine.session
        is_blind = session is not None and session.pause_reason == HEADSET_AWAY
        return "pause" if is_blind else _MENU_BUTTON[self._machine.phase]

    def _handle_command(self, command: Command, respond: Respond, now_s: float) -> None:
        try:
            self._machine.request(command.action, now_s, command)
        except UserError as refusal:
            respond(refusal)
            return
        if command.action == "save" and self._machine.session:
            self._saver.save(self._machine.session, command.name, respond)
        else:
            self._unanswered = command.action, respond

    def _answer(self, refusal: UserError | None) -> bool:
        """Whether there was a command to answer."""
        if self._unanswered is None:
            return False
        (action, respond), self._unanswered = self._unanswered, None
        if action == "choose" and refusal is None:
            self._next.once_published(lambda: respond(None))
        else:
            respond(refusal)
        return True

    def _respond_in_the_menu(self, result: UserError | str | None) -> None:
        if isinstance(result, UserError):
            self._headset_ui.refuse(str(result))

    def _refuse_start(self, refusal: UserError) -> None:
        if self._settings.duration is not None:
            raise refusal  # there is nothing else to run for
        log.warning("Cannot start. %s", refusal)
        self._respond_in_the_menu(refusal)
        self._machine.is_start_due = False
        self._rider.pedals.wait_for_a_rest()


def runs_on_pedals(station: Settings) -> bool:
    if station.legs is LegsName.PEDALS and programme_in(SessionChoices(), station):
        return True  # every part does, whatever the mode
    return find_mode(station.mode).runs_on_pedals(station.legs)
