"""Serves the page, its link and the saved games. It reaches the station only through the broker."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Callable
from pathlib import Path
from urllib.parse import urlsplit

from aiohttp import web

from trainer.body.gltf import footballer_glb
from trainer.bus.address import BrokerAddress
from trainer.bus.client import Bus
from trainer.history.records.client import RecordsClient
from trainer.web.auth import access
from trainer.web.auth.certificate import Certificate
from trainer.web.auth.join_links import CERTIFICATE_WARNING, JoinLink, advice, join_links
from trainer.web.auth.tokens import AccessRole, TokenStore
from trainer.web.link.links import Links
from trainer.web.metrics import StationMetrics
from trainer.web.routes import rider_routes, scenery
from trainer.web.routes.game_access import GameAccess
from trainer.web.routes.games import Games
from trainer.web.routes.gltf import serve_gltf
from trainer.web.routes.monitoring import Monitoring
from trainer.web.server import STATIC, serving
from trainer.web.token_rotation import TokenRotation
from trainer.web.websocket.relay import RULES, Relay


@contextlib.asynccontextmanager
async def web_gateway(
    broker: BrokerAddress,
    station: str,
    port: int,
    token: str | None = None,
    data_dir: Path | None = None,
    *,
    records: RecordsClient | None = None,
    certificate: Certificate | None = None,
    station_metrics: StationMetrics | None = None,
    monitor_token: str | None = None,
    on_join_links: Callable[[list[JoinLink]], object] = lambda _: None,
) -> AsyncIterator[str]:
    """Serve a station's page, and give its URL. Port 0 picks a free one. With a data folder, its games too.

    A token opens it to phones, until the next rider. `on_invitations` gets the codes for each token.
    """
    bus = Bus(broker, station, is_station=False)
    keys = TokenStore({AccessRole.RIDER: token, AccessRole.MONITOR: monitor_token})
    gateway = _Gateway(bus, keys, station_metrics or StationMetrics(), certificate, records)
    async with (
        bus,
        serving(
            gateway.application(data_dir, records), port, lan=bool(token), certificate=certificate
        ) as url,
    ):
        announcing = asyncio.create_task(gateway.announce(urlsplit(url).port or port, on_join_links))
        try:
            yield url
        finally:
            announcing.cancel()


class _Gateway:
    def __init__(
        self,
        bus: Bus,
        keys: TokenStore,
        station_metrics: StationMetrics,
        certificate: Certificate | None,
        records: RecordsClient | None,
    ) -> None:
        self._keys = keys
        self._certificate = certificate
        self._certified = certificate.names if certificate else None
        self._renewed = asyncio.Event()
        self._token_rotation = TokenRotation(keys, records, self._renewed.set)
        self._relay = Relay(bus, self._token_rotation, station_metrics)
        self._monitoring = Monitoring(station_metrics, bus)

    def application(self, data_dir: Path | None, records: RecordsClient | None) -> web.Application:
        health, metrics = self._monitoring.health, self._monitoring.metrics
        links = Links(self._relay.viewing, RULES)
        guard = access.guard(
            self._keys,
            public=[_page, health],
            own_screen=AccessRole.RIDER,
            only={metrics: [AccessRole.MONITOR]},
            link_posts=links.post,
            certificate=self._certificate,
        )
        app = web.Application(middlewares=[guard])
        app.router.add_get("/", _page)
        app.router.add_post("/join", access.join)
        app.router.add_get("/health", health)
        app.router.add_get("/metrics", metrics)
        app.router.add_get("/invitations", self._join_links)
        app.router.add_get("/footballer.glb", serve_gltf(footballer_glb))
        scenery.add_routes(app)
        links.add_to(app)
        app.router.add_get(r"/static/{name:[a-z]+\.[a-z]+}", _page)
        if records:
            rider_routes.add_routes(app, records)
            app.middlewares.append(self._token_rotation.in_step())
        if data_dir:
            Games(GameAccess(data_dir, records)).add_to(app)
        app.cleanup_ctx.append(self._relay.running)
        return app

    async def announce(self, port: int, on_join_links: Callable[[list[JoinLink]], object]) -> None:
        while token := self._keys.token(AccessRole.RIDER):
            self._renewed.clear()
            on_join_links(await asyncio.to_thread(join_links, token, port, self._certified))
            await self._renewed.wait()

    async def _join_links(self, request: web.Request) -> web.Response:
        if not access.is_own_screen(request):
            raise web.HTTPForbidden(text="The code shows only on the station's own screen.")
        if not (token := self._keys.token(AccessRole.RIDER)):
            return web.json_response(None)
        found = await asyncio.to_thread(join_links, token, access.reached_at(request)[1], self._certified)
        joining = {"invitations": [each._asdict() for each in found], "advice": advice(found)}
        return web.json_response(
            joining | {"warning": CERTIFICATE_WARNING if self._certified == () else None}
        )


async def _page(request: web.Request) -> web.FileResponse:
    return web.FileResponse(STATIC / request.match_info.get("name", "index.html"))
