"""Serves the page, its WebSocket and the saved games. It reaches the station only through the broker."""

import asyncio
import contextlib
import logging
import socket
from collections.abc import AsyncIterator
from importlib import metadata
from pathlib import Path

from aiohttp import WSCloseCode, web
from aiohttp.http import HttpProcessingError

from trainer.body.gltf import footballer_glb
from trainer.bus.address import BrokerAddress
from trainer.bus.client import Bus
from trainer.bus.loopback import EVERY_NETWORK, LOOPBACK, listen
from trainer.bus.topics import MAX_BYTES_TO_STATION
from trainer.web import access
from trainer.web.games import Games
from trainer.web.invitation import advice, invitations
from trainer.web.relay import Relay

# The bundle is never in the source tree: even an editable install keeps it in site-packages.
STATIC = Path(str(metadata.distribution("football-trainer").locate_file("trainer/web/static")))
MAX_VIEWERS = 200
HEARTBEAT_S = 20
SEND_BUFFER_BYTES = 16384
CLOSE_LIMIT_S = 0.5
IDLE_LIMIT_S = 30

_RELAY = web.AppKey("relay", Relay)
_TOKEN = web.AppKey[str | None]("token")
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}

log = logging.getLogger(__name__)
# Anyone on the network can send nonsense, and the complaint would quote it, token and all.
log.addFilter(lambda record: not (record.exc_info and isinstance(record.exc_info[1], HttpProcessingError)))


@contextlib.asynccontextmanager
async def web_gateway(
    broker: BrokerAddress, station: str, port: int, token: str | None = None, data_dir: Path | None = None
) -> AsyncIterator[str]:
    """Serve a station's page, and give its URL. Port 0 picks a free one. A token opens it to phones.

    With a data folder, it serves the games saved there too.
    """
    bus = Bus(broker, station, is_station=False)
    runner = web.AppRunner(
        _application(Relay(bus), token, data_dir),
        access_log=None,
        auto_decompress=False,  # a small body could otherwise swell without limit, on the tick
        logger=log,
        keepalive_timeout=IDLE_LIMIT_S,
        shutdown_timeout=CLOSE_LIMIT_S,
    )
    with listen(EVERY_NETWORK if token else LOOPBACK, port, "--http-port") as listener:
        # Left alone, the kernel would hold megabytes of old frames for a slow viewer.
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, SEND_BUFFER_BYTES)
        async with bus:
            await runner.setup()
            try:
                await web.SockSite(runner, listener).start()
                yield f"http://{LOOPBACK}:{listener.getsockname()[1]}/"
            finally:
                await runner.cleanup()


def _application(relay: Relay, token: str | None, data_dir: Path | None) -> web.Application:
    app = web.Application(
        middlewares=[
            access.guard(
                access.Keys({access.Role.RIDER: token}), public=[_page], own_screen=access.Role.RIDER
            )
        ]
    )
    app[_RELAY], app[_TOKEN] = relay, token
    app.router.add_get("/", _page)
    app.router.add_post("/join", access.join)
    app.router.add_get("/invitations", _invitations)
    app.router.add_get("/footballer.glb", _footballer)
    app.router.add_get("/ws", _websocket)
    app.router.add_get(r"/static/{name:[a-z]+\.[a-z]+}", _page)
    if data_dir:
        Games(data_dir).add_to(app)
    app.on_response_prepare.append(_add_headers)
    app.on_shutdown.append(_dismiss_viewers)
    return app


async def _add_headers(_: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(_HEADERS)
    response.headers.setdefault("Cache-Control", "no-cache")


async def _page(request: web.Request) -> web.FileResponse:
    return web.FileResponse(STATIC / request.match_info.get("name", "index.html"))


async def _footballer(_: web.Request) -> web.Response:
    return web.Response(body=await asyncio.to_thread(footballer_glb), content_type="model/gltf-binary")


async def _invitations(request: web.Request) -> web.Response:
    if not access.is_own_screen(request):
        raise web.HTTPForbidden(text="The code shows only on the station's own screen.")
    token, answer = request.app[_TOKEN], None
    if token:
        found = await asyncio.to_thread(invitations, token, access.reached_at(request)[1])
        answer = {"invitations": [each._asdict() for each in found], "advice": advice(found)}
    return web.json_response(answer, headers={"Cache-Control": "no-store"})


async def _websocket(request: web.Request) -> web.WebSocketResponse:
    relay = request.app[_RELAY]
    if len(relay.viewers) >= MAX_VIEWERS:
        raise web.HTTPServiceUnavailable(text=f"This station already has {MAX_VIEWERS} viewers.")
    viewer = web.WebSocketResponse(
        max_msg_size=MAX_BYTES_TO_STATION,
        heartbeat=HEARTBEAT_S,
        timeout=CLOSE_LIMIT_S,
        compress=False,
        writer_limit=SEND_BUFFER_BYTES,
    )
    await viewer.prepare(request)
    await relay.serve(viewer)
    return viewer


async def _dismiss_viewers(app: web.Application) -> None:
    with contextlib.suppress(TimeoutError):
        async with asyncio.timeout(CLOSE_LIMIT_S):
            await asyncio.gather(
                *(viewer.close(code=WSCloseCode.GOING_AWAY) for viewer in app[_RELAY].viewers)
            )
