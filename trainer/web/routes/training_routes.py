"""The routes of a rider's plan, season and progress."""

from typing import Any

from aiohttp import hdrs, web

from trainer.history.database.progress import Progress
from trainer.history.plans.plan import Availability
from trainer.history.records.training_requests import (
    Division,
    ReadProgress,
    ReadTraining,
    SaveLeague,
    SavePlan,
    Training,
)
from trainer.web.routes.game_requests import small_body
from trainer.web.routes.rider_access import RiderAccess, Route


def routes(access: RiderAccess) -> list[Route]:
    def who_and_when() -> dict[str, Any]:
        return access.who() | access.records.here_and_now

    async def training(_: web.Request) -> web.Response:
        return access.answer(await access.ask(ReadTraining(**who_and_when()), Training), is_a_use=False)

    async def progress(_: web.Request) -> web.Response:
        return access.answer(await access.ask(ReadProgress(**who_and_when()), Progress))

    async def change(body: SavePlan | SaveLeague) -> web.Response:
        with access.records.changing():  # so that `next` follows at once
            return access.answer(await access.ask(body, Training))

    async def change_plan(request: web.Request) -> web.Response:
        asker, is_ending = who_and_when(), request.method == hdrs.METH_DELETE
        given = None if is_ending else Availability.model_validate_json(await small_body(request))
        return await change(SavePlan(**asker, availability=given, is_new=request.method == hdrs.METH_PUT))

    async def change_league(request: web.Request) -> web.Response:
        asker, is_leaving = who_and_when(), request.method == hdrs.METH_DELETE
        division = None if is_leaving else Division.model_validate_json(await small_body(request))
        return await change(SaveLeague(**asker, division=division))

    return [
        ("GET", "/me/training", training),
        ("GET", "/me/progress", progress),
        *((method, "/me/plan", change_plan) for method in ("PUT", "PATCH", "DELETE")),
        *((method, "/me/league", change_league) for method in ("PUT", "DELETE")),
    ]
