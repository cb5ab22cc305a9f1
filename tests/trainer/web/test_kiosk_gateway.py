"""The kiosk's server, with a broker's traffic handed straight to it."""

import asyncio
import contextlib
import json
import stat
import time

import aiohttp
import pytest
from typer.testing import CliRunner

from devices.status import DeviceState, DeviceStatus
from tests.rigs import frames
from tests.rigs.kiosk import session, wall_page
from tests.rigs.waiting import until
from trainer.bus.messages import Reply, Status
from trainer.cli import app
from trainer.errors import UserError
from trainer.kiosk.counter import Counter
from trainer.kiosk.kiosk import Kiosk
from trainer.records.desk import Desk
from trainer.web.kiosk.gateway import kiosk_gateway
from trainer.web.kiosk.tokens import FILE_NAME, Door, load_tokens, new_tokens, save_tokens

TOKENS = new_tokens()
MONITOR = "m" * 22


class HeldFleet:
    """Every station obeys at once."""

    def __init__(self):
        self.status = DeviceStatus(DeviceState.CONNECTED)
        self.handlers, self.commands, self.watched = {}, [], set()

    def subscribe(self, topic, handler):
        self.handlers[topic.model] = handler

    def watch_frames(self, stations):
        self.watched = set(stations)

    def publish(self, station, topic, command):
        self.commands.append((station, command.action))
        self.say(station, Reply(id=command.id, ok=True))

    def say(self, station, message):
        self.handlers[type(message)](station, message.model_dump_json().encode(), False)


@contextlib.asynccontextmanager
async def serving(folder):
    fleet = HeldFleet()
    kiosk = Kiosk(fleet, Counter(Desk(folder), lambda *_: None))

    async def refresh():
        while True:
            for name in ("a", "b", "shy"):
                fleet.say(name, Status(state="online"))
                fleet.say(name, session(private=name == "shy"))
                fleet.say(name, frames.frame(frames.player(0)))
            kiosk.refresh(time.monotonic())
            await asyncio.sleep(0.01)

    refreshing = asyncio.create_task(refresh())
    try:
        async with kiosk_gateway(kiosk, TOKENS, 0, monitor_token=MONITOR) as url:
            yield fleet, url
    finally:
        refreshing.cancel()


@pytest.mark.parametrize("token", [None, TOKENS.wall], ids=["own screen", "wall's token"])
async def test_the_wall_watches_but_cannot_command_even_on_the_kiosks_own_computer(tmp_path, token):
    async with serving(tmp_path) as (fleet, url), wall_page(url, token) as page:
        assert "Only staff" in (await page.order("a", "stop"))["error"]
        assert (page.role, page.stations["a"]["rider"], page.offers) == ("wall", "Ada", {})
        assert fleet.commands == []


async def test_staff_command_and_only_they_see_the_reply(tmp_path):
    async with (
        serving(tmp_path) as (fleet, url),
        wall_page(url, TOKENS.staff) as staff,
        wall_page(url) as wall,
    ):
        assert await staff.order("b", "stop") == {"id": 0, "station": "b", "ok": True, "error": None}
        assert (fleet.commands, wall.replies) == ([("b", "stop")], [])


async def test_frames_are_taken_only_while_a_page_shows_them(tmp_path):
    async with serving(tmp_path) as (fleet, url):
        async with wall_page(url) as page:
            assert fleet.watched == set()
            await page.watch("a", "shy", "#", "nobody")
            await until(lambda: page.pitches)
            assert fleet.watched == page.pitches.keys() == {"a"}
        await until(lambda: not fleet.watched)


async def test_a_wrong_token_and_another_site_are_refused(tmp_path):
    async with serving(tmp_path) as (_, url):
        for token, headers, status in [("guess", None, 401), (None, {"Origin": "http://example.org"}, 403)]:
            with pytest.raises(aiohttp.ClientResponseError) as refusal:
                async with wall_page(url, token, headers):
                    pass
            assert refusal.value.status == status


@pytest.mark.parametrize(
    "messages",
    [["{"], ['{"kind": "order"}'], ["x" * 5000], ['{"kind": "watch", "stations": []}'] * 2000],
    ids=["not JSON", "incomplete", "too long", "too many"],
)
async def test_a_page_that_breaks_the_rules_is_sent_away(tmp_path, messages):
    async with serving(tmp_path) as (_, url), wall_page(url) as page:
        with contextlib.suppress(ConnectionError):
            for message in messages:
                await page.socket.send_str(message)
        await until(lambda: page.socket.closed)


async def test_health_counts_the_stations_and_fails_without_the_broker(tmp_path):
    async with serving(tmp_path) as (fleet, url), wall_page(url) as page, aiohttp.ClientSession() as client:
        well = await client.get(f"{url}health")
        assert (well.status, (await well.json())["stations"]["live"]) == (200, 3)
        fleet.status = DeviceStatus(DeviceState.DOWN, problem="Gone.")
        await until(lambda: page.gym["broker"]["problem"])
        assert (await client.get(f"{url}health")).status == 503


def links(folder, *options):
    result = CliRunner().invoke(app, ["kiosk", "links", "--data-dir", str(folder), *options])
    if result.exception:
        raise result.exception
    return result.stdout


def test_the_links_last_until_renewed_and_only_their_owner_can_read_them(tmp_path):
    with pytest.raises(UserError, match="No kiosk has run"):
        links(tmp_path)
    door = Door(port=8090, lan=True, certified=("gym.example",), own_address="https://127.0.0.1:8090/")
    save_tokens(tmp_path, tokens := new_tokens(door))
    assert f"https://gym.example:8090/#join={tokens.staff}" in links(tmp_path)
    assert json.loads(links(tmp_path, "--json"))["wall"][-1].endswith(f"127.0.0.1:8090/#join={tokens.wall}")
    renewed = links(tmp_path, "--renew")
    assert tokens.staff not in renewed
    assert load_tokens(tmp_path).staff in renewed
    assert stat.S_IMODE((tmp_path / FILE_NAME).stat().st_mode) == 0o600
    assert tokens.staff not in repr(tokens)


def test_an_emptied_token_opens_nothing(tmp_path):
    (tmp_path / FILE_NAME).write_text(json.dumps({"version": 1, "wall": TOKENS.wall, "staff": ""}))
    with pytest.raises(UserError, match="damaged"):
        load_tokens(tmp_path)


async def test_metrics_count_the_stations_and_their_token_opens_nothing_else(tmp_path):
    bearer = {"Authorization": f"Bearer {MONITOR}"}
    async with serving(tmp_path) as (_, url), aiohttp.ClientSession(headers=bearer) as client:
        metrics = await (await client.get(f"{url}metrics")).text()
        assert (await client.get(f"{url}ws")).status == 403
    assert 'trainer_kiosk_stations{presence="live"} 3.0' in metrics
    assert "trainer_broker_connected 1.0" in metrics
    assert "Ada" not in metrics
