"""Does all that is due on one rider's connection, and notes what came of it."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from datetime import datetime
from functools import partial
from pathlib import Path

from trainer.atomic_write import delete
from trainer.history.database.sessions import DAY_S
from trainer.history.database.whole_rides import WholeRide
from trainer.history.uploads.connections import Connection, Connections, Keys, ServiceName
from trainer.history.uploads.service import TITLES, RefusedError, Service, ServiceError
from trainer.text import quoted

FIRST_RETRY_S, LONGEST_RETRY_S = 2, 1800
REMEMBERED_S = 90 * DAY_S  # longer than a gym's station will hold a ride
BETWEEN_CALLS_S = 0.15  # intervals.icu takes ten a second

MakeService = Callable[[Keys, Callable[[Keys], Awaitable[None]]], Service]
WriteFit = Callable[[WholeRide, Path], Awaitable[None]]


class Sender:
    def __init__(
        self,
        connections: Connections,
        identity: str,
        name: ServiceName,
        connection: Connection,
        make_service: MakeService,
        write_fit: WriteFit,
        clock: Callable[[], float],
    ) -> None:
        self._connections, self._identity, self._name, self._connection = (
            connections,
            identity,
            name,
            connection,
        )
        self._service = make_service(connection.keys, self._keep_keys)
        self._write_fit, self._clock = write_fit, clock

    async def run(self, rides: list[WholeRide]) -> None:
        """One ride at a time, so that a rider who has just disconnected is sent no more."""
        connection = self._connection
        if connection.is_leaving:
            await asyncio.to_thread(self._connections.remove, self._identity, self._name)
            with suppress(ServiceError):  # the keys have gone from here, whatever it says
                await self._service.leave()
            return
        try:
            if not connection.is_checked:
                await self._service.check()
                await self._store(_checked)
            elif is_workout_wanted(connection) and not (rides and connection.failures % 2):
                await self._read_workout(connection.today.day)
            elif rides:
                # After a failure another goes first, so that nothing that always fails holds up the rest.
                await self._send(rides[connection.failures // 2 % len(rides)], rides)
        except ServiceError as error:
            await self._store(partial(self._failed, error))
        await asyncio.sleep(BETWEEN_CALLS_S)

    async def _read_workout(self, day: str) -> None:
        workout = problem = None
        try:
            workout = await self._service.planned_workout(day)
        except RefusedError as refusal:
            problem = str(refusal)

        def note(connection: Connection) -> None:
            if (today := connection.today).day == day:
                today.read_unix_s, today.workout, today.problem = self._clock(), workout, problem
            connection.try_again()

        await self._store(note)

    async def _send(self, ride: WholeRide, waiting: list[WholeRide]) -> None:
        """Its file is kept until the end, since only the very same bytes are known for a duplicate."""
        file = self._connections.file_of_ride(self._identity, self._name, ride.id)
        try:
            if not await asyncio.to_thread(file.exists):
                await self._write_fit(ride, file)
            fit = await asyncio.to_thread(file.read_bytes)
            queued = await self._service.upload(ride, fit, self._connection.queued.get(ride.id))
        except RefusedError as refusal:
            await self._store(partial(self._refused, ride, str(refusal)))
        else:
            if queued is not None:
                return await self._store(partial(self._queued, ride, queued))
            await self._store(partial(self._sent, ride, is_last=len(waiting) == 1))
        return await asyncio.to_thread(delete, file, missing_ok=True)

    def _sent(self, ride: WholeRide, connection: Connection, *, is_last: bool) -> None:
        connection.sent[ride.id], connection.last_sent = ride.started_unix_s, _named(ride)
        connection.queued.pop(ride.id, None)
        connection.try_again()
        if is_last:  # the earlier of two clocks, so that one which is fast cannot shut out the rides to come
            since_s = max(connection.since_unix_s, min(ride.started_unix_s, self._clock()) - REMEMBERED_S)
            connection.since_unix_s = since_s
            connection.sent = {each: at_s for each, at_s in connection.sent.items() if at_s >= since_s}

    def _queued(self, ride: WholeRide, upload: int, connection: Connection) -> None:
        connection.queued[ride.id], connection.problem = upload, None
        self._wait(connection, 0)

    def _refused(self, ride: WholeRide, why: str, connection: Connection) -> None:
        connection.refused[ride.id] = f"{_named(ride)} was not taken by {TITLES[self._name]}: {why}."
        connection.queued.pop(ride.id, None)
        connection.try_again()

    def _failed(self, error: ServiceError, connection: Connection) -> None:
        connection.problem, connection.needs_rider = str(error), error.needs_rider
        self._wait(connection, error.wait_s)

    def _wait(self, connection: Connection, least_s: float) -> None:
        backoff_s = min(FIRST_RETRY_S * 2 ** min(connection.failures, 20), LONGEST_RETRY_S)
        connection.retry_unix_s = self._clock() + max(least_s, backoff_s)
        connection.failures += 1

    async def _keep_keys(self, keys: Keys) -> None:
        await self._store(lambda connection: setattr(connection, "keys", keys))

    async def _store(self, change: Callable[[Connection], None]) -> None:
        def store() -> None:
            with self._connections.changing(self._identity, self._name, self._connection.id) as connection:
                change(connection)

        await asyncio.to_thread(store)


def is_workout_wanted(connection: Connection) -> bool:
    return bool(connection.today.day) and connection.today.read_unix_s is None


def _checked(connection: Connection) -> None:
    connection.is_checked = True
    connection.try_again()


def _named(ride: WholeRide) -> str:
    return f"{quoted(ride.title)} of {datetime.fromtimestamp(ride.started_unix_s):%d %B}"
