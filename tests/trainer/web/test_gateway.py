import asyncio
import contextlib
import json
import socket
from types import SimpleNamespace

import aiohttp
import pytest
from aiohttp import WSCloseCode, WSMsgType

from tests.rigs.bus import onlooker, pass_event, telemetry
from tests.rigs.mosquitto import free_port, mosquitto
from tests.rigs.waiting import until
from trainer.body.gltf import footballer_glb
from trainer.body.scenery.gltf import goals_glb, scenery_glb
from trainer.bus.address import BrokerAddress, parse_broker_url
from trainer.bus.client import Bus
from trainer.bus.messages import Cues, Frame, FrameBall, Pitch, Score
from trainer.bus.topics import EVENT, FRAME, TELEMETRY
from trainer.errors import UserError
from trainer.web.gateway import web_gateway
from trainer.web.websocket import relay

pytestmark = pytest.mark.timeout(60)


@pytest.fixture
async def rig():
    with mosquitto() as broker:
        address = parse_broker_url(broker.url)
        async with (
            Bus(address, "one", is_station=True) as station,
            onlooker(broker.port) as looker,
            aiohttp.ClientSession() as http,
            web_gateway(address, "one", 0) as url,
            http.ws_connect(f"{url}ws") as viewer,
        ):
            await next_payload(viewer, "status")
            yield SimpleNamespace(station=station, looker=looker, http=http, url=url, viewer=viewer)


async def next_payload(viewer, topic):
    while (message := await viewer.receive_json())["topic"] != topic:
        pass
    return message["payload"]


async def close_code(viewer):
    async for _ in viewer:
        pass
    return viewer.close_code


def command(**payload):
    return {"topic": "command", "payload": payload}


async def test_it_serves_the_page_and_nothing_else(rig):
    page = await rig.http.get(rig.url)
    assert "static/app.js" in await page.text()
    assert "default-src 'self'" in page.headers["Content-Security-Policy"]
    assert "javascript" in (await rig.http.get(f"{rig.url}static/app.js")).content_type
    for path in ("static/absent.js", "static/..%2Fgateway.py", "static/"):
        assert (await rig.http.get(rig.url + path)).status == 404


async def test_it_serves_the_footballer(rig):
    model = await rig.http.get(f"{rig.url}footballer.glb")
    assert (model.content_type, await model.read()) == ("model/gltf-binary", footballer_glb())


async def test_it_serves_each_formats_scenery_and_the_goals_of_any_likely_pitch(rig):
    assert await (await rig.http.get(f"{rig.url}scenery/8v8.glb")).read() == scenery_glb("8v8")
    assert (await rig.http.get(f"{rig.url}scenery/5v5.glb")).status == 404
    goals = f"{rig.url}goals.glb?width_m=64"
    assert await (await rig.http.get(f"{goals}&length_m=101.5")).read() == goals_glb(101.5, 64)
    for length in ("", "&length_m=long", "&length_m=nan", "&length_m=0", "&length_m=201"):
        assert (await rig.http.get(goals + length)).status == 400


async def test_an_idle_page_is_not_heard_and_one_that_leaves_lets_go(rig):
    async with rig.http.ws_connect(f"{rig.url}ws") as player:
        await player.send_json({"topic": "input", "payload": {"sprint": True}})
        await until(lambda: rig.looker.heard("input"))
        await rig.viewer.send_json({"topic": "input", "payload": {}})
        await rig.viewer.send_json(command(id=1, action="pause"))
        await until(lambda: rig.looker.heard("command"))
        assert [sent["sprint"] for sent in rig.looker.heard("input")] == [True]
    await until(lambda: not rig.looker.heard("input")[-1]["sprint"])


async def test_a_new_viewer_gets_retained_state_and_no_old_events(rig):
    rig.station.publish(EVENT, pass_event(1))
    await next_payload(rig.viewer, "event")
    async with rig.http.ws_connect(f"{rig.url}ws") as late:
        assert (await late.receive_json())["payload"]["state"] == "online"
        rig.station.publish(EVENT, pass_event(2))
        assert (await next_payload(late, "event"))["tick"] == 2


async def test_other_stations_and_malformed_payloads_are_not_relayed(rig):
    await rig.looker.client.publish("trainer/two/telemetry", telemetry(1).model_dump_json(), qos=1)
    for junk in (b"\xff", b"{}", b'0,"topic":"status"', b""):
        await rig.looker.client.publish("trainer/one/telemetry", junk, qos=1)
    rig.station.publish(TELEMETRY, telemetry(200))
    assert (await next_payload(rig.viewer, "telemetry"))["power_w"] == 200


async def test_inputs_and_commands_reach_the_broker(rig):
    await rig.viewer.send_json({"topic": "input", "payload": {"pass": True, "move": {"left": -1}}})
    await rig.viewer.send_json(command(id=4, action="start", format="8v8"))
    await until(lambda: rig.looker.heard("input") and rig.looker.heard("command"))
    [controls], [start] = rig.looker.heard("input"), rig.looker.heard("command")
    assert (controls["pass"], controls["move"]) == (True, {"forward": 0, "left": -1})
    assert (start["id"], start["format"]) == (4, "8v8")


