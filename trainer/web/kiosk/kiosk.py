"""Joins the broker's stations to the pages that show them."""

import asyncio
import time
from dataclasses import asdict
from functools import partial
from itertools import chain
from typing import Any

from devices.status import DeviceState
from trainer.bus.fleet import FleetBus
from trainer.bus.messages import Device
from trainer.bus.personal import PERSONAL
from trainer.bus.topics import COMMAND, FRAME, RATINGS, RECORDS_ASK, REPLY, SESSION, STATUS, TELEMETRY, Topic
from trainer.web.kiosk.gym import Gym, GymSnapshot
from trainer.web.kiosk.messages import MAX_PITCHES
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
        self.commands = StaffCommands(lambda station, command: fleet.publish(station, COMMAND, command))
        self._cleaner = RetainedCleaner(fleet.clear)
        self._refreshed = asyncio.Event()
        self.viewers: list[WallClient] = []
        for topic in (STATUS, *PERSONAL):
            fleet.subscribe(topic, partial(self._on_state, topic))
        fleet.subscribe(TELEMETRY, gym.on_telemetry)
        fleet.subscribe(FRAME, gym.on_frame)
        fleet.subscribe(REPLY, self.commands.on_reply)
        fleet.subscribe(RECORDS_ASK, request_queue.on_request)
        self.snapshot = self._take_snapshot(time.monotonic())

    @property
    def has_broker(self) -> bool:
        return self.snapshot.gym.broker.state is DeviceState.CONNECTED

    @property
    def records_are_well(self) -> bool:
        return self._request_queue.problem is None

    def refresh(self, now_s: float) -> None:
        self.snapshot = self._take_snapshot(now_s)
        self.commands.give_up_on_late_replies(now_s)
        if self.has_broker:
            self._cleaner.sweep(self.snapshot.stations, now_s)
        else:
            self._cleaner.forget()
        self._refreshed.set()
        self._refreshed.clear()

    async def next_snapshot(self) -> GymSnapshot:
        await self._refreshed.wait()
        return self.snapshot

    def _on_state(self, topic: Topic[Any], name: str, payload: bytes, retained: bool) -> None:
        now_s = time.monotonic()
        if topic is STATUS:
            self._gym.on_status(name, payload, retained, now_s)
        else:
            self._cleaner.on_retained(topic, name, payload, now_s)
        if topic is SESSION:
            self._gym.on_session(name, payload, retained, now_s)
        elif topic is RATINGS:
            self._gym.on_ratings(name, payload, retained, now_s)

    def _take_snapshot(self, now_s: float) -> GymSnapshot:
        # The oldest pages come first, so that a newcomer cannot take the wall's pitches away.
        wanted = dict.fromkeys(chain.from_iterable(viewer.watched for viewer in self.viewers))
        watched = set(self._gym.with_a_match(wanted)[:MAX_WATCHED])
        self._fleet.watch_frames(watched)
        broker = Device(**asdict(self._fleet.status))
        return self._gym.snapshot(broker, self._request_queue.leaderboard, watched, now_s)
