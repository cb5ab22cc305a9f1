"""What each request about riders must pass. All under `/me` is of whoever is signed in here."""

import asyncio
import time
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from http import HTTPStatus
from typing import Any, TypeVar

from aiohttp import hdrs, web
from aiohttp.typedefs import Handler
from pydantic import BaseModel, ValidationError

from trainer.errors import UserError
from trainer.history.records import requests
from trainer.history.records.client import RecordsClient
from trainer.history.records.interface import R
from trainer.review.file.pack_json import first_fault
from trainer.review.worker import BusyError
from trainer.web.auth.rate_limit import RateLimit
from trainer.web.routes.game_requests import TooLargeError

READS_PER_S, READS_AT_ONCE = 5, 40
CHANGES_PER_S, CHANGES_AT_ONCE = 0.5, 15
MAX_IN_PROGRESS = 8

T = TypeVar("T")
Route = tuple[str, str, Handler]


class SignInError(UserError):
    pass


_STATUSES: dict[type[UserError], HTTPStatus] = {
    SignInError: HTTPStatus.CONFLICT,
    TooLargeError: HTTPStatus.REQUEST_ENTITY_TOO_LARGE,
    BusyError: HTTPStatus.TOO_MANY_REQUESTS,
    requests.RecordsUnavailableError: HTTPStatus.SERVICE_UNAVAILABLE,
}


class RiderAccess:
    """Its one thread does all the waiting for the disk or the kiosk."""

    def __init__(self, app: web.Application, records: RecordsClient) -> None:
        self.records = records
        self._app = app
        self._thread = ThreadPoolExecutor(1, "riders")
        self._reads = RateLimit(READS_PER_S, READS_AT_ONCE)
        self._changes = RateLimit(CHANGES_PER_S, CHANGES_AT_ONCE)
        self._in_progress = 0
        app.on_cleanup.append(self._close)

    def add_routes(self, routes: Iterable[Route]) -> None:
        for method, path, handler in routes:
            self._app.router.add_route(method, path, self._within_limits(handler))

    async def off_the_loop(self, work: Callable[..., T], *arguments: object) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._thread, work, *arguments)

    async def ask(self, body: requests.Request, response: type[R]) -> R:
        return await self.off_the_loop(self.records.ask, body, response)

    def signed_in(self) -> requests.RiderResponse:
        """Take it before the first wait: the station may pass to someone else meanwhile."""
        signed_in = self.records.signed_in
        if signed_in is None or signed_in.member is None:
            raise SignInError("Nobody is signed in at this station. Choose a rider.")
        return signed_in

    def who(self) -> dict[str, Any]:
        return self.signed_in().credentials

    def answer(self, body: BaseModel, *, is_a_use: bool = True) -> web.Response:
        """What a page asks for again and again is no sign that the rider is still here."""
        self.records.uses += is_a_use
        return web.json_response(text=body.model_dump_json())

    def _within_limits(self, handler: Handler) -> Handler:
        async def handle(request: web.Request) -> web.StreamResponse:
            limit = self._reads if request.method == hdrs.METH_GET else self._changes
            turn = self.records.turn
            self._in_progress += 1
            try:
                if self._in_progress > MAX_IN_PROGRESS or not limit.allows(time.monotonic()):
                    raise BusyError("Too many requests at once. Try again in a moment.")
                response = await handler(request)
                if request.path.startswith("/me") and self.records.turn != turn:
                    raise SignInError("The station has passed to someone else.")
            except (ValidationError, UserError) as error:
                why = str(error) if isinstance(error, UserError) else f"{first_fault(error)}."
                status = next((code for kind, code in _STATUSES.items() if isinstance(error, kind)), 400)
                response = web.json_response({"error": why}, status=status)
            finally:
                self._in_progress -= 1
            response.headers[hdrs.CACHE_CONTROL] = "no-store"
            return response

        return handle

    async def _close(self, _: web.Application) -> None:
        await asyncio.to_thread(self._thread.shutdown, cancel_futures=True)
