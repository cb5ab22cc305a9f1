"""The headsets' port and its codes, in a network namespace of the test's own."""

import asyncio
import contextlib
import json
import time
from types import SimpleNamespace

import aiohttp
import pytest
from aiohttp import web

from devices.headset.interface import Buzz, Hand
from devices.headset.webxr.headset import WebXrHeadset
from profiles.settings import Settings
from tests.rigs.network import STATION_ADDRESS, device, private_network, trusting
from tests.rigs.waiting import until
from trainer.headset.scene import Scene
from trainer.web.auth.pairing_code import LIFE_S, MOST_WRONG, PairingCode
from trainer.web.headset import screen_routes
from trainer.web.headset.server import PORTS, HeadsetServer
from trainer.web.server import serving

ADDRESS = f"https://{STATION_ADDRESS}:{PORTS[0]}/"
HEADSET, OTHER = "192.168.77.9", "192.168.77.10"
FRAME = {"kind": "frame", "time_ms": 1, "head": {"position": (0, 0, 0), "orientation": (0, 0, 0, 1)}}


class Station:
    def __init__(self, folder, stack):
        self.headset, self._folder, self._stack = WebXrHeadset(), folder, stack
        self.records = SimpleNamespace(turn="first", expected=None, in_gym=False)
        self.server = HeadsetServer(self.headset, Settings(data_dir=folder), self.records, None)
        self.page = self.screen = None

    async def ask(self, method="GET", path="headsets"):
        return await (await self.screen.request(method, self.page + path)).json()

    async def code(self):
        return (await self.ask("POST", "headsets/code"))["code"]

    async def device(self, address=HEADSET):
        return await self._stack.enter_async_context(device(address, ssl=trusting(self._folder)))

    async def paired(self, address=HEADSET, browser=None):
        code = await self.code()
        browser = browser or await self.device(address)
        assert (await browser.post(f"{ADDRESS}pairing", json={"code": code})).status == 204
        return browser

    def pass_to(self, turn, **member):
        self.records.turn = turn
        self.records.expected = (
            SimpleNamespace(**{"locked": False, "private": False} | member) if member else None
        )


@contextlib.asynccontextmanager
async def running(folder):
    async with contextlib.AsyncExitStack() as stack:
        station, app = Station(folder, stack), web.Application()
        screen_routes.add_routes(app, station.server)
        station.page = await stack.enter_async_context(serving(app, 0, lan=True))
        station.screen = await stack.enter_async_context(device())
        yield station


@contextlib.asynccontextmanager
async def on_a_network(folder):
    with private_network(STATION_ADDRESS, HEADSET, OTHER):
        async with running(folder) as station:
            yield station


async def is_closed():
    try:
        _, writer = await asyncio.open_connection(STATION_ADDRESS, PORTS[0])
    except ConnectionRefusedError:
        return True
    writer.close()
    return False


async def is_admitted(browser):
    return (await browser.get(f"{ADDRESS}pairing")).status == 204


async def next_of(socket, *kinds):
    while (message := await socket.receive_json())["kind"] not in kinds:
        pass
    return message


async def test_the_port_is_open_only_from_a_code_on_the_own_screen_until_every_headset_is_forgotten(tmp_path):
    async with on_a_network(tmp_path) as station, device(OTHER) as phone:
        assert (await station.ask())["addresses"] == []
        from_afar = station.page.replace("127.0.0.1", STATION_ADDRESS)
        assert (await phone.post(f"{from_afar}headsets/code")).status == 403
        assert await is_closed()

        browser = await station.paired()
        told = await station.ask()
        assert (told["addresses"][0], told["code"], told["paired"]) == (ADDRESS, None, 1)
        typed = await phone.get(ADDRESS.replace("https", "http"), allow_redirects=False)
        assert typed.headers["Location"] == ADDRESS

        async with browser.ws_connect(f"{ADDRESS}socket") as socket:
            await next_of(socket, "setup")
            await station.ask("DELETE")
            await next_of(socket, "unpaired")
        await until(lambda: station.server.port is None)
        assert await is_closed()


async def test_without_a_code_there_is_only_the_page_and_with_one_nothing_of_a_phones(tmp_path):
    async with on_a_network(tmp_path) as station:
        browser, stranger = await station.paired(), await station.device(OTHER)
        assert (await stranger.get(ADDRESS)).status == 200
        for path in ("pairing", "footballer.glb", "scenery/11v11.glb", "sounds/index.json"):
            assert (await stranger.get(ADDRESS + path)).status == 401
        async with stranger.ws_connect(f"{ADDRESS}socket") as socket:
            assert await socket.receive_json() == {"kind": "unpaired"}
        assert not station.headset.has_a_page
        for path in ("games", "headsets", "invitations", "metrics", "static/app.js"):
            assert (await browser.get(ADDRESS + path)).status == 404
        with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
            await browser.ws_connect(f"{ADDRESS}socket", origin="https://elsewhere.example")


