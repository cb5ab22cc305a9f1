"""Keeps looking for what is due to one service, for every rider who has connected it."""

import asyncio
import logging
import math
import time
from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

import aiohttp
from filelock import FileLock, Timeout

from profiles.settings import is_loopback
from trainer.errors import UserError
from trainer.history.database.database import history_stamps, open_database
from trainer.history.database.files import stamp_of
from trainer.history.database.identity import departed_among
from trainer.history.database.whole_rides import WholeRide
from trainer.history.uploads.connections import Connection, Connections, Keys
from trainer.history.uploads.sender import Sender, is_workout_wanted
from trainer.history.uploads.service import LONGEST_WAIT_S, RefusedError, Service, ServiceError
from trainer.history.uploads.waiting import waiting_rides, write_fit
from trainer.review.worker import Worker

LOOK_EVERY_S = 1.0
LOOK_AT_LEAST_EVERY_S = 60  # two writes may have one time
CALL_LIMIT_S = 30.0

log = logging.getLogger(__name__)


class _Due(NamedTuple):
    identity: str
    connection: Connection
    rides: list[WholeRide]


class Outbox:
    """Of the stations that share a data folder, one at a time sends."""

    def __init__(
        self,
        data_dir: Path,
        service: type[Service],
        url: str,
        worker: Worker,
        clock: Callable[[], float] = time.time,
        call_limit_s: float = CALL_LIMIT_S,
    ) -> None:
        self._data_dir, self._service, self._url, self._worker = data_dir, service, url, worker
        self._clock, self._call_limit_s = clock, call_limit_s
        self._connections = Connections(data_dir)
        self._lock = FileLock(self._connections.folder / f"{service.name}.lock", 0, thread_local=False)
        self._seen: object = None
        self._look_unix_s = math.inf
        self._complaint: str | None = None

    async def run(self) -> None:
        try:
            while True:
                if not await self.send_what_is_due():
                    await asyncio.sleep(LOOK_EVERY_S)
        finally:
            self.close()

    def close(self) -> None:
        self._lock.release()

    async def send_what_is_due(self) -> bool:
        """Whether anything was. No fault here may end a ride."""
        try:
            if due := await asyncio.to_thread(self._survey):
                async with aiohttp.ClientSession(
                    timeout=aiohttp.ClientTimeout(self._call_limit_s), cookie_jar=aiohttp.DummyCookieJar()
                ) as http:
                    for each in due:
                        await self._sender(http, each).run(each.rides)
                self._seen = None
                return True
        except (UserError, OSError) as error:
            self._complain(str(error))
        except Exception as error:  # without its words, which may hold a key
            self._complain(f"It failed with {type(error).__name__}. Report this as a bug.")
        return False

    def _sender(self, http: aiohttp.ClientSession, due: _Due) -> Sender:
        def make_service(keys: Keys, keep: Callable[[Keys], Awaitable[None]]) -> Service:
            return self._service(http, self._url, keys, keep, self._clock)

        name = self._service.name
        return Sender(
            self._connections, due.identity, name, due.connection, make_service, self._write_fit, self._clock
        )

    async def _write_fit(self, ride: WholeRide, path: Path) -> None:
        if ride.is_simulated and not is_loopback(self._url):
            raise RefusedError("a simulated bike rode it, so it was not sent")
        try:
            await self._worker.run(partial(write_fit, self._data_dir, ride, path))
        except UserError as error:
            raise ServiceError(f"A ride's file could not be made. {error}") from None

    def _survey(self) -> list[_Due]:
        now_s, stamp = self._clock(), stamp_of(self._connections.folder)
        seen = stamp, history_stamps(self._data_dir)
        if stamp is None or (seen == self._seen and 0 < self._look_unix_s - now_s <= LOOK_AT_LEAST_EVERY_S):
            return []
        try:
            if not self._lock.is_locked:
                self._lock.acquire()
        except Timeout:
            return []
        self._seen, self._look_unix_s = seen, now_s + LOOK_AT_LEAST_EVERY_S
        due, riders = [], self._connections.riders_of(self._service.name)
        with open_database(self._data_dir) as database:
            for identity in departed_among(database, riders):
                self._connections.remove_rider(identity)
            for identity in riders:
                if (connection := self._read(identity)) is None or not self._is_ready(connection, now_s):
                    continue
                rides, is_riding = waiting_rides(database, identity, connection)
                if (
                    rides
                    or connection.is_leaving
                    or not connection.is_checked
                    or is_workout_wanted(connection)
                ):
                    due.append(_Due(identity, connection, rides))
                elif is_riding:
                    self._look_unix_s = now_s
        return due

    def _read(self, identity: str) -> Connection | None:
        try:
            return self._connections.read(identity, self._service.name)
        except UserError as error:  # one rider's damaged file must not hold up the rest
            self._complain(str(error))
            return None

    def _is_ready(self, connection: Connection, now_s: float) -> bool:
        if connection.is_leaving:
            return True
        if 0 < connection.retry_unix_s - now_s <= LONGEST_WAIT_S:  # any longer, and the clock was set back
            self._look_unix_s = min(self._look_unix_s, connection.retry_unix_s)
            return False
        return not connection.needs_rider

    def _complain(self, problem: str) -> None:
        if problem != self._complaint:
            log.warning("Rides are waiting to be uploaded. %s", problem)
        self._complaint = problem
