"""One rider after another at a station, with phones on a network of the test's own."""

import contextlib
import logging
import re
from types import SimpleNamespace

import pytest
from aiohttp import WSCloseCode
from yarl import URL

from profiles.settings import Settings
from tests.rigs.bus import onlooker, pass_event
from tests.rigs.kiosk import ratings, session
from tests.rigs.mosquitto import mosquitto
from tests.rigs.network import STATION_ADDRESS, bearer, device, private_network
from tests.rigs.waiting import until
from trainer.bus.address import parse_broker_url
from trainer.bus.client import Bus
from trainer.bus.messages import Next, Report, SessionChoices
from trainer.bus.messages.records import RecordsRequest, RecordsResponse, SignedIn
from trainer.bus.topics import EVENT, NEXT, RATINGS, RECORDS_ANSWER, RECORDS_ASK, REPORT, SEAT, SESSION
from trainer.history.records.client import RecordsClient
from trainer.web import gateway
from trainer.web.auth import access
from trainer.web.auth.tokens import new_token
from trainer.web.server import serving

PUBLIC = {"/", "/health", "/static/{name}"}
MONITOR = new_token()

pytestmark = pytest.mark.timeout(30)


@pytest.fixture
def station(tmp_path, monkeypatch):
    rig = SimpleNamespace(tokens=[], records=RecordsClient(Settings(data_dir=tmp_path)))

    def note_routes(app, *arguments, **options):
        rig.routes = [(route.method, route.resource.canonical) for route in app.router.routes()]
        return serving(app, *arguments, **options)

    monkeypatch.setattr(gateway, "serving", note_routes)

    @contextlib.asynccontextmanager
    async def running(first_rider=None):
        with private_network(STATION_ADDRESS), mosquitto() as broker:
            rig.broker, address = broker, parse_broker_url(broker.url)
            async with (
                Bus(address, "one", is_station=True) as rig.bus,
                onlooker(broker.port) as rig.looker,
                gateway.web_gateway(
                    *(address, "one", 0, new_token(), tmp_path),
                    records=rig.records,
                    monitor_token=MONITOR,
                    on_join_links=lambda found: rig.tokens.append(found[0].link.partition("=")[2]),
                ) as rig.own,
                device() as rig.screen,
                device() as rig.phone,
                device() as rig.other,
                rig.screen.ws_connect(f"{rig.own}ws") as rig.view,
            ):
                rig.url = rig.own.replace("127.0.0.1", STATION_ADDRESS)
                await seat(rig, rider=first_rider)
                await until(lambda: rig.tokens)
                yield rig

    return running


async def heard_until(socket, topic):
    heard = [(await socket.receive_json())["topic"]]
    while heard[-1] != topic:
        heard.append((await socket.receive_json())["topic"])
    return heard


async def seat(rig, **fields):
    rig.records.pass_to(rig.records.signed_in)
    await announce(rig, **fields)


async def announce(rig, **fields):
    rig.bus.publish(SEAT, SignedIn(turn=rig.records.turn, **fields))
    await heard_until(rig.view, "seat")


async def scan(rig, phone):
    [join_link] = (await (await rig.screen.get(f"{rig.own}invitations")).json())["invitations"]
    token = join_link["link"].partition("=")[2]
    assert (await phone.post(f"{rig.url}join", headers=bearer(token))).status == 204
    return await phone.ws_connect(f"{rig.url}ws")


async def sign_in(rig, socket, command_id):
    sent = len(rig.looker.heard("command"))
    await socket.send_json({"topic": "command", "payload": {"id": command_id, "action": "sign_in"}})
    await until(lambda: len(rig.looker.heard("command")) > sent)


async def last_words(socket):
    said = "".join([message.data async for message in socket])
    assert socket.close_code == WSCloseCode.POLICY_VIOLATION
    return said


