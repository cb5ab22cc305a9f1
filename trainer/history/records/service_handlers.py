"""Requests about a rider's uploads. None waits for a service, which only the outbox calls."""

from contextlib import suppress
from datetime import date
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from trainer.errors import UserError
from trainer.history.database.database import Database
from trainer.history.database.sessions import DAY_S
from trainer.history.database.whole_rides import list_rides_since
from trainer.history.plans.training_log import ENOUGH_S
from trainer.history.records.training_requests import ChangeService, Services, ServiceState
from trainer.history.uploads.connections import (
    SERVICE_NAMES,
    Connections,
    PlannedWorkout,
    ServiceName,
    WorkoutOfTheDay,
)
from trainer.history.uploads.waiting import waiting_rides

if TYPE_CHECKING:
    from trainer.history.uploads.sealing import Recipient

WORKOUT_FRESH_S = 600
MAX_PROBLEMS = 10
DAMAGED = "What was stored of this connection cannot be read. Disconnect, and connect again."


class ServiceHandlers:
    def __init__(self, data_dir: Path) -> None:
        self._connections = Connections(data_dir)

    @cached_property
    def recipient(self) -> "Recipient":
        from trainer.history.uploads.sealing import Recipient  # slow to load, and seldom needed

        return Recipient()

    def read(self, database: Database, identity: str) -> Services:
        return Services(services=[self._state(database, identity, name) for name in SERVICE_NAMES])

    def change(self, request: ChangeService, now_unix_s: float) -> None:
        connections, which = self._connections, (request.identity, request.service)
        if request.action == "connect":
            return connections.connect(
                *which, self.recipient.open(request.sealed, request.identity), now_unix_s
            )
        try:
            with connections.changing(*which) as connection:
                connection.is_leaving |= request.action == "disconnect"
                connection.refused = {}
                connection.today.read_unix_s = None
                connection.try_again()
        except UserError:
            if request.action != "disconnect":
                raise
            connections.remove(*which)
        return None

    def workout_to_ride(
        self, database: Database, identity: str, day: date, now_unix_s: float
    ) -> PlannedWorkout | None:
        """As it was last read. Asking is what has it read afresh, so only riders at a bike cost a call."""
        with suppress(UserError):  # the page of connections tells of it
            connection = self._connections.read(identity, "intervals")
            if connection is None or connection.is_leaving:
                return None
            today = connection.today if connection.today.day == day.isoformat() else WorkoutOfTheDay()
            is_stale = today.read_unix_s and not 0 <= now_unix_s - today.read_unix_s < WORKOUT_FRESH_S
            if is_stale or not today.day:
                with self._connections.changing(identity, "intervals") as changed:
                    changed.today = today.model_copy(update={"day": day.isoformat(), "read_unix_s": None})
            rides = list_rides_since(database, identity, now_unix_s - 2 * DAY_S) if today.workout else ()
            ridden = {ride.event for ride in rides if ride.is_played_out or ride.seconds >= ENOUGH_S}
            if today.workout and today.workout.event not in ridden:
                return today.workout
        return None

    def _state(self, database: Database, identity: str, name: ServiceName) -> ServiceState:
        try:
            connection = self._connections.read(identity, name)
        except UserError:
            return ServiceState(name=name, state="stopped", problems=[DAMAGED])
        if connection is None or connection.is_leaving:
            return ServiceState(name=name, state="off")
        problems = [connection.problem, connection.today.problem, *reversed(connection.refused.values())]
        return ServiceState(
            name=name,
            state="stopped" if connection.needs_rider else "on" if connection.is_checked else "checking",
            waiting=len(waiting_rides(database, identity, connection).rides),
            last_sent=connection.last_sent,
            problems=list(filter(None, problems))[:MAX_PROBLEMS],
        )