async def test_guessing_is_slowed_for_the_guesser_alone_and_a_code_works_once(tmp_path):
    async with on_a_network(tmp_path) as station:
        code, browser, guesser = await station.code(), await station.device(), await station.device(OTHER)

        async def status(who, **sent):
            return (await who.post(f"{ADDRESS}pairing", **sent)).status

        assert [await status(guesser, json={"code": "wrong"}) for _ in range(6)] == [403] * 5 + [429]
        assert await status(guesser, json={"code": code}) == 429
        assert await status(browser, data="{") == 400
        assert await status(browser, json={"code": f"{code[:3]} {code[3:]}"}) == 204
        assert await status(browser, json={"code": code}) == 403


@pytest.mark.parametrize(
    ("wrong", "turn", "after_s", "works"),
    [
        (MOST_WRONG - 1, "first", LIFE_S - 1, True),
        (MOST_WRONG, "first", 0, False),
        (0, "next", 0, False),
        (0, "first", LIFE_S, False),
    ],
)
def test_a_code_ends_with_time_guesses_or_the_turn(wrong, turn, after_s, works):
    code = PairingCode("first", 0)
    assert not any(code.use("é", "first", 0) for _ in range(wrong))
    assert code.use(code.digits, turn, after_s) == works


async def test_a_headset_is_shut_out_from_a_rider_with_a_pin_or_in_a_gym_until_paired_for_them(tmp_path):
    async with on_a_network(tmp_path) as station:
        browser = await station.paired()
        station.pass_to("second", identity="open")
        async with browser.ws_connect(f"{ADDRESS}socket") as socket:
            await next_of(socket, "setup")
            station.pass_to("third", identity="locked", locked=True)
            station.headset.show(Scene().model_dump_json().encode())
            assert (await next_of(socket, "view", "unpaired"))["kind"] == "unpaired"
        await station.paired(browser=browser)
        station.records.in_gym = True
        for member, is_let_in in (({}, False), ({"identity": "open"}, False), ({"identity": "locked"}, True)):
            station.pass_to("later", **member)
            assert await is_admitted(browser) == is_let_in


async def test_a_pairing_outlasts_a_restart_and_its_file_holds_no_secret(tmp_path):
    with private_network(STATION_ADDRESS, HEADSET):
        async with running(tmp_path) as station:
            [cookie] = (await station.paired()).cookie_jar
        stored = tmp_path / "headsets/home.json"
        assert cookie.value not in stored.read_text()
        assert (json.loads(stored.read_text())["version"], stored.stat().st_mode & 0o777) == (1, 0o600)
        async with running(tmp_path) as station:
            browser = await station.device()
            browser.cookie_jar.update_cookies({cookie.key: cookie.value})
            assert await is_admitted(browser)


@pytest.mark.parametrize(
    ("content", "said"), [("{", "damaged"), ('{"version": 2}', "newer"), ("[]", "damaged")]
)
async def test_a_file_that_cannot_be_used_is_named_and_kept(tmp_path, content, said):
    (stored := tmp_path / "headsets/home.json").parent.mkdir()
    stored.write_text(content)
    async with on_a_network(tmp_path) as station:
        refusal = await station.screen.post(f"{station.page}headsets/code")
        assert refusal.status == 409
        assert said in await refusal.text()
        assert await is_closed()
    assert stored.read_text() == content


async def test_frames_go_up_and_scenes_and_buzzes_come_down_to_one_headset_at_a_time(tmp_path):
    async with on_a_network(tmp_path) as station:
        browser, other, headset = await station.paired(), await station.paired(OTHER), station.headset
        async with browser.ws_connect(f"{ADDRESS}socket") as socket:
            await socket.send_json(FRAME)
            await until(lambda: headset.state(time.monotonic()))
            headset.buzz(Buzz(Hand.LEFT, 1, 0.15))
            headset.show(Scene(eye_height_m=1.5).model_dump_json().encode())
            buzz = await next_of(socket, "buzz")
            assert (buzz["hand"], buzz["seconds"]) == ("left", 0.15)
            assert (await next_of(socket, "view"))["eye_height_m"] == 1.5
            await next_of(socket, "idle")
            async with other.ws_connect(f"{ADDRESS}socket") as second:
                assert await second.receive_json() == {"kind": "in_use"}


@pytest.mark.parametrize(
    ("reports", "reason"),
    [([FRAME | {"time_ms": -1}], "Bad frame.time_ms"), ([FRAME] * 5000, "Send at most"), ([" " * 3000], "")],
    ids=["bad", "too many", "too long"],
)
async def test_a_browser_that_breaks_a_rule_is_told_which_and_cut_off(tmp_path, reports, reason):
    async with on_a_network(tmp_path) as station:
        async with (await station.paired()).ws_connect(f"{ADDRESS}socket") as socket:
            for report in reports:
                await socket.send_json(report)
            while (message := await socket.receive()).type is aiohttp.WSMsgType.TEXT:
                pass
            assert message.type is aiohttp.WSMsgType.CLOSE
            assert message.extra.startswith(reason)
        await until(lambda: not station.headset.has_a_page)
