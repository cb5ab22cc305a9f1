"""A broker that fails at each step of the opening exchange."""

import asyncio
import contextlib
import gc

import pytest

from devices.status import DeviceState
from tests.rigs.waiting import until
from trainer.bus import backoff
from trainer.bus.address import BrokerAddress
from trainer.bus.client import Bus
from trainer.bus.loop import run_with_mqtt
from trainer.bus.mqtt_client import KEEPALIVE_S

ACCEPTED, UNAVAILABLE = b"\x20\x02\x00\x00", b"\x20\x02\x00\x03"


@contextlib.asynccontextmanager
async def failing_broker(answers):
    """It answers that many packets and then hangs up. Yields its address and a list of its callers."""
    callers = []

    async def converse(reader, writer):
        with contextlib.closing(writer), contextlib.suppress(ConnectionError):
            callers.append(writer)
            for answer in answers:
                await reader.read(1024)
                writer.write(answer)

    async with await asyncio.start_server(converse, "127.0.0.1", 0) as server:
        yield BrokerAddress(*server.sockets[0].getsockname()), callers


@pytest.mark.parametrize(
    ("answers", "is_station"),
    [([b""], True), ([ACCEPTED], True), ([ACCEPTED], False), ([ACCEPTED, b""], True)],
    ids=["before CONNACK", "at CONNACK", "at CONNACK, with nothing to send", "before SUBACK"],
)
def test_a_hang_up_is_noticed_at_once_and_prints_nothing(answers, is_station, monkeypatch):
    monkeypatch.setattr(backoff, "FIRST_DELAY_S", 0.01)
    faults = []

    async def keep_calling():
        asyncio.get_running_loop().set_exception_handler(lambda _, fault: faults.append(fault))
        async with failing_broker(answers) as (address, callers), Bus(address, "one", is_station=is_station):
            await until(lambda: len(callers) >= 3, "two more tries, with no timeout between", KEEPALIVE_S)

    run_with_mqtt(keep_calling())
    gc.collect()
    assert faults == []


async def test_a_refusal_that_is_not_about_the_login_gives_the_brokers_reason():
    async with failing_broker([UNAVAILABLE]) as (address, _), Bus(address, "one", is_station=True) as bus:
        await until(lambda: bus.status.state is DeviceState.DOWN)
        assert bus.status.problem == "The MQTT broker refused the connection (Server unavailable)."
