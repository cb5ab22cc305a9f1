"""What each request about saved games must pass: the limits, and whose game it is."""

import asyncio
import socket
import time
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from http import HTTPStatus
from pathlib import Path
from typing import TypeVar

from aiohttp import hdrs, web
from aiohttp.typedefs import Handler
from pydantic import ValidationError

from trainer.errors import UserError
from trainer.history.records.client import RecordsClient
from trainer.history.records.requester import requester_at
from trainer.review.file.pack_json import first_fault
from trainer.review.library.library import Library, NoSuchGameError
from trainer.review.library.visibility import NotYoursError, Requester, VisibleGames
from trainer.review.note_edits import ChangedMeanwhileError
from trainer.review.worker import BusyError
from trainer.web.auth.access import is_own_screen
from trainer.web.auth.rate_limit import RateLimit
from trainer.web.routes.game_requests import TooLargeError

READS_PER_S, READS_AT_ONCE = 50, 300
CHANGES_PER_S, CHANGES_AT_ONCE = 10, 60
MAX_IN_FLIGHT = 64
SEND_BUFFER_BYTES = 262_144  # the gateway's own is kept small for live frames, and would slow a download

PASSED_ON = "The station has passed to someone else."

T = TypeVar("T")
GamesHandler = Callable[[web.Request, VisibleGames], Awaitable[web.Response]]


class PassedOnError(UserError):
    pass


_STATUSES: dict[type[UserError], HTTPStatus] = {
    NoSuchGameError: HTTPStatus.NOT_FOUND,
    TooLargeError: HTTPStatus.REQUEST_ENTITY_TOO_LARGE,
    ChangedMeanwhileError: HTTPStatus.PRECONDITION_FAILED,
    NotYoursError: HTTPStatus.FORBIDDEN,
    PassedOnError: HTTPStatus.CONFLICT,
    BusyError: HTTPStatus.TOO_MANY_REQUESTS,
}


class GameAccess:
    """Its one thread does all the disk work, in order. With no `records`, everyone is the same guest."""

    def __init__(self, data_dir: Path, records: RecordsClient | None) -> None:
        self.library = Library(data_dir, records.owners if records else None)
        self._records = records
        self._background = ThreadPoolExecutor(1, "games")  # more would take the tick's GIL more often
        self._reads = RateLimit(READS_PER_S, READS_AT_ONCE)
        self._changes = RateLimit(CHANGES_PER_S, CHANGES_AT_ONCE)
        self._in_flight = 0

    def guarding(self, handler: GamesHandler) -> Handler:
        async def handle(request: web.Request) -> web.StreamResponse:
            limit = self._reads if request.method == hdrs.METH_GET else self._changes
            if connection := request.get_extra_info("socket"):
                connection.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, SEND_BUFFER_BYTES)
            self._in_flight += 1
            try:
                if self._in_flight > MAX_IN_FLIGHT or not limit.allows(time.monotonic()):
                    raise BusyError("Too many requests at once. Try again in a moment.")
                response = await self._within_one_turn(request, handler)
            except ValidationError as error:
                response = refusal(UserError(f"{first_fault(error)}."))
            except OSError as error:
                response = refusal(UserError(f"The station's disk failed: {error.strerror}."))
            except UserError as error:
                response = refusal(error)
            finally:
                self._in_flight -= 1
            response.headers[hdrs.CACHE_CONTROL] = "no-store"  # the next person may use the same browser
            return response

        return handle

    def note_use(self) -> None:
        """Someone who is looking at a game is still here."""
        if self._records:
            self._records.uses += 1

    async def _within_one_turn(self, request: web.Request, handler: GamesHandler) -> web.Response:
        """It is done for whoever was there when it came, and answered only if they still are."""
        requester = self._requester(request)
        if request.query.get("author", requester.author) != requester.author:
            raise PassedOnError(PASSED_ON)
        games = VisibleGames(self.library, requester)
        if "game" in request.match_info:
            await self.off_the_loop(lambda: games.to_read(id_of(request)))
        if request.method != hdrs.METH_GET:
            self.note_use()
        response = await handler(request, games)
        if self._requester(request).turn != requester.turn:
            raise PassedOnError(PASSED_ON)
        return response

    def _requester(self, request: web.Request) -> Requester:
        if self._records is None:
            return Requester(turn="", is_own_screen=is_own_screen(request))
        return requester_at(self._records, is_own_screen=is_own_screen(request))

    async def off_the_loop(self, work: Callable[[], T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._background, work)

    async def close(self) -> None:
        await asyncio.to_thread(self._background.shutdown)


def id_of(request: web.Request) -> str:
    return request.match_info["game"]


def refusal(error: UserError) -> web.Response:
    return web.json_response({"error": str(error)}, status=_STATUSES.get(type(error), HTTPStatus.BAD_REQUEST))
