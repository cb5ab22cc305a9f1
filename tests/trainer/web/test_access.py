"""The gateway as another device meets it, in a network namespace of the test's own."""

import asyncio
import contextlib
import logging
from types import SimpleNamespace
from urllib.parse import urlsplit

import aiohttp
import pytest
import segno
from aiohttp import web

from tests.rigs.network import STATION_ADDRESS, bearer, device, private_network
from trainer.bus.address import BrokerAddress
from trainer.web import listener, server
from trainer.web.auth import access
from trainer.web.auth.join_links import NO_NETWORK, SEVERAL_NETWORKS, advice, join_links
from trainer.web.auth.tokens import AccessRole, TokenStore, new_token
from trainer.web.gateway import web_gateway

TOKEN = new_token()
NO_BROKER = BrokerAddress("127.0.0.1", 1883)

pytestmark = pytest.mark.timeout(60)


@contextlib.asynccontextmanager
async def gateway(token=TOKEN):
    with private_network(STATION_ADDRESS):
        async with web_gateway(NO_BROKER, "one", 0, token) as own, device() as http:
            yield SimpleNamespace(own=own, url=f"http://{STATION_ADDRESS}:{urlsplit(own).port}/", http=http)


def join(http, url, token):
    return http.post(f"{url}join", headers=bearer(token))


async def test_without_lan_the_network_is_not_listened_on():
    async with gateway(token=None) as rig:
        assert await (await rig.http.get(f"{rig.own}invitations")).json() is None
        with pytest.raises(aiohttp.ClientConnectorError):
            await rig.http.get(rig.url)


async def test_without_the_token_only_the_static_page_is_served():
    async with gateway() as rig:
        for path in ("", "static/app.js"):
            assert (await rig.http.get(rig.url + path)).status == 200
        for path in (
            "ws",
            "footballer.glb",
            "scenery/8v8.glb",
            "goals.glb",
            "invitations",
            "not/built/yet",
            f"ws?token={TOKEN}",
        ):
            refusal = await rig.http.get(rig.url + path, headers={"X-Forwarded-For": "127.0.0.1"})
            assert (refusal.status, "Scan the code" in await refusal.text()) == (401, True)


async def test_the_token_becomes_a_cookie_that_opens_all_but_the_code():
    async with gateway() as rig:
        [cookie] = (await join(rig.http, rig.url, TOKEN)).cookies.values()
        assert (cookie["httponly"], cookie["samesite"]) == (True, "Strict")
        async with rig.http.ws_connect(f"{rig.url}ws") as viewer:
            await viewer.send_json({"topic": "command", "payload": {"id": 1, "action": "start"}})
            assert "reply" in {(await viewer.receive_json())["topic"] for _ in range(2)}  # and `broker`
        assert (await rig.http.get(f"{rig.url}invitations")).status == 403


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "http://elsewhere.example"},
        {"Origin": f"http://{STATION_ADDRESS}:1"},
        {"Host": "elsewhere.example", "Origin": "http://elsewhere.example"},
        {"Host": "localhost"},
    ],
)
async def test_the_token_does_not_let_other_sites_in(headers):
    async with gateway() as rig:
        await join(rig.http, rig.url, TOKEN)
        for path in ("", "ws"):
            assert (await rig.http.get(rig.url + path, headers=headers)).status == 403


async def test_a_guesser_is_stopped_and_nobody_else_is():
    async with gateway() as rig, device("192.168.77.9") as guesser:
        guesses = [TOKEN[:-1], f"{TOKEN}x", "é", "x" * 4000, "wrong", TOKEN]
        answers = [await join(guesser, rig.url, guess) for guess in guesses]
        assert [answer.status for answer in answers] == [401] * access.GUESSES_AT_ONCE + [429]
        assert not any(answer.cookies for answer in answers)
        assert (await join(rig.http, rig.url, TOKEN)).status == 204


async def test_a_malformed_request_is_not_quoted_in_the_log(caplog):
    caplog.set_level(logging.DEBUG)
    async with gateway() as rig:
        reader, writer = await asyncio.open_connection(STATION_ADDRESS, urlsplit(rig.url).port)
        writer.write(f"GET / HTTP/1.1\r\nCookie: {TOKEN}\x00\r\n\r\n".encode())
        assert b" 400 " in await reader.readline()
        writer.close()
    assert TOKEN not in caplog.text


