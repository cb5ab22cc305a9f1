"""The real station, with simulated devices and no bot, on a clock that moves only when it is played."""

import asyncio
import json
from collections import defaultdict
from collections.abc import Callable, Coroutine
from contextvars import copy_context
from datetime import UTC, datetime
from typing import Any, Self

from devices.bike import clock
from devices.bike.simulated import SimulatedBike
from devices.headset.interface import Headset
from devices.headset.simulated import SimulatedHeadset
from devices.status import DeviceState
from profiles.settings import DeviceChoice, Settings
from sim.codes import DT, TICKS_PER_S
from trainer.app.config.bike_settings import control_mode
from trainer.app.script.lines import Line
from trainer.app.script.simulator import set_bike
from trainer.app.script.virtual_time import InlineExecutor, VirtualLoop, WaitingRecorder
from trainer.bus.inbound_filter import refusal_of_command
from trainer.bus.messages import ControlsMessage, Message, Ratings, Reply, Report
from trainer.bus.topics import FRAME, REPLY, TELEMETRY, M, Topic
from trainer.errors import UserError
from trainer.station.session.session import Session
from trainer.station.station import Station

Published = dict[str, list[Message]]  # by the topic's last part

INPUT_EVERY_TICKS = TICKS_PER_S // 4  # well before it would lapse
_SCRIPTED: dict[str, Any] = {"simulate": False, "duration": None, "broker": None, "bike": DeviceChoice.SIM}
_START = b'{"id": "trainer script", "action": "start"}'


class ScriptedStation:
    """`with ScriptedStation(settings) as station:` then `start`, and `play` each line.

    With a `headset` of the caller's own, that is what plays until a line gives `input`.
    """

    def __init__(self, settings: Settings, headset: Headset | None = None) -> None:
        self._loop = loop = VirtualLoop()
        self.ending: Published = {}  # after the `with`. It has the last ratings and report, however old
        self.recorder = WaitingRecorder(settings.data_dir)
        self._context = copy_context()
        self._context.run(clock.VIRTUAL.set, loop.time)
        self._bike = SimulatedBike(control_mode(settings.control))
        self._input = None if headset else b"{}"
        self._ticks = 0
        self._published: Published = defaultdict(list)
        self._final: Published = {}
        self._station = Station(
            # With its programme named, a rider's plan cannot change what the same lines play.
            settings.model_copy(update=_SCRIPTED | {"programme": settings.programme}),
            self._bike,
            headset or SimulatedHeadset(),
            self._publish,
            InlineExecutor(),
            self.recorder,
            loop.time(),
            is_scripted=True,
        )

    def __enter__(self) -> Self:
        self._run(self._connect())
        return self

    def __exit__(self, *_: object) -> None:
        try:
            self._context.run(self._station.close, self._loop.time())
        finally:
            self.ending = self._take_published() | self._final
            self.recorder.close()
            self._riding.cancel()  # once only, or the bike would not go light
            self._run(asyncio.wait([self._riding]))
            self._loop.close()

    def start(self) -> Session:
        """The session that the settings describe, with nothing of it played yet."""
        # It starts on a whole second, so that a line of 6 ticks ends on a fresh `frame` and `telemetry`.
        self._run(self._play_ticks((-self._ticks - 1) % TICKS_PER_S, _never))
        self._station.on_command(_START)
        while REPLY.name not in self._published:
            self._run(self._play_ticks(1, _never))
        (reply,) = self._published.pop(REPLY.name)
        if isinstance(reply, Reply) and not reply.ok:
            raise UserError(str(reply.error))
        for messages in self._published.values():
            del messages[:-1]  # of the idle station
        assert self._station.session is not None
        return self._station.session

    def play(self, line: Line, should_stop: Callable[[], bool] | None = None) -> Published:
        """What has been published since the last line."""
        self._run(self._play_line(line, should_stop or _never))
        return self._take_published()

    def _run(self, work: Coroutine[Any, Any, object]) -> None:
        self._loop.run_until_complete(self._loop.create_task(work, context=self._context))

    async def _connect(self) -> None:
        self._riding = asyncio.create_task(self._bike.run(lambda: self._station.on_bike(self._loop.time())))
        while not (self._riding.done() or self._is_bike_reporting()):  # noqa: ASYNC110 - it costs no time
            await asyncio.sleep(DT)
        self._station.open(self._loop.time())

    def _is_bike_reporting(self) -> bool:
        is_connected = self._bike.status.state is DeviceState.CONNECTED
        return is_connected and self._bike.reading(self._loop.time()).power_w is not None

    async def _play_line(self, line: Line, should_stop: Callable[[], bool]) -> None:
        set_bike(self._bike, line)
        if "input" in line.model_fields_set:
            self._input = (line.input or ControlsMessage()).model_dump_json().encode()
            self._station.on_input(self._input, self._loop.time())
        if line.command is not None:
            self._send(json.dumps(line.command, ensure_ascii=False).encode())
        await self._play_ticks(line.ticks, should_stop)

    def _send(self, command: bytes) -> None:
        if refusal := refusal_of_command(command, datetime.now(UTC)):
            self._publish(REPLY, refusal)
        else:
            self._station.on_command(command)

    async def _play_ticks(self, ticks: int, should_stop: Callable[[], bool]) -> None:
        station = self._station
        for _ in range(ticks):
            if should_stop():
                return
            now_s = (
                station.deadline_s + DT / 2
            )  # between deadlines, so that rounding cannot add or drop a tick
            await asyncio.sleep(now_s - self._loop.time())
            if self._riding.done():
                self._riding.result()
            if self._input and self._ticks % INPUT_EVERY_TICKS == 0:
                station.on_input(self._input, now_s)
            self._ticks += 1
            station.advance(now_s)

    def _publish(self, topic: Topic[M], message: M) -> None:
        name = topic.name.rpartition("/")[2]
        if name in (FRAME.name, TELEMETRY.name):
            self._published[name].clear()
        elif isinstance(message, Ratings | Report) and message.session:
            self._final[name] = [message]
        self._published[name].append(message)

    def _take_published(self) -> Published:
        published, self._published = dict(self._published), defaultdict(list)
        return published


def as_json(published: Published) -> str:
    """Each payload is written just as it is on MQTT."""
    lists = {name: ",".join(each.model_dump_json() for each in told) for name, told in published.items()}
    return "{" + ",".join(f'"{name}":[{payloads}]' for name, payloads in lists.items()) + "}"


def _never() -> bool:
    return False
