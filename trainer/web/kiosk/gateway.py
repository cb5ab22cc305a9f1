"""Serves the kiosk's page, its WebSocket, its health and its metrics."""

import asyncio
from contextlib import AbstractAsyncContextManager

from aiohttp import WSCloseCode, web
from prometheus_client import CollectorRegistry

from devices.status import DeviceState
from trainer.kiosk.kiosk import Kiosk
from trainer.web.guard import access
from trainer.web.guard.certificate import Certificate
from trainer.web.guard.keys import Keys, Role
from trainer.web.kiosk.metrics import count_stations, registry_of
from trainer.web.kiosk.page_link import serve_page
from trainer.web.kiosk.tokens import Tokens
from trainer.web.routes.monitoring import exposition
from trainer.web.server import STATIC, dismiss, new_websocket, serving

MAX_PAGES = 32  # for each role, so that a leaked wall link cannot shut the staff out

_KIOSK = web.AppKey("kiosk", Kiosk)
_REGISTRY = web.AppKey("registry", CollectorRegistry)
_SOCKETS = web.AppKey("sockets", dict[web.WebSocketResponse, Role])


def kiosk_gateway(
    kiosk: Kiosk,
    tokens: Tokens,
    port: int,
    *,
    lan: bool = False,
    certificate: Certificate | None = None,
    monitor_token: str | None = None,
) -> AbstractAsyncContextManager[str]:
    """Gives the URL for the computer's own screen. That is the wall, which anyone can walk up to."""
    keys = Keys({Role.WALL: tokens.wall, Role.STAFF: tokens.staff, Role.MONITOR: monitor_token})
    guard = access.guard(
        keys,
        public=[_page, _health],
        own_screen=Role.WALL,
        only={_metrics: [Role.MONITOR]},
        certificate=certificate,
    )
    app = web.Application(middlewares=[guard])
    app[_KIOSK], app[_SOCKETS], app[_REGISTRY] = kiosk, {}, registry_of(kiosk)
    app.router.add_get("/", _page)
    app.router.add_get(r"/static/{name:[a-z]+\.[a-z]+}", _page)
    app.router.add_post("/join", access.join)
    app.router.add_get("/health", _health)
    app.router.add_get("/metrics", _metrics)
    app.router.add_get("/ws", _websocket)
    app.on_shutdown.append(_dismiss_pages)
    return serving(app, port, lan=lan, certificate=certificate)


async def _page(request: web.Request) -> web.FileResponse:
    return web.FileResponse(STATIC / request.match_info.get("name", "kiosk.html"))


async def _health(request: web.Request) -> web.Response:
    """Anyone may ask, so it names no station and no rider."""
    kiosk = request.app[_KIOSK]
    broker = kiosk.picture.gym.broker.state
    is_well = broker is DeviceState.CONNECTED and kiosk.records_are_well
    health = {
        "ok": is_well,
        "broker": broker,
        "records": "ok" if kiosk.records_are_well else "failing",
        "stations": count_stations(kiosk),
    }
    return web.json_response(health, status=200 if is_well else web.HTTPServiceUnavailable.status_code)


async def _metrics(request: web.Request) -> web.Response:
    return exposition(request.app[_REGISTRY])


async def _websocket(request: web.Request) -> web.WebSocketResponse:
    sockets, role = request.app[_SOCKETS], access.visit_of(request).role
    if list(sockets.values()).count(role) >= MAX_PAGES:
        raise web.HTTPServiceUnavailable(text=f"The {role}'s link is already open on {MAX_PAGES} pages.")
    socket = new_websocket()
    sockets[socket] = role
    try:
        await socket.prepare(request)
        await serve_page(request.app[_KIOSK], socket, "staff" if role is Role.STAFF else "wall")
    finally:
        del sockets[socket]
    return socket


async def _dismiss_pages(app: web.Application) -> None:
    await asyncio.gather(*(dismiss(each, WSCloseCode.GOING_AWAY) for each in app[_SOCKETS] if each.prepared))
