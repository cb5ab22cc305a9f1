"""The routes that a station and a kiosk both have, behind their guard."""

from collections.abc import Callable, Mapping

from aiohttp import hdrs, web
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, CollectorRegistry, generate_latest

from trainer.web.auth import access
from trainer.web.auth.certificate import Certificate
from trainer.web.auth.tokens import AccessRole, TokenStore
from trainer.web.link.links import Links
from trainer.web.server import STATIC


def new_application(
    index: str,
    links: Links,
    tokens: TokenStore,
    certificate: Certificate | None,
    *,
    own_screen: AccessRole,
    health: Callable[[], Mapping[str, object]],
    registry: CollectorRegistry,
) -> web.Application:
    """`index` is the bundle's file for `/`. Anyone may read `health`, whose `ok` sets the status."""

    async def page(request: web.Request) -> web.FileResponse:
        return web.FileResponse(STATIC / request.match_info.get("name", index))

    async def report_health(_: web.Request) -> web.Response:
        checks = health()
        return web.json_response(checks, status=200 if checks["ok"] else 503)

    async def metrics(_: web.Request) -> web.Response:
        headers = {hdrs.CONTENT_TYPE: CONTENT_TYPE_PLAIN_0_0_4}
        return web.Response(body=generate_latest(registry), headers=headers)

    guard = access.guard(
        tokens,
        public=[page, report_health],
        own_screen=own_screen,
        only={metrics: [AccessRole.MONITOR]},
        link_posts=links.post,
        certificate=certificate,
    )
    app = web.Application(middlewares=[guard])
    app.router.add_get("/", page)
    app.router.add_get(r"/static/{name:[a-z]+\.[a-z]+}", page)
    app.router.add_post("/join", access.join)
    app.router.add_get(access.HEALTH, report_health)
    app.router.add_get("/metrics", metrics)
    links.add_to(app)
    return app
