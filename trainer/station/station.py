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
from trainer.station.inputs.devices import RiderDevices
from trainer.station.lifecycle import SessionLifecycle
from trainer.station.planning.loader import PlanLoader
from trainer.station.planning.next_session import NextSession
from trainer.station.planning.schedule import Schedule
from trainer.station.reporting.history_writer import HistoryWriter
from trainer.station.reporting.publisher import Publish, Publisher, StationStatus
from trainer.station.session.bot_driver import BotDriver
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
    ) -> None:
        self._records = records = records or RecordsClient(settings)
        self._settings = settings
        self._rider = RiderDevices(bike, headset)
        self._publish = publish
        self._lobby = PlanLoader(settings, bike is not None, disk, records)
        self._schedule = Schedule(settings, bike is not None, self._rider, self._lobby, disk)
        self._cockpit = HeadsetUi(settings, self._rider, self._schedule, disk, records)
        self._pilot = BotDriver(settings, bike, headset)
        self._logbook = HistoryWriter(recorder, records, settings.station)
        self._reporter = Publisher(self._rider, self._publish_in_context)
        self._commands = CommandQueue(lambda reply: publish(REPLY, reply))
        self._conductor = SessionLifecycle(
            self._rider, self._cockpit, self._schedule, self._logbook, self._reporter, records
        )
        saver = GameSaver(settings.data_dir, disk, records)
        self._seating = SignIn(settings, records, self._conductor, self._cockpit, disk, publish)
        self._next = NextSession(
            settings,
            bike is not None,
            runs_on_pedals(settings),
            records,
            disk,
            lambda told: publish(NEXT, told),
        )
        self._context: dict[str, bool] = {}
        self._orders = CommandDispatcher(
            settings,
            self._conductor,
            self._rider,
            self._cockpit,
            self._commands,
            saver,
            self._seating,
            self._next,
        )
        self._metronome = TickClock(now_s)
        self.is_open = False

    @property
    def pedalling_starts_it(self) -> bool:
        return self._orders.pedalling_starts_it

    @property
    def deadline_s(self) -> float:
        """When `advance` next has work."""
        return self._metronome.deadline_s

    @property
    def phase(self) -> SessionPhase:
        return self._conductor.phase

    @property
    def is_under_way(self) -> bool:
        """In a session, or in a programme's break."""
        return self._conductor.is_under_way

    @property
    def is_done(self) -> bool:
        """Whether the one session or programme of `--duration` has been played."""
        is_over = self.phase == "finished" and not self._schedule.has_next_part
        return self._settings.duration is not None and is_over

    def open(self, now_s: float) -> None:
        """The engine is loaded. Until now devices were reported, and commands kept waiting."""
        self.is_open = True
        self._metronome = TickClock(now_s)
        self._orders.open(now_s)

    def close(self, now_s: float) -> None:
        self._rider.push_back(None, now_s)
        self._cockpit.close()
        self._orders.close(now_s)

    def hear_command(self, payload: bytes) -> None:
        self._commands.hear(payload)

    def hear_input(self, payload: bytes, now_s: float) -> None:
        self._rider.remote.hear(payload, now_s)

    def hear_bike(self, now_s: float) -> None:
        self._reporter.telemetry(self._conductor.session, now_s)

    def advance(self, now_s: float) -> None:
        """Play the ticks that have fallen due."""
        ticks = self._metronome.take_due(now_s)
        try:
            for _ in range(ticks):
                if not self.is_done:
                    self._tick(now_s)
            if ticks:
                session = self._conductor.session
                self._rider.push_back(session.ride.load if session else None, now_s)
                self._cockpit.show(session, self._lobby.offer, self.is_open, now_s)
                self._orders.publish_next(now_s)
                self._follow_context()
                self._reporter.status(self._standing())
                self._reporter.after_ticks(ticks, session, now_s)
        except BaseException:
            self._rider.push_back(None, now_s)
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
        seating = self._seating
        return {"private": seating.is_private, "occupied": seating.is_taken, "bot": self._rider.is_bot}

    def _follow_context(self) -> None:
        context, conductor = self._context_now(), self._conductor
        is_awaited = self._next.is_private and not conductor.is_in_session
        self._reporter.hides_heart_rate = context["private"] or is_awaited
        if self._context and context != self._context:
            self._reporter.report_session(conductor.session)

    def _standing(self) -> StationStatus:
        devices = self._rider.devices() | self._logbook.devices() | self._records.devices()
        return StationStatus(devices, not self.is_open, self.pedalling_starts_it, self._lobby.offer)

    def _tick(self, now_s: float) -> None:
        conductor, session = self._conductor, self._conductor.session
        self._pilot.drive(session)
        layout = self._cockpit.comfort.layout if self.phase == "playing" else None
        self._rider.sense(now_s, layout, session is not None and session.is_defending)
        self._lobby.refresh_offer(now_s)
        if pressed := self._cockpit.work_the_menu(session, self._lobby.offer, self.is_open, now_s):
            conductor.own_starts.chosen = None
            self._orders.leave_it_to_the_menu(now_s)
        self._seating.follow(pressed or self._rider.pedals.are_going, now_s)
        if not self.is_open:
            return
        self._orders.pass_to_the_mode(now_s)
        # Nothing is played in the tick that starts a session, so the bot has a hand in the first that is.
        conductor.play(now_s)
        if not (self.is_done or conductor.is_planning or self._seating.is_asking):
            self._orders.take_next(now_s)
        self._orders.follow_up(now_s)
