"""The routes of riders, their profiles and their history."""

import asyncio
from typing import Any

from aiohttp import hdrs, web
from pydantic import Field

from profiles.comfort import Comfort
from profiles.riders import RiderProfile
from trainer.history.database.ride import Sample
from trainer.history.database.trends import Trend
from trainer.history.records import requests
from trainer.history.records.client import RecordsClient
from trainer.history.records.rider_handlers import NO_SUCH_RIDER
from trainer.web.routes.game_requests import small_body
from trainer.web.routes.rider_access import RiderAccess, Route, SignInError


class Me(RiderProfile):
    comfort: Comfort = Field(default=Comfort(), exclude=True)  # set in the headset alone
    locked: bool
    private: bool


def add_routes(app: web.Application, records: RecordsClient) -> RiderAccess:
    """The access is for the rider's other routes, which share its limits."""
    access = RiderAccess(app, records)
    access.add_routes(_Riders(access).routes)
    return access


class _Riders:
    def __init__(self, access: RiderAccess) -> None:
        self._access, self._records, self._ask, self._who = access, access.records, access.ask, access.who
        self.routes: list[Route] = [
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
        member = self._access.signed_in().member
        assert member is not None
        return _as_me((await self._access.off_the_loop(self._records.find, member.profile.name)).member)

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
        return self._access.answer(await self._ask(body, requests.Sessions))

    async def _trends(self, _: web.Request) -> web.Response:
        return self._access.answer(await self._ask(requests.ReadTrends(**self._who()), requests.Trends))

    async def _ratings_trend(self, request: web.Request) -> web.Response:
        body = requests.ReadRatingsTrend(**self._who(), group=request.query.get("group", ""))
        return self._access.answer(await self._ask(body, Trend))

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
        return self._access.answer(requests.PastReport(session=session, report=report))

    async def _fit(self, request: web.Request) -> web.Response:
        who, wanted = self._who(), request.match_info["session"]
        asked = await self._whole(who, wanted)
        parts = [asked if each == asked.session.id else await self._whole(who, each) for each in asked.parts]
        content = await self._access.off_the_loop(_as_fit, parts)
        name = f"ride-{parts[0].session.started_at:%Y-%m-%d-%H%M}.fit"
        return web.Response(
            body=content, headers={hdrs.CONTENT_DISPOSITION: f'attachment; filename="{name}"'}
        )

    async def _whole(self, who: dict[str, Any], session: str) -> requests.RidePage:
        samples: list[Sample] = []
        while True:
            page = await self._ask(
                requests.ReadRide(**who, session=session, skip=len(samples)), requests.RidePage
            )
            samples += page.samples
            if page.is_all:
                return page.model_copy(update={"samples": samples})


def _as_me(member: requests.StoredRider | None) -> web.Response:
    if member is None:
        raise SignInError(NO_SUCH_RIDER)
    me = Me(**dict(member.profile), locked=member.locked, private=member.private)
    return web.json_response(text=me.model_dump_json())


def _as_fit(parts: list[requests.RidePage]) -> bytes:
    from trainer.history.database.fit_export import ride_as_fit  # slow to load, and seldom needed

    return ride_as_fit([(part.session, part.samples) for part in parts])
