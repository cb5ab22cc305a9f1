import asyncio
import contextlib
import signal
import socket
import subprocess
import sys
import time

import aiomqtt
import psutil
import pytest

from devices.status import DeviceState
from tests.rigs.bus import onlooker
from tests.rigs.processes import KILL, ON_WINDOWS, Program
from tests.rigs.waiting import until
from trainer.bus import broker, broker_child
from trainer.bus.broker import embedded_broker
from trainer.bus.broker_child import MAX_PACKET_BYTES
from trainer.bus.client import Bus
from trainer.bus.loop import MAX_CONNECTIONS
from trainer.bus.topics import FRAME
from trainer.errors import UserError

DAEMON = """
import asyncio
from trainer.bus import broker_child
from trainer.bus.broker import embedded_broker
from trainer.bus.client import Bus
from trainer.bus.loop import run_with_mqtt

async def main():
    async with embedded_broker(0) as address, Bus(address, "one", is_station=True):
        print(address.port, flush=True)
        while True:
            await asyncio.sleep(0.1)  # as the tick does: on Windows no signal ends a wait

run_with_mqtt(main())
"""


def broker_children(pid=None):
    """Without the launcher that each has on Windows."""
    family = psutil.Process(pid).children(recursive=True)
    found = [child for child in family if "trainer.bus.broker_child" in command_of(child)]
    return [child for child in found if not set(child.children()) & set(found)]


def command_of(process):
    with contextlib.suppress(psutil.Error, OSError):  # it is starting or ending
        return process.cmdline()
    return []


def has_ended(process):
    with contextlib.suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


async def test_a_taken_port_names_the_option():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with pytest.raises(UserError, match=f"Port {port} is already in use.*--mqtt-port"):
            async with embedded_broker(port):
                pass


async def test_it_listens_on_loopback():
    async with embedded_broker(0) as address:
        async with onlooker(address.port):
            [child] = broker_children()
        assert address.host == "127.0.0.1"
        if not ON_WINDOWS:  # which lists a socket only under the process that made it
            assert {tuple(found.laddr) for found in child.net_connections()} == {("127.0.0.1", address.port)}
    assert has_ended(child)


async def test_a_brief_use_leaves_no_child():
    async with embedded_broker(0):
        await until(broker_children)
    assert broker_children() == []


async def test_a_dead_broker_comes_back_on_the_same_port():
    async with embedded_broker(0) as address, Bus(address, "one", is_station=True) as bus:
        await bus.wait_connected()
        broker_children()[0].kill()
        await until(lambda: bus.status.state is DeviceState.DOWN)
        async with onlooker(address.port) as looker:
            await until(lambda: looker.states() == ["online"])
    assert broker_children() == []


async def test_a_frozen_broker_is_replaced(monkeypatch, caplog):
    monkeypatch.setattr(broker, "BEAT_S", 0.2)
    async with embedded_broker(0) as address, Bus(address, "one", is_station=True) as bus:
        await bus.wait_connected()
        [frozen] = broker_children()
        frozen.suspend()
        await until(lambda: has_ended(frozen))
        async with onlooker(address.port) as looker:
            await until(lambda: looker.states() == ["online"])
    assert "stopped answering" in caplog.text
    assert broker_children() == []


async def test_a_daemon_that_stood_still_keeps_its_broker(monkeypatch):
    monkeypatch.setattr(broker, "BEAT_S", 0.2)
    async with embedded_broker(0) as address, onlooker(address.port) as looker:
        children = broker_children()
        time.sleep(0.2 * (broker.MISSED_BEATS + 1))  # noqa: ASYNC251
        await looker.client.publish("trainer/one/event", "1", qos=1)
        await until(lambda: looker.heard("event"))
        assert broker_children() == children


@pytest.mark.parametrize(("ending", "last_word"), [(signal.SIGINT, "offline"), (KILL, "lost")])
async def test_the_child_delivers_the_last_word_and_follows_its_parent(ending, last_word):
    parent = Program([sys.executable, "-c", DAEMON], stdout=subprocess.PIPE)
    with parent.stdout:
        port = int(await asyncio.to_thread(parent.stdout.readline))
    async with onlooker(port) as looker:
        await until(looker.states)
        [child] = broker_children(parent.pid)
        await parent.signal_all(ending)
        await until(lambda: looker.states()[-1] == last_word)
    await parent.wait()
    await until(lambda: has_ended(child))


async def test_a_client_gets_only_what_it_subscribed_to():
    async with embedded_broker(0) as address, onlooker(address.port) as first:
        await first.client.publish("trainer/one/ratings", "1", qos=1, retain=True)
        await until(lambda: first.messages)
        async with onlooker(address.port, "trainer/one/event") as second:
            await first.client.publish("trainer/one/event", "2", qos=1)
            await until(lambda: second.heard("event"))
            assert second.heard("ratings") == []


