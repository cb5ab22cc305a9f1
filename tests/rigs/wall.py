"""A scripted kiosk that serves the real page, and a gym's worth of things to tell it."""

import contextlib
import random

from aiohttp import web
from aiohttp.test_utils import TestServer
from pydantic import TypeAdapter

from trainer.web.kiosk.messages import WallOrder, WallUpdate, WallWatch
from trainer.web.server import STATIC

HABITS = ["scan_rate", "scan_timing", "shoulder_check", "body_shape", "back_foot", "first_touch", "release"]
SHAPE = [(-46, 0), (-26, -21), (-29, -7), (-29, 8), (-25, 22), (-10, -12), (-13, 1), (-8, 13)]
SHAPE += [(10, -20), (15, 0), (9, 21)]
FROM_THE_PAGE = TypeAdapter(WallWatch | WallOrder)


def riding(name, rider, **changes):
    played = {"phase": "playing", "mode": "match", "level": "amateur", "clock_s": 754}
    return free(name, rider=rider, score={"home": 2, "away": 1}, **played) | changes


def free(name, **changes):
    return {"name": name, "presence": "live", "team": "home"} | changes


def meters(power_w, tank=0.64):
    return {"power_w": power_w, "cadence_rpm": 88, "zone": 3, "target_w": None, "tank": tank}


def pitch(seed):
    chance = random.Random(seed)
    home, away = (
        [[end * x + chance.uniform(-4, 4), y + chance.uniform(-5, 5)] for x, y in SHAPE] for end in (1, -1)
    )
    size = {"length_m": 105, "width_m": 68}
    ball = [home[5][0] + 2, home[5][1] + 1, 0]
    return {"pitch": size, "ball": ball, "home": home, "away": away, "you": [*home[7], 20]}


def rated(station, rider):
    habit = {"value": 0.5, "unit": "share", "reference": 0.6, "basis": "target", "samples": 9}
    habits = [habit | {"id": name, "score": 48 + index * 23 % 45} for index, name in enumerate(HABITS)]
    ratings = {"session": "one", "final": True, "look_source": "head", "habits": habits}
    ratings["reading"] = {
        "picture": {"score": 75, "low": 41, "high": 92, "samples": 16},
        "choice": {"score": 58, "low": 39, "high": 77, "samples": 34},
    }
    return {"station": station, "rider": rider, "mode": "match", "ratings": ratings}


def leader(rider, rating, look_source="head", work_kj=250):
    scores = {"rating": rating, "picture": rating + 28, "choice": rating + 19}
    return {"rider": rider, "look_source": look_source, "work_kj": work_kj, "sessions": 1} | scores


def overview(featured=None, **changes):
    empty = {"broker": {"state": "connected"}, "last_ratings": [], "leaderboard": []}
    return empty | {"featured": featured} | changes


class ScriptedKiosk:
    def __init__(self, role, stations, **rest):
        self.role, self.stations, self.rest = role, stations, rest
        self.url = self.socket = None
        self.is_up = True
        self.watched, self.orders, self.tokens = [], [], []

    async def tell(self, stations=(), **changes):
        update = WallUpdate(role=self.role, stations={each["name"]: each for each in stations}, **changes)
        await self.socket.send_str(update.model_dump_json())

    async def join(self, request):
        self.tokens.append(request.headers.get("Authorization"))
        return web.Response(status=204)

    async def serve(self, request):
        if not self.is_up:
            raise web.HTTPServiceUnavailable
        socket = self.socket = web.WebSocketResponse()
        await socket.prepare(request)
        await self.tell(self.stations, **self.rest)
        while not socket.closed:
            try:
                message = await socket.receive(timeout=1)
            except TimeoutError:
                await self.tell()
                continue
            if message.type == web.WSMsgType.TEXT:
                await self._hear(FROM_THE_PAGE.validate_json(message.data))
        return socket

    async def _hear(self, message):
        if message.kind == "order":
            self.orders.append(message)
        else:
            self.watched = message.stations
            await self.tell(pitches={name: pitch(name) for name in message.stations})


@contextlib.asynccontextmanager
async def scripted_kiosk(role, stations, **rest):
    async def page(_):
        return web.FileResponse(
            STATIC / "kiosk.html", headers={"Content-Security-Policy": "default-src 'self'"}
        )

    kiosk, app = ScriptedKiosk(role, stations, **rest), web.Application()
    app.add_routes([web.get("/", page), web.get("/ws", kiosk.serve), web.post("/join", kiosk.join)])
    app.router.add_static("/static", STATIC)
    async with TestServer(app) as server:
        kiosk.url = str(server.make_url("/"))
        try:
            yield kiosk
        finally:
            kiosk.is_up = False
            if kiosk.socket is not None:
                await kiosk.socket.close()  # or the server would wait for the page to leave
