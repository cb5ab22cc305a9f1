"""All that a headset's browser can reach: its page, pairing, the models, the sounds and its socket."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from concurrent.futures import Executor
from pathlib import Path

from aiohttp import web
from aiohttp.typedefs import Handler
from pydantic import BaseModel, Field, ValidationError

from devices.headset.webxr.headset import WebXrHeadset
from trainer.body.gltf import station_footballer_glb
from trainer.errors import UserError
from trainer.web.auth import access
from trainer.web.auth.certificate import Certificate
from trainer.web.auth.rate_limit import RateLimits
from trainer.web.headset.socket import HeadsetSocket
from trainer.web.routes import scenery, sounds
from trainer.web.routes.gltf import serve_gltf
from trainer.web.server import STATIC

MAX_BODY_BYTES = 256
BODY_LIMIT_S = 10
MAX_SOCKETS = 8
NOT_PAIRED = "Type the code from the station's screen."
WRONG_CODE = "That code is wrong, or has run out. Look at the station's screen."

Pair = Callable[[str, str], Awaitable[str | None]]  # from a typed code and the old secret to a new one


class _Typed(BaseModel):
    code: str = Field(max_length=20)


class HeadsetRoutes:
    def __init__(
        self,
        headset: WebXrHeadset,
        station: str,
        admits: Callable[[str], bool],
        pair: Pair,
        layout: Executor,
        data_dir: Path,
    ) -> None:
        self._headset, self._data_dir = headset, data_dir
        self._cookie = f"headset-{station}"  # stations may share a computer, and ports share cookies
        self._admits, self._pair = admits, pair
        self._layout_thread = layout
        self._guesses = RateLimits(1 / access.GUESS_EVERY_S, access.GUESSES_AT_ONCE)
        self._sockets = 0

    def application(self, certificate: Certificate) -> web.Application:
        middlewares = [access.screening(certificate), self._only_if_paired]
        app = web.Application(middlewares=middlewares, client_max_size=MAX_BODY_BYTES)
        app.router.add_get("/", self._page)
        app.router.add_get(r"/static/{name:xr\.js|xr\.css|icon\.svg}", self._page)
        app.router.add_post("/pairing", self._take_code)
        app.router.add_get("/pairing", self._renew_cookie)
        app.router.add_get("/socket", self._socket)
        app.router.add_get("/footballer.glb", serve_gltf(station_footballer_glb, self._data_dir))
        scenery.add_routes(app)
        sounds.add_routes(app)
        return app

    @web.middleware
    async def _only_if_paired(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        """The socket says so itself, since a page cannot read why one was refused."""
        is_public = request.match_info.handler in (self._page, self._take_code, self._socket)
        if not (is_public or self._admits(self._secret(request))):
            raise web.HTTPUnauthorized(text=NOT_PAIRED)
        return await handler(request)

    async def _page(self, request: web.Request) -> web.FileResponse:
        return web.FileResponse(STATIC / request.match_info.get("name", "xr.html"))

    async def _take_code(self, request: web.Request) -> web.Response:
        if not self._guesses.allows(request.remote or "", time.monotonic()):
            retry_s = access.GUESS_EVERY_S
            raise access.too_many(f"Too many tries. Try again in {retry_s} seconds.", retry_s)
        try:
            async with asyncio.timeout(BODY_LIMIT_S):
                typed = _Typed.model_validate_json(await request.read())
        except (ValidationError, TimeoutError):
            raise web.HTTPBadRequest(text='Send {"code": "123456"}.') from None
        try:
            secret = await self._pair(typed.code, self._secret(request))
        except UserError:
            raise web.HTTPInternalServerError(
                text="The station cannot store the pairing. See its log."
            ) from None
        if secret is None:
            raise web.HTTPForbidden(text=WRONG_CODE)
        return self._with_cookie(request, secret)

    async def _renew_cookie(self, request: web.Request) -> web.Response:
        return self._with_cookie(request, self._secret(request))

    async def _socket(self, request: web.Request) -> web.StreamResponse:
        secret = self._secret(request)
        counts = self._admits(secret)  # so that strangers cannot use the places up
        if counts and self._sockets >= MAX_SOCKETS:
            raise web.HTTPServiceUnavailable(
                text=f"This station already has {MAX_SOCKETS} headsets' sockets."
            )
        self._sockets += counts
        try:
            socket = HeadsetSocket(lambda: self._admits(secret), self._layout_thread)
            return await socket.serve(request, self._headset, secret)
        finally:
            self._sockets -= counts

    def _secret(self, request: web.Request) -> str:
        return request.cookies.get(self._cookie, "")

    def _with_cookie(self, request: web.Request, secret: str) -> web.Response:
        response = web.Response(status=web.HTTPNoContent.status_code)
        life_s = int(access.COOKIE_LIFE.total_seconds())
        response.set_cookie(
            self._cookie, secret, max_age=life_s, httponly=True, samesite="Strict", secure=request.secure
        )
        return response
