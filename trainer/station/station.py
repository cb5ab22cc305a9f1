"""The station's tick: read the devices, handle commands, play, set the load, report. Nothing here waits."""

from concurrent.futures import Executor
from functools import partial

from devices.bike.interface import Bike
from devices.headset.interface import Headset
from profiles.settings import Settings
from trainer.bus.messages import SessionChoices, SessionMessage, SessionPhase
from trainer.bus.topics import NEXT, REPLY, M, Topic
from trainer.history.database.ride_recorder import RideRecorder
from trainer.history.records.client import RecordsClient
from trainer.station.command_queue import CommandQueue
from trainer.station.game_saver import GameSaver
from trainer.station.handlebar import Handlebar
from trainer.station.headset_ui import HeadsetUi
from trainer.station.hud import HudPublisher
from trainer.station.inputs.devices import RiderDevices
from trainer.station.planning.next_session import NextSession
from trainer.station.planning.offer import OfferLoader
from trainer.station.planning.schedule import Schedule
from trainer.station.reporting.history_writer import HistoryWriter
from trainer.station.reporting.publisher import Publish, Publisher, StationStatus
from trainer.station.reporting.sounds import SoundPublisher
from trainer.station.session.bot_driver import BotDriver
from trainer.station.session.session import Session
from trainer.station.sign_in import SignIn
from trainer.station.state_machine import StateMachine
from trainer.station.tick_clock import TickClock
from trainer.station.triggers import Triggers, runs_on_pedals


