"""Joins the broker's stations to the pages that show them."""

import asyncio
import time
from collections.abc import Callable
from dataclasses import asdict
from functools import partial
from itertools import chain
from typing import Any

from devices.status import DeviceState
from trainer.bus.fleet import FleetBus, Handler
from trainer.bus.messages import Device
from trainer.bus.personal import PERSONAL
from trainer.bus.topics import COMMAND, FRAME, RATINGS, RECORDS_ASK, REPLY, SESSION, STATUS, TELEMETRY, Topic
from trainer.web.kiosk.gym import Gym, GymSnapshot
from trainer.web.kiosk.messages import MAX_PITCHES, WallOrder
from trainer.web.kiosk.request_queue import RequestQueue
from trainer.web.kiosk.retained_cleaner import RetainedCleaner
from trainer.web.kiosk.staff_commands import StaffCommands
from trainer.web.kiosk.wall_client import WallClient

REFRESH_S = 0.1
MAX_WATCHED = 2 * MAX_PITCHES  # by all pages together


class Kiosk:
    def __init__(self, fleet: FleetBus, request_queue: RequestQueue) -> None:
        self._fleet = fleet
        self._request_queue = request_queue
        self._gym = gym = Gym()
        self._orders = StaffCommands(lambda station, command: fleet.publish(station, COMMAND, command))
        self._leftovers = RetainedCleaner(fleet.clear)
        self._refreshed = asyncio.Event()
        self.viewers: list[WallClient] = []
        fleet.subscribe(STATUS, _with_the_time(gym.on_status))
        for topic in PERSONAL:
            fleet.subscribe(topic, _with_the_time(partial(self._on_personal, topic)))
        fleet.subscribe(TELEMETRY, gym.on_telemetry)
        fleet.subscribe(FRAME, gym.on_frame)
        fleet.subscribe(REPLY, self._orders.on_reply)
        fleet.subscribe(RECORDS_ASK, request_queue.on_ask)
        self.picture = self._look(time.monotonic())

    @property
    def records_are_well(self) -> bool:
        return self._request_queue.trouble is None

    def refresh(self, now_s: float) -> None:
        self.picture = self._look(now_s)
        self._orders.give_up_on_late_replies(now_s)
        if self._fleet.status.state is DeviceState.CONNECTED:
            self._leftovers.sweep(self.picture.stations, now_s)
        else:
            self._leftovers.forget()
        self._refreshed.set()
        self._refreshed.clear()

    async def next_picture(self) -> GymSnapshot:
        await self._refreshed.wait()
        return self.picture

    def take_order(self, viewer: WallClient, order: WallOrder, now_s: float) -> None:
        self._orders.give(viewer, order, self.picture, now_s)

    def _on_personal(
        self, topic: Topic[Any], name: str, payload: bytes, retained: bool, now_s: float
    ) -> None:
        self._leftovers.on_retained(topic, name, payload, now_s)
        if topic is SESSION:
            self._gym.on_session(name, payload, retained, now_s)
        elif topic is RATINGS:
            self._gym.on_ratings(name, payload, retained, now_s)

    def _look(self, now_s: float) -> GymSnapshot:
        # The oldest pages come first, so that a newcomer cannot take the wall's pitches away.
        wanted = dict.fromkeys(chain.from_iterable(viewer.watched for viewer in self.viewers))
        watched = set(self._gym.with_a_match(wanted)[:MAX_WATCHED])
        self._fleet.watch_frames(watched)
        broker = Device(**asdict(self._fleet.status))
        return self._gym.picture(broker, self._request_queue.leaderboard, watched, now_s)


def _with_the_time(hear: Callable[[str, bytes, bool, float], None]) -> Handler:
    return lambda station, payload, retained: hear(station, payload, retained, time.monotonic())
