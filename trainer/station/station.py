"""The station's tick: sense the rider, obey commands, play, set the load, report. Nothing here waits."""

import logging
import math
from concurrent.futures import Executor

from devices.bike.interface import Bike
from devices.headset.interface import Headset
from profiles.settings import Settings
from trainer.bus.messages import Command, SessionChoices, SessionPhase
from trainer.bus.topics import REPLY
from trainer.errors import UserError
from trainer.modes import find_mode
from trainer.station.auto_pause import AutoPause
from trainer.station.cockpit import Cockpit
from trainer.station.commands import ALLOWED_WHILE, CommandQueue, objection_to
from trainer.station.lobby import Lobby
from trainer.station.logbook import Logbook
from trainer.station.metronome import Metronome
from trainer.station.own_starts import OwnStarts
from trainer.station.pilot import Pilot
from trainer.station.plan import checked_choices
from trainer.station.reporter import Publish, Reporter, Standing
from trainer.station.rider import Rider
from trainer.station.saver import Saver
from trainer.station.session import Session
from trainer.store.recorder import Recorder

REMATCH_DELAY_S = 15

_MENU_ACTION = {"idle": "start", "finished": "start", "playing": "pause", "paused": "resume"}

log = logging.getLogger(__name__)


class Station:
    """`disk` reads profiles and workouts, and `recorder` writes rides, each on a thread of its own."""

    def __init__(
        self,
        settings: Settings,
        bike: Bike | None,
        headset: Headset | None,
        publish: Publish,
        disk: Executor,
        recorder: Recorder,
        now_s: float,
    ) -> None:
        self._settings = settings
        self._rider = Rider(bike, headset)
        self._cockpit = Cockpit(settings, self._rider, disk)
        self._own_starts = OwnStarts()
        self._pilot = Pilot(settings, bike, headset)
        self._lobby = Lobby(settings, bike is not None, disk)
        self._logbook = Logbook(recorder, settings.station)
        self._saver = Saver(settings.data_dir, disk)
        self._auto_pause = AutoPause(self._rider)
        self._reporter = Reporter(self._rider, publish)
        self._commands = CommandQueue(lambda reply: publish(REPLY, reply))
        self._metronome = Metronome(now_s)
        self._session: Session | None = None
        self.is_open = False
        self.pedalling_starts_it = find_mode(settings.mode)(settings).pedals_are_legs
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

    def close(self, now_s: float) -> None:
        self._rider.push_back(None, now_s)
        self._cockpit.close()
        self._commands.refuse_waiting("The station is shutting down.")
        if self._is_in_session:
            self._act("stop", now_s)
        self._saver.close()

    def hear_command(self, payload: bytes) -> None:
        self._commands.hear(payload)

    def hear_input(self, payload: bytes, now_s: float) -> None:
        self._rider.remote.hear(payload, now_s)

    def hear_bike(self, now_s: float) -> None:
        self._reporter.telemetry(self._session, now_s)

    def advance(self, now_s: float) -> None:
        """Play the ticks that have fallen due."""
        ticks = self._metronome.take_due(now_s)
        try:
            for _ in range(ticks):
                if not self.is_done:
                    self._tick(now_s)
            if ticks:
                self._rider.push_back(self._session.ride.load if self._session else None, now_s)
                self._cockpit.show(self._session, self._lobby.offer, self.is_open, now_s)
                self._reporter.status(self._standing())
                self._reporter.after_ticks(ticks, self._session, now_s)
        except BaseException:
            self._rider.push_back(None, now_s)
            raise

    @property
    def _is_in_session(self) -> bool:
        return self.phase in ALLOWED_WHILE["stop"]

    def _standing(self) -> Standing:
        devices = self._rider.devices() | self._logbook.devices()
        return Standing(devices, not self.is_open, self.pedalling_starts_it, self._lobby.offer)

    def _tick(self, now_s: float) -> None:
        self._pilot.drive(self._session)
        session = self._session
        layout = self._cockpit.comfort.layout if self.phase == "playing" else None
        self._rider.sense(now_s, layout, session is not None and session.is_defending)
        if not self._is_in_session:
            self._lobby.refresh_offer(now_s)
        if self._cockpit.work_the_menu(session, self._lobby.offer, self.is_open, now_s):
            self._own_starts.chosen = None
            self._leave_it_to_the_menu(now_s)
        if not self.is_open:
            return
        # Nothing is played in the tick that starts a session, so the bot has a hand in the first that is.
        if session is not None:
            self._auto_pause.follow(session, now_s)
            if self.phase == "playing":
                self._play(session, now_s)
        if not (self.is_done or self._lobby.is_planning):
            self._take_orders(now_s)
        self._start_once_planned(now_s)
        self._saver.follow()

    def _leave_it_to_the_menu(self, now_s: float) -> None:
        """Nothing starts or resumes by itself under someone who is choosing."""
        self._start_at_s = math.inf if self._settings.duration is None else self._start_at_s
        if self.phase == "paused":
            self._act("pause", now_s)
        else:
            self._rider.pedals.wait_for_a_rest()

    def _play(self, session: Session, now_s: float) -> None:
        rider = self._rider
        effort_pct = rider.effort_pct(session.settings.ftp, now_s)
        session.view.turn(rider.controls.turn, rider.asks_upfield, self._cockpit.comfort)
        events = session.play_tick(rider.controls, rider.source, rider.pedalling(now_s), effort_pct)
        self._cockpit.feel(session, events, now_s)
        self._reporter.events(session)
        self._logbook.after_tick(session, now_s)
        if session.is_over:
            self._act("stop", now_s)
            if self._settings.simulate:
                self._start_at_s = now_s + REMATCH_DELAY_S

    def _take_orders(self, now_s: float) -> None:
        are_pedals_a_switch = self.pedalling_starts_it and self._cockpit.allows_pedalling_off(now_s)
        is_pedalled_off = are_pedals_a_switch and self._rider.pedals.ask_for_a_start
        if now_s >= self._start_at_s or (is_pedalled_off and not self._is_in_session):
            self._act("start", now_s)
        elif now_s >= self._stop_at_s:
            self._act("stop", now_s)
        elif self._rider.pressed_menu and not self._cockpit.is_deaf(now_s):
            self._act(_MENU_ACTION[self.phase], now_s)
        elif (order := self._cockpit.take_order()) and not objection_to(order, self.phase):
            self._act(order, now_s)
        elif command := self._commands.take_next(now_s):
            self._obey(command, now_s)

    def _obey(self, command: Command, now_s: float) -> None:
        if refusal := objection_to(command.action, self.phase):
            self._commands.answer(refusal, now_s)
        elif command.action == "choose":
            self._choose(command, now_s)
        elif command.action == "save" and self._session:
            self._saver.save(self._session, command.name, self._commands.put_off(now_s))
        else:
            self._act(command.action, now_s, command)
            if not self._lobby.is_planning:
                self._commands.answer(None, now_s)

    def _choose(self, command: Command, now_s: float) -> None:
        try:
            self._own_starts.chosen = choices = checked_choices(command)
        except UserError as refusal:
            self._commands.answer(str(refusal), now_s)
            return
        self._cockpit.choose(choices)
        self._leave_it_to_the_menu(now_s)
        self._commands.answer(None, now_s)

    def _act(self, action: str, now_s: float, choices: SessionChoices | None = None) -> None:
        session = self._session
        if action == "start" or session is None:
            self._lobby.ask_for_plan(choices or self._own_starts.choices(self._cockpit.choices(now_s), now_s))
            return
        if action == "save":
            self._saver.save(
                session, None, lambda why_not, _: self._cockpit.refuse(why_not) if why_not else None
            )
            return
        if action == "pause":
            session.pause()
        elif action == "resume":
            session.resume()
        else:
            session.finish()
            self._own_starts.finished_at_s = now_s
            self._logbook.finish(session)
            self._rider.pedals.wait_for_a_rest()
        self._auto_pause.start_afresh(now_s)
        self._reporter.changes(session)

    def _start_once_planned(self, now_s: float) -> None:
        try:
            plan = self._lobby.take_plan()
        except UserError as refusal:
            self._refuse_start(refusal, now_s)
            return
        if plan is not None:
            self._own_starts.last_cap_w, self._own_starts.chosen = plan.settings.load_cap, None
            self._cockpit.seat(plan, self._lobby.choices)
            self._session = session = Session(plan, self._rider.source, self._cockpit.comfort)
            self._start_at_s = math.inf
            self._pilot.join(session)
            self._logbook.begin(session, now_s)
            self._auto_pause.start_afresh(now_s)
            self._reporter.changes(session)
            self._commands.answer(None, now_s)

    def _refuse_start(self, refusal: UserError, now_s: float) -> None:
        if self._commands.is_answering:
            self._commands.answer(str(refusal), now_s)
        elif self._settings.duration is not None:
            raise refusal  # there is nothing else to run for
        else:
            log.warning("Cannot start. %s", refusal)
            self._cockpit.refuse(str(refusal))
            self._start_at_s = math.inf
            self._rider.pedals.wait_for_a_rest()
