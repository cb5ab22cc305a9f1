"""The kiosk's server, with a broker's traffic handed straight to it."""

import asyncio
import contextlib
import json
import stat
import time
from datetime import UTC, datetime, timedelta

import aiohttp
import pytest
from typer.testing import CliRunner

from devices.status import DeviceState, DeviceStatus
from tests.rigs import frames
from tests.rigs.kiosk import session, wall_page
from tests.rigs.link import LINKS
from tests.rigs.network import bearer, device
from tests.rigs.waiting import until, until_answered
from trainer.app.cli import app
from trainer.bus.messages import Reply, Status
from trainer.errors import UserError
from trainer.history.records.server import RecordsServer
from trainer.web.auth.tokens import STAFF_LIFE, AccessRole, TokenStore
from trainer.web.kiosk.gateway import kiosk_gateway
from trainer.web.kiosk.kiosk import Kiosk
from trainer.web.kiosk.request_queue import RequestQueue
from trainer.web.kiosk.token_watch import following_tokens
from trainer.web.kiosk.tokens import FILE_NAME, KioskAddress, load_tokens, new_tokens, save_tokens

NOW = datetime.now(UTC)
DOOR = KioskAddress(port=8090, lan=False, certified=(), own_address="http://127.0.0.1:8090/")
TOKENS = new_tokens(NOW, DOOR)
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

    def clear(self, station, topic):
        pass

    def say(self, station, message):
        self.handlers[type(message)](station, message.model_dump_json().encode(), False)


@contextlib.asynccontextmanager
async def serving(folder, now=lambda: NOW):
    fleet = HeldFleet()
    kiosk = Kiosk(fleet, RequestQueue(RecordsServer(folder), lambda *_: None))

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
        keys = TokenStore({AccessRole.MONITOR: MONITOR})
        async with following_tokens(keys, TOKENS, folder, now), kiosk_gateway(kiosk, keys, 0) as url:
            yield fleet, url
    finally:
        refreshing.cancel()


@pytest.mark.parametrize("token", [None, TOKENS.wall], ids=["own screen", "wall's token"])
@pytest.mark.parametrize("link", LINKS)
async def test_the_wall_watches_but_cannot_command_even_on_the_kiosks_own_computer(tmp_path, token, link):
    async with serving(tmp_path) as (fleet, url), wall_page(url, token, link=link) as page:
        assert "Only staff" in (await page.order("a", "stop"))["error"]
        assert (page.role, page.stations["a"]["rider"], page.offers) == ("wall", "Ada", {})
        assert fleet.commands == []


@pytest.mark.parametrize("link", LINKS)
async def test_staff_command_and_only_they_see_the_reply(tmp_path, link):
    async with (
        serving(tmp_path) as (fleet, url),
        wall_page(url, TOKENS.staff, link=link) as staff,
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
@pytest.mark.parametrize("link", LINKS)
async def test_a_page_that_breaks_the_rules_is_sent_away(tmp_path, messages, link):
    async with serving(tmp_path) as (_, url), wall_page(url, link=link) as page:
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
    door = KioskAddress(
        port=8090, lan=True, certified=("gym.example",), own_address="https://127.0.0.1:8090/"
    )
    save_tokens(tmp_path, tokens := new_tokens(NOW, door))
    assert f"https://gym.example:8090/#join={tokens.staff}" in links(tmp_path)
    assert json.loads(links(tmp_path, "--json"))["wall"][-1].endswith(f"127.0.0.1:8090/#join={tokens.wall}")
    renewed = links(tmp_path, "--renew")
    assert tokens.staff not in renewed
    assert load_tokens(tmp_path).staff in renewed
    assert stat.S_IMODE((tmp_path / FILE_NAME).stat().st_mode) == 0o600
    assert tokens.staff not in repr(tokens)


async def joins(url, token):
    async with device() as client:
        return (await client.post(f"{url}join", headers=bearer(token))).status == 204


@pytest.mark.parametrize("link", LINKS)
async def test_the_staffs_link_cookie_and_open_page_expire_and_the_walls_do_not(tmp_path, link):
    clock = [NOW]
    async with (
        serving(tmp_path, lambda: clock[0]) as (_, url),
        wall_page(url, TOKENS.staff, link=link) as staff,
        wall_page(url, TOKENS.wall, link=link) as wall,
        device() as tablet,
    ):
        [cookie] = (await tablet.post(f"{url}join", headers=bearer(TOKENS.staff))).cookies.values()
        assert int(cookie["max-age"]) <= STAFF_LIFE.total_seconds()
        clock[0] += STAFF_LIFE
        await until(lambda: staff.socket.closed)
        assert [await joins(url, each) for each in (TOKENS.staff, cookie.value, TOKENS.wall)] == [
            *(False, False, True)
        ]
        assert not wall.socket.closed


async def test_a_fresh_link_works_without_a_restart_and_only_a_renewal_ends_the_others(tmp_path):
    save_tokens(tmp_path, TOKENS.model_copy(update={"staff_expires_at": NOW + timedelta(hours=1)}))
    async with serving(tmp_path) as (_, url), wall_page(url, TOKENS.staff) as earlier:
        fresh = json.loads(links(tmp_path, "--json"))["staff"][0].partition("=")[2]
        assert load_tokens(tmp_path).staff_expires_at >= NOW + STAFF_LIFE
        await until_answered(lambda: joins(url, fresh), True, every_s=0.3)
        assert fresh != TOKENS.staff
        assert (await earlier.order("a", "stop"))["ok"]
        links(tmp_path, "--renew")
        await until(lambda: earlier.socket.closed)
        tried = TOKENS.wall, fresh, load_tokens(tmp_path).staff
        assert [await joins(url, each) for each in tried] == [False, False, True]


async def test_a_file_damaged_under_a_running_kiosk_shuts_nobody_out(tmp_path, caplog):
    async with serving(tmp_path) as (_, url):
        (tmp_path / FILE_NAME).write_text("{")
        await until(lambda: "damaged" in caplog.text)
        assert await joins(url, TOKENS.staff)


def test_the_first_releases_file_opens_and_its_staff_token_gets_one_life(tmp_path):
    door = {"port": 8090, "lan": False, "certified": [], "own_address": "http://127.0.0.1:8090/"}
    (tmp_path / FILE_NAME).write_text(
        json.dumps({"version": 1, "wall": "w" * 22, "staff": "s" * 22, "door": door})
    )
    tokens = load_tokens(tmp_path)
    assert (tokens.wall, list(tokens.good_for_staff(NOW)), tokens.door) == ("w" * 22, ["s" * 22], DOOR)
    assert not tokens.good_for_staff(datetime.now(UTC) + STAFF_LIFE)
    assert load_tokens(tmp_path) == tokens


def test_an_emptied_token_opens_nothing(tmp_path):
    (tmp_path / FILE_NAME).write_text(json.dumps({"version": 1, "wall": TOKENS.wall, "staff": ""}))
    with pytest.raises(UserError, match="damaged"):
        load_tokens(tmp_path)


async def test_metrics_count_the_stations_and_their_token_opens_nothing_else(tmp_path):
    async with serving(tmp_path) as (_, url), aiohttp.ClientSession(headers=bearer(MONITOR)) as client:
        metrics = await (await client.get(f"{url}metrics")).text()
        assert (await client.get(f"{url}ws")).status == 403
    assert 'trainer_kiosk_stations{presence="live"} 3.0' in metrics
    assert "trainer_broker_connected 1.0" in metrics
    assert "Ada" not in metrics
