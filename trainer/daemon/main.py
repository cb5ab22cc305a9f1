"""Starts everything, keeps the beat until told to stop, and takes it all down in the opposite order."""

import asyncio
import signal
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack
from functools import partial
from urllib.parse import urlsplit

from devices.bike.interface import Bike
from profiles.settings import Settings
from trainer.bus.address import BrokerAddress, parse_broker_url
from trainer.bus.broker import embedded_broker
from trainer.bus.client import Bus
from trainer.bus.loop import run_with_mqtt
from trainer.bus.messages import SessionChoices
from trainer.bus.topics import COMMAND, INPUT, M, Topic
from trainer.daemon.devices import Devices
from trainer.daemon.engine_loader import EngineLoader
from trainer.daemon.hardware import choose_bike, choose_headset
from trainer.daemon.ports import HTTP_PORT, MQTT_PORT, serve
from trainer.station.plan import make_plan
from trainer.station.station import Station
from trainer.store.recorder import Recorder
from trainer.terminal.board import Board
from trainer.terminal.commentary import Commentary
from trainer.terminal.joining import invite_phones
from trainer.terminal.screen import Screen
from trainer.terminal.wording import ready
from trainer.web.access import new_token
from trainer.web.gateway import web_gateway
from trainer.web.invitation import invitations

# Left alone, Ctrl-\ would kill the daemon and Ctrl-Z freeze it, each with the load still on.
STOP_SIGNALS = ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGTSTP")


def run_daemon(settings: Settings) -> None:
    bike = choose_bike(settings)
    make_plan(settings, SessionChoices(), has_bike=bike is not None)  # refuse now what could never start
    board = Board(data_dir=settings.data_dir if "data_dir" in settings.model_fields_set else None)
    engine, recorder = EngineLoader(), Recorder(settings.data_dir)
    with Screen(board) as screen:
        commentary = Commentary(board, screen.say, screen.warn)
        try:
            run_with_mqtt(_Daemon(settings, bike, recorder, engine, screen, commentary).run())
        finally:
            recorder.close()
            if recorder.trouble:
                screen.warn(f"Not all of the riding was stored. {recorder.trouble}")
    engine.exit_if_compiling()


class _Daemon:
    def __init__(
        self,
        settings: Settings,
        bike: Bike | None,
        recorder: Recorder,
        engine: EngineLoader,
        screen: Screen,
        commentary: Commentary,
    ) -> None:
        self._settings = settings
        self._bike = bike
        self._recorder = recorder
        self._engine = engine
        self._screen = screen
        self._commentary = commentary
        self._is_stopping = False

    async def run(self) -> None:
        self._stop_on_signals()
        async with AsyncExitStack() as servers:
            broker = await self._start_servers(servers)
            self._engine.start()
            disk = servers.enter_context(ThreadPoolExecutor(thread_name_prefix="disk"))
            await self._run_station(Bus(broker, self._settings.station, is_station=True), disk)

    def _stop_on_signals(self) -> None:
        """Only a flag is set, so a second Ctrl-C cannot cut the shutdown short."""

        def stop(*_: object) -> None:
            self._is_stopping = True

        for number in (getattr(signal, name) for name in STOP_SIGNALS if hasattr(signal, name)):
            if number.name != "SIGHUP" or signal.getsignal(number) != signal.SIG_IGN:  # as nohup leaves it
                signal.signal(number, stop)

    async def _start_servers(self, servers: AsyncExitStack) -> BrokerAddress:
        settings = self._settings
        if settings.broker is None:
            broker = await serve(servers, embedded_broker, settings.mqtt_port, MQTT_PORT)
        else:
            broker = parse_broker_url(settings.broker)
        token = new_token() if settings.lan else None
        gateway = partial(web_gateway, broker, settings.station, token=token, data_dir=settings.data_dir)
        page = await serve(servers, gateway, settings.http_port, HTTP_PORT)
        self._commentary.address("Page", page)
        self._commentary.address("MQTT", f"{broker} under trainer/{settings.station}/")
        if token:
            invite_phones(self._screen, invitations(token, urlsplit(page).port or HTTP_PORT.number))
        return broker

    async def _run_station(self, bus: Bus, disk: ThreadPoolExecutor) -> None:
        def publish(topic: Topic[M], message: M) -> None:
            bus.publish(topic, message)
            self._commentary.hear(message)

        bike, headset = self._bike, choose_headset(self._settings.headset)
        station = Station(self._settings, bike, headset, publish, disk, self._recorder, time.monotonic())
        bus.subscribe(COMMAND, station.hear_command)
        bus.subscribe(INPUT, lambda payload: station.hear_input(payload, time.monotonic()))
        async with bus, Devices() as devices:
            if bike:
                devices.start(bike.run(lambda: station.hear_bike(time.monotonic())))
            if headset:
                devices.start(headset.run())
            try:
                await self._keep_the_beat(station, bus, devices)
            finally:
                station.close(time.monotonic())

    async def _keep_the_beat(self, station: Station, bus: Bus, devices: Devices) -> None:
        while not (self._is_stopping or station.is_done or devices.have_failed):
            if not station.is_open and self._engine.is_ready():
                station.open(time.monotonic())
                self._screen.show_panel()
                if not self._settings.starts_at_once:
                    self._screen.say(ready(station.pedalling_starts_it))
            station.advance(time.monotonic())
            self._commentary.broker(bus.status)
            await asyncio.sleep(station.deadline_s - time.monotonic())
