"""Serves the kiosk's page, its link, its health and its metrics."""

from contextlib import AbstractAsyncContextManager
from functools import partial

from aiohttp import web
from prometheus_client import CollectorRegistry

from devices.status import DeviceState
from trainer.web.auth import access
from trainer.web.auth.certificate import Certificate
from trainer.web.auth.tokens import AccessRole, TokenStore
from trainer.web.kiosk.kiosk import Kiosk
from trainer.web.kiosk.metrics import count_stations, registry_of
from trainer.web.kiosk.websocket import RULES, open_page
from trainer.web.link.links import Links
from trainer.web.routes.monitoring import exposition
from trainer.web.server import STATIC, serving

_KIOSK = web.AppKey("kiosk", Kiosk)
_REGISTRY = web.AppKey("registry", CollectorRegistry)


def kiosk_gateway(
    kiosk: Kiosk,
    keys: TokenStore,
    port: int,
    *,
    lan: bool = False,
    certificate: Certificate | None = None,
) -> AbstractAsyncContextManager[str]:
    """Gives the URL for the computer's own screen. That is the wall, which anyone can walk up to."""
    links = Links(partial(open_page, kiosk), RULES)
    guard = access.guard(
        keys,
        public=[_page, _health],
        own_screen=AccessRole.WALL,
        only={_metrics: [AccessRole.MONITOR]},
        link_posts=links.post,
        certificate=certificate,
    )
    app = web.Application(middlewares=[guard])
    app[_KIOSK], app[_REGISTRY] = kiosk, registry_of(kiosk)
    app.router.add_get("/", _page)
    app.router.add_get(r"/static/{name:[a-z]+\.[a-z]+}", _page)
    app.router.add_post("/join", access.join)
    app.router.add_get("/health", _health)
    app.router.add_get("/metrics", _metrics)
    links.add_to(app)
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
