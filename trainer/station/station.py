"""The station's tick: sense the rider, obey commands, play, set the load, report. Nothing here waits."""

from concurrent.futures import Executor

from devices.bike.interface import Bike
from devices.headset.interface import Headset
from profiles.settings import Settings
from trainer.bus.messages import SessionMessage, SessionPhase
from trainer.bus.topics import NEXT, REPLY, M, Topic
from trainer.history.database.ride_recorder import RideRecorder
from trainer.history.records.client import RecordsClient
from trainer.station.command_queue import CommandQueue
from trainer.station.dispatcher import CommandDispatcher, runs_on_pedals
from trainer.station.game_saver import GameSaver
from trainer.station.headset_ui import HeadsetUi
from trainer.station.hud import HudPublisher
from trainer.station.inputs.devices import RiderDevices
from trainer.station.lifecycle import SessionLifecycle
from trainer.station.planning.loader import PlanLoader
from trainer.station.planning.next_session import NextSession
from trainer.station.planning.schedule import Schedule
from trainer.station.reporting.history_writer import HistoryWriter
from trainer.station.reporting.publisher import Publish, Publisher, StationStatus
from trainer.station.session.bot_driver import BotDriver
from trainer.station.session.session import Session
from trainer.station.sign_in import SignIn
from trainer.station.tick_clock import TickClock


class Station:
    """`disk` reads profiles and workouts and writes games, and `recorder` writes rides, all off the tick."""

    def __init__(
        self,
        settings: Settings,
        bike: Bike | None,
        headset: Headset | None,
        publish: Publish,
        disk: Executor,
        recorder: RideRecorder,
        now_s: float,
        records: RecordsClient | None = None,
        *,
        is_scripted: bool = False,
    ) -> None:
        self._records = records = records or RecordsClient(settings)
        self._settings = settings
        self._rider = RiderDevices(bike, headset, is_scripted=is_scripted)
        self._publish = publish
        self._loader = PlanLoader(settings, bike is not None, disk, records)
        self._schedule = Schedule(settings, bike is not None, self._rider, self._loader, disk)
        self._headset_ui = HeadsetUi(settings, self._rider, self._schedule, disk, records)
        self._bot_driver = (
            BotDriver(settings, None, None) if is_scripted else BotDriver(settings, bike, headset)
        )
        self._history_writer = HistoryWriter(recorder, records, settings.station)
        self._publisher = Publisher(self._rider, self._publish_in_context)
        self._hud = HudPublisher(self._rider, self._schedule, publish)
        self._commands = CommandQueue(lambda reply: publish(REPLY, reply))
        self._lifecycle = SessionLifecycle(
            self._rider,
            self._headset_ui,
            self._schedule,
            self._history_writer,
            self._publisher,
            records,
            disk if is_scripted else None,
        )
        saver = GameSaver(settings.data_dir, disk, records)
        self._sign_in = SignIn(settings, records, self._lifecycle, self._headset_ui, disk, publish)
        self._next = NextSession(
            settings,
            bike is not None,
            runs_on_pedals(settings),
            records,
            disk,
            lambda told: publish(NEXT, told),
        )
        self._context: dict[str, bool] = {}
        self._dispatcher = CommandDispatcher(
            settings,
            self._lifecycle,
            self._rider,
            self._headset_ui,
            self._commands,
            saver,
            self._sign_in,
            self._next,
        )
        self._tick_clock = TickClock(now_s)
        self.is_open = False

    @property
    def pedalling_starts_it(self) -> bool:
        return self._dispatcher.pedalling_starts_it

    @property
    def deadline_s(self) -> float:
        """When `advance` next has work."""
        return self._tick_clock.deadline_s

    @property
    def session(self) -> Session | None:
        return self._lifecycle.session

    @property
    def phase(self) -> SessionPhase:
        return self._lifecycle.phase

    @property
    def is_under_way(self) -> bool:
        """In a session, or in a programme's break."""
        return self._lifecycle.is_under_way

    @property
    def is_done(self) -> bool:
        """Whether the one session or programme of `--duration` has been played."""
        is_over = self.phase == "finished" and not self._schedule.has_next_part
        return self._settings.duration is not None and is_over

    def open(self, now_s: float) -> None:
        """The engine is loaded. Until now devices were reported, and commands kept waiting."""
        self.is_open = True
        self._tick_clock = TickClock(now_s)
        self._dispatcher.open(now_s)

    def close(self, now_s: float) -> None:
        self._rider.set_load(None, now_s)
        self._headset_ui.close()
        self._dispatcher.close(now_s)

    def on_command(self, payload: bytes) -> None:
        self._commands.on_command(payload)

    def on_input(self, payload: bytes, now_s: float) -> None:
        self._rider.remote.on_input(payload, now_s)

    def on_bike(self, now_s: float) -> None:
        self._publisher.telemetry(self._lifecycle.session, now_s)

    def advance(self, now_s: float) -> None:
        """Play the ticks that have fallen due."""
        ticks = self._tick_clock.take_due(now_s)
        try:
            for _ in range(ticks):
                if not self.is_done:
                    self._tick(now_s)
            if ticks:
                session = self._lifecycle.session
                self._rider.set_load(session.ride.load if session else None, now_s)
                hud = self._hud.work_out(
                    session, is_loading=not self.is_open, pedal_to_start=self.pedalling_starts_it
                )
                self._headset_ui.show(session, hud, self._loader.offer, self.is_open, now_s)
                self._dispatcher.publish_next(now_s)
                self._follow_context()
                self._publisher.status(self._standing())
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
        self._publish(topic, message)

    def _context_now(self) -> dict[str, bool]:
        sign_in = self._sign_in
        return {"private": sign_in.is_private, "occupied": sign_in.is_taken, "bot": self._rider.is_bot}

    def _follow_context(self) -> None:
        context, lifecycle = self._context_now(), self._lifecycle
        is_awaited = self._next.is_private and not lifecycle.is_in_session
        self._publisher.hides_heart_rate = context["private"] or is_awaited
        if self._context and context != self._context:
            self._publisher.report_session(lifecycle.session)

    def _standing(self) -> StationStatus:
        devices = self._rider.devices() | self._history_writer.devices() | self._records.devices()
        return StationStatus(devices, not self.is_open, self.pedalling_starts_it, self._loader.offer)

    def _tick(self, now_s: float) -> None:
        lifecycle, session = self._lifecycle, self._lifecycle.session
        self._bot_driver.drive(session)
        layout = self._headset_ui.comfort.layout if self.phase == "playing" else None
        self._rider.poll(now_s, layout, session is not None and session.activity.is_defending)
        self._loader.refresh_offer(now_s)
        if pressed := self._headset_ui.update_menu(session, self._loader.offer, self.is_open, now_s):
            lifecycle.start_defaults.chosen = None
            self._dispatcher.leave_it_to_the_menu(now_s)
        self._sign_in.update(pressed or self._rider.pedals.are_going, now_s)
        if not self.is_open:
            return
        self._dispatcher.pass_to_the_mode(now_s)
        # Nothing is played in the tick that starts a session, so the bot has a hand in the first that is.
        lifecycle.play(now_s)
        if not (self.is_done or lifecycle.is_planning or self._sign_in.is_asking):
            self._dispatcher.take_next(now_s)
        self._dispatcher.poll_background_work(now_s)