async def test_the_own_screen_gets_the_link_and_its_code():
    async with gateway() as rig:
        answer = await rig.http.get(f"{rig.own}invitations")
        [join_link] = (await answer.json())["invitations"]
    assert (join_link["link"], answer.headers["Cache-Control"]) == (f"{rig.url}#join={TOKEN}", "no-store")
    within_the_margin = [bytearray(map(int, row[4:-4])) for row in join_link["code"][4:-4]]
    assert within_the_margin == list(segno.make_qr(join_link["link"], error="m").matrix)


@pytest.mark.parametrize(
    ("addresses", "offered", "said"),
    [
        (["169.254.3.4"], [], NO_NETWORK),
        (["10.0.0.5"], ["10.0.0.5"], None),
        (["100.64.0.7", "10.0.0.5"], ["10.0.0.5", "100.64.0.7"], SEVERAL_NETWORKS),
    ],
)
def test_no_network_and_several_are_explained(addresses, offered, said):
    with private_network(*addresses):
        found = join_links(TOKEN, 8080)
    assert ([urlsplit(each.address).hostname for each in found], advice(found)) == (offered, said)


async def test_a_flood_of_requests_is_cut_short_for_its_sender_alone(monkeypatch):
    monkeypatch.setattr(access, "REQUESTS_AT_ONCE", 3)
    monkeypatch.setattr(access, "REQUESTS_PER_S", 0.01)
    async with gateway() as rig, device("192.168.77.9") as flooder:
        assert [(await flooder.get(rig.url)).status for _ in range(4)] == [200, 200, 200, 429]
        assert (await rig.http.get(rig.url)).status == 200


async def test_connections_are_limited_and_those_open_are_still_served(monkeypatch):
    monkeypatch.setattr(listener, "MAX_CONNECTIONS", 1)
    async with gateway() as rig, device() as late:
        await (await rig.http.get(rig.url)).read()
        with pytest.raises(aiohttp.ClientConnectionError):
            await late.get(rig.url)
        assert (await rig.http.get(rig.url)).status == 200


@contextlib.asynccontextmanager
async def guarded(tokens, handler):
    async def for_staff(request):
        return await handler(request)

    guard = access.guard(tokens, public=[], own_screen=AccessRole.WALL, only={for_staff: [AccessRole.STAFF]})
    app = web.Application(middlewares=[guard])
    app.add_routes(
        [web.route("*", "/any", handler), web.get("/staff", for_staff), web.post("/join", access.join)]
    )
    with private_network(STATION_ADDRESS):
        async with server.serving(app, 0, lan=True) as own, device() as http:
            yield http, own.replace("127.0.0.1", STATION_ADDRESS)


@pytest.mark.parametrize(
    ("role", "statuses"),
    [
        (AccessRole.STAFF, [204, 200, 200, 200]),
        (AccessRole.RIDER, [204, 200, 200, 403]),
        (AccessRole.WALL, [204, 200, 403, 403]),
        (AccessRole.MONITOR, [403, 403, 403, 403]),
    ],
)
async def test_each_role_does_only_its_own(role, statuses):
    async def say_role(request):
        assert access.caller_of(request).role is role
        return web.Response()

    tokens = TokenStore({each: new_token() for each in AccessRole})
    async with guarded(tokens, say_role) as (http, url):
        tries = [("POST", "join"), ("GET", "any"), ("POST", "any"), ("GET", "staff")]
        answers = [
            await http.request(how, url + path, headers=bearer(tokens.token(role))) for how, path in tries
        ]
    assert [answer.status for answer in answers] == statuses


async def test_a_request_held_open_ends_with_its_token():
    tokens, begun = TokenStore({AccessRole.RIDER: TOKEN}), asyncio.Event()

    async def linger(_):
        begun.set()
        await asyncio.Event().wait()

    async with guarded(tokens, linger) as (http, url):
        answer = asyncio.ensure_future(http.post(f"{url}any", headers=bearer(TOKEN)))
        await begun.wait()
        tokens.renew(AccessRole.RIDER)
        assert (await answer).status == 401


async def test_the_walls_own_screen_takes_the_staffs_token_and_outlives_it():
    async def say_role(request):
        return web.Response(text=access.caller_of(request).role)

    tokens = TokenStore({AccessRole.STAFF: TOKEN})
    async with guarded(tokens, say_role) as (http, url):
        own = url.replace(STATION_ADDRESS, "127.0.0.1")
        await http.post(f"{own}join", headers=bearer(TOKEN))
        assert await (await http.get(f"{own}any")).text() == "staff"
        tokens.renew(AccessRole.STAFF)
        assert await (await http.get(f"{own}any")).text() == "wall"