async def test_a_message_comes_once_and_at_no_more_than_its_own_qos():
    async with embedded_broker(0) as address, onlooker(address.port) as looker:
        await looker.client.subscribe("trainer/+/frame", qos=2)
        await looker.client.publish("trainer/one/frame", "1", qos=0)
        await looker.client.publish("trainer/one/event", "2", qos=2)
        await until(lambda: looker.heard("event"))
        assert [(message.payload, message.qos) for message in looker.messages] == [(b"1", 0), (b"2", 1)]


async def test_clients_that_share_an_id_all_receive():
    async with (
        embedded_broker(0) as address,
        onlooker(address.port, identifier="display") as first,
        onlooker(address.port, identifier="display") as second,
        onlooker(address.port, identifier="display", clean_session=False) as third,
    ):
        await third.client.publish("trainer/one/event", "1")
        await until(lambda: all(looker.heard("event") for looker in (first, second, third)), limit_s=10)


async def test_all_that_a_client_sends_just_before_it_leaves_is_passed_on():
    connect = b"\x10\x0d\x00\x04MQTT\x04\x02\x00\x00\x00\x01c"
    publish, disconnect = b"\x30\x10\x00\x0dtrainer/event%d", b"\xe0\x00"
    async with embedded_broker(0) as address, onlooker(address.port) as looker:
        reader, writer = await asyncio.open_connection(address.host, address.port)
        writer.write(connect)
        await reader.readexactly(4)
        writer.write(b"".join(publish % number for number in range(10)) + disconnect)
        writer.close()
        await until(lambda: looker.heard("event") == list(range(10)), limit_s=10)


async def test_an_oversized_packet_ends_only_its_own_connection():
    async with embedded_broker(0) as address, onlooker(address.port) as looker:
        async with onlooker(address.port) as sender:
            oversized = asyncio.create_task(
                sender.client.publish("trainer/one/frame", b"1" * 2 * MAX_PACKET_BYTES)
            )
            with pytest.raises(aiomqtt.MqttError):
                await anext(sender.client.messages)
            oversized.cancel()
            await asyncio.gather(oversized, return_exceptions=True)
        await looker.client.publish("trainer/one/event", "2", qos=1)
        await until(lambda: looker.heard("event"))
        assert len(looker.messages) == 1


async def test_a_client_past_the_limit_is_hung_up_on_and_the_others_are_served():
    async with embedded_broker(0) as address, onlooker(address.port) as looker:
        with contextlib.ExitStack() as crowd:
            for _ in range(MAX_CONNECTIONS - 1):
                crowd.enter_context(socket.create_connection((address.host, address.port)))
            reader, writer = await asyncio.open_connection(address.host, address.port)
            with contextlib.closing(writer), contextlib.suppress(ConnectionError):
                assert await reader.read() == b""
            await looker.client.publish("trainer/one/event", "1", qos=1)
            await until(lambda: looker.heard("event"))


async def test_a_subscriber_that_never_reads_is_hung_up_on(monkeypatch):
    monkeypatch.setattr(broker_child, "STALL_LIMIT_S", 0.05)
    ours, never_read = socket.socketpair()
    with never_read:
        _, writer = await asyncio.open_connection(sock=ours)
        adapter = broker_child._ImpatientWriter(writer)
        for _ in range(8):  # Windows takes one write whole, whatever its size
            adapter.write(bytes(MAX_PACKET_BYTES))
        await adapter.drain()
        assert writer.is_closing()
        assert writer.transport.get_write_buffer_size() == 0


async def test_a_stream_that_filled_the_socket_goes_on_whole_and_ends_with_the_newest():
    route = FRAME.route("one")
    async with (
        embedded_broker(0) as address,
        onlooker(address.port, route.path) as looker,
        Bus(address, "one", is_station=True) as bus,
    ):
        await bus.wait_connected()
        [child] = broker_children()
        child.suspend()
        for number in range(100):
            bus.publish_route(route, f"{number:<200000}")
            await asyncio.sleep(0)
        child.resume()
        await until(lambda: looker.heard("frame")[-1:] == [99])
    numbers = looker.heard("frame")
    assert numbers == sorted(set(numbers))
    assert len(numbers) < 100


async def test_a_will_is_retained_for_its_subscribers_only_and_a_goodbye_withdraws_it():
    def connect(name):
        body = b"\x00\x04MQTT\x04\x26\x00\x00\x00\x01c\x00\x0ftrainer/%b/event\x00\x01%b" % (name, name)
        return b"\x10%c%b" % (len(body), body)

    goodbye, forbidden_topic = b"\xe0\x00", b"\x30\x04\x00\x01$x"
    async with embedded_broker(0) as address, onlooker(address.port, "trainer/+/event") as looker:
        for name, last_packet in ((b"1", goodbye), (b"2", b""), (b"3", forbidden_topic)):
            reader, writer = await asyncio.open_connection(address.host, address.port)
            writer.write(connect(name))
            await reader.readexactly(4)
            writer.write(last_packet)
            writer.write_eof()
            assert await reader.read() == b""
            writer.close()
        await until(lambda: looker.heard("event") == [2, 3], limit_s=10)
        async with onlooker(address.port, "trainer/3/event") as late:
            await until(lambda: late.messages)
            assert [(message.payload, message.retain) for message in late.messages] == [(b"3", True)]