async def test_every_route_refuses_a_wrong_token_and_another_origin(station, monkeypatch, caplog):
    caplog.set_level(logging.DEBUG)
    monkeypatch.setattr(access, "GUESSES_AT_ONCE", 1000)
    monkeypatch.setattr(access, "REQUESTS_AT_ONCE", 1000)
    async with station() as rig:
        await (await scan(rig, rig.other)).close()
        await seat(rig)
        await until(lambda: len(rig.tokens) == 2)
        old, token = rig.tokens
        assert {"/ws", "/me/sessions", "/games/{game}/file"} <= {path for _, path in rig.routes}
        elsewhere = {"Origin": "http://elsewhere.example"}
        for method, pattern in rig.routes:
            path = re.sub(r"{\w+}", "1", pattern.replace("{name}", "app.js"))[1:]
            tries = [
                (rig.phone, rig.url, bearer(token) | elsewhere, 403),
                (rig.phone, rig.url, bearer(token) | {"Host": "elsewhere.example"}, 403),
                (rig.screen, rig.own, elsewhere, 403),
            ]
            if pattern not in PUBLIC:
                tries += [
                    (rig.phone, rig.url, {}, 401),
                    (rig.phone, rig.url, bearer(new_token()), 401),  # as another station's is
                    (rig.phone, rig.url, bearer(old), 401),
                    (rig.other, rig.url, {}, 401),  # with the last rider's cookie
                    (rig.phone, rig.url, bearer(token if pattern == "/metrics" else MONITOR), 403),
                ]
            for client, url, headers, status in tries:
                answer = await client.request(method, url + path, headers=headers)
                assert answer.status == status, (method, pattern, headers)
        assert rig.looker.heard("command") == []
    assert not any(secret in caplog.text for secret in (old, token, MONITOR))


async def test_the_last_riders_phone_is_shut_out_before_it_hears_of_the_next(station):
    async with station("Last") as rig:
        socket = await scan(rig, rig.phone)
        rig.bus.publish(REPORT, Report(session="s"))
        await heard_until(socket, "report")
        await seat(rig, rider="Next")
        assert "Next" not in await last_words(socket)
        assert (await rig.phone.post(f"{rig.url}join")).status == 401
        await until(lambda: len(set(rig.tokens)) == 2)
        socket = await scan(rig, rig.other)
        rig.bus.publish(EVENT, pass_event(1))
        heard = await heard_until(socket, "event")
        assert ("seat" in heard, "report" in heard) == (True, False)


async def test_only_the_phone_that_signs_in_keeps_working(station):
    async with station() as rig:
        signer, bystander = await scan(rig, rig.phone), await scan(rig, rig.other)
        await sign_in(rig, signer, "a")
        await seat(rig, rider="Next", command="a")
        assert "Next" not in await last_words(bystander)
        for _ in range(2):  # it comes back after sleep, too
            assert (await rig.phone.post(f"{rig.url}join")).status == 204
        await sign_in(rig, signer, "b")
        assert (await rig.other.post(f"{rig.url}join", headers=bearer(rig.tokens[0]))).status == 401
        await seat(rig)
        await last_words(signer)


async def test_copying_a_commands_id_spares_nobody(station):
    async with station() as rig:
        sockets = await scan(rig, rig.phone), await scan(rig, rig.other)
        for socket in sockets:
            await sign_in(rig, socket, "a")
        await seat(rig, rider="Next", command="a")
        for socket in sockets:
            assert "Next" not in await last_words(socket)


async def test_the_old_token_reads_no_new_rider_while_the_broker_has_yet_to_tell(station):
    async with station() as rig:
        await scan(rig, rig.phone)
        assert (await rig.phone.post(f"{rig.url}riders", json={"name": "Next"})).ok
        rig.records.pass_to(rig.records.admit("Next", None))
        for path in ("me", "%6de", "me/sessions", "games", "unreadable-games", "game-author"):
            assert (await rig.phone.get(URL(rig.url + path, encoded=True))).status == 503
        await announce(rig, rider="Next")
        assert (await rig.phone.get(f"{rig.url}me")).status == 401
        await scan(rig, rig.phone)
        assert (await (await rig.phone.get(f"{rig.url}me")).json())["name"] == "Next"


