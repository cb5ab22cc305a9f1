import asyncio
import json
import signal
import subprocess
import time
from datetime import datetime, timedelta, timezone

import pytest

from devices.status import DeviceState
from tests.rigs.bus import onlooker, pass_event, telemetry
from tests.rigs.mosquitto import free_port, mosquitto
from tests.rigs.programs import require
from tests.rigs.slow_link import slow_link
from tests.rigs.waiting import until
from trainer.bus import connection
from trainer.bus.address import parse_broker_url
from trainer.bus.broker import embedded_broker
from trainer.bus.client import Bus
from trainer.bus.messages import Command, Ratings, Reply, Report
from trainer.bus.messages.records import SignedIn
from trainer.bus.mqtt_client import ANSWER_LIMIT_S, MAX_IN_FLIGHT
from trainer.bus.topics import (
    COMMAND,
    EVENT,
    MAX_BYTES_TO_STATION,
    RATINGS,
    REPLY,
    REPORT,
    SEAT,
    SESSION,
    TELEMETRY,
)

FINAL_RATINGS = Ratings(session="s", final=True, look_source="head", habits=[])


@pytest.fixture(params=["embedded", "mosquitto"])
async def address(request):
    if request.param == "embedded":
        async with embedded_broker(0) as embedded:
            yield embedded
    else:
        with mosquitto() as broker:
            yield parse_broker_url(broker.url)


def station_bus(url):
    return Bus(parse_broker_url(str(url)), "one", is_station=True)


async def settled_status(url):
    async with station_bus(url) as bus:
        await until(lambda: bus.status.state is not DeviceState.SEARCHING)
        return bus.status


async def test_everything_queued_is_sent_before_going_offline(address):
    async with onlooker(address.port) as looker:
        async with station_bus(address) as bus:
            await bus.wait_connected()
            for tick in range(100):
                bus.publish(EVENT, pass_event(tick))
            bus.publish(RATINGS, FINAL_RATINGS)
        await until(lambda: looker.states() == ["online", "offline"])
        assert [event["tick"] for event in looker.heard("event")] == list(range(100))
    async with onlooker(address.port) as late:
        await until(lambda: late.heard("ratings") and late.states())
        assert (late.states(), late.heard("ratings")[0]["final"]) == (["offline"], True)


async def test_a_flood_of_replies_loses_none_and_does_not_hold_up_state(address):
    async with (
        onlooker(address.port) as looker,
        slow_link(address.port) as link,
        station_bus(f"mqtt://127.0.0.1:{link.port}") as bus,
    ):
        await until(looker.states)
        link.answers.clear()
        for number in range(500):
            bus.publish(REPLY, Reply(id=number, ok=False, error="Busy."))
        await until(lambda: len(looker.heard("reply")) >= MAX_IN_FLIGHT - 1, "many to leave unacknowledged")
        bus.publish(REPLY, Reply(id="pause", ok=True))
        bus.publish(RATINGS, FINAL_RATINGS)
        link.answers.set()
        await until(lambda: len(looker.heard("reply")) == 501)
        ids = [reply["id"] for reply in looker.heard("reply")]
        assert [each for each in ids if each != "pause"] == list(range(500))
        names = [message.topic.value.rpartition("/")[2] for message in looker.messages]
        assert max(ids.index("pause"), names.index("ratings")) <= MAX_IN_FLIGHT + 1


async def test_what_was_in_flight_when_the_link_broke_is_sent_again_in_order(address):
    async with (
        onlooker(address.port) as looker,
        slow_link(address.port) as link,
        station_bus(f"mqtt://127.0.0.1:{link.port}") as bus,
    ):
        await until(looker.states)
        link.answers.clear()
        for tick in range(100):
            bus.publish(EVENT, pass_event(tick))
        await until(lambda: len(looker.heard("event")) >= 10)
        link.cut()
        link.answers.set()
        await until(lambda: looker.heard("event")[-1]["tick"] == 99)
        assert [event["tick"] for event in looker.heard("event")][-100:] == list(range(100))


