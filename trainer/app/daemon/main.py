"""Starts everything, ticks until told to stop, and takes it all down in the opposite order."""

import asyncio
import time
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack, asynccontextmanager, nullcontext
from functools import partial
from uuid import uuid4

from devices.bike.interface import Bike
from devices.headset.webxr.headset import WebXrHeadset
from profiles.programmes import OWN_PROGRAMMES
from profiles.settings import DeviceChoice, Settings
from trainer.app.config.device_selection import has_real_bike
from trainer.app.daemon.desktop_interface import MakeDesktop
from trainer.app.daemon.device_factory import choose_bike, choose_headset
from trainer.app.daemon.device_tasks import DeviceTasks
from trainer.app.daemon.engine_loader import EngineLoader
from trainer.app.daemon.journal_screen import JournalScreen
from trainer.app.daemon.pairing_actions import PairingActions
from trainer.app.daemon.pairing_buttons import ButtonMapper
from trainer.app.daemon.pairing_handler import PairingHandler
from trainer.app.daemon.servers import start_servers
from trainer.app.daemon.signals import StopRequest
from trainer.app.daemon.sleep_guard import SleepGuard
from trainer.app.daemon.swappable_bike import SwappableBike
from trainer.app.script.simulator import SimulatorHandler
from trainer.app.systemd.journal import writes_to_journal
from trainer.app.systemd.notify import Notifier
from trainer.app.terminal.event_log import EventLog
from trainer.app.terminal.screen import Screen
from trainer.app.terminal.state import TerminalState
from trainer.app.terminal.wording import new_rider, ready
from trainer.bus.client import Bus
from trainer.bus.loop import run_with_mqtt
from trainer.bus.messages import Command, SessionChoices
from trainer.bus.topics import COMMAND, INPUT, PAIRING, PAIRING_COMMAND, SIMULATOR, M, Topic
from trainer.conventions.home_assistant import announce_to_home_assistant
from trainer.history.database.ride_recorder import RideRecorder
from trainer.history.records.client import RecordsClient
from trainer.history.records.kiosk_sync import KioskSync
from trainer.history.upkeep import upkeep
from trainer.modes.choices import programme_in
from trainer.station.handlebar import Handlebar
from trainer.station.planning.programme_plan import make_programme_plan
from trainer.station.planning.session_plan import SessionPlan, make_plan
from trainer.station.station import Station
from trainer.web.metrics import StationMetrics

LOADING = "Loading the match engine"


def run_daemon(settings: Settings, desktop: MakeDesktop | None = None) -> None:
    chosen = choose_bike(settings)
    bike: Bike | None = SwappableBike(chosen) if chosen and has_real_bike(settings) else chosen
    plan = _first_plan(settings, has_bike=bike is not None)
    state = TerminalState(data_dir=settings.data_dir if "data_dir" in settings.model_fields_set else None)
    with (JournalScreen if writes_to_journal() else Screen)(state) as screen:
        daemon = _Daemon(settings, bike, screen, EventLog(state, screen.say, screen.warn), desktop)
        # While a slip in the name can still be undone. In a gym only the kiosk knows who is new.
        if plan.is_new_rider and daemon.records.backend.rides_add_riders and not settings.starts_at_once:
            line = new_rider(plan.settings.rider, plan.settings.load_cap, plan.did_you_mean)
            screen.warn(f"{line} Nothing is stored until a session starts.")
        try:
            run_with_mqtt(daemon.run())
        finally:
            daemon.recorder.close()
            if failure := daemon.recorder.error:
                screen.warn(f"Not all of the riding was stored. {failure}")
    daemon.engine.exit_if_compiling()


def _first_plan(settings: Settings, *, has_bike: bool) -> SessionPlan:
    """Refuses now what could never start."""
    plan = make_plan(settings, SessionChoices(), has_bike=has_bike)
    programme = programme_in(SessionChoices(), settings)
    if programme and programme not in OWN_PROGRAMMES:  # a rest day must not stop a station
        make_programme_plan(programme, settings, SessionChoices(), has_bike=has_bike)
    return plan


