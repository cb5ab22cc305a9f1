"""Serves riders and history from a database: a lone station's own, or the kiosk's."""

import logging
import threading
import time
from collections import OrderedDict
from collections.abc import Callable
from contextlib import suppress
from datetime import date
from functools import partial
from pathlib import Path

from pydantic import BaseModel, ValidationError

from trainer.bus.messages.records import RecordsRequest, RecordsResponse
from trainer.errors import UserError
from trainer.history.database.bests import read_bests
from trainer.history.database.database import Database, open_database
from trainer.history.database.errors import StoreError
from trainer.history.database.identity import departed_among, name_of
from trainer.history.database.leaderboard import LeaderboardRow, read_leaderboard
from trainer.history.database.past import read_past
from trainer.history.database.progress import read_progress
from trainer.history.database.repair import despite_damage
from trainer.history.database.riders import need_rider
from trainer.history.database.sessions import check_sessions_of
from trainer.history.records import history_handlers, requests, rider_handlers, training_handlers
from trainer.history.records import training_requests as training
from trainer.history.records.chunk_assembler import ChunkAssembler
from trainer.history.records.service_handlers import ServiceHandlers

MAX_REMEMBERED = 512

_CHANGING = (
    *(requests.Join, requests.SignInRequest, requests.Change, requests.SaveComfort),
    *(training.SavePlan, training.SaveLeague, training.ChangeService),
)
_READING = (
    *(requests.ListRiders, requests.LookUp, requests.ReadMember, requests.ListDeletedRiders),
    *(training.ReadAgenda, training.ReadTraining, training.ReadServices, training.ReadPublicKey),
)
_HISTORY = (
    requests.ListSessions,
    requests.ReadTrends,
    requests.ReadRatingsTrend,
    requests.ReadRide,
    requests.ReadReport,
    training.ReadProgress,
)
_KINDS: dict[str, type[requests.Request]] = {
    request.kind: request for request in (*_CHANGING, *_READING, *_HISTORY, requests.UploadChunk)
}

log = logging.getLogger(__name__)