class Station:
    """`background` reads profiles and writes games, and `recorder` writes rides, both off the tick."""

    def __init__(
        self,
        settings: Settings,
        bike: Bike | None,
        headset: Headset | None,
        publish: Publish,
        background: Executor,
        recorder: RideRecorder,
        now_s: float,
        records: RecordsClient | None = None,
        *,
        is_scripted: bool = False,
        handlebar: Handlebar | None = None,
    ) -> None:
        self._records = records = records or RecordsClient(settings)
        self._settings = settings
        self._rider = RiderDevices(bike, headset, is_scripted=is_scripted)
        self._handlebar = handlebar or Handlebar()
        self._publish = publish
        self._offers = OfferLoader(settings, background, records)
        self._schedule = Schedule(settings, bike is not None, self._rider, records, background)
        self._headset_ui = HeadsetUi(settings, self._rider, self._schedule, background, records)
        self._bot_driver = (
            BotDriver(settings, None, None) if is_scripted else BotDriver(settings, bike, headset)
        )
        self._history_writer = HistoryWriter(recorder, records, settings)
        self._publisher = Publisher(self._rider, self._publish_in_context)
        self._hud = HudPublisher(self._rider, self._schedule, publish)
        self._sounds = SoundPublisher(self._rider, publish)
        self._commands = CommandQueue(lambda reply: publish(REPLY, reply))
        self._sign_in = SignIn(settings, records, background, publish)
        self._saver = GameSaver(settings.data_dir, background, records)
        self._next = NextSession(
            settings, bike is not None, runs_on_pedals(settings), records, background, partial(publish, NEXT)
        )
        self._machine = StateMachine(
            settings,
            self._rider,
            self._headset_ui,
            self._schedule,
            self._sign_in,
            self._history_writer,
            self._publisher,
            background if is_scripted else None,
        )
        self._triggers = Triggers(
            settings, self._machine, self._rider, self._headset_ui, self._commands, self._saver, self._next
        )
        self._context: dict[str, bool] = {}
        self._has_ticked = False
        self._tick_clock = TickClock(now_s)
        self.is_open = False

    @property
    def pedalling_starts_it(self) -> bool:
        return self._triggers.pedalling_starts_it

    @property
    def deadline_s(self) -> float:
        """When `advance` next has work."""
        return self._tick_clock.deadline_s

    @property
    def session(self) -> Session | None:
        return self._machine.session

    @property
    def phase(self) -> SessionPhase:
        return self._machine.phase

    @property
    def is_under_way(self) -> bool:
        """In a session, or in a programme's break."""
        return self._machine.is_under_way

    @property
    def is_done(self) -> bool:
        """Whether the one session or programme of `--duration` has been played."""
        is_over = self.phase == "finished" and not self._schedule.has_next_part
        return self._settings.duration is not None and is_over

    def open(self, now_s: float) -> None:
        """The engine is loaded. Until now devices were reported, and commands kept waiting."""
        self.is_open = True
        self._tick_clock = TickClock(now_s)
        self._triggers.open(now_s)

    def close(self, now_s: float) -> None:
        self._rider.set_load(None, now_s)
        self._headset_ui.close()
        self._triggers.close()
        if self._machine.is_in_session:
            self._machine.request("stop", now_s)
        self._history_writer.end_ride()
        self._saver.close()
        if self._sign_in.is_occupied(self.session):
            self._machine.request("sign_out", now_s)
        last = self._hud.work_out(self.session, is_loading=False, pedal_to_start=False)
        self._hud.send(last, now_s)  # or a page would go on calling for an effort
        self._next.forget_the_last_turn()

    def on_command(self, payload: bytes) -> None:
        self._commands.on_command(payload)

    def on_input(self, payload: bytes, now_s: float) -> None:
        self._rider.remote.on_input(payload, now_s)

    def on_bike(self, now_s: float) -> None:
        self._publisher.telemetry(self.session, now_s)

    def advance(self, now_s: float) -> None:
        """Play the ticks that have fallen due."""
        ticks = self._tick_clock.take_due(now_s)
        try:
            for _ in range(ticks):
                if not self.is_done:
                    self._tick(now_s)
            if ticks:
                session = self._machine.session
                if not self.is_under_way:
                    self._history_writer.end_ride()
                self._rider.set_load(session.ride.load if session else None, now_s)
                hud = self._hud.work_out(
                    session, is_loading=not self.is_open, pedal_to_start=self.pedalling_starts_it
                )
                sounds = self._sounds.send(session, now_s)
                self._headset_ui.show(session, hud, sounds, self._offers.offer, self.is_open, now_s)
                self._publish_next(now_s)
                self._headset_ui.today = self._next.today
                self._update_context()
                self._publisher.status(self._status())
                self._publisher.after_ticks(ticks, session, now_s)
                self._hud.send(hud, now_s)
        except BaseException:
            self._rider.set_load(None, now_s)
            raise

    def _publish_in_context(self, topic: Topic[M], message: M) -> None:
        """A session knows nothing of its programme, nor of who may see it."""
        if isinstance(message, SessionMessage):
            self._context = context = self._context_now()
            message = message.model_copy(update={"programme": self._schedule.progress(), **context})
            if context["private"] and message.settings:
                unnamed = message.settings.model_copy(update={"rider": None})
                message = message.model_copy(update={"settings": unnamed})
        self._handlebar.on_published(message)
        self._publish(topic, message)

    def _context_now(self) -> dict[str, bool]:
        is_private = self._sign_in.is_private(self.session)
        return {"private": is_private, "occupied": self._machine.is_taken, "bot": self._rider.is_bot}

    def _update_context(self) -> None:
        context = self._context_now()
        is_awaited = self._next.is_private and not self._machine.is_in_session
        self._publisher.hides_heart_rate = context["private"] or is_awaited
        if self._context and context != self._context:
            self._publisher.report_session(self.session)

    def _status(self) -> StationStatus:
        devices = self._rider.devices() | self._history_writer.devices() | self._records.devices()
        devices |= self._handlebar.devices()
        return StationStatus(devices, not self.is_open, self.pedalling_starts_it, self._offers.offer)

    def _publish_next(self, now_s: float) -> None:
        machine, defaults = self._machine, self._machine.defaults
        if machine.is_in_session:
            self._next.note_play(now_s)
        if self.phase == "playing" and self._next.is_of_this_rider and not self._next.is_awaited:
            return
        chosen = defaults.chosen or self._headset_ui.choices(now_s) or SessionChoices()
        if chosen.rider == defaults.signed_in:  # a page sends them back, perhaps after a new name
            chosen = chosen.model_copy(update={"rider": None})
        self._next.update(machine.next_choices(now_s), chosen, machine.is_in_session, now_s)

    def _tick(self, now_s: float) -> None:
        machine, session = self._machine, self.session
        if not self._has_ticked:
            self._has_ticked = True
            self._sign_in.announce()
            if self._settings.broker:  # a station that died left its last rider's ratings
                self._publisher.blanks()
        self._bot_driver.drive(session)
        layout = self._headset_ui.comfort.layout if self.phase == "playing" else None
        self._rider.poll(now_s, layout, session.activity if session else None)
        self._handlebar.poll(self._rider, session, now_s)
        self._offers.update(now_s)
        if pressed := self._headset_ui.update_menu(session, self._offers.offer, self.is_open, now_s):
            machine.defaults.chosen = None
            machine.hold(now_s)
        is_anyone_there = pressed or self._rider.pedals.are_going
        machine.check_rider(now_s, is_anyone_there=is_anyone_there, is_saving=self._saver.is_writing)
        if not self.is_open:
            return
        self._triggers.take_urgent(now_s)
        # Nothing is played in the tick that starts a session, so the bot has a hand in the first that is.
        machine.play(now_s)
        if not (self.is_done or machine.is_waiting):
            self._triggers.take_next(now_s)
        self._triggers.poll(now_s)
