"""What the scenario editor asks of the station. Nothing here is stored."""

from aiohttp import hdrs, web
from pydantic import BaseModel

from profiles.names import FormatName
from profiles.scenario import Scenario
from trainer.bus.messages import Payload
from trainer.errors import UserError
from trainer.modes.football.scenario.starting_point import starting_point
from trainer.review.library.visibility import VisibleGames
from trainer.review.scenarios.file import MAX_FILE_BYTES, SUFFIX, parse_scenario, scenario_text
from trainer.web.routes.game_access import GameAccess
from trainer.web.routes.game_requests import attachment, small_body


class NewScenario(Payload):
    format: FormatName
    home: str | None = None  # its formation
    away: str | None = None


def add_scenario_routes(app: web.Application, access: GameAccess) -> None:
    app.router.add_get("/scenarios/new", access.guarding(_new))
    app.router.add_post("/scenarios/check", access.guarding(_check))
    app.router.add_post("/scenarios/file", access.guarding(_file))


async def _new(request: web.Request, _: VisibleGames) -> web.Response:
    wanted = NewScenario.model_validate(dict(request.query))
    try:
        return _json(starting_point(wanted.format, wanted.home, wanted.away))
    except ValueError as error:
        raise UserError(f"{error}.") from None


async def _check(request: web.Request, _: VisibleGames) -> web.Response:
    return _json(await _sent(request))


async def _file(request: web.Request, _: VisibleGames) -> web.Response:
    scenario = await _sent(request)
    headers = {hdrs.CONTENT_DISPOSITION: attachment("scenario", scenario.title, SUFFIX)}
    return web.Response(text=scenario_text(scenario), content_type="application/json", headers=headers)


async def _sent(request: web.Request) -> Scenario:
    return parse_scenario(await small_body(request, MAX_FILE_BYTES))


def _json(model: BaseModel) -> web.Response:
    return web.json_response(text=model.model_dump_json())
