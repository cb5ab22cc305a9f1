"""The launcher, the checks and Quit. They act on the station's computer, so only its own screen has them."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Literal, Protocol

from aiohttp import web
from pydantic import ConfigDict, Field, ValidationError

from profiles.names import LevelName
from trainer.bus.messages import Payload
from trainer.errors import UserError
from trainer.review.file.pack_json import first_fault
from trainer.web.auth import access
from trainer.web.routes.game_requests import small_body


class LauncherState(Payload):
    title: str
    places: str = Field(description="In words, such as `in the Start menu`.")
    is_added: bool
    rider: str | None = Field(description="Whom one that is added now would start as.")


class DesktopState(Payload):
    launcher: LauncherState | None = Field(description="Null in a demo, which has no first run either.")


class LauncherChoices(Payload):
    model_config = ConfigDict(extra="forbid")

    mode: Literal["outrider"] | None = None
    level: LevelName | None = None


class Finding(Payload):
    ok: bool
    text: str
    fix: str | None
    detail: str | None = Field(description="As the doctor says it.")


class Desktop(Protocol):
    """Its state and its launcher wait for the disk."""

    @property
    def is_offered(self) -> bool: ...
    def state(self) -> DesktopState: ...
    def add_launcher(self, choices: LauncherChoices) -> None: ...
    def remove_launcher(self) -> None: ...
    async def findings(self) -> list[Finding]: ...
    def quit(self) -> None: ...


_Handler = Callable[[web.Request, Desktop], Awaitable[web.Response]]


def add_desktop_routes(app: web.Application, desktop: Desktop | None) -> None:
    one_at_a_time = asyncio.Lock()

    def guarded(handler: _Handler) -> Callable[[web.Request], Awaitable[web.Response]]:
        async def handle(request: web.Request) -> web.Response:
            if not access.is_own_screen(request):
                raise web.HTTPForbidden(text="That is done only on the station's own computer.")
            if desktop is None or not desktop.is_offered:
                if handler is _state:
                    return web.json_response(None)
                raise web.HTTPForbidden(text="This station is looked after by whoever set it up.")
            try:
                return await handler(request, desktop)
            except ValidationError as error:
                raise web.HTTPBadRequest(text=f"{first_fault(error)}.") from None
            except UserError as error:
                raise web.HTTPConflict(text=str(error)) from None

        return handle

    async def check(_: web.Request, desktop: Desktop) -> web.Response:
        async with one_at_a_time:
            return web.json_response([finding.model_dump() for finding in await desktop.findings()])

    app.router.add_get("/desktop", guarded(_state))
    app.router.add_put("/desktop/launcher", guarded(_add_launcher))
    app.router.add_delete("/desktop/launcher", guarded(_remove_launcher))
    app.router.add_post("/desktop/checks", guarded(check))
    app.router.add_post("/desktop/quit", guarded(_quit))


async def _state(_: web.Request, desktop: Desktop) -> web.Response:
    return web.json_response((await asyncio.to_thread(desktop.state)).model_dump())


async def _add_launcher(request: web.Request, desktop: Desktop) -> web.Response:
    choices = LauncherChoices.model_validate_json(await small_body(request))
    await asyncio.to_thread(desktop.add_launcher, choices)
    return await _state(request, desktop)


async def _remove_launcher(request: web.Request, desktop: Desktop) -> web.Response:
    await asyncio.to_thread(desktop.remove_launcher)
    return await _state(request, desktop)


async def _quit(_: web.Request, desktop: Desktop) -> web.Response:
    desktop.quit()
    return web.Response(status=web.HTTPNoContent.status_code)