async def test_a_broker_that_stops_acknowledging_counts_as_lost_and_is_joined_again(monkeypatch):
    with mosquitto() as broker:
        async with slow_link(broker.port) as link, station_bus(f"mqtt://127.0.0.1:{link.port}") as bus:
            await bus.wait_connected()
            with monkeypatch.context() as patch:
                patch.setattr("trainer.bus.mqtt_client.ANSWER_LIMIT_S", 0.05)
                link.answers.clear()
                for tick in range(5):
                    bus.publish(EVENT, pass_event(tick))
                await until(lambda: bus.status.state is DeviceState.DOWN)
            link.answers.set()
            await until(lambda: bus.status.state is DeviceState.CONNECTED)


async def test_state_is_restated_with_the_seat_first_and_the_session_after_its_report(address):
    bus = station_bus(address)
    bus.publish_route(SESSION.route("one"), "{}")
    bus.publish(REPORT, Report(session="s"))
    bus.publish(SEAT, SignedIn(rider=None, turn="t"))
    async with onlooker(address.port) as looker, bus:
        await until(looker.states)
        names = [message.topic.value.rpartition("/")[2] for message in looker.messages]
        assert names == ["seat", "report", "session", "status"]


async def test_events_held_for_the_broker_do_not_reach_the_next_rider(address):
    bus = station_bus(address)
    for tick, turn in enumerate(["first", "second", "second"]):  # the last is a rename
        bus.publish(SEAT, SignedIn(rider=None, turn=turn))
        bus.publish(EVENT, pass_event(tick))
    async with onlooker(address.port) as looker, bus:
        await until(looker.states)
        assert [event["tick"] for event in looker.heard("event")] == [1, 2]


async def test_a_burst_of_a_stream_sends_only_the_newest(address):
    async with onlooker(address.port) as looker, station_bus(address) as bus:
        await bus.wait_connected()
        for power_w in range(500):
            bus.publish(TELEMETRY, telemetry(power_w))
        await until(lambda: looker.heard("telemetry"))
        assert looker.heard("telemetry")[0]["power_w"] == 499


async def test_a_retained_command_is_dropped_an_oversized_one_refused_and_a_failing_handler_survived(address):
    received = []

    def handle(payload):
        received.append(payload)
        Command.model_validate_json(payload)

    bus = station_bus(address)
    bus.subscribe(COMMAND, handle)
    async with onlooker(address.port) as looker:
        await looker.client.publish("trainer/one/command", b'"retained"', qos=1, retain=True)
        await until(lambda: looker.heard("command"))
        async with bus:
            await bus.wait_connected()
            oversized = b'{"id": "big", "rider": "%s"}' % (b"x" * MAX_BYTES_TO_STATION)
            for payload in (oversized, b"not json", b"last"):
                await looker.client.publish("trainer/one/command", payload, qos=1)
            await until(lambda: b"last" in received and looker.heard("reply"))
    assert received == [b"not json", b"last"]
    (reply,) = looker.heard("reply")
    assert (reply["id"], reply["ok"]) == ("big", False)
    assert reply["code"] == "invalid"
    assert "at most 4096" in reply["error"]


async def test_an_expired_command_is_refused_and_one_in_time_is_passed_on(address):
    received = []
    bus = station_bus(address)
    bus.subscribe(COMMAND, received.append)
    async with onlooker(address.port) as looker, bus:
        await bus.wait_connected()
        for name, minutes in (("late", -1), ("in time", 10)):
            expires_at = (datetime.now(timezone(timedelta(hours=5))) + timedelta(minutes=minutes)).isoformat()
            command = {"id": name, "action": "start", "expires_at": expires_at}
            await looker.client.publish("trainer/one/command", json.dumps(command), qos=1)
        await until(lambda: received and looker.heard("reply"))
    assert [Command.model_validate_json(payload).id for payload in received] == ["in time"]
    (reply,) = looker.heard("reply")
    assert (reply["id"], reply["ok"]) == ("late", False)
    assert reply["code"] == "expired"


async def test_a_command_sent_as_retained_does_not_run_again_after_a_restart(address):
    received = []
    async with onlooker(address.port) as looker:
        for sent, retain in ((b"first", True), (b"second", False)):
            bus = station_bus(address)
            bus.subscribe(COMMAND, received.append)
            async with bus:
                await bus.wait_connected()
                await looker.client.publish("trainer/one/command", sent, qos=1, retain=retain)
                await until(lambda sent=sent: sent in received)
    assert received == [b"first", b"second"]