async def test_a_rename_keeps_the_phone_and_a_namesake_does_not(station):
    async with station() as rig:
        assert (await rig.screen.post(f"{rig.own}riders", json={"name": "Next"})).ok
        rig.records.pass_to(rig.records.admit("Next", None))
        await announce(rig, rider="Old name")
        await scan(rig, rig.phone)
        assert (await rig.phone.get(f"{rig.url}me")).status == 200
        await announce(rig, rider="Next")
        assert (await rig.phone.get(f"{rig.url}me")).status == 200
        rig.records.pass_to(rig.records.signed_in)
        assert (await rig.phone.get(f"{rig.url}me")).status == 503


def of(rider):
    chosen = SessionChoices(rider=rider)
    return {
        SESSION: session(rider, session_id=rider),
        RATINGS: ratings(rider),
        REPORT: Report(session=rider),
        NEXT: Next(settings=chosen, chosen=chosen, gentle=True, in_gym=False, on_pedals=False),
    }


async def told_a_new_page(rig):
    async with rig.screen.ws_connect(f"{rig.own}ws") as page:
        rig.bus.publish(EVENT, pass_event(1))
        said = ""
        while '"event"' not in said:
            said += await page.receive_str()
        return said


async def test_nothing_retained_of_a_rider_who_has_left_reaches_a_later_page(station):
    async with station("Last") as rig:
        for topic, message in of("Last").items():
            rig.bus.publish(topic, message)
        assert (await told_a_new_page(rig)).count("Last") >= 5
        rig.records.pass_to(None)
        assert "Last" not in await told_a_new_page(rig)  # the broker has yet to tell
        await announce(rig)
        assert "Last" not in await told_a_new_page(rig)


async def test_an_open_page_forgets_a_rider_who_leaves_while_the_broker_is_away(station):
    async with station("Last") as rig:
        for topic, message in of("Last").items():
            rig.bus.publish(topic, message)
        await heard_until(rig.view, "next")
        rig.broker.stop()
        rig.records.pass_to(None)
        told = {}
        while "seat" not in told:
            message = await rig.view.receive_json()
            told[message["topic"]] = message["payload"]
        assert {"session", "ratings", "report"} <= told.keys()
        assert (told["seat"]["turn"], "Last" in str(told)) == (rig.records.turn, False)


async def test_what_comes_before_the_next_riders_seat_reaches_their_pages_and_not_the_last_phone(station):
    async with station("Last") as rig:
        socket = await scan(rig, rig.phone)
        rig.records.pass_to(None)
        for topic, message in of("Second").items():
            rig.bus.publish(topic, message)
        assert "Second" not in await told_a_new_page(rig)
        await announce(rig, rider="Second")
        assert "Second" not in await last_words(socket)
        assert {"session", "ratings", "report", "next"} <= set(await heard_until(rig.view, "next"))
        assert '"topic":"next"' in await told_a_new_page(rig)


async def test_the_records_reach_no_browser_and_no_browser_writes_them(station):
    async with station() as rig:
        rig.bus.publish(RECORDS_ASK, RecordsRequest(id="1", kind="admit", body={"pin": "1234"}))
        rig.bus.publish(RECORDS_ANSWER, RecordsResponse(id="1"))
        rig.bus.publish(EVENT, pass_event(1))
        assert set(await heard_until(rig.view, "event")) <= {"status", "event"}
        await rig.view.send_json({"topic": "records/ask", "payload": {"id": "2", "kind": "sessions"}})
        await last_words(rig.view)
        assert [ask["id"] for ask in rig.looker.heard("ask")] == ["1"]
