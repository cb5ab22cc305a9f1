"""The routes of riders. All under `/me` is of whoever is signed in here, and all work is a thread's."""

import asyncio
import time
from concurrent.futures import ThreadPoolExecutor
from http import HTTPStatus
from typing import Any

from aiohttp import hdrs, web
from aiohttp.typedefs import Handler
from pydantic import BaseModel, Field, ValidationError

from profiles.comfort import Comfort
from profiles.riders import RiderProfile
from trainer.errors import UserError
from trainer.history.database.ride import Sample
from trainer.history.database.trends import Trend
from trainer.history.records import requests
from trainer.history.records.client import RecordsClient
from trainer.history.records.interface import R
from trainer.history.records.rider_handlers import NO_SUCH_RIDER
from trainer.review.file.pack_json import first_fault
from trainer.review.worker import BusyError
from trainer.web.auth.rate_limit import RateLimit
from trainer.web.routes.game_requests import TooLargeError, small_body

READS_PER_S, READS_AT_ONCE = 5, 40
CHANGES_PER_S, CHANGES_AT_ONCE = 0.5, 15
MAX_IN_PROGRESS = 8


class Me(RiderProfile):
    comfort: Comfort = Field(default=Comfort(), exclude=True)  # set in the headset alone
    locked: bool
    private: bool


class SignInError(UserError):
    pass


_STATUSES: dict[type[UserError], HTTPStatus] = {
    SignInError: HTTPStatus.CONFLICT,
    TooLargeError: HTTPStatus.REQUEST_ENTITY_TOO_LARGE,
    BusyError: HTTPStatus.TOO_MANY_REQUESTS,
    requests.RecordsUnavailableError: HTTPStatus.SERVICE_UNAVAILABLE,
}


def add_routes(app: web.Application, records: RecordsClient) -> None:
    _Riders(records).add_to(app)


