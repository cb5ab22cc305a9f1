"""Starts everything, keeps the beat until told to stop, and takes it all down in the opposite order."""

import asyncio
import signal
import time
from contextlib import AsyncExitStack
from functools import partial

from profiles.settings import Settings
from trainer.bus.address import BrokerAddress, parse_broker_url
from trainer.bus.broker import embedded_broker
from trainer.bus.client import Bus
from trainer.bus.topics import COMMAND, INPUT, M, Topic
from trainer.daemon.engine_loader import EngineLoader
from trainer.daemon.hardware import choose_bike, choose_headset
from trainer.daemon.ports import HTTP_PORT, MQTT_PORT, serve
from trainer.station.station import Station
from trainer.terminal.board import Board
from trainer.terminal.commentary import Commentary
from trainer.terminal.screen import Screen
from trainer.terminal.wording import READY
from trainer.web.gateway import web_gateway

STOP_SIGNALS = ("SIGINT", "SIGTERM", "SIGHUP")


def run_daemon(settings: Settings) -> None:
    board, engine = Board(), EngineLoader()
    with Screen(board) as screen:
        daemon = _Daemon(settings, engine, screen, Commentary(board, screen.say, screen.warn))
        asyncio.run(daemon.run())
    engine.exit_if_compiling()


class _Daemon:
    def __init__(
        self, settings: Settings, engine: EngineLoader, screen: Screen, commentary: Commentary
    ) -> None:
        self._settings = settings
        self._engine = engine
        self._screen = screen
        self._commentary = commentary
        self._is_stopping = False

    async def run(self) -> None:
        self._stop_on_signals()
        async with AsyncExitStack() as servers:
            broker = await self._start_servers(servers)
            self._engine.start()
            await self._run_station(Bus(broker, self._settings.station, is_station=True))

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
        gateway = partial(web_gateway, broker, settings.station)
        self._commentary.address("Page", await serve(servers, gateway, settings.http_port, HTTP_PORT))
        self._commentary.address("MQTT", f"{broker} under trainer/{settings.station}/")
        return broker

    async def _run_station(self, bus: Bus) -> None:
        def publish(topic: Topic[M], message: M) -> None:
            bus.publish(topic, message)
            self._commentary.hear(message)

        bike, headset = choose_bike(self._settings.bike), choose_headset(self._settings.headset)
        station = Station(self._settings, bike, headset, publish, time.monotonic())
        bus.subscribe(COMMAND, station.hear_command)
        bus.subscribe(INPUT, lambda payload: station.hear_input(payload, time.monotonic()))
        async with bus, asyncio.TaskGroup() as group:
            devices = []
            if bike:
                devices.append(group.create_task(bike.run(lambda: station.hear_bike(time.monotonic()))))
            if headset:
                devices.append(group.create_task(headset.run()))
            try:
                await self._keep_the_beat(station, bus)
            finally:
                station.close()
                for device in devices:
                    device.cancel()

    async def _keep_the_beat(self, station: Station, bus: Bus) -> None:
        while not (self._is_stopping or station.is_done):
            if not station.is_open and self._engine.is_ready():
                station.open(time.monotonic())
                self._screen.show_panel()
                if not self._settings.starts_at_once:
                    self._screen.say(READY)
            station.advance(time.monotonic())
            self._commentary.broker(bus.status)
            await asyncio.sleep(station.deadline_s - time.monotonic())
