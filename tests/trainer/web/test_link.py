"""A station's link over plain requests, where it must do all that the WebSocket does."""

import contextlib
import json
from types import SimpleNamespace

import aiohttp
import pytest

from tests.rigs.bus import onlooker, pass_event
from tests.rigs.link import LINKS, over_requests
from tests.rigs.mosquitto import mosquitto
from tests.rigs.network import STATION_ADDRESS, bearer, device, private_network, trusting
from tests.rigs.waiting import until
from trainer.bus.address import parse_broker_url
from trainer.bus.client import Bus
from trainer.bus.messages import Cues, Frame, FrameBall, Pitch, Score
from trainer.bus.messages.records import SignedIn
from trainer.bus.topics import EVENT, FRAME, SEAT
from trainer.web.auth import access
from trainer.web.auth.self_signed import SelfSigned
from trainer.web.auth.tokens import new_token
from trainer.web.gateway import web_gateway
from trainer.web.link import channels
from trainer.web.websocket import relay

TOKEN = new_token()
SPRINT = {"topic": "input", "payload": {"sprint": True}}

pytestmark = pytest.mark.timeout(60)


@pytest.fixture
def station(tmp_path):
    @contextlib.asynccontextmanager
    async def running():
        with private_network(STATION_ADDRESS), mosquitto() as broker:
            address = parse_broker_url(broker.url)
            async with (
                Bus(address, "one", is_station=True) as bus,
                onlooker(broker.port) as looker,
                web_gateway(address, "one", 0, TOKEN, certificate=SelfSigned(tmp_path)) as own,
                device(ssl=trusting(tmp_path)) as phone,
            ):
                url = own.replace("http://127.0.0.1", f"https://{STATION_ADDRESS}")
                await phone.post(f"{url}join", headers=bearer(TOKEN))
                bus.publish(SEAT, SignedIn(turn="first"))
                async with over_requests(phone, url) as link:
                    await next_payload(link, "seat")
                    yield SimpleNamespace(
                        broker=broker, bus=bus, looker=looker, phone=phone, url=url, link=link
                    )

    return running


async def next_payload(link, topic):
    while (message := await link.receive_json())["topic"] != topic:
        pass
    return message["payload"]


async def last_words(link):
    return "".join([message.data async for message in link])


def command(number):
    return json.dumps({"topic": "command", "payload": {"id": number, "action": "pause"}})


async def test_messages_go_both_ways_in_order_and_a_page_that_leaves_lets_go(station):
    async with station() as rig:
        async with over_requests(rig.phone, rig.url) as player:
            await player.send_str("\n".join([command(1), json.dumps(SPRINT), "", command(2)]))
            await until(lambda: len(rig.looker.heard("command")) == 2 and rig.looker.heard("input"))
            assert [each["id"] for each in rig.looker.heard("command")] == [1, 2]
            for tick in range(3):
                rig.bus.publish(EVENT, pass_event(tick))
            assert [(await next_payload(player, "event"))["tick"] for _ in range(3)] == [0, 1, 2]

        def has_let_go():
            rig.bus.publish(EVENT, pass_event(9))
            return not rig.looker.heard("input")[-1]["sprint"]

        await until(has_let_go)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("[", "one of input, command"),
        (b"\xff\xfe", "one of input, command"),
        (json.dumps({"topic": "input", "payload": {"a\n\ndata: b": 1}}), "Bad input: a data: b"),
        (" " * 5000, "at most 4096 bytes"),
        ("\n" * 300, "at most 100 messages"),
    ],
    ids=["not JSON", "not text", "line breaks", "oversized", "flood"],
)
async def test_a_page_that_breaks_a_rule_is_closed_with_the_reason(station, text, reason):
    async with station() as rig:
        await rig.link.send_str(text)
        await last_words(rig.link)
        assert reason in rig.link.reason
        assert (await rig.phone.post(rig.link.address, data=command(1))).status == 404


async def test_commands_posts_and_viewers_are_limited(station, monkeypatch):
    async with station() as rig:
        await rig.link.send_str("\n".join(map(command, range(30))))
        assert "Too many commands" in (await next_payload(rig.link, "reply"))["error"]
        assert (await rig.phone.post(rig.link.address, data=" " * 20_000)).status == 413
        monkeypatch.setattr(relay, "MAX_VIEWERS", 1)
        for link in LINKS:
            with pytest.raises(aiohttp.ClientResponseError, match="503"):
                async with link(rig.phone, rig.url):
                    pass


async def test_riding_does_not_use_up_the_phones_requests_but_posting_to_no_link_does(station, monkeypatch):
    monkeypatch.setattr(access, "REQUESTS_AT_ONCE", 4)
    monkeypatch.setattr(access, "REQUESTS_PER_S", 0.01)
    async with station() as rig:
        for _ in range(20):
            await rig.link.send_json(SPRINT)
        assert [(await rig.phone.post(f"{rig.url}link/x")).status for _ in range(3)] == [404, 404, 429]


async def test_a_link_is_its_own_phones_and_ends_with_its_token(station, tmp_path):
    async with station() as rig, device(ssl=trusting(tmp_path)) as other:
        await other.post(f"{rig.url}join", headers=bearer(TOKEN))
        assert (await other.post(rig.link.address, data=command(1))).status == 404
        rig.bus.publish(SEAT, SignedIn(turn="second", rider="Next"))
        assert "Next" not in await last_words(rig.link)
        assert "next rider" in rig.link.reason
        assert (await rig.phone.post(rig.link.address, data=command(2))).status == 401
        assert rig.looker.heard("command") == []


async def test_the_phone_that_signs_in_keeps_its_link(station):
    async with station() as rig:
        await rig.link.send_json({"topic": "command", "payload": {"id": "a", "action": "sign_in"}})
        await until(lambda: rig.looker.heard("command"))
        rig.bus.publish(SEAT, SignedIn(turn="second", rider="Next", command="a"))
        assert (await next_payload(rig.link, "seat"))["rider"] == "Next"
        await rig.link.send_json(SPRINT)


async def test_a_phone_that_has_gone_to_sleep_gives_up_its_place(station, monkeypatch):
    async with station() as rig:
        monkeypatch.setattr(channels, "SILENCE_LIMIT_S", 0.05)
        await rig.link.send_str("")
        await last_words(rig.link)
        assert rig.link.closed


@pytest.mark.parametrize("link", LINKS)
async def test_over_https_a_slow_page_skips_to_the_newest_frame(station, link):
    bulky = {"play": "x" * 30_000, "you": None, "clock_s": 0, "view_deg": 0, "players": []}
    parts = {"score": Score(), "cues": Cues(), "pitch": Pitch(length_m=70, width_m=50)}
    ball = FrameBall(x_m=0, y_m=0, z_m=0, owner=None)
    async with station() as rig, link(rig.phone, rig.url) as slow:
        for tick in range(200):
            rig.bus.publish(FRAME, Frame(tick=tick, ball=ball, **bulky, **parts))
            await next_payload(rig.link, "frame")
        taken = []
        while taken[-1:] != [199]:
            taken.append((await next_payload(slow, "frame"))["tick"])
        assert len(taken) < 100


async def test_with_the_broker_down_a_phone_is_told_so_in_a_riders_words(station):
    async with station() as rig:
        rig.broker.stop()
        assert (await next_payload(rig.link, "broker"))["state"] == "down"
        await rig.link.send_str(command(1))
        error = (await next_payload(rig.link, "reply"))["error"]
        assert ("link to the server" in error, "MQTT" in error) == (True, False)
        async with over_requests(rig.phone, rig.url) as later:
            assert (await later.receive_json())["topic"] == "broker"
