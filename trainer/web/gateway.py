"""Serves the page and its WebSocket on loopback. It reaches the station only through the broker."""

import asyncio
import contextlib
import re
import socket
from collections.abc import AsyncIterator
from importlib import metadata
from pathlib import Path

from aiohttp import WSCloseCode, hdrs, web
from aiohttp.typedefs import Handler

from trainer.bus.address import BrokerAddress
from trainer.bus.client import Bus
from trainer.bus.loopback import LOOPBACK, listen_on_loopback
from trainer.bus.topics import MAX_BYTES_TO_STATION
from trainer.web.relay import Relay

# The bundle is never in the source tree: even an editable install keeps it in site-packages.
STATIC = Path(str(metadata.distribution("football-trainer").locate_file("trainer/web/static")))
MAX_VIEWERS = 200
HEARTBEAT_S = 20
SEND_BUFFER_BYTES = 16384
CLOSE_LIMIT_S = 0.5

_LOCAL_HOST = re.compile(r"(127\.0\.0\.1|localhost|\[::1\])(:\d{1,5})?", re.IGNORECASE)
_RELAY = web.AppKey("relay", Relay)
_HEADERS = {
    "Cache-Control": "no-cache",
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
}


@contextlib.asynccontextmanager
async def web_gateway(broker: BrokerAddress, station: str, port: int) -> AsyncIterator[str]:
    """Serve one station's page, and give its URL. Port 0 picks a free one."""
    bus = Bus(broker, station, is_station=False)
    runner = web.AppRunner(_application(Relay(bus)), access_log=None, shutdown_timeout=CLOSE_LIMIT_S)
    with listen_on_loopback(port, "--http-port") as listener:
        # Left alone, the kernel would hold megabytes of old frames for a slow viewer.
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, SEND_BUFFER_BYTES)
        async with bus:
            await runner.setup()
            try:
                await web.SockSite(runner, listener).start()
                yield f"http://{LOOPBACK}:{listener.getsockname()[1]}/"
            finally:
                await runner.cleanup()


def _application(relay: Relay) -> web.Application:
    app = web.Application(middlewares=[_refuse_other_sites])
    app[_RELAY] = relay
    app.router.add_get("/", _page)
    app.router.add_get("/ws", _websocket)
    app.router.add_get(r"/static/{name:[a-z]+\.[a-z]+}", _page)
    app.on_response_prepare.append(_add_headers)
    app.on_shutdown.append(_dismiss_viewers)
    return app


@web.middleware
async def _refuse_other_sites(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Any site open in the rider's browser can reach loopback, by its own name or by ours."""
    host = request.headers.get(hdrs.HOST, "")
    if not _LOCAL_HOST.fullmatch(host):
        raise web.HTTPForbidden(text=f"Open this page as {LOOPBACK} or localhost.")
    own_origin = f"http://{host}".lower()
    if request.headers.get(hdrs.ORIGIN, own_origin).lower() != own_origin:
        raise web.HTTPForbidden(text="Pages from other sites may not use this station.")
    return await handler(request)


async def _add_headers(_: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(_HEADERS)


async def _page(request: web.Request) -> web.FileResponse:
    return web.FileResponse(STATIC / request.match_info.get("name", "index.html"))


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
