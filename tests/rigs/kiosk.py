"""`trainer kiosk` in a process of its own, a page without a browser, and what stations say to a kiosk."""

import asyncio
import contextlib
import json
import time

from tests.rigs.daemon import running_daemon
from tests.rigs.link import over_socket
from tests.rigs.network import device
from tests.rigs.waiting import until
from trainer.bus.messages import Habit, Ratings, SessionChoices, SessionMessage

TABLES = ("stations", "meters", "pitches", "offers")


def session(rider="Ada", phase="playing", session_id="s1", **fields):
    settings = SessionChoices(rider=rider, level="amateur", team="home")
    return SessionMessage(id=session_id, phase=phase, mode="match", settings=settings, **fields)


def ratings(session_id="s1", score=70, final=True):
    habit = Habit(
        id="scan_rate", value=0.4, unit="per_s", reference=0.5, basis="published", score=score, samples=9
    )
    return Ratings(session=session_id, final=final, look_source="head", habits=[habit])


def running_kiosk(broker_url, data_dir, port=0, env=None):
    options = "--broker", broker_url, "--data-dir", data_dir, "--http-port", port
    return running_daemon(*options, env=env, command="kiosk")


class WallPage:
    """It keeps what a page would, and calls `on_update` with each update and when it came."""

    def __init__(self, socket):
        self.socket = socket
        self.role = self.gym = None
        self.stations, self.meters, self.pitches, self.offers = {}, {}, {}, {}
        self.replies = []
        self.received_bytes = 0
        self.on_update = lambda update, at_s: None

    def presences(self):
        return {name: station["presence"] for name, station in self.stations.items()}

    async def watch(self, *stations):
        await self.socket.send_json({"kind": "watch", "stations": stations})

    async def order(self, station, action, **choices):
        number = len(self.replies)
        order = {"kind": "order", "id": number, "station": station, "action": action, "choices": choices}
        await self.socket.send_json(order)
        return (await until(lambda: self.replies[number:], "a reply"))[0]

    async def listen(self):
        async for message in self.socket:
            update = json.loads(message.data)
            self.received_bytes += len(message.data)
            self.role, self.gym = update["role"], update["gym"] or self.gym
            self.replies += update["replies"]
            for table in TABLES:
                merged = getattr(self, table) | update[table]
                setattr(self, table, {name: each for name, each in merged.items() if each is not None})
            self.on_update(update, time.monotonic())


@contextlib.asynccontextmanager
async def wall_page(url, token=None, headers=None, link=over_socket, **options):
    async with device(**options) as client:
        client.headers.update(headers or {})
        if token:
            bearer = {"Authorization": f"Bearer {token}"}
            (await client.post(f"{url}join", headers=bearer)).raise_for_status()
        async with link(client, url) as socket:
            page = WallPage(socket)
            listening = asyncio.create_task(page.listen())
            try:
                await until(lambda: page.gym, "the first update")
                yield page
            finally:
                listening.cancel()
