"""The one piece that serves riders and history from a store: a lone station's own, or the kiosk's."""

import logging
import threading
import time
from collections import OrderedDict
from collections.abc import Callable
from contextlib import suppress
from datetime import date
from functools import partial
from pathlib import Path
from typing import TypeGuard

from pydantic import BaseModel, ValidationError

from trainer.bus.messages.records import RecordsRequest, RecordsResponse
from trainer.errors import UserError
from trainer.history.database.bests import read_bests
from trainer.history.database.database import Database, open_database
from trainer.history.database.errors import StoreError
from trainer.history.database.identity import departed_among, name_of
from trainer.history.database.leaderboard import LeaderboardRow, read_leaderboard
from trainer.history.database.repair import despite_damage
from trainer.history.database.reports import read_past
from trainer.history.database.riders import change_comfort
from trainer.history.database.sessions import check_sessions_of
from trainer.history.records import history_handlers, rider_handlers
from trainer.history.records import requests as asked
from trainer.history.records.chunk_assembler import ChunkAssembler

__all__ = ["LeaderboardRow", "RecordsServer"]

MAX_REMEMBERED = 512

_CHANGING = (asked.Join, asked.SignInRequest, asked.Change, asked.KeepComfort)
_READING = (asked.ListRiders, asked.LookUp, asked.ReadMember, asked.ListDeletedRiders)
_HISTORY = (asked.ListSessions, asked.ReadTrends, asked.ReadRide, asked.ReadReport)
_QUESTIONS: dict[str, type[asked.Request]] = {
    question.kind: question for question in (*_CHANGING, *_READING, *_HISTORY, asked.UploadChunk)
}

log = logging.getLogger(__name__)


class RecordsServer:
    """It blocks, and may be called from any thread."""

    def __init__(
        self, data_dir: Path, clock: Callable[[], float] = time.time, *, is_gyms: bool = True
    ) -> None:
        self._is_gyms = is_gyms
        self._folder = data_dir
        self._clock = clock
        self._assembler = ChunkAssembler(data_dir)
        self._turn = threading.Lock()
        self._answered: OrderedDict[tuple[str, str], RecordsResponse] = OrderedDict()

    def answer(self, station: str, ask: RecordsRequest) -> RecordsResponse:
        """An ask that comes twice changes nothing twice, and counts as one guess."""
        with self._turn:
            answer = self._answered.get((station, ask.id)) or self._answer(station, ask)
            if _QUESTIONS.get(ask.kind) in _CHANGING and not answer.may_retry:
                self._answered[station, ask.id] = answer
                if len(self._answered) > MAX_REMEMBERED:
                    self._answered.popitem(last=False)
            return answer

    def leaderboard(self, day: date) -> list[LeaderboardRow]:
        def read() -> list[LeaderboardRow]:
            with open_database(self._folder) as database:
                return read_leaderboard(database, day)

        return despite_damage(read)

    def _answer(self, station: str, ask: RecordsRequest) -> RecordsResponse:
        try:
            question = _question(ask)
            if _brings_their_past(question):
                with suppress(StoreError):  # they can ride without it
                    despite_damage(partial(self._check_past, question))
            result = despite_damage(partial(self._serve, station, question))
        except UserError as error:
            may_retry, is_locked = isinstance(error, StoreError), isinstance(error, asked.LockedError)
            return RecordsResponse(id=ask.id, error=str(error), may_retry=may_retry, is_locked=is_locked)
        except Exception:  # one station's ask must not close the desk to the rest
            log.exception("Failed to answer station %s.", station)
            return RecordsResponse(
                id=ask.id, error="The records failed, for a reason that the log describes."
            )
        return RecordsResponse(id=ask.id, body=result.model_dump(mode="json", round_trip=True))

    def _check_past(self, question: asked.SignInRequest | asked.LookUp | asked.ReadMember) -> None:
        """Beforehand, since a PIN must not be counted twice."""
        with open_database(self._folder) as database:
            name = (
                name_of(database, question.identity)
                if isinstance(question, asked.Personal)
                else question.rider
            )
            if name:
                check_sessions_of(database, name)
                read_past(database, name)
                read_bests(database, name)

    def _serve(self, station: str, question: asked.Request) -> BaseModel:
        if isinstance(question, asked.UploadChunk):
            return self._assembler.take(station, question)
        with open_database(self._folder, create=isinstance(question, asked.Join)) as database:
            match question:
                case asked.ListRiders():
                    return rider_handlers.list_names(database, question.skip)
                case asked.ListDeletedRiders():
                    return asked.Departed(identities=departed_among(database, question.identities))
                case asked.SignInRequest():
                    return rider_handlers.admit(database, station, question, self._clock())
                case asked.LookUp():
                    return rider_handlers.look_up(database, question.rider)
                case asked.ReadMember():
                    return rider_handlers.read_member(database, station, question)
                case asked.Join():
                    rider_handlers.join(database, question.joining, needs_pin=self._is_gyms)
                    return rider_handlers.with_ticket(database, station, question.joining.name)
                case asked.Change():
                    return rider_handlers.change(
                        database, station, question, self._clock(), needs_pin=self._is_gyms
                    )
                case asked.KeepComfort():
                    if name_of(database, question.identity) is None:
                        return asked.RiderResponse(member=None)
                    with database.writing():
                        name = rider_handlers.name_for(database, station, question)
                        change_comfort(database, name, question.comfort)
                    return rider_handlers.with_ticket(database, station, name, with_history=False)
            assert isinstance(question, asked.Personal)
            name = rider_handlers.name_for(database, station, question)
            answer = _read_history(database, name, question)
            if rider_handlers.name_for(database, station, question) != name:  # a namesake may have been read
                raise UserError("You have just been renamed. Try again.")
            return answer


def _brings_their_past(
    question: asked.Request,
) -> TypeGuard[asked.SignInRequest | asked.LookUp | asked.ReadMember]:
    if isinstance(question, asked.ReadMember):
        return question.with_history
    return isinstance(question, asked.SignInRequest | asked.LookUp)


def _read_history(database: Database, rider: str, question: asked.Personal) -> BaseModel:
    check_sessions_of(database, rider)
    match question:
        case asked.ListSessions():
            return history_handlers.page_of_sessions(database, rider, question.skip)
        case asked.ReadRide():
            return history_handlers.page_of_ride(database, rider, question)
        case asked.ReadReport():
            return history_handlers.page_of_report(database, rider, question)
    return history_handlers.read_trends(database, rider)


def _question(ask: RecordsRequest) -> asked.Request:
    """The error leaves the values out, since one may be a PIN."""
    try:
        return _QUESTIONS[ask.kind].model_validate(ask.body)
    except (KeyError, ValidationError):
        raise UserError("The question cannot be read. Run the same release everywhere.") from None