@pytest.mark.parametrize(("given", "echoed"), [("a", "a"), (7, 7), ([], None)])
async def test_a_bad_command_is_answered(rig, given, echoed):
    await rig.viewer.send_json(command(id=given, action="start", format="5v5"))
    reply = await next_payload(rig.viewer, "reply")
    assert (reply["id"], reply["ok"]) == (echoed, False)
    assert "'9v9' or '11v11'" in reply["error"]


@pytest.mark.parametrize(
    ("text", "code"),
    [
        (json.dumps({"topic": "status", "payload": {"state": "lost"}}), WSCloseCode.POLICY_VIOLATION),
        (json.dumps({"topic": "input", "payload": {"look_deg": 999}}), WSCloseCode.POLICY_VIOLATION),
        (json.dumps({"topic": "input", "payload": {"é" * 200: 1}}), WSCloseCode.POLICY_VIOLATION),
        ("[" * 4000, WSCloseCode.POLICY_VIOLATION),
        (" " * 5000, WSCloseCode.MESSAGE_TOO_BIG),
    ],
    ids=["read-only topic", "out of range", "long unknown field", "deep nesting", "oversized"],
)
async def test_a_viewer_that_breaks_a_rule_is_closed(rig, text, code):
    await rig.viewer.send_str(text)
    assert await close_code(rig.viewer) == code
    assert (rig.looker.states(), rig.looker.heard("input")) == (["online"], [])


@pytest.mark.parametrize("topic", ["comand", "records/answer"])
async def test_a_topic_that_cannot_be_written_is_answered_with_those_that_can(rig, topic):
    await rig.viewer.send_json({"topic": topic, "payload": {}})
    while (message := await rig.viewer.receive()).type is WSMsgType.TEXT:
        pass
    assert message.extra.endswith("one of input, command, pairing/command, simulator.")


async def test_floods_are_cut_short(rig):
    for number in range(30):
        await rig.viewer.send_json(command(id=number, action="pause"))
    assert "Too many commands" in (await next_payload(rig.viewer, "reply"))["error"]
    with contextlib.suppress(ConnectionError):
        for _ in range(1000):
            await rig.viewer.send_json({"topic": "input", "payload": {}})
    assert await close_code(rig.viewer) is not None
    assert len(rig.looker.heard("command")) < 30


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "http://elsewhere.example"},
        {"Origin": "null"},
        {"Origin": "http://127.0.0.1:1"},
        {"Host": "elsewhere.example", "Origin": "http://elsewhere.example"},
        {"Host": "localhost.elsewhere.example"},
    ],
)
async def test_other_sites_are_refused(rig, headers):
    assert (await rig.http.get(rig.url, headers=headers)).status == 403
    with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
        await rig.http.ws_connect(f"{rig.url}ws", headers=headers)


async def test_viewers_are_limited(rig, monkeypatch):
    monkeypatch.setattr(relay, "MAX_VIEWERS", 1)
    with pytest.raises(aiohttp.WSServerHandshakeError, match="503"):
        await rig.http.ws_connect(f"{rig.url}ws")


async def test_a_slow_viewer_skips_to_the_newest_frame_and_holds_nobody_up(rig):
    bulky = {"play": "x" * 30_000, "you": None, "clock_s": 0, "view_deg": 0, "players": []}
    parts = {"score": Score(), "cues": Cues(), "pitch": Pitch(length_m=70, width_m=50)}
    ball = FrameBall(x_m=0, y_m=0, z_m=0, owner=None)
    async with rig.http.ws_connect(f"{rig.url}ws") as slow:
        for tick in range(400):
            rig.station.publish(FRAME, Frame(tick=tick, ball=ball, **bulky, **parts))
            assert (await next_payload(rig.viewer, "frame"))["tick"] == tick
        skipped_to = []
        while skipped_to[-1:] != [399]:
            skipped_to.append((await next_payload(slow, "frame"))["tick"])
    assert len(skipped_to) < 200
    metrics = await (await rig.http.get(f"{rig.url}metrics")).text()
    assert f"trainer_dropped_frames_total {400 - len(skipped_to)}.0" in metrics


async def test_with_no_broker_the_page_is_served_and_a_command_says_why_it_failed():
    async with (
        web_gateway(BrokerAddress("127.0.0.1", free_port()), "one", 0) as url,
        aiohttp.ClientSession() as http,
        http.ws_connect(f"{url}ws") as viewer,
    ):
        error = ""
        while "No MQTT broker answers" not in error:
            await viewer.send_json(command(id=1, action="start"))
            error = (await next_payload(viewer, "reply"))["error"]
            await asyncio.sleep(0.2)
        assert (await http.get(url)).status == 200


async def test_a_taken_port_names_the_option():
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(UserError, match="--http-port"):
        async with web_gateway(BrokerAddress("127.0.0.1", free_port()), "one", taken.getsockname()[1]):
            pass