async def test_online_replaces_a_retained_will(address):
    async with onlooker(address.port) as looker:
        await looker.client.publish("trainer/one/status", connection._LOST, qos=1, retain=True)
        await until(looker.states)
        async with station_bus(address):
            await until(lambda: looker.states()[-1] == "online")
            async with onlooker(address.port) as late:
                assert await until(late.states) == ["online"]


async def test_a_late_will_from_an_earlier_run_is_corrected(address):
    async with onlooker(address.port) as looker, station_bus(address):
        await until(looker.states)
        await looker.client.publish("trainer/one/status", connection._LOST, qos=1, retain=True)
        await until(lambda: looker.states() == ["online", "lost", "online"])


async def test_a_restarted_broker_gets_state_and_events_back_but_no_stale_stream_or_command():
    with mosquitto() as broker:
        heard = []
        bus = station_bus(broker.url)
        for topic in (EVENT, TELEMETRY, COMMAND):
            bus.subscribe(topic, heard.append)
        async with bus:
            bus.publish(RATINGS, FINAL_RATINGS)
            await bus.wait_connected()
            broker.stop()
            await until(lambda: bus.status.state is DeviceState.DOWN)
            bus.publish(TELEMETRY, telemetry(100))
            bus.publish(COMMAND, Command(id=1, action="start"))
            bus.publish(EVENT, pass_event(7))
            broker.start()
            async with onlooker(broker.port) as looker:
                await until(lambda: heard and looker.heard("ratings") and looker.states() == ["online"])
            assert heard == [pass_event(7).model_dump_json().encode()]


async def test_a_frozen_broker_holds_up_the_exit_only_for_the_flush_limit(monkeypatch):
    monkeypatch.setattr(connection, "FLUSH_LIMIT_S", 0.1)
    with mosquitto() as broker:
        async with station_bus(broker.url) as bus:
            await bus.wait_connected()
            broker.process.send_signal(signal.SIGSTOP)
            bus.publish(EVENT, pass_event(1))
            leaving_at_s = time.monotonic()
        assert time.monotonic() - leaving_at_s < ANSWER_LIMIT_S - 2
        assert asyncio.all_tasks() == {asyncio.current_task()}


async def test_an_absent_broker_is_named_with_the_fix(caplog):
    port = free_port()
    status = await settled_status(f"mqtt://bike:hunter2@127.0.0.1:{port}")
    assert status.state is DeviceState.DOWN
    assert status.problem == f"No MQTT broker answers at mqtt://127.0.0.1:{port}."
    assert "--broker" in status.fix
    assert "hunter2" not in f"{status}{caplog.text}"


async def test_logins(tmp_path):
    passwords = tmp_path / "passwords"
    await asyncio.to_thread(
        subprocess.run, [require("mosquitto_passwd"), "-b", "-c", passwords, "bike", "a/b"], check=True
    )
    with mosquitto([f"password_file {passwords}"]) as broker:
        right = await settled_status(f"mqtt://bike:a%2Fb@127.0.0.1:{broker.port}")
        wrong = await settled_status(f"mqtt://bike:wrong@127.0.0.1:{broker.port}")
    assert right.state is DeviceState.CONNECTED
    assert wrong.problem == "The MQTT broker refused the login."


async def test_tls_checks_the_certificate(tmp_path, monkeypatch):
    certificate, key = tmp_path / "certificate.pem", tmp_path / "key.pem"
    request = "req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256 -subj /CN=gym"
    names = ["-addext", "subjectAltName=IP:127.0.0.1", "-out", certificate, "-keyout", key]
    await asyncio.to_thread(subprocess.run, [require("openssl"), *request.split(), *names], check=True)
    with mosquitto(["allow_anonymous true", f"certfile {certificate}", f"keyfile {key}"]) as broker:
        untrusted = await settled_status(f"mqtts://127.0.0.1:{broker.port}")
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
        trusted = await settled_status(f"mqtts://127.0.0.1:{broker.port}")
    assert "certificate is not trusted" in untrusted.problem
    assert trusted.state is DeviceState.CONNECTED
