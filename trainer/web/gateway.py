"""Serves the page, its link and the saved games. It reaches the station only through the broker."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Callable
from pathlib import Path
from urllib.parse import urlsplit

from aiohttp import web

from trainer.body.gltf import station_footballer_glb
from trainer.bus.address import BrokerAddress
from trainer.bus.client import Bus
from trainer.history.records.client import RecordsClient
from trainer.web.account_sync import AccountSync
from trainer.web.application import new_application
from trainer.web.auth import access
from trainer.web.auth.certificate import Certificate
from trainer.web.auth.join_links import CERTIFICATE_WARNING, JoinLink, advice, join_links
from trainer.web.auth.tokens import AccessRole, TokenStore
from trainer.web.headset import screen_routes
from trainer.web.headset.server import HeadsetServer
from trainer.web.link.links import Links
from trainer.web.metrics import StationMetrics
from trainer.web.routes import account_routes, rider_routes, scenery, sounds, studies, training_routes
from trainer.web.routes.desktop import Desktop, add_desktop_routes
from trainer.web.routes.game_access import GameAccess
from trainer.web.routes.games import Games
from trainer.web.routes.gltf import serve_gltf
from trainer.web.routes.service_routes import ServiceRoutes
from trainer.web.server import serving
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
    headsets: HeadsetServer | None = None,
    desktop: Desktop | None = None,
    strava_url: str | None = None,
) -> AsyncIterator[str]:
    """Serve a station's page, and give its URL. Port 0 picks a free one. With a data folder, its games too.

    A token opens it to phones, until the next rider. `on_join_links` gets the codes for each token.
    """
    bus = Bus(broker, station, is_station=False)
    tokens = TokenStore({AccessRole.RIDER: token, AccessRole.MONITOR: monitor_token})
    metrics = station_metrics or StationMetrics()
    metrics.broker.set_function(lambda: bus.is_connected)
    codes = _JoinCodes(tokens, certificate)
    rotation = TokenRotation(tokens, records, codes.renewed.set)
    relay = Relay(bus, rotation, metrics)
    app = new_application(
        "index.html",
        Links(relay.viewing, RULES),
        tokens,
        certificate,
        own_screen=AccessRole.RIDER,
        health=lambda: metrics.health(has_broker=bus.is_connected),
        registry=metrics.registry,
    )
    app.router.add_get("/invitations", codes.serve)
    app.router.add_get("/footballer.glb", serve_gltf(station_footballer_glb, data_dir))
    studies.add_routes(app)
    scenery.add_routes(app)
    screen_routes.add_routes(app, headsets)
    sounds.add_routes(app)
    add_desktop_routes(app, desktop)
    if records:
        riders = rider_routes.add_routes(app, records)
        riders.add_routes(ServiceRoutes(riders, strava_url).routes)
        riders.add_routes(training_routes.routes(riders))
        if data_dir:
            accounts = AccountSync(data_dir, records)
            riders.add_routes(account_routes.routes(riders, accounts))
            app.cleanup_ctx.append(accounts.running)
        app.middlewares.append(rotation.in_step())
    if data_dir:
        Games(GameAccess(data_dir, records)).add_to(app)
    app.cleanup_ctx.append(relay.running)
    async with bus, serving(app, port, lan=bool(token), certificate=certificate) as url:
        announcing = asyncio.create_task(codes.announce(urlsplit(url).port or port, on_join_links))
        try:
            yield url
        finally:
            announcing.cancel()


class _JoinCodes:
    def __init__(self, tokens: TokenStore, certificate: Certificate | None) -> None:
        self._tokens = tokens
        self._certified = certificate.names if certificate else None
        self.renewed = asyncio.Event()

    async def announce(self, port: int, on_join_links: Callable[[list[JoinLink]], object]) -> None:
        while token := self._tokens.token(AccessRole.RIDER):
            self.renewed.clear()
            on_join_links(await asyncio.to_thread(join_links, token, port, self._certified))
            await self.renewed.wait()

    async def serve(self, request: web.Request) -> web.Response:
        if not access.is_own_screen(request):
            raise web.HTTPForbidden(text="The code shows only on the station's own screen.")
        if not (token := self._tokens.token(AccessRole.RIDER)):
            return web.json_response(None)
        found = await asyncio.to_thread(join_links, token, access.reached_at(request)[1], self._certified)
        joining = {"invitations": [each._asdict() for each in found], "advice": advice(found)}
        warning = CERTIFICATE_WARNING if self._certified == () else None
        return web.json_response(joining | {"warning": warning})