class _Daemon:
    def __init__(
        self,
        settings: Settings,
        bike: Bike | None,
        screen: Screen,
        event_log: EventLog,
        desktop: MakeDesktop | None,
    ) -> None:
        self.records = RecordsClient(settings)
        self.recorder = RideRecorder(settings.data_dir)
        self.engine = EngineLoader(screen.say)
        self._settings = settings
        self._bike = bike
        self._webxr = WebXrHeadset()
        self._screen = screen
        self._event_log = event_log
        self._stop = StopRequest()
        self._desktop = desktop(bike, self.records, self._stop) if desktop else None
        self._systemd = Notifier()
        self._station_metrics = StationMetrics()

    async def run(self) -> None:
        self._stop.listen()
        async with AsyncExitStack() as servers:
            broker = await start_servers(
                servers,
                self._settings,
                self._screen,
                self._event_log,
                self._station_metrics,
                self.records,
                self._webxr,
                self._desktop,
            )
            self.engine.start()
            await servers.enter_async_context(upkeep(self._settings))
            executor = servers.enter_context(ThreadPoolExecutor(thread_name_prefix="background"))
            await self._run_station(Bus(broker, self._settings.station, is_station=True), executor)

    async def _run_station(self, bus: Bus, executor: ThreadPoolExecutor) -> None:
        def publish(topic: Topic[M], message: M) -> None:
            bus.publish(topic, message)
            self._event_log.on_message(message)

        bike, headset = self._bike, choose_headset(self._settings, self._webxr)
        handlebar = Handlebar(bike.remotes if isinstance(bike, SwappableBike) else None)
        station = Station(
            *(self._settings, bike, headset, publish, executor, self.recorder, time.monotonic()),
            self.records,
            handlebar=handlebar,
        )
        if self._desktop:
            self._desktop.is_under_way = lambda: station.is_under_way
        bus.subscribe(COMMAND, station.on_command)
        bus.subscribe(INPUT, lambda payload: station.on_input(payload, time.monotonic()))
        bus.subscribe(SIMULATOR, SimulatorHandler(bike).on_message)
        announce_to_home_assistant(bus)
        pairing = self._pairing_handler(station, bus, handlebar)
        kiosk = KioskSync(self.records, bus)
        # The last session is handed over on the way out, once the bike is light.
        async with bus, kiosk, DeviceTasks() as devices:
            devices.start(pairing.run())
            devices.start(SleepGuard(lambda: station.is_under_way, partial(self._asleep, station)).run())
            if bike:
                devices.start(bike.run(lambda: station.on_bike(time.monotonic())))
            if headset:
                devices.start(headset.run())
            try:
                await self._run_ticks(station, bus, devices)
            finally:
                self._screen.hide_panel()
                station.close(time.monotonic())
                self._systemd.stopping()

    def _pairing_handler(self, station: Station, bus: Bus, handlebar: Handlebar) -> PairingHandler:
        actions = None
        if isinstance(self._bike, SwappableBike) and self._settings.bike == DeviceChoice.AUTO:
            actions = PairingActions(
                self._settings, self._bike, lambda: station.phase in ("playing", "paused")
            )
        handler = PairingHandler(
            actions, partial(bus.publish, PAIRING), ButtonMapper(self._settings, handlebar)
        )
        bus.subscribe(PAIRING_COMMAND, handler.on_command)
        return handler

    @asynccontextmanager
    async def _asleep(self, station: Station) -> AsyncIterator[None]:
        """The bike is light inside. Play is paused, so that no load meets whoever wakes the computer."""
        if station.phase in ("playing", "paused"):
            pause = Command(id=f"sleep-{uuid4().hex}", action="pause")
            station.on_command(pause.model_dump_json(exclude_unset=True).encode())
        async with self._bike.released() if isinstance(self._bike, SwappableBike) else nullcontext():
            yield

    async def _run_ticks(self, station: Station, bus: Bus, devices: DeviceTasks) -> None:
        while not (self._stop.has_come or station.is_done or devices.have_failed):
            self.engine.raise_if_failed()
            if not station.is_open:
                self._open_when_loaded(station)
            self._station_metrics.beat(station.deadline_s, time.monotonic())
            station.advance(time.monotonic())
            self._systemd.progressed(station.deadline_s, time.monotonic())
            self._event_log.broker(bus.status)
            await asyncio.sleep(station.deadline_s - time.monotonic())

    def _open_when_loaded(self, station: Station) -> None:
        if not self.engine.can_play:
            self._systemd.still_starting(LOADING, time.monotonic())
            return
        station.open(time.monotonic())
        self._systemd.ready()
        self._screen.show_panel()
        if not self._settings.starts_at_once:
            self._screen.say(ready(station.pedalling_starts_it))