class _Riders:
    def __init__(self, records: RecordsClient) -> None:
        self._records = records
        self._thread = ThreadPoolExecutor(1, "riders")
        self._reads = RateLimit(READS_PER_S, READS_AT_ONCE)
        self._changes = RateLimit(CHANGES_PER_S, CHANGES_AT_ONCE)
        self._in_progress = 0

    def add_to(self, app: web.Application) -> None:
        routes: list[tuple[str, str, Handler]] = [
            ("GET", "/riders", self._list),
            ("POST", "/riders", self._join),
            ("GET", "/me", self._me),
            ("PATCH", "/me", self._change),
            ("GET", "/me/sessions", self._sessions),
            ("GET", "/me/trends", self._trends),
            ("GET", "/me/trends/ratings", self._ratings_trend),
            ("GET", "/me/sessions/{session}", self._report),
            ("GET", "/me/sessions/{session}/fit", self._fit),
        ]
        for method, path, handler in routes:
            app.router.add_route(method, path, self._within_limits(handler))
        app.on_cleanup.append(self._close)

    def _within_limits(self, handler: Handler) -> Handler:
        async def handle(request: web.Request) -> web.StreamResponse:
            limit = self._reads if request.method == hdrs.METH_GET else self._changes
            turn = self._records.turn
            self._in_progress += 1
            try:
                if self._in_progress > MAX_IN_PROGRESS or not limit.allows(time.monotonic()):
                    raise BusyError("Too many requests at once. Try again in a moment.")
                response = await handler(request)
                if request.path.startswith("/me") and self._records.turn != turn:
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

    async def _ask(self, body: requests.Request, response: type[R]) -> R:
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(self._thread, self._records.ask, body, response)

    def _signed_in(self) -> requests.RiderResponse:
        """Take it before the first wait: the station may pass to someone else meanwhile."""
        signed_in = self._records.signed_in
        if signed_in is None or signed_in.member is None:
            raise SignInError("Nobody is signed in at this station. Choose a rider.")
        return signed_in

    def _who(self) -> dict[str, Any]:
        return self._signed_in().credentials

    async def _list(self, _: web.Request) -> web.Response:
        riders: list[requests.Listed] = []
        while True:
            page = await self._ask(requests.ListRiders(skip=len(riders)), requests.Riders)
            riders += page.riders
            if page.is_all:
                return web.json_response([rider.model_dump() for rider in riders])

    async def _join(self, request: web.Request) -> web.Response:
        turn, owners = self._records.turn, self._records.owners
        joining = requests.Joining.model_validate_json(await small_body(request))
        found = await self._ask(requests.Join(joining=joining), requests.RiderResponse)
        self._records.changes += 1
        if found.member:
            await asyncio.to_thread(owners.pass_to_rider, turn, found.member.identity)
        return _as_me(found.member)

    async def _me(self, _: web.Request) -> web.Response:
        member, loop = self._signed_in().member, asyncio.get_running_loop()
        assert member is not None
        return _as_me(
            (await loop.run_in_executor(self._thread, self._records.find, member.profile.name)).member
        )

    async def _change(self, request: web.Request) -> web.Response:
        who = self._who()
        changes = requests.Changes.model_validate_json(await small_body(request))
        with self._records.changing():
            found = await self._ask(requests.Change(**who, changes=changes), requests.RiderResponse)
            self._records.update(found)
        self._records.uses += 1
        return _as_me(found.member)

    async def _sessions(self, request: web.Request) -> web.Response:
        body = requests.ListSessions.model_validate(self._who() | {"skip": request.query.get("skip", 0)})
        return self._as_history(await self._ask(body, requests.Sessions))

    async def _trends(self, _: web.Request) -> web.Response:
        return self._as_history(await self._ask(requests.ReadTrends(**self._who()), requests.Trends))

    async def _ratings_trend(self, request: web.Request) -> web.Response:
        body = requests.ReadRatingsTrend(**self._who(), group=request.query.get("group", ""))
        return self._as_history(await self._ask(body, Trend))

    async def _report(self, request: web.Request) -> web.Response:
        wanted = self._who() | {"session": request.match_info["session"]}
        page = await self._ask(requests.ReadReport(**wanted, skip=0, with_past=True), requests.ReportPage)
        session, report = page.session, page.report
        while report and not page.is_all:
            skip = len(report.moments) + len(report.receptions)
            page = await self._ask(requests.ReadReport(**wanted, skip=skip), requests.ReportPage)
            if rest := page.report:
                moments, receptions = report.moments + rest.moments, report.receptions + rest.receptions
                report = report.model_copy(update={"moments": moments, "receptions": receptions})
        return self._as_history(requests.PastReport(session=session, report=report))

    async def _fit(self, request: web.Request) -> web.Response:
        wanted = self._who() | {"session": request.match_info["session"]}
        ride: list[Sample] = []
        while True:
            page = await self._ask(requests.ReadRide(**wanted, skip=len(ride)), requests.RidePage)
            ride += page.samples
            if page.is_all:
                break
        content = await asyncio.get_running_loop().run_in_executor(self._thread, _as_fit, page, ride)
        name = f"ride-{page.session.started_at:%Y-%m-%d-%H%M}.fit"
        return web.Response(
            body=content, headers={hdrs.CONTENT_DISPOSITION: f'attachment; filename="{name}"'}
        )

    def _as_history(self, history: BaseModel) -> web.Response:
        self._records.uses += 1
        return web.json_response(text=history.model_dump_json())


def _as_me(member: requests.StoredRider | None) -> web.Response:
    if member is None:
        raise SignInError(NO_SUCH_RIDER)
    me = Me(**dict(member.profile), locked=member.locked, private=member.private)
    return web.json_response(text=me.model_dump_json())


def _as_fit(page: requests.RidePage, ride: list[Sample]) -> bytes:
    from trainer.history.database.fit_export import ride_as_fit  # slow to load, and seldom needed

    return ride_as_fit(page.session, ride)
