"""What each request about saved games must pass: the limits, and whose game it is."""

import asyncio
import socket
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from http import HTTPStatus
from typing import TypeVar

from aiohttp import hdrs, web
from aiohttp.typedefs import Handler
from pydantic import ValidationError

from trainer.bus.messages import Message, Reply, Session
from trainer.errors import UserError
from trainer.review.file.pack_json import first_fault
from trainer.review.keeping.library import NoSuchGameError
from trainer.review.keeping.owners import Asker, NotYoursError, Owners
from trainer.review.workshop import BusyError
from trainer.web.guard.access import is_own_screen
from trainer.web.guard.rate_limit import RateLimit
from trainer.web.routes.game_requests import ChangedMeanwhileError, TooLargeError
from trainer.web.seating import Seating

READS_PER_S, READS_AT_ONCE = 50, 300
CHANGES_PER_S, CHANGES_AT_ONCE = 10, 60
MAX_IN_HAND = 64
SEND_BUFFER_BYTES = 262_144  # the gateway's own is kept small for live frames, and would slow a download

T = TypeVar("T")
_STATUSES: dict[type[UserError], HTTPStatus] = {
    NoSuchGameError: HTTPStatus.NOT_FOUND,
    TooLargeError: HTTPStatus.REQUEST_ENTITY_TOO_LARGE,
    ChangedMeanwhileError: HTTPStatus.PRECONDITION_FAILED,
    NotYoursError: HTTPStatus.FORBIDDEN,
    BusyError: HTTPStatus.TOO_MANY_REQUESTS,
}


class GameDoor:
    """Its one thread does all the disk work in order, so a game is claimed before it can be listed."""

    def __init__(self, owners: Owners, seating: Seating) -> None:
        self.owners = owners
        self._seating = seating
        self._disk = ThreadPoolExecutor(1, "games")  # more would only take the GIL from the tick more often
        self._reads = RateLimit(READS_PER_S, READS_AT_ONCE)
        self._changes = RateLimit(CHANGES_PER_S, CHANGES_AT_ONCE)
        self._in_hand = 0

    def hear(self, message: Message) -> None:
        if game_id := _saved_game_in(message):
            self._disk.submit(self.owners.claim, game_id, self._seating.seat)

    def asker(self, request: web.Request) -> Asker:
        return Asker(self._seating.seat, is_own_screen(request))

    def guarding(self, handler: Handler) -> Handler:
        async def handle(request: web.Request) -> web.StreamResponse:
            limit = self._reads if request.method == hdrs.METH_GET else self._changes
            if connection := request.get_extra_info("socket"):
                connection.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, SEND_BUFFER_BYTES)
            self._in_hand += 1
            try:
                if self._in_hand > MAX_IN_HAND or not limit.allows(time.monotonic()):
                    raise BusyError("Too many requests at once. Try again in a moment.")
                if "game" in request.match_info:
                    changes, asker = request.method != hdrs.METH_GET, self.asker(request)
                    await self.off_the_loop(lambda: self.owners.check(id_of(request), asker, changes=changes))
                return await handler(request)
            except ValidationError as error:
                return refusal(UserError(f"{first_fault(error)}."))
            except OSError as error:
                return refusal(UserError(f"The station's disk failed: {error.strerror}."))
            except UserError as error:
                return refusal(error)
            finally:
                self._in_hand -= 1

        return handle

    async def off_the_loop(self, work: Callable[[], T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._disk, work)

    async def close(self) -> None:
        await asyncio.to_thread(self._disk.shutdown)


def id_of(request: web.Request) -> str:
    return request.match_info["game"]


def refusal(error: UserError) -> web.Response:
    return web.json_response({"error": str(error)}, status=_STATUSES.get(type(error), HTTPStatus.BAD_REQUEST))


def _saved_game_in(message: Message) -> str | None:
    if isinstance(message, Session):
        return message.saved_as
    return message.game if isinstance(message, Reply) else None