class RecordsServer:
    """It blocks, and may be called from any thread."""

    def __init__(
        self, data_dir: Path, clock: Callable[[], float] = time.time, *, needs_pin: bool = True
    ) -> None:
        self._needs_pin = needs_pin
        self._folder = data_dir
        self._clock = clock
        self._assembler = ChunkAssembler(data_dir)
        self._services = ServiceHandlers(data_dir)
        self._lock = threading.Lock()
        self._answered: OrderedDict[tuple[str, str], RecordsResponse] = OrderedDict()

    def answer(self, station: str, message: RecordsRequest) -> RecordsResponse:
        """For the broker. A request that comes twice changes nothing twice, and counts as one guess."""
        with self._lock:
            response = self._answered.get((station, message.id)) or self._answer(station, message)
            if _KINDS.get(message.kind) in _CHANGING and not response.may_retry:
                self._answered[station, message.id] = response
                if len(self._answered) > MAX_REMEMBERED:
                    self._answered.popitem(last=False)
            return response

    def serve(self, station: str, request: requests.Request) -> BaseModel:
        with self._lock:
            return self._try(station, request)

    def _try(self, station: str, request: requests.Request) -> BaseModel:
        """It raises only `UserError`."""
        try:
            match request:
                case requests.SignInRequest() | requests.LookUp() | requests.ReadMember(with_history=True):
                    with suppress(StoreError):  # they can ride without their past
                        despite_damage(partial(self._check_past, request))
            return despite_damage(partial(self._serve, station, request))
        except StoreError as error:
            why = str(error)
        except UserError:
            raise
        except Exception:  # one station's request must not stop the rest being served
            log.exception("Failed to answer station %s.", station)
            raise UserError("The records failed, for a reason that the log describes.") from None
        raise requests.RecordsUnavailableError(why)  # out here, so that it keeps no cursor and its lock

    def leaderboard(self, day: date) -> list[LeaderboardRow]:
        def read() -> list[LeaderboardRow]:
            with open_database(self._folder) as database:
                return read_leaderboard(database, day)

        return despite_damage(read)

    def _answer(self, station: str, message: RecordsRequest) -> RecordsResponse:
        try:
            result = self._try(station, _parse(message))
        except UserError as error:
            may_retry = isinstance(error, requests.RecordsUnavailableError)
            return RecordsResponse(id=message.id, error=str(error), code=error.code, may_retry=may_retry)
        return RecordsResponse(id=message.id, body=result.model_dump(mode="json", round_trip=True))

    def _check_past(self, request: requests.SignInRequest | requests.LookUp | requests.ReadMember) -> None:
        """Beforehand, since a PIN must not be counted twice."""
        with open_database(self._folder) as database:
            name = (
                name_of(database, request.identity)
                if isinstance(request, requests.Personal)
                else request.rider
            )
            if name:
                check_sessions_of(database, name)
                read_past(database, name)
                read_bests(database, name)

    def _serve(self, station: str, request: requests.Request) -> BaseModel:
        if isinstance(request, requests.UploadChunk):
            return self._assembler.take(station, request)
        if isinstance(request, training.ReadPublicKey):
            return training.PublicKey(key=self._services.recipient.public_key)
        with open_database(self._folder, create=isinstance(request, requests.Join)) as database:
            match request:
                case requests.ListRiders():
                    return rider_handlers.list_names(database, request.skip)
                case requests.ListDeletedRiders():
                    return requests.DeletedRiders(identities=departed_among(database, request.identities))
                case requests.SignInRequest():
                    return rider_handlers.admit(database, station, request, self._clock())
                case requests.LookUp():
                    return rider_handlers.look_up(database, request.rider)
                case requests.ReadMember():
                    return rider_handlers.read_member(database, station, request)
                case requests.Join():
                    rider_handlers.join(database, request.joining, needs_pin=self._needs_pin)
                    return rider_handlers.with_ticket(database, station, request.joining.name)
                case requests.Change():
                    return rider_handlers.change(
                        database, station, request, self._clock(), needs_pin=self._needs_pin
                    )
                case requests.SaveComfort():
                    return rider_handlers.save_comfort(database, station, request)
            assert isinstance(request, requests.Personal)
            return self._serve_rider(database, station, request)

    def _serve_rider(self, database: Database, station: str, request: requests.Personal) -> BaseModel:
        name = rider_handlers.name_for(database, station, request)
        if isinstance(request, _HISTORY):
            answer = _read_history(database, name, request, self._clock())
        else:
            answer = self._serve_training(database, name, request)
        if rider_handlers.name_for(database, station, request) != name:  # a namesake may have been read
            raise UserError("You have just been renamed. Try again.")
        return answer

    def _serve_training(self, database: Database, name: str, request: requests.Personal) -> BaseModel:
        match request:
            case training.ReadAgenda():
                workout = self._services.workout_to_ride(
                    database, request.identity, request.day, self._clock()
                )
                return training_handlers.read_agenda(database, name, request.day, request.cap_w).model_copy(
                    update={"workout": workout}
                )
            case training.SavePlan():
                training_handlers.change_plan(
                    database, name, request.availability, request.day, is_new=request.is_new
                )
            case training.SaveLeague():
                training_handlers.change_league(database, name, request.division)
            case training.ChangeService():
                self._services.change(request, self._clock())
        if isinstance(request, training.OnADay):
            return training_handlers.read_training(database, name, request.day, request.cap_w)
        return self._services.read(database, request.identity)


def _read_history(database: Database, rider: str, request: requests.Personal, now_unix_s: float) -> BaseModel:
    check_sessions_of(database, rider)
    match request:
        case requests.ListSessions():
            return history_handlers.page_of_sessions(database, rider, request.skip)
        case requests.ReadRide():
            return history_handlers.page_of_ride(database, rider, request)
        case requests.ReadReport():
            return history_handlers.page_of_report(database, rider, request)
        case training.ReadProgress():
            return read_progress(database, need_rider(database, rider), request.day)
        case requests.ReadRatingsTrend():
            return history_handlers.read_ratings_trend(database, rider, request.group, now_unix_s)
    return history_handlers.read_trends(database, rider, now_unix_s)


def _parse(message: RecordsRequest) -> requests.Request:
    """The error leaves the values out, since one may be a PIN."""
    try:
        return _KINDS[message.kind].model_validate(message.body)
    except (KeyError, ValidationError):
        raise UserError("The question cannot be read. Run the same release everywhere.") from None
