"""The simulated trainer must be as strict as a real one, or the controller's tests prove little."""

import asyncio

import pytest

from devices.bike import uuids
from devices.bike.simulated.ftms import AttError
from tests.rigs.controlled_ride import trainer
from tests.rigs.skipping_clock import on_a_skipping_clock


@on_a_skipping_clock
async def test_it_wants_a_subscription_then_permission_then_one_command_at_a_time():
    machine, replies = trainer(att_unsubscribed=0x81, att_busy=0x80), []

    def write(text):
        machine.write(uuids.CONTROL_POINT, bytes.fromhex(text))

    with pytest.raises(AttError, match="0x81"):
        write("00")
    machine.subscribers[uuids.CONTROL_POINT] = lambda data: replies.append(data.hex())
    write("05c800")
    write("00")
    assert (replies, machine.load_w) == (["800505"], 0)
    with pytest.raises(AttError, match="0x80"):
        write("05c800")
    await asyncio.sleep(0.1)
    write("05c800")
    assert (replies, machine.load_w) == (["800505", "800001", "800501"], 200)
